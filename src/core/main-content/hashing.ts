/** Hashes, and the grouping of rows that have the same one. */

import { clz, imul } from "../target.js";

/** The golden ratio, as a signed word. */
export const HASH_FACTOR: i32 = -0x61c8864f;

export function mixed(hash: i32, value: i32): i32 {
  const product = imul(hash ^ value, HASH_FACTOR);
  return product ^ (product >>> 15);
}

/** Keys made to collide get groups of their own, not quadratic time. */
const MOST_PROBES: i32 = 16;

export class Grouper {
  private slots: Int32Array = new Int32Array(0);

  /** Sets `leaders[row]` to the first row that has the same key. */
  group(keys: Int32Array, count: i32, leaders: Int32Array): void {
    const size = 4 << (32 - clz(count));
    if (this.slots.length < size) this.slots = new Int32Array(size);
    // A slot holds its row plus one.
    const slots = this.slots.fill(0, 0, size);
    for (let row = 0; row < count; row++) {
      const key = keys[row];
      let leader = row;
      for (let probe = 0; probe < MOST_PROBES; probe++) {
        const slot = (key + probe) & (size - 1);
        if (slots[slot] === 0) slots[slot] = row + 1;
        if (keys[slots[slot] - 1] !== key) continue;
        leader = slots[slot] - 1;
        break;
      }
      leaders[row] = leader;
    }
  }
}
