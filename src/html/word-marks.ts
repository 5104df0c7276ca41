/**
 * Tests the four bytes of a word at once. A byte is marked by its high bit, and the other bits of marks mean nothing.
 *
 * Hot code has two habits for V8. It copies the functions that it imports into constants, because V8 checks the identity
 * of any other function at every call. And it ends sums with `| 0`, because V8 checks any other sum for overflow.
 */

import { Byte, Word } from "./bytes.js";

/** Marks the first zero byte. Later bytes may be marked wrongly, and are never looked at. */
export const markZero = (word: number): number => (word - Word.Ones) & ~word;

/** Marks every byte above the space. */
export const markInk = (word: number): number => word | ((word & Word.LowSevenBits) + 0x5f5f5f5f);

/** Marks every byte above `limit`, which is an ASCII byte, and sets no other bit. */
export function markAbove(word: number, limit: number): number {
  return (((word & Word.LowSevenBits) + Math.imul(Byte.LastAscii - limit, Word.Ones)) | word) & Word.HighBits;
}

export const hasMark = (marks: number): boolean => (marks & Word.HighBits) !== 0;

/** The place in its word of the first byte that has any bit set. */
export function firstMarked(marks: number): number {
  return (31 - Math.clz32(marks & -marks)) >> 3;
}

/** The first marked byte of two words. It has no branch, because which word holds it is a coin toss to the processor. */
export function firstMarkedOfTwo(first: number, second: number): number {
  const firstIsEmpty = (((first & Word.HighBits) >>> 1) - 1) >> 31;
  const marks = (first | (second & firstIsEmpty)) & Word.HighBits;
  return (firstIsEmpty & 4) | ((31 ^ Math.clz32(marks & -marks)) >> 3);
}

/**
 * The word at `position`, with zeros in place of the bytes from `end` on, which may not exist. It steps back to read
 * them, where a loop over the last bytes of a run would be mispredicted. `position` is at most four past `end`.
 */
export function wordAt(view: DataView, position: number, end: number): number {
  if (end < 4) return wordOfShortView(view, position, end) | 0;
  const over = (position + 4 - end) | 0;
  const back = over & ~(over >> 31);
  return (view.getInt32((position - back) | 0, true) >>> (back << 3)) & ((back - 4) >> 31);
}

function wordOfShortView(view: DataView, start: number, end: number): number {
  let word = 0;
  for (let position = end - 1; position >= start; position--) word = (word << 8) | view.getUint8(position);
  return word;
}
