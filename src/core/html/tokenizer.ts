/** Cuts UTF-8 bytes into text, references and markup, chunk by chunk, and gives each to the part that reads it. */

import { Byte, isLetter, spells } from "../bytes/ascii.js";
import { ByteBuffer, isWorthAnotherLook } from "../bytes/byte-buffer.js";
import { literal, writeString } from "../bytes/span.js";
import { byteAt, findByte, findEither, skipBlanks } from "../target.js";
import { Content } from "./categories.js";
import { Read } from "./irregular-tag.js";
import { MarkupReader } from "./markup-reader.js";
import { findReferenceEnd, References } from "./references.js";
import { TreeBuilder } from "./tree-builder.js";
import { ChunkBorrower } from "./tree-handler.js";

const CDATA_OPENING = literal("<![CDATA[");
const CDATA_CLOSING = "]]>";
/** Of a comment that is cut, only the start and the last bytes matter. */
const COMMENT_STAND_IN = "<!-- ";
const COMMENT_TAIL = 3;

const decoded = new ByteBuffer();

export class Tokenizer {
  /** A token that the end of a chunk cut. It is read again, whole, so that no reader has to be resumable. */
  private readonly held: ByteBuffer = new ByteBuffer();
  private heldAtLastLook: i32 = 0;

  constructor(
    private readonly tree: TreeBuilder,
    private readonly markup: MarkupReader,
    private readonly references: References,
    private readonly borrower: ChunkBorrower,
  ) {}

  begin(): void {
    this.held.clear();
  }

  /** The chunk holds whole characters. */
  write(start: i32, end: i32, isLast: boolean): void {
    const held = this.held;
    if (held.length === 0) {
      held.append(this.read(start, end, isLast), end);
    } else {
      held.append(start, end);
      if (!isLast && !isWorthAnotherLook(this.heldAtLastLook, held.length)) return;
      held.shift(this.read(held.start, held.end, isLast) - held.start);
    }
    this.shortenHeldComment();
    this.heldAtLastLook = held.length;
  }

  /** Returns how far it has dealt with the bytes. */
  private read(start: i32, end: i32, isLast: boolean): i32 {
    const stop = this.scan(start, end, isLast);
    if (!isLast) this.borrower.endChunk();
    return stop;
  }

  private scan(start: i32, end: i32, isLast: boolean): i32 {
    const tree = this.tree;
    const rawText = tree.rawText;
    let position = start;
    while (position < end) {
      if (!rawText.hasEnded) {
        position = this.readRawText(position, end, isLast);
        if (rawText.hasEnded) continue;
        break;
      }
      const byte = byteAt(position);
      let next: i32;
      if (byte === Byte.LessThan) {
        next = this.readMarkup(position, end, isLast);
      } else if (byte <= Byte.Space && tree.ignoresBlanks()) {
        next = skipBlanks(position, end);
      } else if (byte === Byte.Ampersand) {
        next = this.readReference(position, end, isLast);
      } else {
        next = findEither(Byte.LessThan, Byte.Ampersand, position, end);
        tree.text(position, next);
      }
      // Markup that the end of the page cuts leaves nothing.
      if (next === Read.Cut) return isLast ? end : position;
      position = next;
    }
    return position;
  }

  /** @inline */
  private readMarkup(open: i32, end: i32, isLast: boolean): i32 {
    // A tag takes three bytes at least.
    if (open + 2 < end) {
      if (isLetter(byteAt(open + 1))) return this.markup.readStartTag(open + 1, end);
      if (byteAt(open + 1) === Byte.Slash && isLetter(byteAt(open + 2))) return this.markup.readEndTag(open + 2, end);
    }
    return this.readOtherMarkup(open, end, isLast);
  }

  private readOtherMarkup(open: i32, end: i32, isLast: boolean): i32 {
    const second = open + 1 < end ? byteAt(open + 1) : Byte.Nul;
    if (open + 2 >= end && (!isLast || isLetter(second))) return Read.Cut;
    if (this.tree.allowsCData() && CDATA_OPENING.isAt(open, end)) {
      this.tree.rawText.begin(Content.CData, 0);
      return open + CDATA_OPENING.length;
    }
    if (second === Byte.Exclamation || second === Byte.Question || (second === Byte.Slash && open + 2 < end)) {
      return this.markup.readComment(open, end);
    }
    this.tree.text(open, open + 1);
    return open + 1;
  }

  /** Reads nothing if more bytes could make the reference longer. */
  private readReference(start: i32, end: i32, isLast: boolean): i32 {
    const stop = findReferenceEnd(start, end);
    if (stop === end && !isLast && byteAt(stop - 1) !== Byte.Semicolon) return Read.Cut;
    decoded.clear();
    this.references.decode(start, stop, decoded);
    this.tree.text(decoded.start, decoded.end);
    return stop;
  }

  private readRawText(start: i32, end: i32, isLast: boolean): i32 {
    const rawText = this.tree.rawText;
    const content = rawText.content;
    const stop = rawText.scan(start, end, isLast);
    for (let position = start; position < stop; ) {
      const ampersand = content === Content.EscapableRawText ? findByte(Byte.Ampersand, position, stop) : stop;
      if (ampersand > position) this.tree.text(position, ampersand);
      if (ampersand === stop) break;
      position = this.readReference(ampersand, stop, isLast || stop < end);
      if (position === Read.Cut) return ampersand;
    }
    return rawText.hasEnded && content === Content.CData ? stop + CDATA_CLOSING.length : stop;
  }

  private shortenHeldComment(): void {
    const held = this.held;
    const isLongComment = held.length > 256 && this.tree.rawText.hasEnded && spells(held.start, "<!--");
    if (!isLongComment) return;
    held.shift(held.length - COMMENT_STAND_IN.length - COMMENT_TAIL);
    writeString(held.start, COMMENT_STAND_IN);
  }
}
