/** Measures the line of text that is being written, alike in every script and however it is cut into pieces. */

import { Byte, Word } from "../../html/bytes.js";
import { markAbove } from "../../html/word-marks.js";
import { type Blocks, HEAD_BYTES } from "./outline.js";

const FOUR_COMMAS = 0x2c2c2c2c;
/** A comma and a full stop differ only in this bit. */
const STOP_BITS = 0x02020202;
/** The four counts in a word add up to less than 256 in this many bytes. */
const LONGEST_RUN = 252;

/** Commas and full stops of other scripts. */
const WIDE_STOPS = [..."。、，．،۔।။។"].map((stop) => Buffer.from(stop));
const WIDE_STOP_CODES = WIDE_STOPS.map((bytes) => bytes.readUIntBE(0, bytes.length));
const STARTS_STOP = new Uint8Array(1 << 16);
for (const bytes of WIDE_STOPS) STARTS_STOP[bytes.readUInt16BE(0)] = 1;

/** By its first byte, how many letters a character is worth: three for Han, and two for kana and Hangul. */
const SIZES = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte <= Byte.Space || (byte & 0xc0) === 0x80) return 0;
  return byte < 0xe3 || byte > 0xed ? 1 : byte === 0xe3 || byte >= 0xea ? 2 : 3;
});

/** Adds up the four bytes of a word. */
export function sumOfBytes(word: number): number {
  return Math.imul(word, Word.Ones) >>> 24;
}

export class LineMeter {
  /** Letters and other signs, without spaces. */
  size = 0;
  linkSize = 0;
  stops = 0;
  headLength = 0;
  /** The last three bytes that were not blank. */
  tail = 0;

  /** The start of the line goes straight into the row of the next block. */
  constructor(private readonly blocks: Blocks) {}

  clear(): void {
    this.size = this.linkSize = this.stops = this.headLength = this.tail = 0;
  }

  add(view: DataView, start: number, end: number, isLink: boolean): void {
    const before = this.size;
    for (let position = start; position < end; position += LONGEST_RUN) {
      this.count(view, position, Math.min(end, position + LONGEST_RUN));
    }
    if (isLink) this.linkSize += this.size - before;
    if (this.headLength < HEAD_BYTES) this.addToHead(view, start, end);
    if (this.size > before) this.addToTail(view, start, end);
  }

  private count(view: DataView, start: number, end: number): void {
    let sizes = 0;
    let stops = 0;
    let position = start;
    for (; position + 4 <= end; position += 4) {
      const word = view.getInt32(position, true);
      if ((word & Word.HighBits) !== 0) {
        this.countBytes(view, position, position + 4);
        continue;
      }
      sizes += markAbove(word, Byte.Space) >>> 7;
      stops += (markAbove((word ^ FOUR_COMMAS) & ~STOP_BITS, 0) ^ Word.HighBits) >>> 7;
    }
    this.size += sumOfBytes(sizes);
    this.stops += sumOfBytes(stops);
    if (position < end) this.countBytes(view, position, end);
  }

  private countBytes(view: DataView, start: number, end: number): void {
    for (let position = start; position < end; position++) {
      const byte = view.getUint8(position);
      this.size += SIZES[byte];
      this.stops += +(((byte ^ FOUR_COMMAS) & ~STOP_BITS & 0xff) === 0);
      if (byte < 0xc0) continue;
      const pair = view.getUint16(position);
      if (STARTS_STOP[pair] === 0) continue;
      this.stops += +WIDE_STOP_CODES.includes(byte < 0xe0 ? pair : (pair << 8) | view.getUint8(position + 2));
    }
  }

  private addToHead(view: DataView, start: number, textEnd: number): void {
    const { heads, count } = this.blocks;
    const end = Math.min(textEnd, start + HEAD_BYTES - this.headLength);
    let to = count * HEAD_BYTES + this.headLength;
    let from = start;
    this.headLength += end - start;
    for (; from + 4 <= end; from += 4, to += 4) heads.setInt32(to, view.getInt32(from, true), true);
    while (from < end) heads.setUint8(to++, view.getUint8(from++));
  }

  private addToTail(view: DataView, start: number, end: number): void {
    let bytes = 0;
    let bits = 0;
    for (let position = end - 1; position >= start && bits < 24; position--) {
      const byte = view.getUint8(position);
      if (byte <= Byte.Space) continue;
      bytes |= byte << bits;
      bits += 8;
    }
    this.tail = ((this.tail << bits) | bytes) & 0xffffff;
  }
}
