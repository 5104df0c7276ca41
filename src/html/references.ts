/** Decodes the character references in text. A library knows what they mean, and two caches make it quick. */

import { createRequire } from "node:module";
import { ByteBuffer } from "./byte-buffer.js";
import { ByteCache } from "./byte-cache.js";
import * as searches from "./byte-search.js";
import { Byte, isDigit, isLetter, Word } from "./bytes.js";
import * as words from "./word-marks.js";

const { findEither } = searches;
const { markZero } = words;

/** No named reference is longer. Only a number can be, through leading zeros. */
const LONGEST_NAME = 33;
/** Text between references is copied to join them, up to this length. Longer runs are better left where they are. */
const LONGEST_JOINT = 32;
const MOST_DECODED = 1 << 14;
const SEMICOLONS = Byte.Semicolon * Word.Ones;
const SLOT_BITS = 12;

/** A slot of the cache of references that have four to eight bytes, semicolon included, and stand for one word. */
const enum Slot {
  Low,
  High,
  Text,
  /** The bytes of text, and above them the bytes of the reference. */
  Lengths,
  Count,
}

let library: typeof import("entities/decode") | undefined;

export function entities(): typeof import("entities/decode") {
  library ??= createRequire(import.meta.url)("entities/decode") as typeof import("entities/decode");
  return library;
}

/** The end of the longest run after the `&` at `start` that could belong to a reference. */
function findReferenceEnd(view: DataView, start: number, end: number): number {
  const isNumeric = start + 1 < end && view.getUint8(start + 1) === Byte.Hash;
  const limit = isNumeric ? end : Math.min(end, start + LONGEST_NAME);
  for (let position = isNumeric ? start + 2 : start + 1; position < limit; position++) {
    const byte = view.getUint8(position);
    if (!isLetter(byte) && !isDigit(byte)) return byte === Byte.Semicolon ? position + 1 : position;
  }
  return limit;
}

/** The second word of a reference, without the bytes after its semicolon. */
const upToSemicolon = (low: number, high: number): number => {
  const marks = markZero(high ^ SEMICOLONS) & Word.HighBits;
  return high & (marks ^ (marks - 1)) & -(low >>> 24 !== Byte.Semicolon);
};

const slotOf = (low: number, high: number): number =>
  (Math.imul(Math.imul(low, 0x85ebca6b) ^ high, 0x9e3779b1) >>> (32 - SLOT_BITS)) * Slot.Count;

export class References {
  /** What `read` last read. */
  readonly decoded = new ByteBuffer();
  private readonly slots = new Int32Array(Slot.Count << SLOT_BITS);
  /** A run that is no reference maps to itself. */
  private readonly texts: ByteCache<Buffer>;

  constructor(keepsInvalid: boolean) {
    this.texts = new ByteCache((written) => {
      const text = entities().decodeHTML(written);
      const isInvalid = text.startsWith("\ufffd") && !/^&#(0*65533(?!\d)|x0*fffd(?![\da-f]))/i.test(written);
      return Buffer.from(isInvalid && keepsInvalid ? written : text);
    });
  }

  /**
   * Decodes the reference at `start`, and the text and references close after it. Returns where it stopped, which is
   * before any reference that more bytes could make longer.
   */
  read(view: DataView, start: number, end: number, isLast: boolean): number {
    const { decoded } = this;
    decoded.length = 0;
    let position = start;
    while (position < end && decoded.length < MOST_DECODED) {
      const byte = view.getUint8(position);
      let next: number;
      if (byte === Byte.Ampersand) {
        next = position + 8 <= end ? this.recall(view, position) : position;
        if (next === position) next = this.decode(view, position, end, isLast);
        if (next === position) break;
      } else {
        const limit = Math.min(end, position + LONGEST_JOINT);
        next = byte === Byte.LessThan ? limit : findEither(view, Byte.LessThan, Byte.Ampersand, position, limit);
        if (next === limit) break;
        decoded.append(view, position, next);
      }
      position = next;
    }
    return position;
  }

  /** Returns `start` if the reference is not in its slot. */
  private recall(view: DataView, start: number): number {
    const { slots, decoded } = this;
    const low = view.getInt32(start, true);
    const high = upToSemicolon(low, view.getInt32(start + 4, true));
    const slot = slotOf(low, high);
    if (((slots[slot] ^ low) | (slots[slot | Slot.High] ^ high)) !== 0) return start;
    const lengths = slots[slot | Slot.Lengths];
    decoded.reserve(4);
    decoded.view.setInt32(decoded.length, slots[slot | Slot.Text], true);
    decoded.length += lengths & 0xff;
    return start + (lengths >> 8);
  }

  private decode(view: DataView, start: number, end: number, isLast: boolean): number {
    const stop = findReferenceEnd(view, start, end);
    const isClosed = view.getUint8(stop - 1) === Byte.Semicolon;
    if (stop === end && !isLast && !isClosed) return start;
    const text = this.texts.get(view, start, stop);
    this.decoded.appendBytes(text);
    const length = stop - start;
    if (isClosed && length >= 4 && length <= 8 && text.length <= 4 && start + 8 <= end) {
      const low = view.getInt32(start, true);
      const high = upToSemicolon(low, view.getInt32(start + 4, true));
      this.slots.set([low, high, text.readIntLE(0, text.length), text.length | (length << 8)], slotOf(low, high));
    }
    return stop;
  }
}
