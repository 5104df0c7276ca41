/** Remembers what short runs of bytes mean, so that a run seen before needs no string. */

import { stringOf } from "./bytes.js";

const SLOT_BITS = 12;
const LONGEST_KEY = 128;

export class ByteCache<Value> {
  private readonly keys: string[] = new Array(1 << SLOT_BITS).fill("");
  private readonly values: Value[] = new Array(1 << SLOT_BITS).fill(undefined);

  /** `compute` gets the bytes as Latin-1, and gives the same value each time. */
  constructor(private readonly compute: (key: string) => Value) {}

  get(view: DataView, start: number, end: number): Value {
    const length = end - start;
    if (length > LONGEST_KEY || length === 0) return this.compute(stringOf(view, start, end, "latin1"));
    let hash = 0;
    for (let position = start; position < end; position++) hash = (Math.imul(hash, 31) + view.getUint8(position)) | 0;
    const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
    const key = this.keys[slot];
    if (key.length === length) {
      let same = 0;
      while (same < length && key.charCodeAt(same) === view.getUint8(start + same)) same++;
      if (same === length) return this.values[slot];
    }
    const newKey = stringOf(view, start, end, "latin1");
    this.values[slot] = this.compute(newKey);
    this.keys[slot] = newKey;
    return this.values[slot];
  }

  clear(): void {
    this.keys.fill("");
  }
}
