// Files that the page gives its user: scenes, pictures and films.
import type { Client } from "./client";
import { make } from "./dom";

const pictureRatio = 2;
const filmTypes = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"];

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Encoders want even sides.
function copy(bitmap: ImageBitmap, canvas: HTMLCanvasElement): void {
  const size = { width: bitmap.width & ~1, height: bitmap.height & ~1 };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
}

export async function saveScene(client: Client): Promise<void> {
  const { text, name } = await client.ask({ type: "save" });
  if (text !== undefined && name) download(new Blob([text]), name);
}

export async function saveDrawing(client: Client): Promise<void> {
  const { text, name } = await client.ask({ type: "svg" });
  if (text) download(new Blob([text], { type: "image/svg+xml" }), `${name}.svg`);
}

export async function savePicture(client: Client): Promise<void> {
  const { bitmap, name } = await client.ask({ type: "picture" }, pictureRatio);
  if (!bitmap) return;
  const canvas = make("canvas");
  copy(bitmap, canvas);
  canvas.toBlob((blob) => blob && download(blob, `${name}.png`));
}

/**
 * Records the view's animation on `canvas` as it plays. A heavy scene loses frames, not speed.
 * Nothing is saved if `cancelled` turns true.
 */
export async function saveFilm(
  client: Client,
  canvas: HTMLCanvasElement,
  length: number,
  cancelled: () => boolean,
): Promise<void> {
  const shoot = async (seconds: number): Promise<string | undefined> => {
    const { bitmap, name } = await client.ask({ type: "shoot", seconds }, devicePixelRatio);
    if (bitmap) copy(bitmap, canvas);
    await new Promise(requestAnimationFrame);
    return name;
  };
  const name = await shoot(0);
  const mimeType = filmTypes.find((type) => MediaRecorder.isTypeSupported(type));
  const recorder = new MediaRecorder(canvas.captureStream(30), { mimeType });
  const film = new Promise<Blob>((resolve) => {
    recorder.ondataavailable = (event): void => resolve(event.data);
  });
  recorder.start();
  const start = performance.now();
  for (let seconds = 0; seconds < length && !cancelled(); ) {
    await shoot(seconds);
    seconds = (performance.now() - start) / 1000;
  }
  recorder.stop();
  if (!cancelled()) download(await film, `${name}.${mimeType?.includes("mp4") ? "mp4" : "webm"}`);
}
