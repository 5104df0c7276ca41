/**
 * Converts a legacy encoding to UTF-8, chunk by chunk. The library does all the decoding. What it makes of each
 * character of one or two bytes is remembered in the core, so that most pages need no string.
 */

import type { LegacyEncoding } from "../core/bytes/legacy-text.js";
import { Character } from "../core/options.js";
import type { ByteBuffer } from "./byte-buffer.js";
import { CoreInstance, INPUT_BYTES } from "./core-instance.js";
import { createDecoding, type TextDecoding } from "./encodings.js";
import type { Target } from "./target.js";

/** In these, what a byte means depends on the bytes long before it. */
const STATEFUL = /^(utf-16|iso-2022)/;
/** In all others, a byte below this is never part of a longer character, so the decoder holds nothing back after it. */
const LOWEST_TRAIL = 0x30;

export class Transcoder {
  /** Some bytes were not valid, and became U+FFFD. */
  replaced = false;
  private readonly decoding: TextDecoding;
  /** The library may hold the start of a character, so it must get the next bytes. */
  private isInLibrary = false;

  constructor(
    private readonly encoding: string,
    private readonly target: Target,
  ) {
    this.decoding = createDecoding(encoding);
  }

  convert(bytes: Buffer, isLast: boolean, out: ByteBuffer): void {
    if (STATEFUL.test(this.encoding)) {
      this.decode(bytes, isLast, out);
      return;
    }
    for (let start = 0; start < bytes.length; start += INPUT_BYTES) {
      this.convertSlice(bytes.subarray(start, start + INPUT_BYTES), out);
    }
    if (isLast && this.isInLibrary) this.decode(bytes.subarray(0, 0), true, out);
  }

  private convertSlice(bytes: Buffer, out: ByteBuffer): void {
    const core = CoreInstance.current(this.target);
    const { exports } = core;
    const table = core.encodings.get(this.encoding) ?? exports.newEncoding();
    core.encodings.set(this.encoding, table);
    const input = core.place(bytes);
    for (let position = 0; position < bytes.length; ) {
      if (!this.isInLibrary) {
        position = exports.convertKnown(table, input + position, input + bytes.length) - input;
        out.appendBytes(core.result());
        if (position === bytes.length) break;
        if (position + 1 < bytes.length && this.learns(core, table, bytes.readUInt16LE(position))) continue;
      }
      const start = position;
      while (position < bytes.length && bytes[position++] >= LOWEST_TRAIL);
      this.isInLibrary = bytes[position - 1] >= LOWEST_TRAIL;
      this.decode(bytes.subarray(start, position), false, out);
    }
  }

  private decode(bytes: Buffer, isLast: boolean, out: ByteBuffer): void {
    const text = this.decoding.decode(bytes, { stream: !isLast });
    this.replaced ||= text.includes("\ufffd");
    out.appendString(text);
  }

  /** Returns false if the core already knows that these two bytes are irregular. */
  private learns({ exports }: CoreInstance, table: LegacyEncoding, pair: number): boolean {
    if (exports.characterOf(table, pair) !== Character.Unknown) return false;
    const character = this.characterOf([pair & 0xff]) ?? this.characterOf([pair & 0xff, pair >> 8]);
    exports.learnCharacter(table, pair, character ?? Character.Irregular);
    return true;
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
