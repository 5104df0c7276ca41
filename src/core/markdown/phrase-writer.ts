/** Follows the inline elements that are open, and sends each piece of text to the paragraph or to a block of code. */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { literal, Span } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { findByte, skipWhitespace } from "../target.js";
import { Kind } from "../text/writer.js";
import { endOfSlice } from "./characters.js";
import { BlockType, Style } from "./draft.js";
import { FencedCode } from "./fenced-code.js";
import { HeldCode } from "./held-code.js";
import { ImageWriter } from "./image-writer.js";
import { InlineWriter } from "./inline-writer.js";
import { StyleSwitch } from "./style-switch.js";

/** Exact text that runs on past this is a block of code, whatever its shape. */
const MOST_HELD = 1 << 18;
const NEWLINE = literal("\n");

export class PhraseWriter {
  /** Of the `code` element that is open, or empty. */
  readonly language: ByteBuffer = new ByteBuffer();
  /** How many terms of a description list are open. */
  termDepth: i32 = 0;
  private readonly held: HeldCode = new HeldCode();
  private readonly emphasis: StyleSwitch = new StyleSwitch();
  private readonly strong: StyleSwitch = new StyleSwitch();
  private readonly struck: StyleSwitch = new StyleSwitch();
  /** The `Style` bits of those three. */
  private inlineStyle: i32 = 0;
  private codeDepth: i32 = 0;
  private monospaceDepth: i32 = 0;

  constructor(
    private readonly inline: InlineWriter,
    private readonly fenced: FencedCode,
    private readonly images: ImageWriter,
  ) {}

  begin(): void {
    this.held.clear();
    this.images.begin();
    this.language.clear();
    this.emphasis.clear();
    this.strong.clear();
    this.struck.clear();
    this.inlineStyle = this.termDepth = this.codeDepth = this.monospaceDepth = 0;
  }

  /** `text` is the element's language or target. `isInCodeBlock` makes it count the element and write nothing. */
  open(kind: Kind, detail: i32, text: Span | null, isInCodeBlock: boolean): void {
    if (kind === Kind.Link) {
      if (text === null) return;
      this.release();
      this.inline.openLink(text.start, text.end);
    } else if (kind >= Kind.Emphasis && kind <= Kind.Struck) {
      this.switchOf(kind).open(detail);
      this.updateStyle();
    } else if (kind === Kind.InlineCode) {
      if (this.codeDepth++ === 0 && text !== null) this.language.appendSpan(text);
    } else if (kind === Kind.Monospace) {
      this.monospaceDepth++;
    } else if (!isInCodeBlock) {
      if (kind === Kind.Image) this.images.open(text, this.style);
      else if (kind === Kind.ImageSources && text !== null) this.images.offerSources(text);
      else if (kind === Kind.Fallback) this.images.isInFallback = true;
      else if (kind === Kind.Apart) this.space();
    }
  }

  close(kind: Kind, isInCodeBlock: boolean): void {
    if (kind === Kind.Link) {
      if (!this.inline.isInLink) return;
      this.release();
      this.inline.closeLink();
    } else if (kind >= Kind.Emphasis && kind <= Kind.Struck) {
      this.switchOf(kind).close();
      this.updateStyle();
    } else if (kind === Kind.InlineCode) {
      if (--this.codeDepth === 0) this.language.clear();
    } else if (kind === Kind.Monospace) {
      this.monospaceDepth--;
    } else if (!isInCodeBlock) {
      if (kind === Kind.Image) this.closeImage();
      else if (kind === Kind.Fallback) this.images.isInFallback = false;
      else if (kind === Kind.Apart) this.space();
    }
  }

  text(start: i32, end: i32): void {
    const images = this.images;
    if (images.isOpen) {
      images.describe(start, end);
    } else if (images.isHolding && this.held.isEmpty && skipWhitespace(start, end) === end) {
      images.owesSpace = true;
    } else if (this.monospaceDepth > 0) {
      this.monospace(start, end);
    } else {
      this.release();
      this.inline.text(start, end, this.style);
    }
  }

  code(codeStart: i32, end: i32): void {
    const held = this.held;
    const isMarked = this.codeDepth > 0 || this.monospaceDepth > 0;
    this.images.release();
    if (held.isMarked !== isMarked || (!isMarked && held.style !== this.style)) this.release();
    for (let start = codeStart; start < end; ) {
      if (this.fenced.isOpen) {
        this.fenced.code(start, end);
        return;
      }
      const stop = endOfSlice(start, MOST_HELD - held.text.length, end);
      held.describe(isMarked, this.style, this.language);
      held.addExact(start, stop);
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

  /** Writes any code or image that is held. @inline */
  release(): void {
    if (!this.held.isEmpty) this.writeHeld();
    if (this.images.isHolding) this.images.release();
  }

  /** @inline */
  endBlock(): void {
    this.release();
    this.fenced.end();
    this.inline.endBlock();
  }

  /** A term is bold, so that it can be told from its definition. */
  private get style(): i32 {
    const isTerm = this.termDepth > 0 && this.inline.type === BlockType.Paragraph;
    return isTerm ? this.inlineStyle | Style.Strong : this.inlineStyle;
  }

  private switchOf(kind: Kind): StyleSwitch {
    if (kind === Kind.Strong) return this.strong;
    return kind === Kind.Emphasis ? this.emphasis : this.struck;
  }

  private updateStyle(): void {
    const stars = (this.emphasis.isOn ? Style.Emphasis : 0) | (this.strong.isOn ? Style.Strong : 0);
    this.inlineStyle = stars | (this.struck.isOn ? Style.Struck : 0);
  }

  /** It is written as code, but its whitespace is that of ordinary text. */
  private monospace(textStart: i32, end: i32): void {
    const held = this.held;
    this.images.release();
    if (!held.isMarked) this.release();
    for (let start = textStart; start < end; ) {
      const wordStart = held.isEmpty ? trimmedStart(start, end) : start;
      this.inline.text(start, wordStart, this.style);
      if (wordStart === end) return;
      held.describe(true, this.style, this.language);
      start = held.addOrdinary(wordStart, end, MOST_HELD);
      if (held.text.length >= MOST_HELD) this.release();
    }
  }

  private closeImage(): void {
    if (!this.images.isOpen) return;
    if (!this.images.isBlank && !this.held.isEmpty) this.writeHeld();
    this.images.close();
  }

  private writeHeld(): void {
    const held = this.held;
    const inline = this.inline;
    if (inline.type === BlockType.Paragraph && inline.draft.isAtLineStart && held.isBlock) {
      this.startCodeBlock();
      this.fenced.end();
      return;
    }
    const end = held.text.start + held.codeLength;
    for (let start = held.text.start; start < end; start++) {
      const stop = findByte(Byte.LineFeed, start, end);
      if (held.isMarked) inline.codeSpan(start, stop, held.style);
      else inline.text(start, stop, held.style);
      if (stop < end) inline.breakLine();
      start = stop;
    }
    inline.text(end, held.text.end, held.style);
    held.clear();
  }

  private startCodeBlock(): void {
    const held = this.held;
    this.inline.endBlock();
    this.fenced.open(false);
    this.fenced.inheritLanguage(held.language);
    this.fenced.code(held.blockStart, held.text.end);
    held.clear();
  }
}
