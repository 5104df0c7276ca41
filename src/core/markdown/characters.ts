/** Steps through UTF-8 text a character at a time, and classifies the characters. */

import { Byte } from "../bytes/ascii.js";
import { max, min } from "../bytes/numbers.js";
import { codePointAt, isContinuation } from "../bytes/utf8.js";
import { byteAt, findByte } from "../target.js";
import { Bracket, CharacterClass } from "./character-class.js";
import * as host from "./host.js";

/** What the host has said of each code point in the Basic Multilingual Plane, or 0. */
const classes = new Uint8Array(0x10000);

function bitsAt(at: i32): i32 {
  const codePoint = codePointAt(at);
  if (codePoint >= classes.length) return host.classifyCharacter(codePoint);
  if (classes[codePoint] === 0) classes[codePoint] = host.classifyCharacter(codePoint);
  return classes[codePoint];
}

export function classAt(at: i32): CharacterClass {
  return bitsAt(at) & CharacterClass.Bits;
}

export function isBracketAt(bracket: Bracket, at: i32): boolean {
  return (bitsAt(at) & bracket) !== 0;
}

/** The end of the fewest whole characters that make `count` bytes, or `end` if that comes first. @inline */
export function endOfSlice(start: i32, count: i32, end: i32): i32 {
  let stop = start + min(end - start, max(1, count));
  while (stop < end && isContinuation(stop)) stop++;
  return stop;
}

/** The length of the longest run of backticks, which the delimiters of code must outdo. */
export function longestBacktickRun(start: i32, end: i32): i32 {
  let longest = 0;
  for (let at = start; at < end; ) {
    const runStart = findByte(Byte.Backtick, at, end);
    for (at = runStart; at < end && byteAt(at) === Byte.Backtick; ) at++;
    longest = max(longest, at - runStart);
  }
  return longest;
}
