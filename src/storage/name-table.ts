/** A map from names to numbers that keeps only 64 bits of each name, so that it holds tens of millions. */

import { firstHash, secondHash } from "./string-hash.js";

/** Two hashes, then the value plus one, so that zero is a free slot. */
const SLOT = 3;

export class NameTable {
  size = 0;
  private slots = new Uint32Array(1024 * SLOT);

  get(name: string): number | undefined {
    const stored = this.slots[this.find(firstHash(name), secondHash(name)) + 2];
    return stored === 0 ? undefined : stored - 1;
  }

  /** Returns the value that was there. */
  set(name: string, value: number): number | undefined {
    const stored = this.put(firstHash(name), secondHash(name), value + 1);
    if (stored !== 0) return stored - 1;
    if (++this.size * SLOT > this.slots.length * 0.75) this.grow();
    return undefined;
  }

  private find(first: number, second: number): number {
    const { slots } = this;
    const mask = slots.length / SLOT - 1;
    for (let index = first & mask; ; index = (index + 1) & mask) {
      const at = index * SLOT;
      if (slots[at + 2] === 0 || (slots[at] === first && slots[at + 1] === second)) return at;
    }
  }

  private put(first: number, second: number, stored: number): number {
    const at = this.find(first, second);
    const before = this.slots[at + 2];
    this.slots[at] = first;
    this.slots[at + 1] = second;
    this.slots[at + 2] = stored;
    return before;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Uint32Array(old.length * 2);
    for (let at = 0; at < old.length; at += SLOT) if (old[at + 2] !== 0) this.put(old[at], old[at + 1], old[at + 2]);
  }
}
