/** Escapes UTF-8 for a JSON string, as `JSON.stringify` would, and takes the escapes out of one. */

import { byteAt, copyUnescaped, setByte } from "../target.js";
import { Byte, isDigit, toLowerCase } from "./ascii.js";
import { ByteBuffer } from "./byte-buffer.js";
import { writeString } from "./span.js";
import { writeCodePoint } from "./utf8.js";

const LONGEST_ESCAPE = 6;
/** The letter that stands for each control character from NUL on, or a space if it has none. */
const SHORT_ESCAPES = "        btn fr";
const HEX_DIGITS = "0123456789abcdef";
const LETTER_A = 0x61;
const LETTER_U = 0x75;
const HIGH_SURROGATES = 0xd800;
const LOW_SURROGATES = 0xdc00;
const REPLACEMENT_CHARACTER = 0xfffd;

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

/**
 * Appends a string's content, up to a quote, a control character or a bad escape, and returns where it stopped. An escape
 * that starts before `limit` may run on to `end`. Half of a surrogate pair becomes U+FFFD.
 */
export function unescapeJson(start: i32, limit: i32, end: i32, out: ByteBuffer): i32 {
  out.reserve(end - start);
  let to = out.end;
  let at = start;
  while (at < limit) {
    const count = copyUnescaped(to, at, limit);
    to += count;
    at += count;
    if (at === limit || byteAt(at) !== Byte.Backslash || at + 1 === end) break;
    const byte = shortEscapeOf(byteAt(at + 1));
    if (byte >= 0) {
      setByte(to++, byte);
      at += 2;
      continue;
    }
    let code = codeUnitAt(at, end);
    if (code < 0) break;
    at += LONGEST_ESCAPE;
    if ((code & ~0x3ff) === HIGH_SURROGATES && (codeUnitAt(at, end) & ~0x3ff) === LOW_SURROGATES) {
      code = 0x10000 + ((code & 0x3ff) << 10) + (codeUnitAt(at, end) & 0x3ff);
      at += LONGEST_ESCAPE;
    }
    to = writeCodePoint(to, (code & ~0x7ff) === HIGH_SURROGATES ? REPLACEMENT_CHARACTER : code);
  }
  out.length = to - out.start;
  return at;
}

/** The byte for which a backslash and this letter stand, or -1. */
function shortEscapeOf(letter: i32): i32 {
  if (letter === Byte.DoubleQuote || letter === Byte.Backslash || letter === Byte.Slash) return letter;
  if (letter === LETTER_U || letter === Byte.Space) return -1;
  for (let byte = SHORT_ESCAPES.length - 1; byte >= 0; byte--)
    if (SHORT_ESCAPES.charCodeAt(byte) === letter) return byte;
  return -1;
}

/** The value of the `\uXXXX` at a position, or -1. */
function codeUnitAt(start: i32, end: i32): i32 {
  if (end - start < LONGEST_ESCAPE || byteAt(start) !== Byte.Backslash || byteAt(start + 1) !== LETTER_U) return -1;
  let code = 0;
  for (let at = start + 2; at < start + LONGEST_ESCAPE; at++) {
    const byte = toLowerCase(byteAt(at));
    if (isDigit(byte)) code = (code << 4) | (byte - Byte.Zero);
    else if (byte >= LETTER_A && byte < LETTER_A + 6) code = (code << 4) | (byte - LETTER_A + 10);
    else return -1;
  }
  return code;
}
