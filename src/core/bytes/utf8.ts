/** Reads and writes valid UTF-8 a character at a time. */

import { byteAt, clz, setByte } from "../target.js";
import { max } from "./numbers.js";

export function isContinuation(at: i32): boolean {
  return (byteAt(at) & 0xc0) === 0x80;
}

export function nextCharacter(at: i32): i32 {
  return at + max(1, clz(~byteAt(at) << 24));
}

export function previousCharacter(at: i32): i32 {
  let start = at - 1;
  while (isContinuation(start)) start--;
  return start;
}

export function codePointAt(start: i32): i32 {
  const lead = byteAt(start);
  if (lead < 0xc0) return lead;
  const end = nextCharacter(start);
  let codePoint = lead & (0x7f >> (end - start));
  for (let at = start + 1; at < end; at++) codePoint = (codePoint << 6) | (byteAt(at) & 0x3f);
  return codePoint;
}

/** Returns the position after it. */
export function writeCodePoint(to: i32, codePoint: i32): i32 {
  const following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
  let at = to;
  setByte(at++, following === 0 ? codePoint : ((0xff80 >> following) | (codePoint >> (6 * following))) & 0xff);
  for (let shift = 6 * following - 6; shift >= 0; shift -= 6) setByte(at++, 0x80 | ((codePoint >> shift) & 0x3f));
  return at;
}

/** The last character of four bytes that were read as a word. */
export function lastCodePointOf(word: i32): i32 {
  let codePoint = 0;
  for (let count = 0; count < 4; count++) {
    const byte = (word >>> (24 - count * 8)) & 0xff;
    if ((byte & 0xc0) !== 0x80) return codePoint | ((count === 0 ? byte : byte & (0x3f >> count)) << (count * 6));
    codePoint |= (byte & 0x3f) << (count * 6);
  }
  return codePoint;
}

/** Whether it is one of some characters from the Basic Multilingual Plane. */
export function isOneOf(codePoint: i32, characters: string): boolean {
  for (let index = 0; index < characters.length; index++) if (characters.charCodeAt(index) === codePoint) return true;
  return false;
}
