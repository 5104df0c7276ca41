/** Reads tags and comments, and reports them to the tree builder. The few tags that are irregular go to the host. */

import { Byte, endsName, isWhitespace, wordOf } from "../bytes/ascii.js";
import { reply } from "../reply.js";
import { byteAt, findByte, findPunctuation, findSecondQuote, pairAt, skipWhitespace, wordAt } from "../target.js";
import { ABSENT, Attributes } from "./attributes.js";
import { Read, readTagWithHost } from "./irregular-tag.js";
import { learnTag, Recalled, recallTag } from "./tag-cache.js";
import { TreeBuilder } from "./tree-builder.js";

const COMMENT_OPENING = wordOf("<!--");
const VALUE_OPENING = wordOf('="');
const TWO_DASHES = wordOf("--");

export class MarkupReader {
  private isSelfClosing: boolean = false;

  /** Tests turn `readsAttributes` off, so that the host reads them all, and expect the same text. */
  constructor(
    private readonly attributes: Attributes,
    private readonly tree: TreeBuilder,
    private readonly readsAttributes: boolean,
  ) {}

  /** Reads a tag whose name starts with a letter. Returns the position after it, or `Read.Cut`. @inline */
  readStartTag(nameStart: i32, end: i32): i32 {
    const recalled = recallTag(nameStart);
    let tag = recalled >> Recalled.TagShift;
    let nameEnd = nameStart + (recalled & Recalled.LengthBits);
    let next = byteAt(nameEnd);
    if (nameEnd >= end || (next !== Byte.GreaterThan && next !== Byte.Space)) {
      nameEnd = findNameEnd(nameStart, end);
      if (nameEnd === end) return Read.Cut;
      next = byteAt(nameEnd);
      tag = learnTag(nameStart, nameEnd);
    }
    this.attributes.clear();
    this.isSelfClosing = false;
    const close = next === Byte.GreaterThan ? nameEnd : this.readRest(nameStart, nameEnd, end);
    if (close === Read.Cut) return Read.Cut;
    this.tree.startTag(tag, this.isSelfClosing);
    return close + 1;
  }

  /** The same for an end tag. @inline */
  readEndTag(nameStart: i32, end: i32): i32 {
    const recalled = recallTag(nameStart);
    const close = nameStart + (recalled & Recalled.LengthBits);
    if (close >= end || byteAt(close) !== Byte.GreaterThan) return this.readOtherEndTag(nameStart, end);
    this.tree.endTag(recalled >> Recalled.TagShift);
    return close + 1;
  }

  /** Also a doctype, a processing instruction or a bogus comment, which end at the first `>`. */
  readComment(open: i32, end: i32): i32 {
    let close = findByte(Byte.GreaterThan, open + 2, end);
    while (close < end && wordAt(open) === COMMENT_OPENING && !endsComment(open, close)) {
      close = findByte(Byte.GreaterThan, close + 1, end);
    }
    if (close === end) return Read.Cut;
    this.tree.comment(open, close + 1);
    return close + 1;
  }

  /** Its name is new or long, or it has attributes, which mean nothing. */
  private readOtherEndTag(nameStart: i32, end: i32): i32 {
    const nameEnd = findNameEnd(nameStart, end);
    if (nameEnd === end) return Read.Cut;
    const tag = learnTag(nameStart, nameEnd);
    this.attributes.clear();
    const close = byteAt(nameEnd) === Byte.GreaterThan ? nameEnd : this.readRest(nameStart, nameEnd, end);
    if (close === Read.Cut) return Read.Cut;
    this.tree.endTag(tag);
    return close + 1;
  }

  /** Reads what follows a tag's name. Returns the position of its `>`, or `Read.Cut`. @inline */
  private readRest(nameStart: i32, nameEnd: i32, end: i32): i32 {
    const close = this.readsAttributes ? this.readAttributes(nameEnd, end) : Read.Irregular;
    return close === Read.Irregular ? this.askHost(nameStart, end) : close;
  }

  /** Returns the position of the tag's `>`, or a `Read`. @inline */
  private readAttributes(nameEnd: i32, end: i32): i32 {
    let position = nameEnd;
    do {
      const stop = findPunctuation(position, end);
      // Nearly all are `name="value"`. The search for the value's end need not wait for the one for its start.
      const isUsual = pairAt(stop) === VALUE_OPENING && byteAt(stop - 1) > Byte.Slash;
      const valueEnd = isUsual ? findSecondQuote(position, end) : stop;
      if (valueEnd > stop + 1) {
        this.attributes.add(position, stop, stop + 2, valueEnd);
        position = valueEnd + 1;
      } else {
        position = this.readOtherAttribute(position, stop, end);
        if (position < 0) return position;
      }
      if (position >= end) return Read.Cut;
    } while (byteAt(position) !== Byte.GreaterThan);
    return position;
  }

  /** Takes names up to the punctuation at `stop`, and any value. Returns the position after them, or a `Read`. */
  private readOtherAttribute(start: i32, stop: i32, end: i32): i32 {
    if (stop === end) return Read.Cut;
    const before = byteAt(stop - 1);
    if (byteAt(stop) === Byte.GreaterThan) {
      this.isSelfClosing = before === Byte.Slash;
      this.attributes.add(start, stop, ABSENT, ABSENT);
      return stop;
    }
    if (byteAt(stop) !== Byte.Equals) return Read.Irregular;
    const namesEnd = before > Byte.Space ? stop : skipWhitespaceBack(start, stop);
    const last = byteAt(namesEnd - 1);
    // An equals sign with no name before it may itself start a name.
    if (namesEnd === start || last <= Byte.Space || last === Byte.Slash) return Read.Irregular;
    let valueStart = stop + 1;
    if (byteAt(valueStart) <= Byte.Space) valueStart = skipWhitespace(valueStart, end);
    if (valueStart === end) return Read.Cut;
    const quote = byteAt(valueStart);
    const isQuoted = quote === Byte.DoubleQuote || quote === Byte.SingleQuote;
    const valueEnd = isQuoted ? findByte(quote, ++valueStart, end) : findUnquotedEnd(valueStart, end);
    this.attributes.add(start, namesEnd, valueStart, valueEnd);
    return isQuoted ? valueEnd + 1 : valueEnd;
  }

  private askHost(nameStart: i32, end: i32): i32 {
    const close = readTagWithHost(this.attributes, nameStart, end);
    this.isSelfClosing = wordAt(reply.start) === 1;
    return close;
  }
}

/** `<!-->` is a whole comment, but in `--!>` the dashes cannot be those of the opening. */
function endsComment(open: i32, close: i32): boolean {
  const hasBang = byteAt(close - 1) === Byte.Exclamation && close >= open + 7;
  return pairAt(hasBang ? close - 3 : close - 2) === TWO_DASHES;
}

function findNameEnd(start: i32, end: i32): i32 {
  let position = start;
  while (position < end && !endsName(byteAt(position))) position++;
  return position;
}

function skipWhitespaceBack(start: i32, end: i32): i32 {
  let position = end;
  while (position > start && isWhitespace(byteAt(position - 1))) position--;
  return position;
}

function findUnquotedEnd(start: i32, end: i32): i32 {
  let position = start;
  while (position < end && byteAt(position) !== Byte.GreaterThan && !isWhitespace(byteAt(position))) position++;
  return position;
}
