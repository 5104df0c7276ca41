/** The searches of `set-search.ts`, for WebAssembly. */

import { splat } from "../target.js";

/** The bit of a row that a byte's high four bits choose. It is in memory for the same reason as `splat`. */
const BITS = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16);

/** A bit for each of 16 bytes that is not in the set. @inline */
function outsiders(rows: v128, at: i32): i32 {
  const bytes = v128.load(at);
  const row = i8x16.swizzle(rows, v128.and(bytes, splat(15)));
  const bit = i8x16.swizzle(v128.load(BITS), v128.and(i16x8.shr_u(bytes, 4), splat(15)));
  return i8x16.bitmask(i8x16.eq(v128.and(row, bit), i8x16.splat(0)));
}

/** @inline */
export function membersAt(table: i32, at: i32): i32 {
  return outsiders(v128.load(table), at) ^ 0xffff;
}

export function findInSet(table: i32, start: i32, end: i32): i32 {
  const rows = v128.load(table);
  for (let at = start; at < end; at += 16) {
    const matches = outsiders(rows, at) ^ 0xffff;
    if (matches !== 0) return min(at + ctz(matches), end);
  }
  return end;
}

export function skipSet(table: i32, start: i32, end: i32): i32 {
  const rows = v128.load(table);
  for (let at = start; at < end; at += 16) {
    const matches = outsiders(rows, at);
    if (matches !== 0) return min(at + ctz(matches), end);
  }
  return end;
}
