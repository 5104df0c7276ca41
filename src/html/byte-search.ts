/** Searches that test four or eight bytes in a step. Each returns `end` when it finds nothing. */

import { Byte, Word } from "./bytes.js";

/** Past this distance the runtime's own search repays the cost of calling it. */
const NEAR = 160;

/** Sets the high bit of the first zero byte. Later bytes may be marked wrongly, and are never looked at. */
function markZero(word: number): number {
  return (word - Word.Ones) & ~word & Word.HighBits;
}

/** The place in its word of the first byte that has a bit set. */
export function firstMarked(marks: number): number {
  return (31 - Math.clz32(marks & -marks)) >> 3;
}

/** `bytes` and `view` are the same memory, and both stop at `end`. */
export function findByte(bytes: Buffer, view: DataView, byte: number, start: number, end: number): number {
  const pattern = Math.imul(byte, Word.Ones);
  const lastStep = Math.min(end - 8, start + NEAR);
  let position = start;
  for (; position <= lastStep; position += 8) {
    const first = markZero(view.getInt32(position, true) ^ pattern);
    const second = markZero(view.getInt32(position + 4, true) ^ pattern);
    if ((first | second) !== 0) return position + firstMarkedOfTwo(first, second);
  }
  const found = bytes.indexOf(byte, position);
  return found < 0 ? end : found | 0;
}

/** Written without a branch, because which word holds the mark is a coin toss to the processor. */
function firstMarkedOfTwo(first: number, second: number): number {
  const firstIsEmpty = ((first | -first) >> 31) ^ -1;
  return (firstIsEmpty & 4) + firstMarked(first | (second & firstIsEmpty));
}

export function findEither(view: DataView, one: number, other: number, start: number, end: number): number {
  const onePattern = Math.imul(one, Word.Ones);
  const otherPattern = Math.imul(other, Word.Ones);
  let position = start;
  for (; position + 8 <= end; position += 8) {
    const low = view.getInt32(position, true);
    const high = view.getInt32(position + 4, true);
    const first = markZero(low ^ onePattern) | markZero(low ^ otherPattern);
    const second = markZero(high ^ onePattern) | markZero(high ^ otherPattern);
    if ((first | second) !== 0) return position + firstMarkedOfTwo(first, second);
  }
  for (; position < end; position++) {
    const byte = view.getUint8(position);
    if (byte === one || byte === other) break;
  }
  return position;
}

/** Finds `<`, `=`, `>` or `?`, which differ only in their two lowest bits. Gives up on the last seven bytes. */
export function findTagPunctuation(view: DataView, start: number, end: number): number {
  for (let position = start; position + 8 <= end; position += 8) {
    const first = markZero((view.getInt32(position, true) ^ 0x3c3c3c3c) & ~0x03030303);
    const second = markZero((view.getInt32(position + 4, true) ^ 0x3c3c3c3c) & ~0x03030303);
    if ((first | second) !== 0) return position + firstMarkedOfTwo(first, second);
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
  for (; position + 8 <= end; position += 8) {
    const first = markAbove(view.getInt32(position, true), Byte.Space);
    const second = markAbove(view.getInt32(position + 4, true), Byte.Space);
    if ((first | second) !== 0) return position + firstMarkedOfTwo(first, second);
  }
  while (position < end && view.getUint8(position) <= Byte.Space) position++;
  return position;
}

/** Finds a byte that is not above `limit`, which is an ASCII byte. */
export function findUpTo(view: DataView, limit: number, start: number, end: number): number {
  let position = start;
  for (; position < end && position + 8 <= view.byteLength; position += 8) {
    const first = markAbove(view.getInt32(position, true), limit) ^ Word.HighBits;
    const second = markAbove(view.getInt32(position + 4, true), limit) ^ Word.HighBits;
    if ((first | second) !== 0) return Math.min(end, position + firstMarkedOfTwo(first, second));
  }
  while (position < end && view.getUint8(position) > limit) position++;
  return Math.min(end, position);
}
