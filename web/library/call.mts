// Calls into the C API: memory for their arguments, their errors, and reading their results.
import instantiate, { type CFunction, type Engine } from "carom-engine";
import { refuse } from "./checks.mjs";
import { CaromError } from "./error.mjs";
import { Cursor, type Layout, type Member } from "./memory.mjs";

const codes = ["argument", "id", "value", "memory", "internal"] as const;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

let engine: Engine;

// Emscripten's own loader would end a Node program if it failed, even one that catches the error.
export async function start(wasm: ArrayBuffer): Promise<void> {
  const module = await WebAssembly.compile(wasm);
  engine = await new Promise((resolve, reject) => {
    instantiate({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, imports).then(done).catch(reject);
      },
    }).then(resolve, reject);
  });
}

/** The function carom_NAME. */
export function c(name: string): CFunction {
  return engine[`_carom_${name}`] as CFunction;
}

/** Calls carom_NAME, and throws unless it succeeds. */
export function run(name: string, ...values: (number | bigint)[]): void {
  const result = c(name)(...values);
  if (result === 0) return;
  const key = textAt(c("last_error_key")());
  throw new CaromError(codes[result - 1] ?? "internal", textAt(c("last_error")()), key);
}

/** It holds only until the next call, which may move it. So does a cursor. */
export function memory(): ArrayBuffer {
  return engine.HEAPU8.buffer as ArrayBuffer;
}

export function cursorAt(address: number): Cursor {
  return new Cursor(new DataView(memory()), address);
}

export function bytesAt(address: number, size: number): Uint8Array {
  return engine.HEAPU8.slice(address, address + size);
}

export function textAt(address: number, size?: number): string {
  return decoder.decode(bytesAt(address, size ?? engine.HEAPU8.indexOf(0, address) - address));
}

export function listAt<Value>(address: number, count: number, item: Layout<Value>): Value[] {
  const cursor = cursorAt(address);
  return Array.from({ length: count }, () => item.read(cursor));
}

/** An address and a size, as the C API takes them. */
export type Block = [address: number, size: number];

/** Memory that lasts for one method of the library. */
export class Scratch {
  private readonly addresses: number[] = [];

  static use<Result>(body: (scratch: Scratch) => Result): Result {
    const scratch = new Scratch();
    try {
      return body(scratch);
    } finally {
      for (const address of scratch.addresses) engine._free(address);
    }
  }

  room(size: number): number {
    const address = size < 2 ** 31 ? engine._malloc(Math.max(size, 1)) : 0;
    if (address === 0) throw new CaromError("memory", "memory ran out");
    this.addresses.push(address);
    return address;
  }

  bytes(data: ArrayBufferView): Block {
    const address = this.room(data.byteLength);
    engine.HEAPU8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return [address, data.byteLength];
  }

  text(key: string, value: string): number {
    if (value.includes("\0")) refuse(key, "text without a null character", value);
    return this.bytes(encoder.encode(`${value}\0`))[0];
  }

  /** A carom_bytes. */
  span(data: ArrayBufferView | string): number {
    const [address, size] = this.bytes(typeof data === "string" ? encoder.encode(data) : data);
    return this.struct([{ u32: address }, { u32: size }])[0];
  }

  struct(members: readonly Member[]): Block {
    const address = this.room(8 * members.length);
    const cursor = cursorAt(address);
    for (const member of members) cursor.put(member);
    return [address, cursor.at - address];
  }

  /** The value that `fill` has a C function write. */
  result<Value>(value: Layout<Value>, fill: (address: number, size: number) => void): Value {
    const address = this.room(value.size);
    fill(address, value.size);
    return value.read(cursorAt(address));
  }

  /** The items of an array that `fill` has a C function lend. */
  list<Value>(item: Layout<Value>, fill: (items: number, count: number) => void): Value[] {
    const address = this.room(8);
    fill(address, address + 4);
    const cursor = cursorAt(address);
    return listAt(cursor.u32(), cursor.u32(), item);
  }
}
