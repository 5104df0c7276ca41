/** Copies the stretches of a JSON string that are the same escaped and unescaped, eight bytes in a step. */

import { Byte } from "../extractor/bytes.js";

const STEP_BYTES = 8;
const ONES = 0x01010101;
const HIGH_BITS = 0x80808080;

/** The place in its word of the first byte that has any bit set. */
function firstMarked(marks: number): number {
  return (31 - Math.clz32(marks & -marks)) >> 3;
}

/** Sets the high bit of the first quote, backslash or control character. Later bytes may be marked wrongly. */
function markSpecial(word: number): number {
  const quotes = (word ^ 0x22222222) - ONES;
  const backslashes = (word ^ 0x5c5c5c5c) - ONES;
  return ((word - 0x20202020) | quotes | backslashes) & ~word & HIGH_BITS;
}

/**
 * Copies up to the first quote, backslash or control character, and returns the number of bytes before it. The target
 * needs room for all up to `end`, since a step copies first and looks afterwards.
 */
export function copyPlainRun(source: DataView, start: number, end: number, target: DataView, to: number): number {
  let count = 0;
  for (; start + count + STEP_BYTES <= end; count += STEP_BYTES) {
    const low = source.getInt32(start + count, true);
    const high = source.getInt32(start + count + 4, true);
    target.setInt32(to + count, low, true);
    target.setInt32(to + count + 4, high, true);
    const first = markSpecial(low);
    const second = markSpecial(high);
    if ((first | second) !== 0) return count + (first !== 0 ? firstMarked(first) : 4 + firstMarked(second));
  }
  for (; start + count < end; count++) {
    const byte = source.getUint8(start + count);
    if (byte < Byte.Space || byte === Byte.DoubleQuote || byte === Byte.Backslash) break;
    target.setUint8(to + count, byte);
  }
  return count;
}
