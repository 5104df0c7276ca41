/** A hash table that tells where each 32-bit key was first seen. */

export class FirstSeen {
  /** Pairs of a key and its first index plus one. */
  private slots = new Int32Array(0);
  private shift = 0;
  private mask = 0;
  /** Decides only where a key is stored, never an answer. No text can be written to crowd one slot. */
  private readonly spread = (Math.random() * 2 ** 32) | 0x40000001;

  /** Empties the table, and makes room for so many keys. */
  reset(keys: number): void {
    this.shift = Math.clz32(2 * keys + 7);
    const length = 2 * 2 ** (32 - this.shift);
    this.mask = length - 1;
    if (this.slots.length < length) this.slots = new Int32Array(length);
    else this.slots.fill(0, 0, length);
  }

  /** The index with which this key was first given: `index` itself for a new key. */
  firstIndex(key: number, index: number): number {
    const { slots, mask } = this;
    const spread = Math.imul(key, this.spread);
    let slot = (Math.imul(spread ^ (spread >>> 16), 0x9e3779b1) >>> this.shift) << 1;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) if (slots[slot] === key) return slots[slot + 1] - 1;
    slots[slot] = key;
    slots[slot + 1] = index + 1;
    return index;
  }
}
