/** One paragraph, heading or cell before its escapes and emphasis go in, which depend on what follows them. */

import { ByteBuffer } from "../../html/byte-buffer.js";
import { Byte } from "../../html/bytes.js";
import { Canvas, Gap } from "../canvas.js";
import { trimmedEnd } from "../unicode-space.js";
import { nextCharacter, previousCharacter, Sign } from "./syntax.js";

/** What is known about a byte of the draft. Page text has no note. */
export const enum Note {
  /** Finished Markdown, never to be escaped. */
  Verbatim = 1,
  /** The first and last bytes of a unit that emphasis cannot cut: a code span, a formula, a link or an image. */
  Opens = 2,
  Closes = 4,
  /** A bracket around the text of a link or image. */
  Label = 8,
  /** An emphasis delimiter goes before it. */
  Delimited = 16,
}

export const enum Style {
  Emphasis = 1,
  Strong = 2,
  Struck = 4,
  /** The brackets of a link, whose styles are decided once the text after it is known. */
  LinkStart = 8,
  LinkEnd = 16,
}

export const enum Setting {
  Paragraph,
  Heading,
  Cell,
}

/** The text starts after one line feed, so that there is always a character to look back at. */
export const DRAFT_START = 1;

/** Up to this length, a loop fills faster than a call into the runtime. */
const SHORT_FILL = 12;

export class Draft {
  readonly canvas = new Canvas();
  readonly text = this.canvas.out;
  /** Where the style changes, and to what. */
  readonly changePositions: number[] = [];
  readonly changeStyles: number[] = [];
  changes = 0;
  hasFormula = false;
  /** It goes on from a draft that grew too long. */
  isContinuation = false;
  /** The end of the last byte with a note. */
  notedEnd = 0;
  private notes = new Uint8Array(1 << 12);
  private style = 0;
  private readonly scratch = new ByteBuffer();

  begin(): void {
    this.canvas.begin();
    if (this.notedEnd > 0) this.notes.fill(0, 0, this.notedEnd);
    this.changes = this.style = this.notedEnd = 0;
    this.hasFormula = this.isContinuation = false;
  }

  get isEmpty(): boolean {
    return this.text.length === DRAFT_START && !this.isContinuation;
  }

  get isAtLineStart(): boolean {
    return this.canvas.gap !== 0;
  }

  get owesBreak(): boolean {
    return (this.canvas.gap & Gap.Break) !== 0;
  }

  get lastByte(): number {
    return this.text.bytes[this.text.length - 1];
  }

  noteAt(position: number): number {
    return position < this.notedEnd ? this.notes[position] : 0;
  }

  note(position: number, note: Note): void {
    if (position >= this.notes.length) {
      const notes = new Uint8Array(position * 2);
      notes.set(this.notes);
      this.notes = notes;
    }
    this.notes[position] |= note;
    if (position >= this.notedEnd) this.notedEnd = position + 1;
  }

  /** Applies to what is written next. */
  setStyle(style: number): void {
    if (style === this.style) return;
    if (style === this.settleStyle()) return;
    this.changePositions[this.changes] = this.text.length;
    this.changeStyles[this.changes++] = this.style = style;
  }

  /** Forgets the changes that no text has followed, and returns the style of the last text. */
  settleStyle(): number {
    while (this.changes > 0 && this.changePositions[this.changes - 1] >= this.text.length) this.changes--;
    this.style = this.changes > 0 ? this.changeStyles[this.changes - 1] : 0;
    return this.style;
  }

  /** Adds finished Markdown, with notes on its first and last bytes. */
  addVerbatim(view: DataView, start: number, end: number, first: number, last: number): void {
    this.canvas.code(view, start, end);
    const stop = this.text.length;
    this.note(stop - 1, last | Note.Verbatim);
    const { notes } = this;
    const from = stop - (end - start);
    if (end - start > SHORT_FILL) notes.fill(Note.Verbatim, from, stop - 1);
    else for (let position = from; position < stop - 1; position++) notes[position] = Note.Verbatim;
    notes[from] |= first;
  }

  /** Ends a link or an image. */
  addDestination(destination: string): void {
    const { scratch } = this;
    scratch.length = 0;
    scratch.push(Byte.RightBracket);
    scratch.push(Sign.LeftParenthesis);
    scratch.appendString(destination);
    scratch.push(Sign.RightParenthesis);
    this.addVerbatim(scratch.view, 0, scratch.length, Note.Label, Note.Closes);
  }

  addMarkup(markup: string, first: number, last: number): void {
    const { scratch } = this;
    scratch.length = 0;
    scratch.appendString(markup);
    this.addVerbatim(scratch.view, 0, scratch.length, first, last);
  }

  /** Removes trailing whitespace, and returns whether there was any. */
  trim(): boolean {
    const { text } = this;
    const length = text.length;
    text.length = trimmedEnd(text.view, DRAFT_START, length);
    this.settleStyle();
    return text.length < length;
  }

  /** Puts NULs after the text, so that it can be read eight bytes at a time and looked ahead at. */
  seal(): void {
    const { text } = this;
    text.reserve(8);
    text.view.setInt32(text.length, 0, true);
    text.view.setInt32(text.length + 4, 0, true);
  }

  /** The end of the character or unit that starts here. */
  nextUnit(start: number): number {
    if (!(this.noteAt(start) & Note.Opens)) return nextCharacter(this.text.view, start);
    let position = start;
    let depth = 0;
    do depth += this.depthStep(position++);
    while (depth > 0);
    return position;
  }

  previousUnit(end: number): number {
    if (!(this.noteAt(end - 1) & Note.Closes)) return previousCharacter(this.text.view, end);
    let position = end;
    let depth = 0;
    do depth -= this.depthStep(--position);
    while (depth > 0);
    return position;
  }

  private depthStep(position: number): number {
    const note = this.notes[position];
    return note & Note.Opens ? 1 : note & Note.Closes ? -1 : 0;
  }
}
