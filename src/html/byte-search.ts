/** Searches that test four or eight bytes in a step. Each returns `end` when it finds nothing. */

import { Byte, Word } from "./bytes.js";
import * as words from "./word-marks.js";

const { firstMarked, firstMarkedOfTwo, hasMark, markAbove, markZero, wordAt } = words;

/** Past this distance the runtime's own search repays the cost of calling it. */
const NEAR = 160;

/** `bytes` and `view` are the same memory, and both stop at `end`. */
export function findByte(bytes: Buffer, view: DataView, byte: number, start: number, end: number): number {
  const pattern = Math.imul(byte, Word.Ones);
  const lastStep = Math.min((end - 8) | 0, (start + NEAR) | 0);
  let position = start;
  for (; position <= lastStep; position = (position + 8) | 0) {
    const first = markZero(view.getInt32(position, true) ^ pattern);
    const second = markZero(view.getInt32((position + 4) | 0, true) ^ pattern);
    if (hasMark(first | second)) return (position + firstMarkedOfTwo(first, second)) | 0;
  }
  return findFarByte(bytes, byte, position, end) | 0;
}

export function findFarByte(bytes: Buffer, byte: number, start: number, end: number): number {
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
    if (hasMark(first | second)) return (position + firstMarkedOfTwo(first, second)) | 0;
  }
  return findEitherInTail(view, onePattern, otherPattern, position, end) | 0;
}

const findEitherInTail = (view: DataView, one: number, other: number, start: number, end: number): number => {
  const low = wordAt(view, start, end);
  const high = wordAt(view, (start + 4) | 0, end);
  const first = markZero(low ^ one) | markZero(low ^ other);
  const second = markZero(high ^ one) | markZero(high ^ other);
  return hasMark(first | second) ? Math.min(end, start + firstMarkedOfTwo(first, second)) : end;
};

/** Skips blanks: spaces and control characters. */
export function skipBlanks(view: DataView, start: number, end: number): number {
  let position = start;
  while (position < end && view.getUint8(position) <= Byte.Space) position++;
  return position;
}

/** Finds a byte that is not above `limit`, which is an ASCII byte. */
export function findUpTo(view: DataView, limit: number, start: number, end: number): number {
  for (let position = start; position < end; position = (position + 8) | 0) {
    const first = markAbove(wordAt(view, position, end), limit) ^ Word.HighBits;
    const second = markAbove(wordAt(view, (position + 4) | 0, end), limit) ^ Word.HighBits;
    if (hasMark(first | second)) return (position + firstMarkedOfTwo(first, second)) | 0;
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
