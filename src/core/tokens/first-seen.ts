/** A hash table that tells where each 32-bit hash was first seen. */

import { clz, imul } from "../target.js";
import * as host from "./host.js";

export class FirstSeen {
  /** Pairs of a key and its first index plus one. */
  private slots: Int32Array = new Int32Array(0);
  private shift: i32 = 0;
  private mask: i32 = 0;

  /** Decides only where a key is stored. As it is not known, no text can be written to crowd one slot. */
  private readonly seed: i32 = host.randomBits() | 1;

  /** Empties the table, and makes room for so many keys. */
  reset(keys: i32): void {
    this.shift = clz(2 * keys + 7);
    const length = 2 << (32 - this.shift);
    this.mask = length - 1;
    if (this.slots.length < length) this.slots = new Int32Array(length);
    else this.slots.fill(0, 0, length);
  }

  /** The index with which this key was first given: `index` itself for a new key. @inline */
  firstIndex(key: i32, index: i32): i32 {
    const slots = this.slots;
    const spread = imul(key, this.seed);
    let slot = (imul(spread ^ (spread >>> 16), 0x9e3779b1 as i32) >>> this.shift) << 1;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & this.mask) if (slots[slot] === key) return slots[slot + 1] - 1;
    slots[slot] = key;
    slots[slot + 1] = index + 1;
    return index;
  }
}
