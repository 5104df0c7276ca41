/** Steps through valid UTF-8 a character at a time. */

import { byteAt, clz } from "../target.js";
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
