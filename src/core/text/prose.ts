/** Has the last word on ordinary text: it leaves out what nobody reads, and puts a space where a browser leaves room. */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { codePointAt, lastCodePointOf, nextCharacter } from "../bytes/utf8.js";
import { byteAt, findByte, skipBlanks, wordAt } from "../target.js";
import { Superscripts } from "./superscripts.js";
import { isInvisible, isPrivateUse, isReadLead } from "./unread-characters.js";
import { WordBoundary } from "./word-boundary.js";
import { isInline, Kind, Writer } from "./writer.js";

const SOFT_HYPHEN_LEAD = 0xc2;
const SOFT_HYPHEN_TRAIL = 0xad;
/** A longer run of unread characters is padding, and its start goes whatever follows. */
const MOST_HELD = 256;
/** Letters below this take one or two bytes. Those above are mostly syllables or words. */
const FIRST_WIDE = 0x800;

const enum Held {
  Nothing,
  /** Invisible characters at the start of a line, which go if the line has nothing else. */
  Invisible,
  /** Private-use characters at the start of an element, which go unless other text touches them. */
  Icon,
}

export class Prose implements Writer {
  readonly boundary: WordBoundary = new WordBoundary();
  /** The line has had nothing but whitespace, and neither has the element that started last. */
  isAtLineStart: boolean = true;
  /** The same, and the line has had no image, and nothing is held. */
  ignoresBlanks: boolean = true;
  private isAtElementStart: boolean = false;
  /** The last four bytes of text, as a word. */
  private tail: i32 = 0;
  /** How many bytes of text there have been since the last tag. */
  private pieceLength: i32 = 0;
  /** An image's text is only in Markdown, and must change nothing around it. */
  private isInImage: boolean = false;
  private holding: Held = Held.Nothing;
  private readonly held: ByteBuffer = new ByteBuffer();

  /** Of the last element that was sent on. */
  private lastKind: Kind = Kind.Inline;

  /** Only a rich writer cares how many blocks start and end between two texts. */
  constructor(
    private readonly next: Superscripts,
    private readonly isRich: boolean,
  ) {}

  begin(): void {
    this.boundary.begin();
    this.next.begin();
    this.endLine();
    this.lastKind = Kind.Inline;
    this.isInImage = this.isAtElementStart = false;
  }

  /** The bytes that the next text would touch, or 0. @inline */
  get touched(): i32 {
    return this.boundary.isTouching ? this.tail : 0;
  }

  /** Also by a newline in code. */
  get hasEndedLine(): boolean {
    return this.isAtLineStart || this.tail >>> 24 === Byte.LineFeed;
  }

  /** @inline */
  open(kind: Kind, detail: i32): void {
    if (!this.isSpare(kind)) this.sendOpen(kind, detail);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    this.pass(kind, true);
    this.next.openWith(kind, start, end);
  }

  /** @inline */
  close(kind: Kind): void {
    if (!this.isSpare(kind)) this.sendClose(kind);
  }

  /** @inline */
  text(start: i32, end: i32): void {
    const boundary = this.boundary;
    const first = byteAt(start) > Byte.Space ? start : skipBlanks(start, end);
    // Most text is blank, or starts with an ordinary letter that touches no other.
    const isOrdinary =
      first === end || (isReadLead(byteAt(first)) && (first > start || !(boundary.isTouching && boundary.hasTag)));
    if (
      !isOrdinary ||
      this.holding !== Held.Nothing ||
      this.isInImage ||
      findByte(SOFT_HYPHEN_TRAIL, first, end) < end
    ) {
      this.textSlow(start, end);
      return;
    }
    if (first < end) this.isAtLineStart = this.isAtElementStart = this.ignoresBlanks = false;
    else if (boundary.hasTag) this.isAtElementStart = boundary.hasStart;
    this.noteText(start, end);
    this.next.text(start, end);
  }

  private textSlow(textStart: i32, end: i32): void {
    let start = textStart;
    for (let at = findByte(SOFT_HYPHEN_TRAIL, start, end); at < end; at = findByte(SOFT_HYPHEN_TRAIL, at + 1, end)) {
      if (byteAt(at - 1) !== SOFT_HYPHEN_LEAD) continue;
      if (start < at - 1) this.piece(start, at - 1);
      start = at + 1;
    }
    if (start < end) this.piece(start, end);
  }

