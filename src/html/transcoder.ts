/**
 * Converts a legacy encoding to UTF-8, chunk by chunk. The library does all the decoding. What it makes of each
 * character of one or two bytes is remembered, so that most pages need no string.
 */

import type { ByteBuffer } from "./byte-buffer.js";
import { viewOf, Word } from "./bytes.js";
import { createDecoding, type TextDecoding } from "./encodings.js";
import * as words from "./word-marks.js";

const { firstMarked, wordAt } = words;

/** In these, what a byte means depends on the bytes long before it. */
const STATEFUL = /^(utf-16|iso-2022)/;
/** In all others, a byte below this is never part of a longer character, so the decoder holds nothing back after it. */
const LOWEST_TRAIL = 0x30;
const MOST_GROWTH = 3;

/** A character is its UTF-8, up to three bytes, and above that their count and the count of its own bytes. */
const enum Character {
  Unknown = 0,
  /** Invalid, or longer than two bytes. */
  Irregular = -1,
  LengthShift = 24,
  WidthShift = 26,
}

/** For each encoding, the character that every two bytes start with, first byte lowest. */
const tables = new Map<string, Int32Array>();

export class Transcoder {
  /** Some bytes were not valid, and became U+FFFD. */
  replaced = false;
  private readonly decoding: TextDecoding;
  private readonly characters: Int32Array | undefined;
  /** The library may hold the start of a character, so it must get the next bytes. */
  private isInLibrary = false;

  constructor(encoding: string) {
    this.decoding = createDecoding(encoding);
    if (!STATEFUL.test(encoding) && !tables.has(encoding)) tables.set(encoding, new Int32Array(1 << 16));
    this.characters = tables.get(encoding);
  }

  convert(bytes: Buffer, isLast: boolean, out: ByteBuffer): void {
    const { characters } = this;
    const view = viewOf(bytes);
    let position = 0;
    do {
      let stop = bytes.length;
      if (characters !== undefined) {
        if (!this.isInLibrary) position = this.copyKnown(characters, view, position, bytes.length, out);
        for (stop = position; stop < bytes.length && bytes[stop++] >= LOWEST_TRAIL; );
        if (stop > position) this.isInLibrary = bytes[stop - 1] >= LOWEST_TRAIL;
      }
      const text = this.decoding.decode(bytes.subarray(position, stop), { stream: !isLast || stop < bytes.length });
      this.replaced ||= text.includes("\ufffd");
      out.appendString(text);
      position = stop;
    } while (position < bytes.length);
  }

  /** Returns where it stopped: at an irregular character, or at the last byte. */
  private copyKnown(characters: Int32Array, view: DataView, start: number, end: number, out: ByteBuffer): number {
    out.reserve((end - start) * MOST_GROWTH + 4);
    const target = out.view;
    let length = out.length | 0;
    let position = start | 0;
    while (((position + 1) | 0) < end) {
      const word = ((position + 4) | 0) <= end ? view.getInt32(position, true) : wordAt(view, position, end) | 0;
      if ((word & Word.HighBit) === 0) {
        target.setInt32(length, word, true);
        const count = (word & Word.HighBits) === 0 ? Math.min(4, end - position) : firstMarked(word & Word.HighBits);
        length = (length + count) | 0;
        position = (position + count) | 0;
        continue;
      }
      const character = characters[word & 0xffff] || this.learn(characters, word & 0xffff);
      if (character === Character.Irregular) break;
      target.setInt32(length, character, true);
      length = (length + ((character >> Character.LengthShift) & 3)) | 0;
      position = (position + (character >> Character.WidthShift)) | 0;
    }
    out.length = length;
    return position;
  }

  private learn(characters: Int32Array, pair: number): number {
    characters[pair] =
      this.characterOf([pair & 0xff]) ?? this.characterOf([pair & 0xff, pair >> 8]) ?? Character.Irregular;
    return characters[pair];
  }

  private characterOf(bytes: number[]): number | undefined {
    const text = this.decoding.decode(Uint8Array.from(bytes), { stream: false });
    if (text.length !== 1 || text === "\ufffd") return undefined;
    const utf8 = Buffer.from(text);
    return (
      utf8.readUIntLE(0, utf8.length) | (utf8.length << Character.LengthShift) | (bytes.length << Character.WidthShift)
    );
  }
}
