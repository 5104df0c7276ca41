/** Reads tags and comments, and reports them to the tree builder. The few tags that are irregular go to the host. */

import { Byte, endsName, isWhitespace, wordOf } from "../bytes/ascii.js";
import { reply } from "../reply.js";
import { byteAt, findByte, findPunctuation, pairAt, skipWhitespace, wordAt } from "../target.js";
import { ABSENT, Attributes } from "./attributes.js";
import * as host from "./host.js";
import { learnTag, Recalled, recallTag } from "./tag-cache.js";
import { TreeBuilder } from "./tree-builder.js";

/** What stands in for a position when nothing was read. */
export const enum Read {
  /** The bytes end inside the token. */
  Cut = -1,
  Irregular = -2,
}

const COMMENT_OPENING = wordOf("<!--");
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
  readTag(nameStart: i32, end: i32, isEndTag: boolean): i32 {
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
    let close = nameEnd;
    if (next !== Byte.GreaterThan) {
      close = this.readsAttributes ? this.readAttributes(nameEnd, end) : Read.Irregular;
      if (close === Read.Irregular) close = this.askHost(nameStart, end);
      if (close === Read.Cut) return Read.Cut;
    }
    if (isEndTag) this.tree.endTag(tag);
    else this.tree.startTag(tag, this.isSelfClosing);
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

  /** Returns the position of the tag's `>`, or a `Read`. @inline */
  private readAttributes(nameEnd: i32, end: i32): i32 {
    const attributes = this.attributes;
    let position = nameEnd;
    do {
      const stop = findPunctuation(position, end);
      if (stop === end) return Read.Cut;
      const before = byteAt(stop - 1);
      if (byteAt(stop) === Byte.GreaterThan) {
        this.isSelfClosing = before === Byte.Slash;
        attributes.add(position, stop, ABSENT, ABSENT);
        return stop;
      }
      if (byteAt(stop) !== Byte.Equals) return Read.Irregular;
      const namesEnd = before > Byte.Space ? stop : skipWhitespaceBack(position, stop);
      const last = byteAt(namesEnd - 1);
      // An equals sign with no name before it may itself start a name.
      if (namesEnd === position || last <= Byte.Space || last === Byte.Slash) return Read.Irregular;
      let valueStart = stop + 1;
      if (byteAt(valueStart) <= Byte.Space) valueStart = skipWhitespace(valueStart, end);
      if (valueStart === end) return Read.Cut;
      const quote = byteAt(valueStart);
      const isQuoted = quote === Byte.DoubleQuote || quote === Byte.SingleQuote;
      const valueEnd = isQuoted ? findByte(quote, ++valueStart, end) : findUnquotedEnd(valueStart, end);
      attributes.add(position, namesEnd, valueStart, valueEnd);
      position = isQuoted ? valueEnd + 1 : valueEnd;
      if (position >= end) return Read.Cut;
    } while (byteAt(position) !== Byte.GreaterThan);
    return position;
  }

  private askHost(nameStart: i32, end: i32): i32 {
    const close = readTagWithHost(this.attributes, nameStart, end);
    this.isSelfClosing = wordAt(reply.start) === 1;
    return close;
  }
}

/** Returns the position of the tag's `>`, or `Read.Cut`. */
export function readTagWithHost(attributes: Attributes, nameStart: i32, end: i32): i32 {
  const close = host.tokenizeTag(nameStart, end);
  if (close === Read.Cut) return close;
  attributes.clear();
  for (let at = reply.start + 4; at < reply.end; at += 16) {
    attributes.add(wordAt(at), wordAt(at + 4), wordAt(at + 8), wordAt(at + 12));
  }
  return close;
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
