/** The functions of `kernels.ts`, which has their contracts, with SIMD. */

import { Byte, startsWith } from "../bytes/ascii.js";

function lowered(at: i32): v128 {
  return v128.or(v128.load(at), i8x16.splat(Byte.CaseBit as i8));
}

/** @inline */
export function skipLetters(start: i32): i32 {
  let at = start;
  let count = 16;
  while (count === 16) {
    // The sum takes "a" to the least signed byte, so that one comparison tests both ends of the alphabet.
    const letters = i8x16.lt_s(i8x16.add(lowered(at), i8x16.splat(0x1f)), i8x16.splat(-128 + 26));
    count = ctz(~i8x16.bitmask(letters));
    at += count;
  }
  return at;
}

/** @inline */
export function hashBlock(start: i32, length: i32, caseBits: i32): i32 {
  const mask = i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(length as i8));
  const bytes = v128.and(v128.or(v128.load(start), i32x4.splat(caseBits)), mask);
  const lanes = i32x4.mul(bytes, i32x4(0x1b873593, 0x27d4eb2f, 0x165667b1, 0x2c1b3c6d));
  const mixed = v128.xor(lanes, i32x4.shr_u(lanes, 15));
  const pairs = i32x4.add(mixed, i32x4.shuffle(mixed, mixed, 2, 3, 0, 1));
  return (i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1)) * 0x297a2d39;
}

export function holdsPhrase(start: i32, end: i32, lowerCase: string): boolean {
  const last = lowerCase.length - 1;
  const firstLetter = i8x16.splat(lowerCase.charCodeAt(0) as i8);
  const lastLetter = i8x16.splat(lowerCase.charCodeAt(last) as i8);
  for (let at = start; at + last < end; at += 16) {
    const both = v128.and(i8x16.eq(lowered(at), firstLetter), i8x16.eq(lowered(at + last), lastLetter));
    for (let matches = i8x16.bitmask(both); matches !== 0; matches &= matches - 1) {
      if (startsWith(at + ctz(matches), end, lowerCase)) return true;
    }
  }
  return false;
}
