/** Follows the inline elements that are open, and sends each piece of text to the paragraph or to a listing. */

import { findEither } from "../../html/byte-search.js";
import { Byte, isDigit, viewOfString } from "../../html/bytes.js";
import { trimmedStart } from "../unicode-space.js";
import { type Detail, Kind } from "../writer.js";
import { Setting, Style } from "./draft.js";
import { HeldCode } from "./held-code.js";
import type { InlineWriter } from "./inline-writer.js";
import type { LinkTargets } from "./link-targets.js";
import type { Listing } from "./listing.js";
import { endOfSlice } from "./syntax.js";

/** Exact text that runs on past this is a listing, whatever its shape. */
const MOST_HELD = 1 << 18;
const CARET = viewOfString("^");
const NEWLINE = viewOfString("\n");

function styleOf(kind: Kind): number {
  return kind === Kind.Strong ? Style.Strong : kind === Kind.Emphasis ? Style.Emphasis : Style.Struck;
}

export class PhraseWriter {
  private readonly held = new HeldCode();
  /** How many elements of each style are open. */
  private readonly depths = new Int32Array(Style.Struck + 1);
  private style = 0;
  private codeDepth = 0;
  private language = "";
  /** Of the image that is open, if it is kept. */
  private imageDestination = "";
  private isInImage = false;
  private imageHasText = false;

  constructor(
    private readonly inline: InlineWriter,
    private readonly listing: Listing,
    private readonly targets: LinkTargets,
  ) {}

  begin(): void {
    this.held.text.clear();
    this.depths.fill(0);
    this.style = this.codeDepth = 0;
    this.language = this.imageDestination = "";
    this.isInImage = false;
  }

  get ignoresBlanks(): boolean {
    return this.inline.draft.isAtLineStart && this.held.isEmpty;
  }

  /** The language of the `code` element that is open. */
  get codeLanguage(): string {
    return this.codeDepth > 0 ? this.language : "";
  }

  /** `isInListing` makes it count the element and write nothing. */
  open(kind: Kind, detail: Detail, isInListing: boolean): void {
    if (kind === Kind.Link) {
      if (detail !== 0) this.setLink(this.targets.destinationOf(detail as string));
    } else if (kind === Kind.InlineCode) {
      if (this.codeDepth++ === 0) this.language = detail === 0 ? "" : (detail as string);
    } else if (kind === Kind.Image) {
      if (!isInListing) this.openImage(detail === 0 ? "" : this.targets.destinationOf(detail as string));
    } else if (kind === Kind.Apart) {
      if (!isInListing) this.space();
    } else {
      this.depths[styleOf(kind)]++;
      this.style |= styleOf(kind);
    }
  }

  close(kind: Kind, isInListing: boolean): void {
    if (kind === Kind.Link) {
      if (this.inline.isInLink) this.setLink("");
    } else if (kind === Kind.InlineCode) {
      this.codeDepth--;
    } else if (kind === Kind.Image) {
      if (this.isInImage) this.closeImage();
    } else if (kind === Kind.Apart) {
      if (!isInListing) this.space();
    } else if (--this.depths[styleOf(kind)] === 0) {
      this.style &= ~styleOf(kind);
    }
  }

  text(view: DataView, start: number, end: number): void {
    if (this.isInImage) {
      this.describeImage(view, start, end);
      return;
    }
    if (!this.held.isEmpty) this.release();
    this.inline.text(view, start, end, this.style);
  }

  code(view: DataView, codeStart: number, end: number): void {
    const { held } = this;
    const isMarked = this.codeDepth > 0;
    if (!held.isEmpty && (held.isMarked !== isMarked || (!isMarked && held.style !== this.style))) this.release();
    for (let start = codeStart; start < end; ) {
      if (this.listing.isOpen) {
        this.listing.code(view, start, end);
        return;
      }
      held.style = held.isEmpty ? this.style : held.style & this.style;
      held.isMarked = isMarked;
      held.language = this.codeLanguage;
      const stop = endOfSlice(view, start, MOST_HELD - held.text.length, end);
      held.text.append(view, start, stop);
      start = stop;
      if (held.text.length < MOST_HELD) return;
      if (this.inline.setting === Setting.Cell) this.release();
      else this.startListing();
    }
  }

  formula(tex: string, isDisplayed: boolean): void {
    this.release();
    this.inline.formula(tex, isDisplayed, isDisplayed ? 0 : this.style);
  }

  exponent(): void {
    const { held } = this;
    if (held.isEmpty ? !this.inline.draft.canvas.endsWithDigit() : !isDigit(held.lastByte)) return;
    if (held.isEmpty) this.text(CARET, 0, 1);
    else held.text.push(Byte.Caret);
  }

  space(): void {
    this.release();
    this.inline.space();
  }

  /** Inside `code`, a plain block is only a line of the code. Returns whether that is so here. */
  endsLineOfCode(): boolean {
    const { held } = this;
    if (held.isEmpty || this.codeDepth === 0) return false;
    if (held.lastByte !== Byte.LineFeed) this.code(NEWLINE, 0, 1);
    return true;
  }

  /** Writes the exact text that is held. */
  release(): void {
    const { held, inline } = this;
    if (held.isEmpty) return;
    const { view, length } = held.text;
    if (inline.setting === Setting.Paragraph && inline.draft.isAtLineStart && held.isListing) {
      this.startListing();
      this.listing.close();
      return;
    }
    for (let start = 0; start < length; start++) {
      const stop = findEither(view, Byte.LineFeed, Byte.LineFeed, start, length);
      if (held.isMarked) inline.codeSpan(view, start, stop, held.style);
      else inline.text(view, start, stop, held.style);
      if (stop < length) inline.breakLine();
      start = stop;
    }
    held.text.length = 0;
  }

  private startListing(): void {
    const { held, listing } = this;
    this.inline.endBlock();
    listing.open(held.language, false);
    listing.code(held.text.view, held.listingStart, held.text.length);
    held.text.length = 0;
  }

  private setLink(destination: string): void {
    this.release();
    this.inline.setLink(destination);
  }

  private openImage(destination: string): void {
    this.isInImage = true;
    this.imageDestination = destination;
    this.imageHasText = false;
    if (destination === "") return;
    this.release();
    this.inline.openImage(this.style);
  }

  /** Without its brackets, a description stands apart from the words around it, as the picture does. */
  private describeImage(view: DataView, textStart: number, end: number): void {
    const start = this.imageHasText ? textStart : trimmedStart(view, textStart, end);
    if (start === end) return;
    if (this.imageDestination !== "") {
      this.inline.draft.canvas.text(view, start, end);
    } else {
      if (!this.imageHasText) this.space();
      this.inline.text(view, start, end, this.style);
    }
    this.imageHasText = true;
  }

  private closeImage(): void {
    this.isInImage = false;
    if (this.imageDestination !== "") this.inline.closeImage(this.imageDestination);
    else if (this.imageHasText) this.inline.space();
  }
}
