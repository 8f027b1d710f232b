// Structs of carom.h, member by member, aligned as in wasm32: each at a multiple of its size.
import type { Vector } from "./carom.mjs";

export class Cursor {
  constructor(
    private readonly view: DataView,
    public at: number,
  ) {}

  private take(size: number): number {
    const start = (this.at + size - 1) & -size;
    this.at = start + size;
    return start;
  }

  /** Also a pointer, a size, a flag or a constant. */
  u32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  u64(): bigint {
    return this.view.getBigUint64(this.take(8), true);
  }

  i64(): number {
    return Number(this.view.getBigInt64(this.take(8), true));
  }

  f64(): number {
    return this.view.getFloat64(this.take(8), true);
  }

  vector(): Vector {
    return [this.f64(), this.f64()];
  }

  put(member: Member): void {
    if (typeof member === "number") this.view.setFloat64(this.take(8), member, true);
    else if (typeof member === "bigint") this.view.setBigUint64(this.take(8), member, true);
    else this.view.setUint32(this.take(4), member.u32, true);
  }
}

/** A double, a whole number of 64 bits, or one of 32. */
export type Member = number | bigint | { u32: number };

export interface Layout<Value> {
  readonly size: number;
  read(cursor: Cursor): Value;
}

/** `read` takes the members in their order, so a dry run of it gives the size. */
export function layout<Value>(read: (cursor: Cursor) => Value): Layout<Value> {
  const cursor = new Cursor(new DataView(new ArrayBuffer(1024)), 0);
  read(cursor);
  return { size: cursor.at, read };
}
