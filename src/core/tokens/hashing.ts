/** 32-bit hashes of tokens and of runs of them. MinHash keys are made of these and are stored, so they never change. */

import { min } from "../bytes/numbers.js";
import { literal } from "../bytes/span.js";
import { imul } from "../target.js";
import { hashBlock } from "./kernels.js";

const BLOCK = 16;

/** The hash of a sequence with one more member. */
export function combine(hash: i32, member: i32): i32 {
  return (imul(hash ^ (hash >>> 15), 0x9e3779b1 as i32) + member) | 0;
}

/** The finalizer of MurmurHash3: each bit of the value decides every bit of the result. */
export function mix(value: i32): i32 {
  let hash = imul(value ^ (value >>> 16), 0x85ebca6b as i32);
  hash = imul(hash ^ (hash >>> 13), 0xc2b2ae35 as i32);
  return hash ^ (hash >>> 16);
}

function hashBlocks(start: i32, end: i32, caseBits: i32): i32 {
  let hash = 0;
  for (let at = start; at < end; at += BLOCK) hash = combine(hash, hashBlock(at, min(end - at, BLOCK), caseBits));
  return hash;
}

/** With `Word.CaseBits`, ASCII letters are hashed as if in lower case. @inline */
export function hashBytes(start: i32, end: i32, caseBits: i32 = 0): i32 {
  return end - start <= BLOCK ? hashBlock(start, end - start, caseBits) : hashBlocks(start, end, caseBits);
}

/** For constant tables. */
export function hashOf(word: string): i32 {
  const bytes = literal(word);
  return hashBytes(bytes.start, bytes.end);
}
