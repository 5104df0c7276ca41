/** Walks UTF-8 bytes, chunk by chunk, and gives each piece to the part that reads it. */

import type { Attributes } from "./attributes.js";
import { ByteBuffer, isWorthAnotherLook } from "./byte-buffer.js";
import * as searches from "./byte-search.js";
import { Byte, isLetter, spells, stringOf, viewOf } from "./bytes.js";
import { Content } from "./categories.js";
import { FastLane } from "./fast-lane.js";
import type { RawText } from "./raw-text.js";
import { References } from "./references.js";
import type { TagNames } from "./tag-names.js";
import { Read } from "./token-sink.js";
import { TokenizerReader } from "./tokenizer-reader.js";
import type { TreeBuilder } from "./tree-builder.js";

const { findEither, findFarByte } = searches;

export interface ScannerOptions {
  keepsInvalidReferences: boolean;
  /** When false, the tokenizer reads all markup. The text is the same. */
  usesFastLane: boolean;
}

/** The end of a longer text is left to the runtime's own search. */
const SHORT_TEXT = 64;
const CDATA_OPENING = "<![CDATA[";
const CDATA_CLOSING = "]]>";
/** Of a comment that is cut, only the start and the last bytes matter. */
const COMMENT_STAND_IN = "<!-- ";
const COMMENT_TAIL = 3;

export class Scanner {
  private readonly lane: FastLane | undefined;
  private tokenizer: TokenizerReader | undefined;
  private readonly references: References;
  private readonly rawText: RawText;
  /** A token that the end of a chunk cut. It is read again, whole, so that no reader has to be resumable. */
  private readonly held = new ByteBuffer();
  private heldAtLastLook = 0;
  /** What the last far searches in this chunk found, so that no byte is searched twice. */
  private nextLessThan = 0;
  private nextAmpersand = 0;

  constructor(
    private readonly names: TagNames,
    private readonly attributes: Attributes,
    private readonly tree: TreeBuilder,
    options: ScannerOptions,
  ) {
    this.lane = options.usesFastLane ? new FastLane(names, attributes, tree) : undefined;
    this.rawText = tree.rawText;
    this.references = new References(options.keepsInvalidReferences);
  }

  begin(): void {
    this.held.clear();
  }

  /** The chunk holds whole characters. */
  write(chunk: Buffer, isLast: boolean): void {
    const held = this.held;
    if (held.length === 0) {
      const done = this.scan(chunk, isLast);
      if (done < chunk.length) held.appendBytes(chunk.subarray(done));
    } else {
      held.appendBytes(chunk);
      if (!isLast && !isWorthAnotherLook(this.heldAtLastLook, held.length)) return;
      held.shift(this.scan(held.content(), isLast));
    }
    this.shortenHeldComment();
    this.heldAtLastLook = held.length;
  }

  /** Returns how many bytes it has dealt with. */
  private scan(bytes: Buffer, isLast: boolean): number {
    const { tree, lane, rawText } = this;
    const view = viewOf(bytes);
    const end = bytes.length | 0;
    this.attributes.bytes = bytes;
    this.attributes.view = view;
    this.nextLessThan = this.nextAmpersand = 0;
    let position = 0;
    while (position < end) {
      if (rawText.content !== Content.Markup) {
        position = this.readRawText(bytes, view, position, end, isLast) | 0;
        if (rawText.hasEnded) continue;
        break;
      }
      const byte = view.getUint8(position);
      let next: number;
      if (byte === Byte.LessThan) {
        next = lane === undefined ? position : lane.run(bytes, view, position, end) | 0;
        if (next === position) next = this.readOtherMarkup(bytes, view, position, end, isLast) | 0;
      } else if (byte === Byte.Ampersand) {
        next = this.readReferences(view, position, end, isLast) | 0;
      } else {
        const near = Math.min(end, (position + SHORT_TEXT) | 0);
        next = findEither(view, Byte.LessThan, Byte.Ampersand, position, near) | 0;
        if (next === near) next = this.findFarTextEnd(bytes, near, end) | 0;
        tree.text(view, position, next);
      }
      if (next === Read.Nothing) break;
      position = next;
    }
    return position;
  }

  private findFarTextEnd(bytes: Buffer, start: number, end: number): number {
    if (this.nextLessThan < start) this.nextLessThan = findFarByte(bytes, Byte.LessThan, start, end);
    if (this.nextAmpersand < start) this.nextAmpersand = findFarByte(bytes, Byte.Ampersand, start, end);
    return Math.min(this.nextLessThan, this.nextAmpersand);
  }

  private readOtherMarkup(bytes: Buffer, view: DataView, open: number, end: number, isLast: boolean): number {
    const second = open + 1 < end ? view.getUint8(open + 1) : Byte.Nul;
    const isMarkup =
      isLetter(second) || second === Byte.Slash || second === Byte.Exclamation || second === Byte.Question;
    if (open + 2 >= end && !isLast) return Read.Nothing;
    if (!isMarkup || (second === Byte.Slash && open + 2 === end)) {
      this.tree.text(view, open, open + 1);
      return open + 1;
    }
    if (second === Byte.Exclamation && this.tree.allowsCData()) {
      const after = open + CDATA_OPENING.length;
      if (after <= end && stringOf(view, open, after) === CDATA_OPENING) {
        this.rawText.begin(Content.CData, 0);
        return after;
      }
    }
    this.tokenizer ??= new TokenizerReader(this.names, this.attributes, this.tree);
    const next = open + 2 < end ? this.tokenizer.read(bytes, view, open, end) : Read.Nothing;
    // Markup that the end of the page cuts leaves nothing.
    return next === Read.Nothing && isLast ? end : next;
  }

  private readReferences(view: DataView, start: number, end: number, isLast: boolean): number {
    const stop = this.references.read(view, start, end, isLast);
    if (stop === start) return Read.Nothing;
    const { decoded } = this.references;
    this.tree.text(decoded.view, 0, decoded.length);
    return stop;
  }

  private readRawText(bytes: Buffer, view: DataView, start: number, end: number, isLast: boolean): number {
    const { content } = this.rawText;
    const stop = this.rawText.scan(bytes, view, start, end, isLast);
    for (let position = start; position < stop; ) {
      const hasReferences = content === Content.EscapableRawText;
      const ampersand = hasReferences ? findEither(view, Byte.Ampersand, Byte.Ampersand, position, stop) : stop;
      if (ampersand > position) this.tree.text(view, position, ampersand);
      if (ampersand === stop) break;
      position = this.readReferences(view, ampersand, stop, isLast || stop < end);
      if (position === Read.Nothing) return ampersand;
    }
    return this.rawText.hasEnded && content === Content.CData ? stop + CDATA_CLOSING.length : stop;
  }

  private shortenHeldComment(): void {
    const held = this.held;
    const isLongComment = held.length > 256 && this.rawText.hasEnded && spells(held.view, 0, "<!--");
    if (!isLongComment) return;
    held.shift(held.length - COMMENT_STAND_IN.length - COMMENT_TAIL);
    held.bytes.write(COMMENT_STAND_IN);
  }
}
