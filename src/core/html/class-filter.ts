/** Rules out, by a hash of their first bytes, nearly all the classes that no text rule asks about. */

import { Byte, Word, wordOf } from "../bytes/ascii.js";
import { allocate, byteAt, ctz, findUpTo, imul, markBlanks, setByte, setWord, wordAt } from "../target.js";

const FILTER_BITS = 14;
const AFTER_CLASS = "\"'> \t\n\f\r";

const enum Entry {
  /** Under the first four bytes of a class, this one says that the next four decide. */
  Start = 1,
  Wanted = 2,
}

/** A byte of `Entry` bits for each hash. No hash can lie outside it, so it does without checks. */
const filter = allocate(1 << FILTER_BITS);
for (let offset = 0; offset < 1 << FILTER_BITS; offset += 4) setWord(filter + offset, 0);

/** @inline */
function slotOf(key: i32): i32 {
  return filter + (imul(key, 0x9e3779b1) >>> (32 - FILTER_BITS));
}

function keyOf(first: i32, second: i32): i32 {
  return imul(first, 0x2c1b3c6d) ^ second;
}

function addEntry(key: i32, entry: Entry): void {
  setByte(slotOf(key), byteAt(slotOf(key)) | entry);
}

/** Lets a lower-case class of three letters or more through, or any class that it `isStart` of. */
export function watchClass(name: string, isStart: boolean): void {
  for (let index = 0; index < (name.length < 4 ? AFTER_CLASS.length : 1); index++) {
    const first = wordOf((name + AFTER_CLASS.charAt(index)).substring(0, 4)) | Word.CaseBits;
    if (isStart && name.length < 8) {
      addEntry(first, Entry.Wanted);
    } else {
      addEntry(first, Entry.Start);
      addEntry(keyOf(first, wordOf(name.substring(4, 8)) | Word.CaseBits), Entry.Wanted);
    }
  }
}

/** Whether the first class of a list may be watched. */
export function mayBeWatched(start: i32, listEnd: i32): boolean {
  const first = wordAt(start) | Word.CaseBits;
  const entry = byteAt(slotOf(first));
  if (entry !== Entry.Start) return entry !== 0;
  const rest = findUpTo(Byte.Space, start, listEnd) - start - 4;
  const second = rest >= 4 ? wordAt(start + 4) : rest > 0 ? wordAt(start + 4) & ((1 << (rest * 8)) - 1) : 0;
  return (byteAt(slotOf(keyOf(first, second | Word.CaseBits))) & Entry.Wanted) !== 0;
}

/** @inline */
function isWatchedAt(start: i32, listEnd: i32): boolean {
  return byteAt(slotOf(wordAt(start) | Word.CaseBits)) !== 0 && mayBeWatched(start, listEnd);
}

/** Whether any class of a list may be watched. @inline */
export function mayHaveWatched(start: i32, end: i32): boolean {
  if (isWatchedAt(start, end)) return true;
  for (let at = start; at < end; at += 32) {
    for (let blanks = markBlanks(at, end); blanks !== 0; blanks &= blanks - 1) {
      if (isWatchedAt(at + ctz(blanks) + 1, end)) return true;
    }
  }
  return false;
}
