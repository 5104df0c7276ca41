/** Decodes character references. The host's library knows what they mean, and each is asked for only once. */

import { Byte, isDigit, isLetter } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ByteMap, MISSING } from "../bytes/byte-map.js";
import { min } from "../bytes/numbers.js";
import { Span } from "../bytes/span.js";
import { ReferenceMode } from "../options.js";
import { reply } from "../reply.js";
import { byteAt, findByte } from "../target.js";
import * as host from "./host.js";

/** No named reference is longer. Only a number can be, through leading zeros. */
const LONGEST_NAME = 33;
const MOST_REMEMBERED = 1 << 15;

/** The end of the longest run after the `&` at `start` that could belong to a reference. */
export function findReferenceEnd(start: i32, end: i32): i32 {
  const isNumeric = start + 1 < end && byteAt(start + 1) === Byte.Hash;
  const limit = isNumeric ? end : min(end, start + LONGEST_NAME);
  for (let position = isNumeric ? start + 2 : start + 1; position < limit; position++) {
    const byte = byteAt(position);
    if (!isLetter(byte) && !isDigit(byte)) return byte === Byte.Semicolon ? position + 1 : position;
  }
  return limit;
}

export class References {
  /** For each run, where its length and then its text stand in `texts`. A run that is no reference is its own text. */
  private readonly offsets: ByteMap = new ByteMap();
  private readonly texts: ByteBuffer = new ByteBuffer();

  constructor(private readonly mode: ReferenceMode) {}

  /** Appends the text of a run that `findReferenceEnd` has found. */
  decode(start: i32, end: i32, out: ByteBuffer): void {
    const offset = this.offsets.get(start, end);
    if (offset === MISSING) {
      host.decodeReference(start, end, this.mode);
      out.append(reply.start, reply.end);
      if (end - start <= LONGEST_NAME) this.remember(start, end);
    } else {
      const text = this.texts.start + offset + 1;
      out.append(text, text + byteAt(text - 1));
    }
  }

  private remember(start: i32, end: i32): void {
    if (this.offsets.size === MOST_REMEMBERED) {
      this.offsets.clear();
      this.texts.clear();
    }
    this.offsets.set(start, end, this.texts.length);
    this.texts.push(reply.length);
    this.texts.append(reply.start, reply.end);
  }
}

export const IN_TEXT = new References(ReferenceMode.Text);
export const IN_TEXT_KEEPING_INVALID = new References(ReferenceMode.KeepInvalid);
const IN_ATTRIBUTE = new References(ReferenceMode.Attribute);

const decoded = new ByteBuffer();
const value = new Span();

/** The result is valid until the next call. */
export function decodeAttribute(start: i32, end: i32): Span {
  let ampersand = findByte(Byte.Ampersand, start, end);
  if (ampersand === end) return value.set(start, end);
  decoded.clear();
  let position = start;
  while (ampersand < end) {
    const stop = findReferenceEnd(ampersand, end);
    const isNamed = byteAt(ampersand + 1) !== Byte.Hash;
    // In `?a=1&copy=2`, the standard leaves the parameter alone.
    const isParameter = isNamed && stop < end && byteAt(stop) === Byte.Equals && byteAt(stop - 1) !== Byte.Semicolon;
    if (!isParameter) {
      decoded.append(position, ampersand);
      IN_ATTRIBUTE.decode(ampersand, stop, decoded);
      position = stop;
    }
    ampersand = findByte(Byte.Ampersand, stop, end);
  }
  decoded.append(position, end);
  return value.set(decoded.start, decoded.end);
}
