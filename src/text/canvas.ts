/** Owns all whitespace: normalises text, keeps code, and holds every break and tab back until text follows. */

import { ByteBuffer, isWorthAnotherLook } from "../html/byte-buffer.js";
import * as searches from "../html/byte-search.js";
import { Byte, isDigit, isWhitespace, Word } from "../html/bytes.js";
import * as words from "../html/word-marks.js";
import { trimmedEnd, trimmedStart } from "./unicode-space.js";

const { skipWhitespace } = searches;
const { firstMarkedOfTwo, hasMark, markInk, wordAt } = words;

/** A gap is what is owed before the next text: these bits, and a count of tabs above them. */
export const enum Gap {
  /** At the edge of a line or cell, where whitespace is trimmed. Set whenever any other part is. */
  Edge = 1,
  Break = 2,
  /** At the start of a cell, where breaks are absorbed. */
  Absorbs = 4,
  /** Code that follows starts its own line, even in a cell. */
  CodeBreak = 8,
  /** A break that not even the next cell absorbs. */
  FirmBreak = 16,
  TabShift = 5,
}

const NOTHING = Buffer.alloc(0);

/** Marks each control character, and each space that follows a blank. */
const markIrregular = (word: number, spaceBefore: number): number => {
  const blanks = ~markInk(word);
  return blanks & (~(word << 2) | (blanks << 8) | spaceBefore);
};

export class Canvas {
  /** 0 in the middle of a line. */
  gap: number = Gap.Edge;
  /** Counts the times that a gap was closed, so that a table can tell whether a cell had text. */
  gapsClosed = 0;
  /** Its first byte is the last one taken, so that there is always a byte to look back at. */
  readonly out = new ByteBuffer();
  /** Trimming stops here: at the end of the last code. */
  private floor = 1;
  private taken = 1;
  private heldAtLastLook = 0;
  private afterSpace = false;

  begin(): void {
    this.out.clear();
    this.out.push(Byte.LineFeed);
    this.floor = this.taken = 1;
    this.heldAtLastLook = 0;
    this.gap = Gap.Edge;
    this.afterSpace = false;
  }

  /** Ends the line, unless it is ended or this is the start of a cell. */
  breakLine(): void {
    this.gap |= Gap.Edge | (~(this.gap >> 1) & Gap.Break);
  }

  space(): void {
    if (this.gap !== 0 || this.afterSpace) return;
    this.compact();
    this.out.push(Byte.Space);
    this.afterSpace = true;
  }

  /** Copies two words at a time while its only whitespace is single spaces, which is nearly all prose. */
  text(view: DataView, start: number, end: number): void {
    let position = start | 0;
    if (this.taken > 1) this.compact();
    if (this.gap !== 0) position = trimmedStart(view, position, end) | 0;
    if (position === end) return;
    if (this.gap !== 0) this.closeGap();
    const out = this.out;
    out.reserve(end - start + 8);
    const target = out.view;
    let length = out.length | 0;
    // Its lowest byte is marked after a space.
    let spaceBefore = this.afterSpace === true ? Word.HighBit : 0;
    do {
      let first = 0;
      let second = 0;
      for (; ((position + 8) | 0) <= end; position = (position + 8) | 0, length = (length + 8) | 0) {
        const low = view.getInt32(position, true);
        const high = view.getInt32((position + 4) | 0, true);
        target.setInt32(length, low, true);
        target.setInt32((length + 4) | 0, high, true);
        first = markIrregular(low, spaceBefore);
        second = markIrregular(high, ~markInk(low) >>> 24);
        if (hasMark(first | second)) break;
        spaceBefore = ~markInk(high) >>> 24;
      }
      if (!hasMark(first | second)) {
        // The zeros past the end are irregular too.
        const low = wordAt(view, position, end) | 0;
        const high = wordAt(view, (position + 4) | 0, end) | 0;
        target.setInt32(length, low, true);
        target.setInt32((length + 4) | 0, high, true);
        first = markIrregular(low, spaceBefore);
        second = markIrregular(high, ~markInk(low) >>> 24);
      }
      // Both words are written, but only the bytes before the first irregular one are counted.
      const count = firstMarkedOfTwo(first, second);
      length = (length + count) | 0;
      position = (position + count) | 0;
      spaceBefore = count === 0 ? spaceBefore & Word.HighBit : +(target.getUint8((length - 1) | 0) === Byte.Space) << 7;
      if (position === end) break;
      const byte = view.getUint8(position);
      position = (position + 1) | 0;
      if (isWhitespace(byte)) {
        target.setUint8(length, Byte.Space);
        length = (length + 1 - (spaceBefore >> 7)) | 0;
        spaceBefore = Word.HighBit;
        position = skipWhitespace(view, position, end) | 0;
      } else if (byte !== Byte.Nul) {
        target.setUint8(length, byte);
        length = (length + 1) | 0;
        spaceBefore = 0;
      }
    } while (position < end);
    out.length = length;
    this.afterSpace = spaceBefore !== 0;
  }

  code(view: DataView, start: number, end: number): void {
    this.compact();
    if (this.gap & Gap.CodeBreak) this.gap = Gap.Break;
    if (this.gap !== 0) this.closeGap();
    // A line that ends inside code is still trimmed of the ordinary text's spaces.
    else if (view.getUint8(start) === Byte.LineFeed) this.trim();
    this.out.append(view, start, end);
    this.floor = this.out.length;
    this.afterSpace = false;
    if (this.lastByte() === Byte.LineFeed) this.gap = Gap.Edge;
  }

  endsWithDigit(): boolean {
    return this.gap === 0 && isDigit(this.lastByte());
  }

  take(): Buffer {
    this.compact();
    if (!isWorthAnotherLook(this.heldAtLastLook, this.out.length)) return NOTHING;
    this.taken = this.settledEnd();
    this.heldAtLastLook = this.out.length - this.taken;
    return this.out.bytes.subarray(1, this.taken);
  }

  end(): Buffer {
    this.compact();
    this.out.reserve(1);
    return this.out.bytes.subarray(1, this.settledEnd());
  }

  /** Leaves out trailing whitespace, and a last newline in code, which may turn out to be the break after it. */
  private settledEnd(): number {
    const end = trimmedEnd(this.out.view, this.floor, this.out.length);
    return end > 1 && this.out.bytes[end - 1] === Byte.LineFeed ? end - 1 : end;
  }

  /** Frees what was taken. Not done in `take`, whose result must stay whole until the next event. */
  private compact(): void {
    const count = this.taken - 1;
    if (count === 0) return;
    this.out.shift(count);
    this.floor = Math.max(1, this.floor - count);
    this.taken = 1;
  }

  private lastByte(): number {
    return this.out.bytes[this.out.length - 1];
  }

  private trim(): void {
    this.out.length = trimmedEnd(this.out.view, this.floor, this.out.length);
  }

  private closeGap(): void {
    const { out, gap } = this;
    this.trim();
    if (gap & Gap.Break && this.lastByte() !== Byte.LineFeed) out.push(Byte.LineFeed);
    for (let tabs = gap >> Gap.TabShift; tabs > 0; tabs--) out.push(Byte.Tab);
    this.gap = 0;
    this.gapsClosed++;
    this.afterSpace = false;
  }
}
