/**
 * Searches for the bytes of a set, in JavaScript. The set is a table of 16 bytes: a byte's low four bits choose the
 * row, and its high four a bit of that row.
 */

import { byteAt } from "../target.js";

/** 1 or 0. */
const membership = (table: i32, byte: i32): i32 => (byteAt(table + (byte & 15)) >> (byte >> 4)) & 1;

function find(wanted: i32, table: i32, start: i32, end: i32): i32 {
  for (let at = start; at < end; at++) if (membership(table, byteAt(at)) === wanted) return at;
  return end;
}

/** A bit for each of the 16 bytes from `at` on that is in the set. */
export function membersAt(table: i32, at: i32): i32 {
  let members = 0;
  for (let index = 0; index < 16; index++) members |= membership(table, byteAt(at + index)) << index;
  return members;
}

export const findInSet = (table: i32, start: i32, end: i32): i32 => find(1, table, start, end);
export const skipSet = (table: i32, start: i32, end: i32): i32 => find(0, table, start, end);
