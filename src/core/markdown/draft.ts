/** One paragraph, heading or cell before its escapes and emphasis go in, which depend on what follows them. */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { trimmedEnd } from "../bytes/unicode-space.js";
import { nextCharacter, previousCharacter } from "../bytes/utf8.js";
import { findByte, setByte, setWord } from "../target.js";
import { Canvas, Gap } from "../text/canvas.js";
import { CharacterClass } from "./character-class.js";
import { classAt } from "./characters.js";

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
  /** It is escaped, and in TeX that the page may render. */
  InTex = 32,
}

export const enum Style {
  Emphasis = 1,
  Strong = 2,
  Struck = 4,
  /** The brackets of a link, whose styles are decided once the text after it is known. */
  LinkStart = 8,
  LinkEnd = 16,
}

export const enum BlockType {
  Paragraph,
  Heading,
  Cell,
}

/** Positions are offsets in `text`. It starts with one line feed, so that there is always a character to look back at. */
export const DRAFT_START = 1;

export class Draft {
  readonly canvas: Canvas = new Canvas();
  /** Where the style changes, and to what. */
  readonly changePositions: i32[] = [];
  readonly changeStyles: i32[] = [];
  changes: i32 = 0;
  hasFormula: boolean = false;
  /** It goes on from a draft that grew too long. */
  isContinuation: boolean = false;
  /** A byte for each byte of the text, up to the last that has a note. */
  private readonly notes: ByteBuffer = new ByteBuffer();
  private style: i32 = 0;

  begin(): void {
    this.canvas.begin();
    this.notes.clear();
    this.changes = this.style = 0;
    this.hasFormula = this.isContinuation = false;
  }

  get text(): ByteBuffer {
    return this.canvas.out;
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

  noteAt(position: i32): i32 {
    return position < this.notes.length ? this.notes.at(position) : 0;
  }

  hasNote(position: i32, note: Note): boolean {
    return (this.noteAt(position) & note) !== 0;
  }

  hasNotesIn(start: i32, end: i32): boolean {
    for (let position = start; position < end; position++) if (this.noteAt(position) !== 0) return true;
    return false;
  }

  addNote(position: i32, note: i32): void {
    const notes = this.notes;
    if (position >= notes.length) notes.appendRepeated(0, position + 1 - notes.length);
    setByte(notes.start + position, notes.at(position) | note);
  }

  classAt(position: i32): CharacterClass {
    return classAt(this.text.start + position);
  }

  classBefore(position: i32): CharacterClass {
    return classAt(previousCharacter(this.text.start + position));
  }

  /** Applies to what is written next. @inline */
  setStyle(style: i32): void {
    if (style !== this.style) this.changeStyle(style);
  }

  private changeStyle(style: i32): void {
    if (style === this.settleStyle()) return;
    this.changePositions[this.changes] = this.text.length;
    this.changeStyles[this.changes++] = style;
    this.style = style;
  }

  /** Forgets the changes that no text has followed, and returns the style of the last text. @inline */
  settleStyle(): i32 {
    while (this.changes > 0 && this.changePositions[this.changes - 1] >= this.text.length) this.changes--;
    this.style = this.changes > 0 ? this.changeStyles[this.changes - 1] : 0;
    return this.style;
  }

  /** Adds finished Markdown, with notes on its first and last bytes. */
  addVerbatim(start: i32, end: i32, firstNote: i32, lastNote: i32): void {
    const notes = this.notes;
    this.canvas.code(start, end);
    const position = this.text.length - (end - start);
    notes.appendRepeated(0, position - notes.length);
    notes.appendRepeated(Note.Verbatim, end - start);
    setByte(notes.start + position, Note.Verbatim | firstNote);
    setByte(notes.end - 1, notes.last | lastNote);
  }

  /** Removes trailing whitespace, and returns whether there was any. @inline */
  trim(): boolean {
    const text = this.text;
    const length = text.length;
    text.length = trimmedEnd(text.start + DRAFT_START, text.end) - text.start;
    this.settleStyle();
    return text.length < length;
  }

  /** Puts a line feed and NULs after the text, so that the last line ends as the others do and looking ahead stops. */
  seal(): void {
    setWord(this.text.end, Byte.LineFeed);
  }

  /** The position of the byte that ends a link or image, from that of its closing bracket. */
  destinationEnd(bracket: i32): i32 {
    const notes = this.notes;
    return findByte(Note.Verbatim | Note.Closes, notes.start + bracket, notes.end) - notes.start;
  }

  /** The end of the character or unit that starts here. */
  nextUnit(start: i32): i32 {
    if (!this.hasNote(start, Note.Opens)) return nextCharacter(this.text.start + start) - this.text.start;
    let position = start + 1;
    for (let depth = 1; depth > 0; position++) depth += this.depthStep(position);
    return position;
  }

  previousUnit(end: i32): i32 {
    if (!this.hasNote(end - 1, Note.Closes)) return this.previousCharacter(end);
    let position = end - 1;
    for (let depth = 1; depth > 0; ) depth -= this.depthStep(--position);
    return position;
  }

  previousCharacter(end: i32): i32 {
    return previousCharacter(this.text.start + end) - this.text.start;
  }

  private depthStep(position: i32): i32 {
    if (this.hasNote(position, Note.Opens)) return 1;
    return this.hasNote(position, Note.Closes) ? -1 : 0;
  }
}
