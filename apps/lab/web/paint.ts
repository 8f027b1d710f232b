// Pictures through a canvas.
import type { Mark, Picture } from "./protocol";

const fonts = 'system-ui, "Hiragino Sans", "Yu Gothic UI", "Noto Sans CJK JP", sans-serif';

// A path of many discs takes longer to fill than its parts do.
const discsInPath = 50;

type Context = CanvasRenderingContext2D;

function finish(context: Context, mark: Mark): void {
  if (mark.fill) context.fill();
  if (mark.pen) context.stroke();
}

function paintLine(context: Context, mark: Mark, numbers: Float32Array): void {
  context.beginPath();
  for (let i = 0; i < numbers.length; i += 2) context.lineTo(numbers[i], numbers[i + 1]);
  if (mark.kind === "polygon") context.closePath();
  finish(context, mark);
}

function paintDiscs(context: Context, mark: Mark, numbers: Float32Array): void {
  for (let i = 0; i < numbers.length; ) {
    context.beginPath();
    for (const end = Math.min(i + 3 * discsInPath, numbers.length); i < end; i += 3) {
      const radius = Math.max(numbers[i + 2], 0);
      context.moveTo(numbers[i] + radius, numbers[i + 1]);
      context.arc(numbers[i], numbers[i + 1], radius, 0, 2 * Math.PI);
    }
    finish(context, mark);
  }
}

function paintText(context: Context, mark: Mark, numbers: Float32Array, background: string): void {
  const [x, y, size, drop] = numbers;
  if (!mark.text || !Number.isFinite(x + y)) return;
  context.save();
  context.font = `${mark.bold ? "bold " : ""}${size}px ${fonts}`;
  context.textAlign = mark.align ?? "left";
  context.translate(x, y);
  if (mark.upright) context.rotate(-Math.PI / 2);
  if (mark.halo) {
    context.setLineDash([]);
    context.strokeStyle = background;
    context.lineWidth = mark.halo;
    context.strokeText(mark.text, 0, drop);
  }
  context.fillText(mark.text, 0, drop);
  context.restore();
}

/** The canvas has `pixelRatio` pixels for each of the picture's. */
export function paint(
  context: Context,
  picture: Picture,
  numbers: Float32Array,
  pixelRatio: number,
): void {
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  context.fillStyle = picture.background;
  context.fillRect(0, 0, picture.width + 1, picture.height + 1);
  context.lineCap = "round";
  context.lineJoin = "round";
  let start = 0;
  for (const mark of picture.marks) {
    const own = numbers.subarray(start, mark.end);
    start = mark.end;
    if (mark.fill) context.fillStyle = mark.fill;
    if (mark.pen) {
      context.strokeStyle = mark.pen.color;
      context.lineWidth = mark.pen.width;
      context.setLineDash(mark.pen.dash);
    }
    if (mark.kind === "text") paintText(context, mark, own, picture.background);
    else if (mark.kind === "discs") paintDiscs(context, mark, own);
    else paintLine(context, mark, own);
  }
}
