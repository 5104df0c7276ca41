/** Owns all whitespace: normalises text, keeps code, and holds every break and tab back until text follows. */

import { Byte, isWhitespace } from "../bytes/ascii.js";
import { ByteBuffer, isWorthAnotherLook } from "../bytes/byte-buffer.js";
import { max } from "../bytes/numbers.js";
import { Span } from "../bytes/span.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { byteAt, copyProse, setByte, skipBlanks, skipWhitespace } from "../target.js";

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

export class Canvas {
  /** 0 in the middle of a line. */
  gap: i32 = Gap.Edge;
  /** Counts the times that a gap was closed, so that a table can tell whether a cell had text. */
  gapsClosed: i32 = 0;
  /** Its first byte is the last one taken, so that there is always a byte to look back at. */
  readonly out: ByteBuffer = new ByteBuffer();
  /** Trimming stops here: at the end of the last code. */
  private floor: i32 = 1;
  private taken: i32 = 1;
  private heldAtLastLook: i32 = 0;
  private afterSpace: boolean = false;
  private readonly settled: Span = new Span();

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

  text(start: i32, end: i32): void {
    let position = this.gap === 0 ? start : trimmedStart(skipBlanks(start, end), end);
    if (position === end) return;
    this.compact();
    if (this.gap !== 0) this.closeGap();
    const out = this.out;
    out.reserve(end - position);
    let to = out.end;
    let afterSpace = this.afterSpace;
    while (position < end) {
      const count = copyProse(to, position, end, afterSpace);
      to += count;
      position += count;
      if (count > 0) afterSpace = byteAt(position - 1) === Byte.Space;
      if (position === end) break;
      const byte = byteAt(position++);
      if (isWhitespace(byte)) {
        if (!afterSpace) setByte(to++, Byte.Space);
        afterSpace = true;
        position = skipWhitespace(position, end);
      } else if (byte !== Byte.Nul) {
        setByte(to++, byte);
        afterSpace = false;
      }
    }
    out.length = to - out.start;
    this.afterSpace = afterSpace;
  }

  code(start: i32, end: i32): void {
    this.compact();
    if (this.gap & Gap.CodeBreak) this.gap = Gap.Break;
    if (this.gap !== 0) this.closeGap();
    // A line that ends inside code is still trimmed of the ordinary text's spaces.
    else if (byteAt(start) === Byte.LineFeed) this.trim();
    this.out.append(start, end);
    this.floor = this.out.length;
    this.afterSpace = false;
    if (this.out.last === Byte.LineFeed) this.gap = Gap.Edge;
  }

  take(): Span {
    this.compact();
    if (!isWorthAnotherLook(this.heldAtLastLook, this.out.length)) return this.upTo(1);
    this.taken = this.settledEnd();
    this.heldAtLastLook = this.out.length - this.taken;
    return this.upTo(this.taken);
  }

  end(): Span {
    this.compact();
    return this.upTo(this.settledEnd());
  }

  /** Leaves out trailing whitespace, and a last newline in code, which may turn out to be the break after it. */
  private settledEnd(): i32 {
    const end = this.trimmedLength();
    return end > 1 && this.out.at(end - 1) === Byte.LineFeed ? end - 1 : end;
  }

  /** Frees what was taken. Not done in `take`, whose result must stay whole until the next event. @inline */
  private compact(): void {
    const count = this.taken - 1;
    if (count === 0) return;
    this.out.shift(count);
    this.floor = max(1, this.floor - count);
    this.taken = 1;
  }

  private upTo(length: i32): Span {
    return this.settled.set(this.out.start + 1, this.out.start + length);
  }

  private trimmedLength(): i32 {
    return trimmedEnd(this.out.start + this.floor, this.out.end) - this.out.start;
  }

  private trim(): void {
    this.out.length = this.trimmedLength();
  }

  /** @inline */
  private closeGap(): void {
    const out = this.out;
    const gap = this.gap;
    this.trim();
    if (gap & Gap.Break && this.out.last !== Byte.LineFeed) out.push(Byte.LineFeed);
    for (let tabs = gap >> Gap.TabShift; tabs > 0; tabs--) out.push(Byte.Tab);
    this.gap = 0;
    this.gapsClosed++;
    this.afterSpace = false;
  }
}
