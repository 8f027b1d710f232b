// Runs and paints the lab apart from the page, so that no scene can freeze that.
import load, { type Core } from "./lab-core.mjs";
import { paint } from "./paint";
import type { Answer, LabEvent, Picture, Question, Request } from "./protocol";

// TypeScript 4.8 does not know this class.
declare class OffscreenCanvas {
  constructor(width: number, height: number);
  width: number;
  height: number;
  getContext(kind: "2d"): CanvasRenderingContext2D;
  transferToImageBitmap(): ImageBitmap;
}

const loading = load();
const canvas = new OffscreenCanvas(1, 1);

function send(core: Core, message: LabEvent | Question): Answer & { picture?: Picture } {
  const json = new TextEncoder().encode(`${JSON.stringify({ ...message, bytes: undefined })}\0`);
  const bytes = message.type === "open" ? message.bytes : [];
  const pointer = core._lab_buffer(json.length + bytes.length);
  core.HEAPU8.set(json, pointer);
  core.HEAPU8.set(bytes, pointer + json.length);
  return JSON.parse(core.UTF8ToString(core._lab_answer()));
}

function bitmapOf(core: Core, picture: Picture, pixelRatio: number): ImageBitmap {
  const width = Math.max(1, Math.round(picture.width * pixelRatio));
  const height = Math.max(1, Math.round(picture.height * pixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pointer = core._lab_numbers();
  paint(
    canvas.getContext("2d"),
    picture,
    new Float32Array(core.HEAPU8.buffer, pointer),
    pixelRatio,
  );
  return canvas.transferToImageBitmap();
}

async function serve({ events, question, pixelRatio }: Request): Promise<void> {
  const core = await loading;
  for (const event of events) send(core, event);
  const { picture, ...answer } = send(core, question);
  if (question.type === "frame" && !picture) throw new Error("the lab could not draw");
  if (picture) {
    answer.bitmap = bitmapOf(core, picture, pixelRatio);
    answer.texts = picture.marks.flatMap((mark) => (mark.text ? [mark.text] : []));
  }
  postMessage(answer, { transfer: answer.bitmap ? [answer.bitmap] : [] });
}

// A rejected promise alone would not reach the page.
addEventListener("message", (message) => serve(message.data).catch(reportError));
