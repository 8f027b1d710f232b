// Passes the mouse, fingers and keys on to the lab.
import { type LabEvent, Phase } from "./protocol";

const zoomPerPixel = 1.002;
const pixelsPerLine = 30;

interface Point {
  x: number;
  y: number;
}

function pointIn(stage: HTMLElement, event: MouseEvent): Point {
  const box = stage.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

function pinchOf([a, b]: Point[]): Point & { gap: number } {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, gap: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

export function watchPointers(stage: HTMLElement, send: (event: LabEvent) => void): void {
  const down = new Map<number, Point>();
  let pinching = false; // until the last finger is lifted
  const pass = (phase: number, event: PointerEvent): void =>
    send({
      type: "pointer",
      phase,
      ...pointIn(stage, event),
      secondary: event.button > 0,
      finger: event.pointerType === "touch",
    });
  const lift = (phase: number, event: PointerEvent): void => {
    if (down.delete(event.pointerId) && !pinching) pass(phase, event);
    pinching &&= down.size > 0;
  };

  stage.onpointerdown = (event): void => {
    stage.focus({ preventScroll: true }); // first, so that a field being typed in takes effect
    stage.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointIn(stage, event));
    pinching = down.size > 1;
    pass(pinching ? Phase.cancel : Phase.press, event);
  };
  stage.onpointermove = (event): void => {
    const before = [...down.values()];
    if (down.has(event.pointerId)) down.set(event.pointerId, pointIn(stage, event));
    if (!pinching) pass(Phase.move, event);
    if (down.size < 2) return;
    const from = pinchOf(before);
    const { x, y, gap } = pinchOf([...down.values()]);
    send({ type: "zoom", factor: gap / from.gap, x, y, dx: x - from.x, dy: y - from.y });
  };
  stage.onpointerup = (event): void => lift(Phase.release, event);
  stage.onpointercancel = (event): void => lift(Phase.cancel, event);
  stage.oncontextmenu = (event): void => event.preventDefault();
  stage.onwheel = (event): void => {
    // Where the page is taller than the window, the wheel must still scroll it.
    if (document.documentElement.scrollHeight > innerHeight + 1 && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : pixelsPerLine);
    send({ type: "zoom", factor: zoomPerPixel ** -pixels, ...pointIn(stage, event), dx: 0, dy: 0 });
  };
}

/** The lab's name for the key; nothing if it belongs to the browser or to the focused element. */
export function keyOf(event: KeyboardEvent): string | undefined {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = event.target as Element;
  if (event.altKey || event.isComposing || target.closest("dialog")) return undefined;
  const typing = target.matches("input[type=text]");
  if (event.ctrlKey || event.metaKey) {
    return typing && key === "z" ? undefined : `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}`;
  }
  if (typing || target.matches("select")) return undefined;
  if (target.matches("input[type=range]") && key.startsWith("Arrow")) return undefined;
  const pressable = target.matches("button, summary, input[type=checkbox]");
  return pressable && (key === " " || key === "Enter") ? undefined : key;
}
