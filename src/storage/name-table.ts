/** A map from names to numbers that keeps only 64 bits of each name, so that it holds tens of millions. */

/** Two hashes, then the value plus one, so that zero is a free slot. */
const SLOT = 3;

export class NameTable {
  size = 0;
  private slots = new Int32Array(1024 * SLOT);
  /** The hashes of the name in hand. */
  private first = 0;
  private second = 0;

  get(name: string): number | undefined {
    this.hash(name);
    const stored = this.slots[this.find(this.first, this.second) + 2];
    return stored === 0 ? undefined : stored - 1;
  }

  /** Returns the value that was there. */
  set(name: string, value: number): number | undefined {
    this.hash(name);
    const stored = this.put(this.first, this.second, value + 1);
    if (stored !== 0) return stored - 1;
    if (++this.size * SLOT > this.slots.length * 0.75) this.grow();
    return undefined;
  }

  private hash(name: string): void {
    let first = name.length;
    let second = ~name.length;
    for (let index = 0; index < name.length; index++) {
      const code = name.charCodeAt(index);
      first = Math.imul(first ^ code, 0x9e3779b1);
      first ^= first >>> 15;
      second = Math.imul(second ^ code, 0x5bd1e995);
      second ^= second >>> 13;
    }
    this.first = first;
    this.second = second;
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
    this.slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += SLOT) if (old[at + 2] !== 0) this.put(old[at], old[at + 1], old[at + 2]);
  }
}
