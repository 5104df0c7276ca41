/** Escapes UTF-8 for a JSON string, as `JSON.stringify` would. */

import { byteAt, copyUnescaped, setByte } from "../target.js";
import { Byte } from "./byte.js";
import { ByteBuffer } from "./byte-buffer.js";
import { writeString } from "./span.js";

const LONGEST_ESCAPE = 6;
/** The letter that stands for each control character from NUL on, or a space if it has none. */
const SHORT_ESCAPES = "        btn fr";
const HEX_DIGITS = "0123456789abcdef";

export function escapeJson(start: i32, end: i32, out: ByteBuffer): void {
  out.reserve((end - start) * LONGEST_ESCAPE);
  let to = out.end;
  for (let position = start; position < end; position++) {
    const count = copyUnescaped(to, position, end);
    to += count;
    position += count;
    if (position < end) to = writeEscape(to, byteAt(position));
  }
  out.length = to - out.start;
}

function writeEscape(to: i32, byte: i32): i32 {
  const letter = byte < SHORT_ESCAPES.length ? SHORT_ESCAPES.charCodeAt(byte) : byte;
  setByte(to, Byte.Backslash);
  if (letter > Byte.Space) {
    setByte(to + 1, letter);
    return to + 2;
  }
  writeString(to + 1, "u00");
  setByte(to + 4, HEX_DIGITS.charCodeAt(byte >> 4));
  setByte(to + 5, HEX_DIGITS.charCodeAt(byte & 15));
  return to + LONGEST_ESCAPE;
}
