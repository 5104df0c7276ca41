/** Reads the tags and comments that are regular and whole, ahead of the tokenizer and without making strings. */

import { ABSENT, type Attributes } from "./attributes.js";
import { findByte, findTagPunctuation, firstMarked } from "./byte-search.js";
import { Byte, endsName, isLetter, isWhitespace, Word } from "./bytes.js";
import type { TagNames } from "./tag-names.js";
import { type MarkupReader, NOT_READ, type TokenSink } from "./token-sink.js";

/** `</`, two words of name and the byte after them. */
const NAME_REACH = 11;
const COMMENT_OPENING = 0x2d2d213c;
const TWO_DASHES = 0x2d2d;

/** Marks the bytes that are no letter and no digit up to 7: every byte that can end a name is among them. */
const markNameEnds = (word: number): number => ~(word | ((word << 1) & (word << 2) & ~(word << 3))) & 0x40404040;

/** All the bits of the bytes before the first mark, or of the whole word if it has none. */
const beforeMark = (marks: number): number => ((marks & -marks) >> 6) - 1;

export class FastLane implements MarkupReader {
  private isSelfClosing = false;

  constructor(
    private readonly names: TagNames,
    private readonly attributes: Attributes,
    private readonly sink: TokenSink,
  ) {}

  read(bytes: Buffer, view: DataView, open: number, end: number): number {
    if (open + NAME_REACH > end) return NOT_READ;
    const isEndTag = view.getUint8(open + 1) === Byte.Slash;
    const nameStart = open + 1 + +isEndTag;
    const low = view.getInt32(nameStart, true);
    if (!isLetter(low & 0xff)) return this.readComment(bytes, view, open, end);

    // Names of up to eight bytes are looked up as two words. `isLong` is all ones if the name goes past the first.
    const high = view.getInt32(nameStart + 4, true);
    const lowMarks = markNameEnds(low);
    const highMarks = markNameEnds(high);
    const isLong = (lowMarks - 1) >> 31;
    const marks = lowMarks | (highMarks & isLong);
    let nameEnd = marks === 0 ? nameStart + 8 : nameStart + (isLong & 4) + firstMarked(marks);
    const next = view.getUint8(nameEnd);
    let tag: number;
    if (next === Byte.GreaterThan || next === Byte.Space) {
      const lowName = (low | Word.CaseBits) & beforeMark(lowMarks);
      const highName = (high | Word.CaseBits) & beforeMark(highMarks) & isLong;
      tag = this.names.readShort(lowName, highName, view, nameStart, nameEnd);
    } else {
      while (nameEnd < end && !endsName(view.getUint8(nameEnd))) nameEnd++;
      if (nameEnd === end) return NOT_READ;
      tag = this.names.read(view, nameStart, nameEnd);
    }

    if (isEndTag) {
      if (view.getUint8(nameEnd) !== Byte.GreaterThan) return NOT_READ;
      this.sink.endTag(tag);
      return (nameEnd + 1) | 0;
    }
    this.attributes.clear();
    this.isSelfClosing = false;
    const close = view.getUint8(nameEnd) === Byte.GreaterThan ? nameEnd : this.readAttributes(bytes, view, nameEnd, end);
    if (close === NOT_READ) return NOT_READ;
    this.sink.startTag(tag, this.isSelfClosing);
    return (close + 1) | 0;
  }

  /** One method on purpose: at this size V8 does not inline it, and so has room to inline the searches into it. */
  private readAttributes(bytes: Buffer, view: DataView, nameEnd: number, end: number): number {
    const attributes = this.attributes;
    let position = nameEnd | 0;
    do {
      const stop = findTagPunctuation(view, position, end) | 0;
      if (((stop + 6) | 0) > end) return NOT_READ;
      const nameEnding = view.getInt32(Math.max((stop - 4) | 0, 0), true);
      // The byte before the punctuation, the punctuation, and the byte after it.
      const around = view.getInt32((stop - 1) | 0, true);
      const before = around & 0xff;
      const punctuation = (around >> 8) & 0xff;
      const quote = (around >> 16) & 0xff;
      if (punctuation === Byte.GreaterThan) {
        this.isSelfClosing = before === Byte.Slash;
        attributes.add(position, stop, ABSENT, ABSENT);
        return stop;
      }
      // An equals sign with no name straight before it may itself start a name.
      if (punctuation !== Byte.Equals || stop === position || before <= Byte.Space || before === Byte.Slash) {
        return NOT_READ;
      }
      let valueStart = (stop + 1) | 0;
      let valueEnd: number;
      let next: number;
      if (quote === Byte.DoubleQuote || quote === Byte.SingleQuote) {
        valueStart = (stop + 2) | 0;
        valueEnd = findByte(bytes, view, quote, valueStart, end) | 0;
        next = (valueEnd + 1) | 0;
      } else {
        if (quote <= Byte.Space) return NOT_READ;
        valueEnd = findUnquotedEnd(view, valueStart, end) | 0;
        next = valueEnd;
      }
      if (next >= end) return NOT_READ;
      attributes.add(position, stop, valueStart, valueEnd);
      attributes.screen(nameEnding, view.getInt32(valueStart, true));
      position = next;
    } while (view.getUint8(position) !== Byte.GreaterThan);
    return position;
  }

  private readComment(bytes: Buffer, view: DataView, open: number, end: number): number {
    if (view.getInt32(open, true) !== COMMENT_OPENING) return NOT_READ;
    // `<!-->` is a whole comment, but in `--!>` the dashes cannot be those of the opening.
    for (let close = open + 4; ; close++) {
      close = findByte(bytes, view, Byte.GreaterThan, close, end);
      if (close === end) return NOT_READ;
      const hasBang = view.getUint8(close - 1) === Byte.Exclamation && close >= open + 7;
      if (view.getUint16(hasBang ? close - 3 : close - 2) === TWO_DASHES) {
        this.sink.comment(view, open, close + 1);
        return close + 1;
      }
    }
  }
}

function findUnquotedEnd(view: DataView, start: number, end: number): number {
  let position = start;
  while (position < end) {
    const byte = view.getUint8(position);
    if (byte === Byte.GreaterThan || (byte <= Byte.Space && isWhitespace(byte))) break;
    position++;
  }
  return position;
}
