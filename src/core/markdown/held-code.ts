/** Exact text outside any block of code, held until its shape shows whether it is a phrase or a block. */

import { Byte, isWhitespace } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { nextCharacter } from "../bytes/utf8.js";
import { byteAt, findByte, skipBlanks } from "../target.js";

export class HeldCode {
  readonly text: ByteBuffer = new ByteBuffer();
  readonly language: ByteBuffer = new ByteBuffer();
  /** It is in a `code` element. If not, it is only styled to keep its whitespace, as prose often is. */
  isMarked: boolean = false;
  /** The styles that all of it has. */
  style: i32 = 0;
  /** Leaves out any ordinary whitespace at the end. */
  codeLength: i32 = 0;

  clear(): void {
    this.text.clear();
    this.codeLength = 0;
  }

  /** Call before each piece is added. */
  describe(isMarked: boolean, style: i32, language: ByteBuffer): void {
    this.isMarked = isMarked;
    this.style = this.isEmpty ? style : this.style & style;
    this.language.assign(language.start, language.end);
  }

  addExact(start: i32, end: i32): void {
    this.text.append(start, end);
    this.codeLength = this.text.length;
  }

  /** Makes each run of whitespace one space. It stops once it holds `limit` bytes, and returns where. */
  addOrdinary(start: i32, end: i32, limit: i32): i32 {
    const text = this.text;
    let at = start;
    while (at < end && text.length < limit) {
      const next = nextCharacter(at);
      if (isWhitespace(byteAt(at))) {
        if (text.length === this.codeLength || text.last !== Byte.Space) text.push(Byte.Space);
      } else if (byteAt(at) !== Byte.Nul) {
        text.append(at, next);
        if (trimmedStart(at, next) === at) this.codeLength = text.length;
      }
      at = next;
    }
    return at;
  }

  get isEmpty(): boolean {
    return this.text.length === 0;
  }

  /** Marked code is a block if it has two lines. Styled text must also indent one, which a paragraph cannot show. */
  get isBlock(): boolean {
    const start = trimmedStart(this.text.start, this.text.end);
    const end = trimmedEnd(start, this.text.end);
    for (let at = findByte(Byte.LineFeed, start, end); at < end; at = findByte(Byte.LineFeed, at, end)) {
      if (this.isMarked) return true;
      at = skipBlanks(at, end);
      const before = byteAt(at - 1);
      if (before === Byte.Tab || (before === Byte.Space && byteAt(at - 2) === Byte.Space)) return true;
    }
    return false;
  }

  /** Leaves out the empty first line that often follows the start tag, as `pre` does. */
  get blockStart(): i32 {
    return this.text.start + (this.text.at(0) === Byte.LineFeed ? 1 : 0);
  }
}
