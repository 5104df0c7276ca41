/** Follows the inline elements that are open, and sends each piece of text to the paragraph or to a block of code. */

import { Byte, isDigit } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { literal, Span } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { findByte } from "../target.js";
import { Kind } from "../text/writer.js";
import { endOfSlice } from "./characters.js";
import { BlockType, Style } from "./draft.js";
import { FencedCode } from "./fenced-code.js";
import { HeldCode } from "./held-code.js";
import { InlineWriter } from "./inline-writer.js";

/** Exact text that runs on past this is a block of code, whatever its shape. */
const MOST_HELD = 1 << 18;
const CARET = literal("^");
const NEWLINE = literal("\n");

const enum Image {
  None,
  /** It is written with its brackets and target. */
  Linked,
  DescriptionOnly,
}

function styleOf(kind: Kind): i32 {
  if (kind === Kind.Strong) return Style.Strong;
  return kind === Kind.Emphasis ? Style.Emphasis : Style.Struck;
}

export class PhraseWriter {
  /** Of the `code` element that is open, or empty. */
  readonly language: ByteBuffer = new ByteBuffer();
  private readonly held: HeldCode = new HeldCode();
  /** How many elements of each style are open. */
  private readonly depths: Int32Array = new Int32Array(Style.Struck + 1);
  private style: i32 = 0;
  private codeDepth: i32 = 0;
  private image: Image = Image.None;
  private imageHasText: boolean = false;

  constructor(
    private readonly inline: InlineWriter,
    private readonly fenced: FencedCode,
  ) {}

  begin(): void {
    this.held.text.clear();
    this.language.clear();
    this.depths.fill(0);
    this.style = this.codeDepth = 0;
    this.image = Image.None;
  }

  get ignoresBlanks(): boolean {
    return this.inline.draft.isAtLineStart && this.held.isEmpty;
  }

  /** `detail` is the element's language or target. `isInCodeBlock` makes it count the element and write nothing. */
  open(kind: Kind, detail: Span | null, isInCodeBlock: boolean): void {
    if (kind === Kind.Link) {
      if (detail === null) return;
      this.release();
      this.inline.openLink(detail.start, detail.end);
    } else if (kind === Kind.InlineCode) {
      if (this.codeDepth++ === 0 && detail !== null) this.language.appendSpan(detail);
    } else if (kind === Kind.Image) {
      if (!isInCodeBlock) this.openImage(detail);
    } else if (kind === Kind.Apart) {
      if (!isInCodeBlock) this.space();
    } else {
      this.depths[styleOf(kind)]++;
      this.style |= styleOf(kind);
    }
  }

  close(kind: Kind, isInCodeBlock: boolean): void {
    if (kind === Kind.Link) {
      if (!this.inline.isInLink) return;
      this.release();
      this.inline.closeLink();
    } else if (kind === Kind.InlineCode) {
      if (--this.codeDepth === 0) this.language.clear();
    } else if (kind === Kind.Image) {
      this.closeImage();
    } else if (kind === Kind.Apart) {
      if (!isInCodeBlock) this.space();
    } else if (--this.depths[styleOf(kind)] === 0) {
      this.style &= ~styleOf(kind);
    }
  }

  text(start: i32, end: i32): void {
    if (this.image !== Image.None) {
      this.describeImage(start, end);
      return;
    }
    this.release();
    this.inline.text(start, end, this.style);
  }

  code(codeStart: i32, end: i32): void {
    const held = this.held;
    const isMarked = this.codeDepth > 0;
    if (held.isMarked !== isMarked || (!isMarked && held.style !== this.style)) this.release();
    for (let start = codeStart; start < end; ) {
      if (this.fenced.isOpen) {
        this.fenced.code(start, end);
        return;
      }
      held.style = held.isEmpty ? this.style : held.style & this.style;
      held.isMarked = isMarked;
      held.language.assign(this.language.start, this.language.end);
      const stop = endOfSlice(start, MOST_HELD - held.text.length, end);
      held.text.append(start, stop);
      start = stop;
      if (held.text.length < MOST_HELD) return;
      if (this.inline.type === BlockType.Cell) this.release();
      else this.startCodeBlock();
    }
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.release();
    this.inline.formula(start, end, isDisplayed, isDisplayed ? 0 : this.style);
  }

  exponent(): void {
    const held = this.held;
    if (held.isEmpty) {
      if (this.inline.draft.canvas.endsWithDigit()) this.text(CARET.start, CARET.end);
    } else if (isDigit(held.text.last)) {
      held.text.push(Byte.Caret);
    }
  }

  space(): void {
    this.release();
    this.inline.space();
  }

  /** Inside `code`, a plain block is only a line of the code. Returns whether that is so here. */
  endsLineOfCode(): boolean {
    if (this.held.isEmpty || this.codeDepth === 0) return false;
    if (this.held.text.last !== Byte.LineFeed) this.code(NEWLINE.start, NEWLINE.end);
    return true;
  }

  /** Writes any exact text that is held. */
  release(): void {
    if (!this.held.isEmpty) this.writeHeld();
  }

  private writeHeld(): void {
    const held = this.held;
    const inline = this.inline;
    if (inline.type === BlockType.Paragraph && inline.draft.isAtLineStart && held.isBlock) {
      this.startCodeBlock();
      this.fenced.close();
      return;
    }
    const end = held.text.end;
    for (let start = held.text.start; start < end; start++) {
      const stop = findByte(Byte.LineFeed, start, end);
      if (held.isMarked) inline.codeSpan(start, stop, held.style);
      else inline.text(start, stop, held.style);
      if (stop < end) inline.breakLine();
      start = stop;
    }
    held.text.clear();
  }

  private startCodeBlock(): void {
    const held = this.held;
    this.inline.endBlock();
    this.fenced.open(false);
    this.fenced.inheritLanguage(held.language);
    this.fenced.code(held.blockStart, held.text.end);
    held.text.clear();
  }

  private openImage(target: Span | null): void {
    const isLinked = target !== null && this.inline.setImageTarget(target.start, target.end);
    this.image = isLinked ? Image.Linked : Image.DescriptionOnly;
    this.imageHasText = false;
    if (!isLinked) return;
    this.release();
    this.inline.openImage(this.style);
  }

  /** Without its brackets, a description stands apart from the words around it, as the picture does. */
  private describeImage(textStart: i32, end: i32): void {
    const start = this.imageHasText ? textStart : trimmedStart(textStart, end);
    if (start === end) return;
    if (this.image === Image.Linked) {
      this.inline.draft.canvas.text(start, end);
    } else {
      if (!this.imageHasText) this.space();
      this.inline.text(start, end, this.style);
    }
    this.imageHasText = true;
  }

  private closeImage(): void {
    if (this.image === Image.Linked) this.inline.closeImage();
    else if (this.image === Image.DescriptionOnly && this.imageHasText) this.inline.space();
    this.image = Image.None;
  }
}