  code(start: i32, end: i32): void {
    this.startContent();
    this.noteText(start, end);
    this.next.code(start, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.startContent();
    this.boundary.isTouching = false;
    if (isDisplayed) this.isAtLineStart = true;
    this.next.formula(start, end, isDisplayed);
  }

  /** Whether it is one more block boundary on an empty line, as most are. @inline */
  private isSpare(kind: Kind): boolean {
    return kind === Kind.Block && this.lastKind === Kind.Block && this.ignoresBlanks;
  }

  private sendOpen(kind: Kind, detail: i32): void {
    this.pass(kind, true);
    this.next.open(kind, detail);
  }

  private sendClose(kind: Kind): void {
    this.pass(kind, false);
    this.next.close(kind);
  }

  /** @inline */
  private pass(kind: Kind, isStart: boolean): void {
    if (!this.isRich) this.lastKind = kind;
    if (!isInline(kind)) this.endLine();
    else if (kind === Kind.Apart) this.boundary.isTouching = false;
    else if (kind === Kind.Image) this.passImage(isStart);
  }

  private passImage(isStart: boolean): void {
    this.isInImage = isStart;
    this.ignoresBlanks = false;
  }

  /** @inline */
  private endLine(): void {
    this.boundary.isTouching = false;
    this.isAtLineStart = this.ignoresBlanks = true;
    this.holding = Held.Nothing;
  }

  /** Text with no soft hyphen. */
  private piece(pieceStart: i32, end: i32): void {
    if (this.isInImage) {
      this.next.text(pieceStart, end);
      return;
    }
    if (this.boundary.hasTag) {
      if (this.holding === Held.Icon) this.dropIcon();
      this.isAtElementStart = this.boundary.hasStart;
    }
    let start = pieceStart;
    while (start < end && (this.isAtLineStart || this.isAtElementStart)) {
      const first = trimmedStart(start, end);
      if (this.holding === Held.Nothing && first < end && isReadLead(byteAt(first))) this.startContent();
      else start = first > start ? this.takeBlanks(start, first) : this.takeCharacter(start);
    }
    if (start < end) this.write(start, end);
  }

  private takeBlanks(start: i32, end: i32): i32 {
    if (this.holding === Held.Icon) this.dropIcon();
    if (this.holding === Held.Nothing) this.write(start, end);
    else for (let at = start; at < end; at = nextCharacter(at)) this.hold(Held.Invisible, at);
    return end;
  }

  /** Holds the character back, or else ends the search for unread ones. Returns where to go on. */
  private takeCharacter(at: i32): i32 {
    const character = codePointAt(at);
    if (isPrivateUse(character) && this.isAtElementStart) {
      this.hold(Held.Icon, at);
    } else if (isInvisible(character) && (this.isAtLineStart || this.holding === Held.Icon)) {
      this.hold(this.holding === Held.Icon ? Held.Icon : Held.Invisible, at);
    } else {
      this.startContent();
      return at;
    }
    return nextCharacter(at);
  }

  private hold(holding: Held, at: i32): void {
    if (this.holding !== holding || this.held.length > MOST_HELD) this.held.clear();
    this.holding = holding;
    this.ignoresBlanks = false;
    this.held.append(at, nextCharacter(at));
    this.boundary.passText();
  }

  private dropIcon(): void {
    this.holding = Held.Nothing;
    this.boundary.leaveGap();
  }

  /** Something is about to be written that a person reads. */
  private startContent(): void {
    this.isAtLineStart = this.isAtElementStart = this.ignoresBlanks = false;
    if (this.holding === Held.Nothing) return;
    const isKept = this.holding === Held.Invisible || !this.boundary.hasTag;
    this.holding = Held.Nothing;
    if (isKept) this.write(this.held.start, this.held.end);
  }

  private write(start: i32, end: i32): void {
    const boundary = this.boundary;
    if (boundary.isTouching && boundary.hasTag && trimmedStart(start, end) === start) {
      const before = lastCodePointOf(this.tail);
      const isAlone = before < FIRST_WIDE && this.pieceLength === (before <= Byte.LastAscii ? 1 : 2);
      if (boundary.parts(before, codePointAt(start), isAlone)) {
        this.next.open(Kind.Apart, 0);
        this.next.close(Kind.Apart);
      }
    }
    this.noteText(start, end);
    this.next.text(start, end);
  }

  /** @inline */
  private noteText(start: i32, end: i32): void {
    const boundary = this.boundary;
    const length = end - start;
    const word = wordAt(end - 4);
    const isShort = length < 4;
    this.tail = isShort ? (this.touched >>> (length * 8)) | (word & ~(-1 >>> (length * 8))) : word;
    this.pieceLength = boundary.hasTag ? length : this.pieceLength + length;
    const last = word >>> 24;
    boundary.isTouching = last <= Byte.LastAscii ? last > Byte.Space : trimmedEnd(start, end) === end;
    boundary.passText();
  }
}
