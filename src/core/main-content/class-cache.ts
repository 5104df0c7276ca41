/** Remembers what the values of `class` say, because a page repeats few of them many times. */

import { Byte, isLetter } from "../bytes/ascii.js";
import { ByteMap } from "../bytes/byte-map.js";
import { min } from "../bytes/numbers.js";
import { WordFinder } from "../bytes/word-finder.js";
import { byteAt, imul } from "../target.js";
import { mixed } from "./hashing.js";

const MOST_VALUES: i32 = 4096;
/** What comes later in a long list of classes is nearly always layout. */
const LONGEST_VALUE: i32 = 64;
const SIGNATURE_BYTES: i32 = 24;

export class ClassCache {
  /** By a value's index: its `Name` bits, and a hash of the letters of its first class. */
  readonly names: Int32Array = new Int32Array(MOST_VALUES);
  readonly signatures: Int32Array = new Int32Array(MOST_VALUES);
  private readonly indexes: ByteMap = new ByteMap();

  constructor(private readonly finder: WordFinder) {}

  /** Valid until the next call. */
  indexOf(start: i32, valueEnd: i32): i32 {
    const end = min(valueEnd, start + LONGEST_VALUE);
    const known = this.indexes.get(start, end);
    if (known >= 0) return known;
    if (this.indexes.size === MOST_VALUES) this.indexes.clear();
    const index = this.indexes.size;
    this.indexes.set(start, end, index);
    this.names[index] = this.finder.findInName(start, end);
    this.signatures[index] = signatureOf(start, min(end, start + SIGNATURE_BYTES));
    return index;
  }
}

function signatureOf(start: i32, end: i32): i32 {
  let hash = 0;
  for (let position = start; position < end && byteAt(position) > Byte.Space; position++) {
    if (isLetter(byteAt(position))) hash = imul(hash, 31) + byteAt(position);
  }
  return mixed(hash, 0);
}
