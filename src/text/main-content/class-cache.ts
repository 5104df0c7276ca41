/** Remembers what the values of `class` say, because a page repeats few of them many times. */

import { Byte, isLetter } from "../../html/bytes.js";
import * as words from "../../html/word-marks.js";
import * as hashing from "./hashing.js";
import type { WordFinder } from "./word-finder.js";

const { mixed } = hashing;
const { wordAt } = words;
const SLOT_BITS = 11;
/** What comes later in a long list of classes is nearly always layout. */
const LONGEST_VALUE = 64;
const LONGEST_FAMILY = 24;

/** A value is known by a hash of 64 bits, which is too many for two to meet by chance. */
const enum Field {
  Hash,
  Check,
  Names,
  Family,
  Count,
}

export class ClassCache {
  /** Of the last value: a bit for each group of words in it, and a hash of the letters of its first class. */
  names = 0;
  family = 0;
  private readonly slots = new Int32Array(Field.Count << SLOT_BITS);

  constructor(private readonly finder: WordFinder) {}

  read(view: DataView, start: number, valueEnd: number): void {
    const end = Math.min(valueEnd, start + LONGEST_VALUE);
    let hash = 0;
    let check = Math.imul(end - start, 0x85ebca6b);
    for (let position = start; position < end; position = (position + 8) | 0) {
      // Two rounds of a Feistel network, so that no step loses any of the 64 bits.
      const first = hash ^ wordAt(view, position, end);
      check ^= wordAt(view, (position + 4) | 0, end) ^ mixed(first, 0);
      hash = first ^ mixed(check, 0);
    }
    const { slots } = this;
    const at = (hash >>> (32 - SLOT_BITS)) * Field.Count;
    if (slots[at + Field.Hash] === hash && slots[at + Field.Check] === check) {
      this.names = slots[at + Field.Names];
      this.family = slots[at + Field.Family];
      return;
    }
    this.compute(view, start, end);
    slots[at + Field.Hash] = hash;
    slots[at + Field.Check] = check;
    slots[at + Field.Names] = this.names;
    slots[at + Field.Family] = this.family;
  }

  private compute(view: DataView, start: number, end: number): void {
    this.names = this.finder.find(view, start, end);
    const limit = Math.min(end, start + LONGEST_FAMILY);
    let hash = 0;
    for (let position = start; position < limit; position++) {
      const byte = view.getUint8(position);
      if (byte <= Byte.Space) break;
      if (isLetter(byte)) hash = ((hash << 5) - hash + byte) | 0;
    }
    this.family = mixed(hash, 0);
  }
}
