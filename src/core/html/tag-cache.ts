/** Recalls a short tag name from the eight bytes at its start, which is quicker than finding the name's end first. */

import { allocate, imul, setWord, wordAt } from "../target.js";
import { readTag } from "./tag-names.js";

const SLOT_BITS = 12;
const LONGEST_NAME = 8;

const enum Slot {
  /** The first four bytes, which may run on past a shorter name. */
  Low = 0,
  /** Which of the next four bytes belong to the name, and those bytes. */
  HighMask = 4,
  High = 8,
  Recalled = 12,
  Size = 16,
}

/** What `recallTag` returns: a name's length, and its tag above that. */
export const enum Recalled {
  LengthBits = 15,
  TagShift = 4,
}

/** No hash can lie outside it, so it does without checks. */
const slots = allocate(Slot.Size << SLOT_BITS);
for (let offset = 0; offset < Slot.Size << SLOT_BITS; offset += 4) setWord(slots + offset, 0);

function slotOf(low: i32): i32 {
  return slots + (imul(low, 0x9e3779b1) >>> (32 - SLOT_BITS)) * Slot.Size;
}

/** The name that last started with these bytes, or 0. This one may be longer: the caller checks the byte after it. @inline */
export function recallTag(start: i32): i32 {
  const low = wordAt(start);
  const slot = slotOf(low);
  const high = wordAt(start + 4) & wordAt(slot + Slot.HighMask);
  return ((wordAt(slot + Slot.Low) ^ low) | (wordAt(slot + Slot.High) ^ high)) === 0 ? wordAt(slot + Slot.Recalled) : 0;
}

/** The same as `readTag`, and lets `recallTag` find the name next time. */
export function learnTag(start: i32, end: i32): i32 {
  const tag = readTag(start, end);
  const length = end - start;
  if (length > LONGEST_NAME) return tag;
  const highMask = length <= 4 ? 0 : -1 >>> ((LONGEST_NAME - length) * 8);
  const slot = slotOf(wordAt(start));
  setWord(slot + Slot.Low, wordAt(start));
  setWord(slot + Slot.HighMask, highMask);
  setWord(slot + Slot.High, wordAt(start + 4) & highMask);
  setWord(slot + Slot.Recalled, (tag << Recalled.TagShift) | length);
  return tag;
}
