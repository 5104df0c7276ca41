/** A range of bytes in memory, for where two addresses must travel as one value. */

import { allocate, equalBytes } from "../target.js";
import { writeCodePoint } from "./utf8.js";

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
  for (let index = 0; index < text.length; index++) at = writeCodePoint(at, text.charCodeAt(index));
  return at;
}

/** A constant's bytes. They are never freed. */
export function literal(text: string): Span {
  const start = allocate(text.length * 3);
  return new Span().set(start, writeString(start, text));
}
