/** A set of ASCII bytes, to search text for. */

import { allocate, byteAt, setByte } from "../target.js";
import { findInSet, membersAt, skipSet } from "./set-search.js";

export const ALPHANUMERIC = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** Its memory is never freed, so make it at module level. */
export class ByteSet {
  private readonly table: i32 = allocate(16);

  constructor(members: string) {
    for (let row = 0; row < 16; row++) setByte(this.table + row, 0);
    for (let index = 0; index < members.length; index++) {
      const byte = members.charCodeAt(index);
      const row = this.table + (byte & 15);
      setByte(row, byteAt(row) | (1 << (byte >> 4)));
    }
  }

  has(byte: i32): boolean {
    return ((byteAt(this.table + (byte & 15)) >> (byte >> 4)) & 1) !== 0;
  }

  /** A bit for each of the 16 bytes from `at` on that is in the set. @inline */
  membersAt(at: i32): i32 {
    return membersAt(this.table, at);
  }

  /** The first byte that is in the set, or `end`. */
  find(start: i32, end: i32): i32 {
    return findInSet(this.table, start, end);
  }

  /** The first byte that is not, or `end`. */
  skip(start: i32, end: i32): i32 {
    return skipSet(this.table, start, end);
  }
}
