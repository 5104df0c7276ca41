/**
 * Searches that test four or eight bytes in a step. Each returns `end` when it finds nothing.
 *
 * Two habits here are for V8: it checks the identity of a declared function at every call but not that of a constant,
 * and it checks every sum for overflow unless `| 0` follows.
 */

import { Byte, Word } from "./bytes.js";

/** Past this distance the runtime's own search repays the cost of calling it. */
const NEAR = 160;

/** Sets the high bit of the first zero byte. Later bytes may be marked wrongly, and are never looked at. */
export const markZero = (word: number): number => (word - Word.Ones) & ~word & Word.HighBits;

/** Sets the high bit of every byte above the space. */
const markInk = (word: number): number => (((word & Word.LowSevenBits) + 0x5f5f5f5f) | word) & Word.HighBits;

/** The place in its word of the first byte that has a bit set. */
export function firstMarked(marks: number): number {
  return (31 - Math.clz32(marks & -marks)) >> 3;
}

/** The same for two words, without a branch, because which word holds the mark is a coin toss to the processor. */
const firstMarkedOfTwo = (first: number, second: number): number => {
  const firstIsEmpty = ~((first | -first) >> 31);
  const marks = first | (second & firstIsEmpty);
  return (firstIsEmpty & 4) | ((31 ^ Math.clz32(marks & -marks)) >> 3);
};

/**
 * The word at `position`, with zeros in place of the bytes from `end` on, which may not exist. It steps back to read
 * them, where a loop over the last bytes of a run would be mispredicted.
 */
export const wordAt = (view: DataView, position: number, end: number): number => {
  if (end < 4) return wordOfShortView(view, position, end) | 0;
  const over = (position + 4 - end) | 0;
  const back = over & ~(over >> 31);
  return (view.getInt32((position - back) | 0, true) >>> (back << 3)) | 0;
};

function wordOfShortView(view: DataView, start: number, end: number): number {
  let word = 0;
  for (let position = end - 1; position >= start; position--) word = (word << 8) | view.getUint8(position);
  return word;
}

/** `bytes` and `view` are the same memory, and both stop at `end`. */
export function findByte(bytes: Buffer, view: DataView, byte: number, start: number, end: number): number {
  const pattern = Math.imul(byte, Word.Ones);
  const lastStep = Math.min((end - 8) | 0, (start + NEAR) | 0);
  let position = start;
  for (; position <= lastStep; position = (position + 8) | 0) {
    const first = markZero(view.getInt32(position, true) ^ pattern);
    const second = markZero(view.getInt32((position + 4) | 0, true) ^ pattern);
    if ((first | second) !== 0) return (position + firstMarkedOfTwo(first, second)) | 0;
  }
  return findFarByte(bytes, byte, position, end) | 0;
}

function findFarByte(bytes: Buffer, byte: number, start: number, end: number): number {
  const found = bytes.indexOf(byte, start);
  return found < 0 ? end : found;
}

export function findEither(view: DataView, one: number, other: number, start: number, end: number): number {
  const onePattern = Math.imul(one, Word.Ones);
  const otherPattern = Math.imul(other, Word.Ones);
  let position = start;
  for (; ((position + 8) | 0) <= end; position = (position + 8) | 0) {
    const low = view.getInt32(position, true);
    const high = view.getInt32((position + 4) | 0, true);
    const first = markZero(low ^ onePattern) | markZero(low ^ otherPattern);
    const second = markZero(high ^ onePattern) | markZero(high ^ otherPattern);
    if ((first | second) !== 0) return (position + firstMarkedOfTwo(first, second)) | 0;
  }
  return findEitherInTail(view, onePattern, otherPattern, position, end) | 0;
}

function findEitherInTail(
  view: DataView,
  onePattern: number,
  otherPattern: number,
  start: number,
  end: number,
): number {
  for (let position = start; position < end; position = (position + 4) | 0) {
    const word = wordAt(view, position, end);
    const marks = markZero(word ^ onePattern) | markZero(word ^ otherPattern);
    if (marks !== 0) return Math.min(end, position + firstMarked(marks));
  }
  return end;
}

/** Finds `<`, `=`, `>` or `?`, which differ only in their two lowest bits. Gives up on the last seven bytes. */
export function findTagPunctuation(view: DataView, start: number, end: number): number {
  for (let position = start; ((position + 8) | 0) <= end; position = (position + 8) | 0) {
    const first = markZero((view.getInt32(position, true) ^ 0x3c3c3c3c) & ~0x03030303);
    const second = markZero((view.getInt32((position + 4) | 0, true) ^ 0x3c3c3c3c) & ~0x03030303);
    if ((first | second) !== 0) return (position + firstMarkedOfTwo(first, second)) | 0;
  }
  return end;
}

/** Sets the high bit of every byte above `limit`, which is an ASCII byte. */
export function markAbove(word: number, limit: number): number {
  return (((word & Word.LowSevenBits) + Math.imul(Byte.LastAscii - limit, Word.Ones)) | word) & Word.HighBits;
}

/** Skips blanks: spaces and control characters. */
export function skipBlanks(view: DataView, start: number, end: number): number {
  let position = start;
  for (; ((position + 8) | 0) <= end; position = (position + 8) | 0) {
    const first = markInk(view.getInt32(position, true));
    const second = markInk(view.getInt32((position + 4) | 0, true));
    if ((first | second) !== 0) return (position + firstMarkedOfTwo(first, second)) | 0;
  }
  while (position < end && view.getUint8(position) <= Byte.Space) position++;
  return position;
}

/** Finds a byte that is not above `limit`, which is an ASCII byte. */
export function findUpTo(view: DataView, limit: number, start: number, end: number): number {
  for (let position = start; position < end; position = (position + 4) | 0) {
    const marks = markAbove(wordAt(view, position, end), limit) ^ Word.HighBits;
    if (marks !== 0) return (position + firstMarked(marks)) | 0;
  }
  return end;
}

/** Skips ASCII whitespace. */
export function skipWhitespace(view: DataView, start: number, end: number): number {
  for (let position = start; position < end; position = (position + 4) | 0) {
    const word = wordAt(view, position, end);
    // Each sum has a high bit in the bytes from some value up: 9, 11, 12, 14, 32 and 33.
    const low = word & Word.LowSevenBits;
    const tabToReturn = (low + 0x77777777) & ~(low + 0x72727272) & ~((low + 0x75757575) & ~(low + 0x74747474));
    const others = (word | ~(tabToReturn | ((low + 0x60606060) & ~(low + 0x5f5f5f5f)))) & Word.HighBits;
    if (others !== 0) return (position + firstMarked(others)) | 0;
  }
  return end;
}
