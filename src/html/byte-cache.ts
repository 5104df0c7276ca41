/** Remembers what short runs of bytes mean, so that a run seen before needs no string. */

import { stringOf } from "./bytes.js";

const SLOT_BITS = 11;
const LONGEST_KEY = 60;
/** A slot holds a key's length, then its words. */
const SLOT_WORDS = 1 + LONGEST_KEY / 4;

/** The last word overlaps the one before, so that no byte outside the run is read. A run under four bytes is one word. */
const lastWordOf = (view: DataView, start: number, end: number): number =>
  end - start >= 4
    ? view.getInt32(end - 4, true)
    : view.getUint8(start) | (view.getUint8((start + end) >> 1) << 8) | (view.getUint8(end - 1) << 16);

export class ByteCache<Value> {
  private readonly keys = new Int32Array(SLOT_WORDS << SLOT_BITS);
  private readonly values: Value[] = new Array(1 << SLOT_BITS).fill(undefined);

  /** `compute` gets the bytes as Latin-1, and gives the same value each time. */
  constructor(private readonly compute: (key: string) => Value) {}

  get(view: DataView, start: number, end: number): Value {
    const length = end - start;
    if (length > LONGEST_KEY || length === 0) return this.compute(stringOf(view, start, end, "latin1"));
    const lastWord = lastWordOf(view, start, end);
    let hash = Math.imul(lastWord + length, 0x9e3779b1);
    for (let position = start; position + 4 < end; position += 4) {
      hash = Math.imul(hash ^ view.getInt32(position, true), 0x9e3779b1);
    }
    const slot = hash >>> (32 - SLOT_BITS);
    const keys = this.keys;
    let at = slot * SLOT_WORDS;
    let difference = (keys[at] ^ length) | (keys[at + 1] ^ lastWord);
    at += 2;
    for (let position = start; position + 4 < end; position += 4)
      difference |= keys[at++] ^ view.getInt32(position, true);
    if (difference !== 0) this.learn(slot, view, start, end);
    return this.values[slot];
  }

  clear(): void {
    this.keys.fill(0);
  }

  private learn(slot: number, view: DataView, start: number, end: number): void {
    this.values[slot] = this.compute(stringOf(view, start, end, "latin1"));
    let at = slot * SLOT_WORDS;
    this.keys[at++] = end - start;
    this.keys[at++] = lastWordOf(view, start, end);
    for (let position = start; position + 4 < end; position += 4) this.keys[at++] = view.getInt32(position, true);
  }
}
