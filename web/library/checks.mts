// WebAssembly would turn any value into some number, so types are checked here. Ranges are left to
// the engine.
import type { Id, Vector } from "./carom.mjs";
import { CaromError } from "./error.mjs";

function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function refuse(key: string, wanted: string, value: unknown): never {
  throw new CaromError("argument", `${key} must be ${wanted}, not ${describe(value)}`, key);
}

export function number(key: string, value: unknown): number {
  return typeof value === "number" ? value : refuse(key, "a number", value);
}

export function flag(key: string, value: unknown): number {
  return typeof value === "boolean" ? Number(value) : refuse(key, "true or false", value);
}

export function text(key: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(key, "text", value);
}

/** C's CAROM_UNLIMITED stands for none. */
export function limit(key: string, value: unknown, least: number): bigint {
  if (value === undefined || value === Infinity) return BigInt.asUintN(64, -1n);
  if (Number.isSafeInteger(value) && (value as number) >= least) return BigInt(value as number);
  return refuse(key, `a whole number from ${least}`, value);
}

export function id(key: string, value: unknown): Id {
  const fits = typeof value === "bigint" && value > 0n && value === BigInt.asUintN(64, value);
  return fits ? value : refuse(key, "an id that a world gave", value);
}

export function list(key: string, value: unknown, wanted: string): unknown[] {
  const iterable = typeof value === "object" && value !== null && Symbol.iterator in value;
  return iterable ? Array.from(value as Iterable<unknown>) : refuse(key, wanted, value);
}

export function ids(key: string, value: unknown): BigUint64Array {
  if (value instanceof BigUint64Array) return value.slice();
  return BigUint64Array.from(list(key, value, "a list of ids"), (each) => id(key, each));
}

export function vector(key: string, value: unknown): Vector {
  const wanted = "two numbers, [x, y]";
  const parts = list(key, value, wanted);
  if (parts.length !== 2) refuse(key, wanted, value);
  return [number(`${key}.0`, parts[0]), number(`${key}.1`, parts[1])];
}

/** Its place among `names`. */
export function choice(key: string, value: unknown, names: readonly string[]): number {
  const place = names.indexOf(value as string);
  return place >= 0 ? place : refuse(key, `one of ${names.join(", ")}`, value);
}

/** One bit for each layer number. */
export function layerBits(key: string, value: unknown): number {
  let bits = 0;
  for (const layer of list(key, value, "a list of layer numbers, such as [0, 2]")) {
    if (typeof layer !== "number" || !Number.isInteger(layer) || layer < 0 || layer > 31) {
      refuse(key, "made of layer numbers from 0 to 31", layer);
    }
    bits |= 1 << layer;
  }
  return bits;
}

function object(what: string, value: unknown): object {
  const plain = typeof value === "object" && value !== null && !(Symbol.iterator in value);
  return plain ? value : refuse(what, "an object", value);
}

/** An object with no keys but these. */
export function keys<Key extends string>(
  what: string,
  value: unknown,
  known: readonly Key[],
): { [each in Key]?: unknown } {
  const given = object(what, value);
  for (const key of Object.keys(given)) {
    if (known.includes(key as Key)) continue;
    const message = `unknown key "${key}" in ${what}; the keys here are ${known.join(", ")}`;
    throw new CaromError("argument", message, key);
  }
  return given;
}

/** Unlike JSON.stringify alone, this neither drops a bad value nor turns it into null. */
export function json(what: string, value: unknown): string {
  const paths = new Map<unknown, string>();
  function convert(this: unknown, key: string, part: unknown): unknown {
    const outer = paths.get(this);
    const path = outer ? `${outer}.${key}` : key;
    if (typeof part === "bigint") return String(part);
    if (typeof part === "number" && !Number.isFinite(part)) refuse(path, "a finite number", part);
    if (typeof part === "function" || typeof part === "symbol") refuse(path, "plain data", part);
    const plain = ArrayBuffer.isView(part) ? list(path, part, "a list") : part;
    if (typeof plain === "object") paths.set(plain, path);
    return plain;
  }
  return JSON.stringify(object(what, value), convert);
}
