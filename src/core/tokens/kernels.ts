/** The steps of the quality rules and of MinHash that WebAssembly takes 16 bytes at a time, in `kernels.wasm.ts`. */

import { isLetter, startsWith } from "../bytes/ascii.js";
import { byteAt, imul, wordAt } from "../target.js";

const LANE_FACTORS = [0x1b873593, 0x27d4eb2f, 0x165667b1, 0x2c1b3c6d];

/** Skips ASCII letters. Some other byte must follow them. */
export function skipLetters(start: i32): i32 {
  let at = start;
  while (isLetter(byteAt(at))) at++;
  return at;
}

/** Hashes up to 16 bytes, each word of four with `caseBits` set. MinHash keys need the same value from both targets. */
export function hashBlock(start: i32, length: i32, caseBits: i32): i32 {
  let sum = 0;
  for (let offset = 0; offset < length; offset += 4) {
    const mask = length - offset >= 4 ? -1 : (1 << (8 * (length - offset))) - 1;
    const lane = imul((wordAt(start + offset) | caseBits) & mask, LANE_FACTORS[offset >> 2]);
    sum = (sum + imul(lane ^ (lane >>> 15), 0x297a2d39)) | 0;
  }
  return sum;
}

/** Whether the text holds a phrase in any letter case. The phrase starts and ends with a letter. */
export function holdsPhrase(start: i32, end: i32, lowerCase: string): boolean {
  for (let at = start; at < end; at++) if (startsWith(at, end, lowerCase)) return true;
  return false;
}
