/** Reads valid UTF-8 one code point at a time. */

import { byteAt } from "../target.js";

/** The length of the sequence that starts with this byte. */
export function widthOf(lead: i32): i32 {
  return lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** @inline */
export function codePointAt(at: i32): i32 {
  const lead = byteAt(at);
  if (lead < 0xc0) return lead;
  const second = byteAt(at + 1) & 0x3f;
  if (lead < 0xe0) return ((lead & 0x1f) << 6) | second;
  const third = byteAt(at + 2) & 0x3f;
  if (lead < 0xf0) return ((lead & 0x0f) << 12) | (second << 6) | third;
  return ((lead & 0x07) << 18) | (second << 12) | (third << 6) | (byteAt(at + 3) & 0x3f);
}

export function codePointBefore(end: i32): i32 {
  let at = end - 1;
  while ((byteAt(at) & 0xc0) === 0x80) at--;
  return codePointAt(at);
}
