/** Owns all whitespace: normalises text, keeps code, and holds every break and tab back until text follows. */

import { ByteBuffer, isWorthAnotherLook } from "../html/byte-buffer.js";
import { markAbove } from "../html/byte-search.js";
import { Byte, isDigit, isWhitespace, Word } from "../html/bytes.js";
import { trimmedEnd, trimmedStart } from "./unicode-space.js";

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

const FOUR_SPACES = 0x20202020;
const NOTHING = Buffer.alloc(0);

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

  text(view: DataView, textStart: number, end: number): void {
    let start = textStart;
    if (this.taken > 1) this.compact();
    if (this.gap !== 0) {
      start = trimmedStart(view, start, end);
      if (start === end) return;
      this.closeGap();
    }
    this.copyNormalised(view, start, end);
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

  /** Copies a word at a time while its only whitespace is single spaces, which is nearly all prose. */
  private copyNormalised(source: DataView, start: number, end: number): void {
    const out = this.out;
    out.reserve(end - start);
    const target = out.view;
    let length = out.length;
    // The high bit of its lowest byte is set after a space.
    let spaceBefore = this.afterSpace ? 0x80 : 0;
    for (let position = start; position < end; ) {
      if (position + 4 <= end) {
        const word = source.getInt32(position, true);
        const spaces = markAbove(word, Byte.Space) ^ Word.HighBits;
        const controls = markAbove(word, Byte.Space - 1) ^ Word.HighBits;
        if ((controls | (spaces & ((spaces << 8) | spaceBefore))) === 0) {
          target.setInt32(length, word, true);
          spaceBefore = spaces >>> 24;
          length += 4;
          position += 4;
          continue;
        }
      }
      const byte = source.getUint8(position++);
      if (byte > Byte.Space || (byte !== Byte.Nul && !isWhitespace(byte))) {
        target.setUint8(length++, byte);
        spaceBefore = 0;
      } else if (byte !== Byte.Nul) {
        if (spaceBefore === 0) target.setUint8(length++, Byte.Space);
        spaceBefore = 0x80;
        while (position + 4 <= end && source.getInt32(position, true) === FOUR_SPACES) position += 4;
      }
    }
    out.length = length;
    this.afterSpace = spaceBefore !== 0;
  }
}
