/** Hashes, and the grouping of rows that have the same one. */

export function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Keys made to collide get groups of their own, not quadratic time. */
const MOST_PROBES = 16;

let slots = new Int32Array(0);

/** Sets `leaders[row]` to the first row that has the same key. */
export function groupByKey(keys: Int32Array, count: number, leaders: Int32Array): void {
  const size = 4 << (32 - Math.clz32(count));
  if (slots.length < size) slots = new Int32Array(size);
  slots.fill(-1, 0, size);
  for (let row = 0; row < count; row++) {
    leaders[row] = row;
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const slot = (keys[row] + probe) & (size - 1);
      if (slots[slot] < 0) slots[slot] = row;
      if (keys[slots[slot]] !== keys[row]) continue;
      leaders[row] = slots[slot];
      break;
    }
  }
}
