/**
 * Reads the tags and comments that are regular and whole, and the blanks between them, ahead of the tokenizer and
 * without making strings. It is the hottest code there is: see `word-marks.ts` for its habits.
 */

import type { Attributes } from "./attributes.js";
import * as searches from "./byte-search.js";
import { Byte, endsName, isLetter, isWhitespace, Word } from "./bytes.js";
import { Recalled, type TagNames } from "./tag-names.js";
import { Read, type TokenSink } from "./token-sink.js";
import * as words from "./word-marks.js";

const { findByte } = searches;
const { firstMarkedOfTwo, hasMark, markInk, markZero } = words;

const SHORTEST_TAG = 4;
/** Two words of name and the byte after them. */
const NAME_REACH = 9;
/** Two words to search, and an equals sign at their end has a quote and a word of value after it. */
const PUNCTUATION_REACH = 13;
const COMMENT_OPENING = 0x2d2d213c;
/** `<![C`, which may start a section of text. */
const CDATA_OPENING = 0x435b213c;
const TWO_DASHES = 0x2d2d;

/** Marks `<`, `=`, `>` and `?`, which differ only in their two lowest bits. */
const markPunctuation = (word: number): number => markZero((word ^ 0x3c3c3c3c) & ~0x03030303);

export class FastLane {
  private isSelfClosing = false;

  constructor(
    private readonly names: TagNames,
    private readonly attributes: Attributes,
    private readonly sink: TokenSink,
  ) {}

  /** Returns where it stopped: at text that matters, at raw text, or at markup that it leaves to the tokenizer. */
  run(bytes: Buffer, view: DataView, start: number, end: number): number {
    const { names, attributes, sink } = this;
    const lastOpen = (end - SHORTEST_TAG) | 0;
    let position = start | 0;
    while (position <= lastOpen) {
      const opening = view.getUint16(position, true);
      if ((opening & 0xff) !== Byte.LessThan) {
        if ((opening & 0xff) > Byte.Space || sink.ignoresBlanks() === false) break;
        if (((position + 8) | 0) > end) break;
        let first: number;
        let second: number;
        for (; ; position = (position + 8) | 0) {
          first = markInk(view.getInt32(position, true));
          second = markInk(view.getInt32((position + 4) | 0, true));
          if (hasMark(first | second) || ((position + 16) | 0) > end) break;
        }
        position = (position + firstMarkedOfTwo(first, second | Word.HighestBit)) | 0;
        continue;
      }
      const isEndTag = opening >> 8 === Byte.Slash;
      const nameStart = (position + 1 + +isEndTag) | 0;
      const name =
        ((nameStart + NAME_REACH) | 0) > end
          ? 0
          : names.recall(view.getInt32(nameStart, true), view.getInt32((nameStart + 4) | 0, true)) | 0;
      let nameEnd = (nameStart + (name & Recalled.LengthBits)) | 0;
      let next = view.getUint8(nameEnd);
      let tag = name >> Recalled.TagShift;
      if (name === 0 || (next !== Byte.GreaterThan && next !== Byte.Space)) {
        if (!isLetter(view.getUint8(nameStart))) {
          const after = this.readComment(bytes, view, position, end) | 0;
          if (after === Read.Nothing) break;
          position = after;
          continue;
        }
        nameEnd = findNameEnd(view, nameStart, end) | 0;
        if (nameEnd === end) break;
        next = view.getUint8(nameEnd);
        tag = names.learn(view, nameStart, nameEnd) | 0;
      }

      if (isEndTag) {
        if (next !== Byte.GreaterThan) break;
        sink.endTag(tag);
        position = (nameEnd + 1) | 0;
        continue;
      }
      attributes.clear();
      this.isSelfClosing = false;
      const close = next === Byte.GreaterThan ? nameEnd : this.readAttributes(bytes, view, nameEnd, end) | 0;
      if (close === Read.Nothing) break;
      position = (close + 1) | 0;
      if (sink.startTag(tag, this.isSelfClosing) === true) break;
    }
    return position;
  }

  /** One method on purpose: at this size V8 does not inline it, and so has room to inline the searches into it. */
  private readAttributes(bytes: Buffer, view: DataView, nameEnd: number, end: number): number {
    const attributes = this.attributes;
    const lastStep = (end - PUNCTUATION_REACH) | 0;
    let position = nameEnd | 0;
    do {
      let stop = position;
      let first: number;
      let second: number;
      for (; ; stop = (stop + 8) | 0) {
        if (stop > lastStep) return Read.Nothing;
        first = markPunctuation(view.getInt32(stop, true));
        second = markPunctuation(view.getInt32((stop + 4) | 0, true));
        if (hasMark(first | second)) break;
      }
      stop = (stop + firstMarkedOfTwo(first, second)) | 0;
      // The byte before the punctuation, the punctuation, and the byte after it.
      const around = view.getInt32((stop - 1) | 0, true);
      const before = around & 0xff;
      const punctuation = (around >> 8) & 0xff;
      const quote = (around >> 16) & 0xff;
      if (punctuation === Byte.GreaterThan) {
        this.isSelfClosing = before === Byte.Slash;
        attributes.addNames(position, stop);
        return stop;
      }
      // An equals sign with no name straight before it may itself start a name.
      if (punctuation !== Byte.Equals || stop === position || before <= Byte.Space || before === Byte.Slash) {
        return Read.Nothing;
      }
      let valueStart = (stop + 1) | 0;
      let valueEnd: number;
      let next: number;
      if (quote === Byte.DoubleQuote || quote === Byte.SingleQuote) {
        valueStart = (stop + 2) | 0;
        valueEnd = findByte(bytes, view, quote, valueStart, end) | 0;
        next = (valueEnd + 1) | 0;
      } else {
        if (quote <= Byte.Space) return Read.Nothing;
        valueEnd = findUnquotedEnd(view, valueStart, end) | 0;
        next = valueEnd;
      }
      if (next >= end) return Read.Nothing;
      attributes.add(position, stop, valueStart, valueEnd);
      // A name that ends this early is too short to be watched.
      if (stop >= 4) attributes.screen(view.getInt32((stop - 4) | 0, true), view.getInt32(valueStart, true));
      position = next;
    } while (view.getUint8(position) !== Byte.GreaterThan);
    return position;
  }

  /** Also a doctype or a processing instruction, which ends at the first `>`. */
  private readComment(bytes: Buffer, view: DataView, open: number, end: number): number {
    const opening = view.getInt32(open, true);
    const second = view.getUint8(open + 1);
    if ((second !== Byte.Exclamation && second !== Byte.Question) || opening === CDATA_OPENING) return Read.Nothing;
    // `<!-->` is a whole comment, but in `--!>` the dashes cannot be those of the opening.
    for (let close = open + 2; ; close++) {
      close = findByte(bytes, view, Byte.GreaterThan, close, end);
      if (close === end) return Read.Nothing;
      const hasBang = view.getUint8(close - 1) === Byte.Exclamation && close >= open + 7;
      if (opening !== COMMENT_OPENING || view.getUint16(hasBang ? close - 3 : close - 2) === TWO_DASHES) {
        this.sink.comment(view, open, close + 1);
        return close + 1;
      }
    }
  }
}

function findNameEnd(view: DataView, start: number, end: number): number {
  let position = start;
  while (position < end && !endsName(view.getUint8(position))) position++;
  return position;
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
