/** Remembers what the values of `class` say, because a page repeats few of them many times. */

import { Byte, isLetter } from "../bytes/ascii.js";
import { min } from "../bytes/numbers.js";
import { WordFinder } from "../bytes/word-finder.js";
import { allocate, byteAt, equalBytes, imul, moveBytes, wordAt } from "../target.js";
import { HASH_FACTOR, mixed } from "./hashing.js";

const SLOT_BITS: i32 = 12;
/** What comes later in a long list of classes is nearly always layout. */
const LONGEST_VALUE: i32 = 64;
const SIGNATURE_BYTES: i32 = 24;

const enum Field {
  Length,
  Names,
  Signature,
  Count,
}

/** Some bytes of a value choose its one slot, which it takes over. So values that collide only cost a new reading. */
function slotOf(start: i32, length: i32): i32 {
  if (length < 4) return (byteAt(start) << 2) | length;
  const last = length - 4;
  const outer = mixed(wordAt(start) + length, wordAt(start + last) << 1);
  const inner = mixed(wordAt(start + (last >> 1)), wordAt(start + last - (last >> 2)) << 1);
  return imul(outer + imul(inner, 31), HASH_FACTOR) >>> (32 - SLOT_BITS);
}

/** Its memory is never freed, so make it once. */
export class ClassCache {
  /** Of the last value: its `Name` bits, and a hash of the letters of its first class. */
  names: i32 = 0;
  signature: i32 = 0;
  private readonly fields: Int32Array = new Int32Array(Field.Count << SLOT_BITS);
  private readonly values: i32 = allocate(LONGEST_VALUE << SLOT_BITS);

  constructor(private readonly finder: WordFinder) {}

  /** The value is not empty. */
  read(start: i32, end: i32): void {
    const fields = this.fields;
    const length = min(end - start, LONGEST_VALUE);
    const slot = slotOf(start, length);
    const value = this.values + slot * LONGEST_VALUE;
    const at = slot * Field.Count;
    if (fields[at + Field.Length] !== length || !equalBytes(value, start, length)) {
      moveBytes(value, start, length);
      fields[at + Field.Length] = length;
      fields[at + Field.Names] = this.finder.findInName(start, start + length);
      fields[at + Field.Signature] = signatureOf(start, start + min(length, SIGNATURE_BYTES));
    }
    this.names = fields[at + Field.Names];
    this.signature = fields[at + Field.Signature];
  }
}

function signatureOf(start: i32, end: i32): i32 {
  let hash = 0;
  for (let position = start; position < end && byteAt(position) > Byte.Space; position++) {
    if (isLetter(byteAt(position))) hash = imul(hash, 31) + byteAt(position);
  }
  return mixed(hash, 0);
}
