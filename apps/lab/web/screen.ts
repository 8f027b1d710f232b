// Shows a frame of the lab, apart from its controls.
import { byId, setText } from "./dom";
import type { Status } from "./protocol";

export const stage = byId("stage");
export const canvas = byId<HTMLCanvasElement>("canvas");

/** `texts` is what the bitmap says, for those who cannot see it. */
export function showPicture(bitmap: ImageBitmap, texts: string[]): void {
  const { width, height } = bitmap;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
  setText(byId("reading"), texts.join("\n"));
}

export function showStatus(status: Status): void {
  if (document.title !== status.title) document.title = status.title;
  document.documentElement.lang = status.language;
  byId("loading").hidden = true;
  byId("failed").hidden = true;
  setText(byId("help"), status.help);
  setText(byId("problem"), status.problem);
  setText(byId("notes"), status.notes.join("\n"));
  stage.style.cursor = status.cursor;
  stage.style.minHeight = `${status.leastHeight}px`;
  const [left, top, right, bottom] = status.touchArea;
  Object.assign(byId("touch").style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${right - left}px`,
    height: `${bottom - top}px`,
  });
}

/** A message with a button, or with no message, nothing. */
export function showBusy(message: string, button: string): void {
  byId("busy").hidden = message === "";
  setText(byId("busy-text"), message);
  setText(byId("stop"), button);
}

export function showLink(address: string, words: Status["words"]): void {
  const field = byId<HTMLInputElement>("address");
  const copy = byId("copy");
  field.value = address;
  setText(byId("share-text"), words.link);
  setText(copy, words.copy);
  setText(byId("close"), words.close);
  // Only a secure page has a clipboard; elsewhere the address is still selected.
  copy.hidden = !isSecureContext;
  copy.onclick = (): Promise<void> =>
    navigator.clipboard.writeText(address).then(() => setText(copy, words.copied));
  byId<HTMLDialogElement>("share").showModal();
  field.select();
}
