/** Measures the line of text that is being written, alike in every script and however it is cut into pieces. */

import { Byte, Word } from "../../html/bytes.js";
import * as words from "../../html/word-marks.js";
import { type Blocks, HEAD_BYTES } from "./outline.js";

const { markInk, wordAt } = words;
const HEAD = HEAD_BYTES;

/** By its first byte, how many letters a character is worth: three for Han, and two for kana and Hangul. */
const SIZES = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte <= Byte.Space || (byte & 0xc0) === 0x80) return 0;
  return byte < 0xe3 || byte > 0xed ? 1 : byte === 0xe3 || byte >= 0xea ? 2 : 3;
});

const sizeOfWord = (word: number): number =>
  SIZES[word & 0xff] + SIZES[(word >> 8) & 0xff] + SIZES[(word >> 16) & 0xff] + SIZES[word >>> 24];

const sizeOfWords = (first: number, second: number): number => {
  if (((first | second) & Word.HighBits) !== 0) return (sizeOfWord(first) + sizeOfWord(second)) | 0;
  const ones = (((markInk(first) & Word.HighBits) >>> 7) + ((markInk(second) & Word.HighBits) >>> 7)) | 0;
  return Math.imul(ones, Word.Ones) >>> 24;
};

export class LineMeter {
  /** Letters and other signs, without spaces. */
  size = 0;
  linkSize = 0;
  headLength = 0;
  /** The last three bytes that were not blank. */
  tail = 0;

  /** The start of the line goes straight into the row of the next block. */
  constructor(private readonly blocks: Blocks) {}

  clear(): void {
    this.size = this.linkSize = this.headLength = this.tail = 0;
  }

  add(view: DataView, start: number, end: number, isLink: boolean): void {
    const { heads, count } = this.blocks;
    const headEnd = Math.min(end, (start + HEAD - this.headLength) | 0);
    const toHead = (count * HEAD + this.headLength - start) | 0;
    let size = 0;
    let position = start;
    // This may write into the next row, which is not yet in use.
    for (; position < headEnd; position = (position + 8) | 0) {
      const first = wordAt(view, position, end);
      const second = wordAt(view, (position + 4) | 0, end);
      heads.setInt32((toHead + position) | 0, first, true);
      heads.setInt32((toHead + position + 4) | 0, second, true);
      size = (size + sizeOfWords(first, second)) | 0;
    }
    if (position < end) size = (size + sizeOfRun(view, position, end)) | 0;
    this.headLength = (this.headLength + headEnd - start) | 0;
    this.size = (this.size + size) | 0;
    this.linkSize = (this.linkSize + (isLink ? size : 0)) | 0;
    if (size > 0) this.addToTail(view, start, end);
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

const sizeOfRun = (view: DataView, start: number, end: number): number => {
  let size = 0;
  let position = start;
  for (; ((position + 8) | 0) <= end; position = (position + 8) | 0) {
    size = (size + sizeOfWords(view.getInt32(position, true), view.getInt32((position + 4) | 0, true))) | 0;
  }
  return (size + sizeOfWords(wordAt(view, position, end), wordAt(view, (position + 4) | 0, end))) | 0;
};
