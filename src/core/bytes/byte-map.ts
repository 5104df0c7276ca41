/** A hash map from runs of bytes to integers, with open addressing. It keeps its own copy of each key. */

import { equalBytes, imul, truncate, wordAt } from "../target.js";
import { ByteBuffer } from "./byte-buffer.js";

export const MISSING: i32 = -1;

const enum Slot {
  /** Never 0 in a slot that is in use. */
  Hash,
  KeyOffset,
  KeyLength,
  Value,
  Size,
}

/** So that no page can be made of keys that collide. */
const SEED: i32 = truncate(Math.random() * 0x7fffffff);

function mix(hash: i32, word: i32): i32 {
  const product = imul(hash ^ word, 0x2c1b3c6d);
  return product ^ (product >>> 15);
}

function hashOf(start: i32, end: i32): i32 {
  let hash = SEED + end - start;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash, wordAt(at));
  const tail = wordAt(at) & ((1 << ((end - at) * 8)) - 1);
  return mix(mix(hash, tail), SEED) | 1;
}

export class ByteMap {
  size: i32 = 0;
  private slots: Int32Array = new Int32Array(16 * Slot.Size);
  private readonly keys: ByteBuffer = new ByteBuffer();

  get(start: i32, end: i32): i32 {
    const slot = this.slotOf(hashOf(start, end), start, end);
    return this.slots[slot + Slot.Hash] === 0 ? MISSING : this.slots[slot + Slot.Value];
  }

  set(start: i32, end: i32, value: i32): void {
    if (this.size * Slot.Size * 2 >= this.slots.length) this.grow();
    const hash = hashOf(start, end);
    const slot = this.slotOf(hash, start, end);
    const slots = this.slots;
    slots[slot + Slot.Value] = value;
    if (slots[slot + Slot.Hash] !== 0) return;
    slots[slot + Slot.KeyOffset] = this.keys.length;
    slots[slot + Slot.KeyLength] = end - start;
    this.keys.append(start, end);
    slots[slot + Slot.Hash] = hash;
    this.size++;
  }

  clear(): void {
    this.slots.fill(0);
    this.keys.clear();
    this.size = 0;
  }

  /** The key's slot, or else the free one that it would take. */
  private slotOf(hash: i32, start: i32, end: i32): i32 {
    const slots = this.slots;
    const mask = slots.length - Slot.Size;
    let slot = hash & mask;
    for (; slots[slot + Slot.Hash] !== 0; slot = (slot + Slot.Size) & mask) {
      if (slots[slot + Slot.Hash] !== hash || slots[slot + Slot.KeyLength] !== end - start) continue;
      if (equalBytes(this.keys.start + slots[slot + Slot.KeyOffset], start, end - start)) break;
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += Slot.Size) {
      if (old[from + Slot.Hash] === 0) continue;
      const key = this.keys.start + old[from + Slot.KeyOffset];
      const to = this.slotOf(old[from + Slot.Hash], key, key + old[from + Slot.KeyLength]);
      for (let field = 0; field < Slot.Size; field++) this.slots[to + field] = old[from + field];
    }
  }
}
