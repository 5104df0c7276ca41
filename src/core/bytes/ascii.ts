/** Tests for ASCII bytes, and for the words that they spell. */

import { byteAt, findEither } from "../target.js";
import { Byte } from "./byte.js";

export { Byte };

/** A word is four bytes read as one integer, the first one lowest. */
export const enum Word {
  CaseBits = 0x20202020,
}

/** ASCII whitespace, as the HTML standard defines it. */
export function isWhitespace(byte: i32): boolean {
  return (
    byte === Byte.Space ||
    byte === Byte.LineFeed ||
    byte === Byte.Tab ||
    byte === Byte.CarriageReturn ||
    byte === Byte.FormFeed
  );
}

/** This and the next two take a code point as well, and are true only within ASCII. */
export function isLetter(byte: i32): boolean {
  // Without a sign, what is below `a` comes out far above `z`.
  return (((byte | Byte.CaseBit) - 0x61) & 0x7fffffff) < 26;
}

export function isSmallLetter(byte: i32): boolean {
  return byte >= 0x61 && byte <= 0x7a;
}

export function isDigit(byte: i32): boolean {
  return byte >= Byte.Zero && byte <= Byte.Zero + 9;
}

export function toLowerCase(byte: i32): i32 {
  return isLetter(byte) ? byte | Byte.CaseBit : byte;
}

/** Whether this byte ends the name of a tag. */
export function endsName(byte: i32): boolean {
  return byte === Byte.GreaterThan || isWhitespace(byte) || byte === Byte.Slash;
}

/** Whether the bytes at `start` spell `lowerCase`, in any letter case. The caller knows that they all exist. */
export function spells(start: i32, lowerCase: string): boolean {
  for (let index = 0; index < lowerCase.length; index++) {
    if (toLowerCase(byteAt(start + index)) !== lowerCase.charCodeAt(index)) return false;
  }
  return true;
}

/** Whether the text starts with `lowerCase`, in any letter case. */
export function startsWith(start: i32, end: i32, lowerCase: string): boolean {
  return end - start >= lowerCase.length && spells(start, lowerCase);
}

/** Whether the text is `lowerCase`, in any letter case. */
export function isWord(start: i32, end: i32, lowerCase: string): boolean {
  return end - start === lowerCase.length && spells(start, lowerCase);
}

/** Whether the text holds `lowerCase`, in any letter case. It starts with a letter. */
export function includes(start: i32, end: i32, lowerCase: string): boolean {
  const initial = lowerCase.charCodeAt(0);
  const limit = end - lowerCase.length + 1;
  for (let position = start; position < limit; position++) {
    position = findEither(initial, initial ^ Byte.CaseBit, position, limit);
    if (position < limit && spells(position, lowerCase)) return true;
  }
  return false;
}

/** Whether the text is one of these, in any letter case. */
export function isAnyWord(start: i32, end: i32, lowerCase: string[]): boolean {
  for (let index = 0; index < lowerCase.length; index++) if (isWord(start, end, lowerCase[index])) return true;
  return false;
}

/** The word that up to four characters make. */
export function wordOf(text: string): i32 {
  let word = 0;
  for (let index = 0; index < text.length; index++) word |= text.charCodeAt(index) << (index * 8);
  return word;
}

/** Splits a list in a constant table at its whitespace. */
export function words(list: string): string[] {
  const found: string[] = [];
  let start = 0;
  for (let index = 0; index <= list.length; index++) {
    if (index < list.length && list.charCodeAt(index) > Byte.Space) continue;
    if (index > start) found.push(list.substring(start, index));
    start = index + 1;
  }
  return found;
}
