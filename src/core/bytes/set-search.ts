/**
 * Searches for the bytes of a set, in JavaScript. The set is a table of 16 bytes: a byte's low four bits choose the
 * row, and its high four a bit of that row.
 */

import { byteAt } from "../target.js";

function find(membership: i32, table: i32, start: i32, end: i32): i32 {
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    if (((byteAt(table + (byte & 15)) >> (byte >> 4)) & 1) === membership) return at;
  }
  return end;
}

export const findInSet = (table: i32, start: i32, end: i32): i32 => find(1, table, start, end);
export const skipSet = (table: i32, start: i32, end: i32): i32 => find(0, table, start, end);
