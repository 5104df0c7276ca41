/** A range of bytes in memory, for where two addresses must travel as one value. */

import { allocate, equalBytes, setByte } from "../target.js";

export class Span {
  start: i32 = 0;
  end: i32 = 0;

  get length(): i32 {
    return this.end - this.start;
  }

  set(start: i32, end: i32): Span {
    this.start = start;
    this.end = end;
    return this;
  }

  equals(other: Span): boolean {
    return this.length === other.length && this.isAt(other.start, other.end);
  }

  /** Whether the text from `start` begins with exactly these bytes. */
  isAt(start: i32, end: i32): boolean {
    return end - start >= this.length && equalBytes(this.start, start, this.length);
  }
}

/** Writes text from the Basic Multilingual Plane as UTF-8, and returns its end. */
export function writeString(to: i32, text: string): i32 {
  let at = to;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= 0x800) {
      setByte(at++, 0xe0 | (code >> 12));
      setByte(at++, 0x80 | ((code >> 6) & 0x3f));
    } else if (code >= 0x80) {
      setByte(at++, 0xc0 | (code >> 6));
    }
    setByte(at++, code < 0x80 ? code : 0x80 | (code & 0x3f));
  }
  return at;
}

/** A constant's bytes. They are never freed. */
export function literal(text: string): Span {
  const start = allocate(text.length * 3);
  return new Span().set(start, writeString(start, text));
}
