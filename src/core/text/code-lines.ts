/** Gives published code one newline a line, whether its lines are elements, end in newlines, or both. */

import { Byte } from "../bytes/ascii.js";
import { literal, Span } from "../bytes/span.js";
import { byteAt, findByte } from "../target.js";
import { Prose } from "./prose.js";
import { isInline, Kind, Writer } from "./writer.js";

export const NEWLINE = literal("\n");
/** The newline of a `br`. After a block it makes a blank line, where a newline in the source only parts the tags. */
export const BREAK = literal("\n");
const SPACE = literal(" ");
const NO_BREAK_SPACE = literal("\u00a0");
const ZERO_WIDTH_SPACE = literal("\u200b");

function fillerAt(start: i32, end: i32): Span | null {
  if (ZERO_WIDTH_SPACE.isAt(start, end)) return ZERO_WIDTH_SPACE;
  return NO_BREAK_SPACE.isAt(start, end) ? NO_BREAK_SPACE : null;
}

const enum After {
  Text,
  /** An element that made a line has ended, so a newline here is that same line's end. */
  Line,
  /** The same, for an inline element, after which the line is not yet broken. */
  InlineLine,
  /** A line has nothing but a newline, which keeps it from collapsing, so a `br` here is that same line's end. */
  EmptyLine,
}

export class CodeLines implements Writer {
  /** Editors indent with no-break spaces, which would not paste as code. */
  indentsWithNoBreakSpaces: boolean = false;
  private after: After = After.Text;
  private isLineEmpty: boolean = false;
  /** Empty line elements become blank lines only if more code follows. */
  private blankLinesOwed: i32 = 0;
  /** A character that is held back, because alone in a line it only keeps that line from collapsing. */
  private filler: Span | null = null;
  private openLines: i32 = 0;

  constructor(private readonly next: Prose) {}

  begin(): void {
    this.endListing();
    this.filler = null;
    this.openLines = 0;
    this.isLineEmpty = this.indentsWithNoBreakSpaces = false;
  }

  /** Whether `code` would only send its text on. */
  get passesCode(): boolean {
    const owesNothing = this.after === After.Text && this.blankLinesOwed === 0 && this.filler === null;
    return owesNothing && !this.isLineEmpty && !(this.indentsWithNoBreakSpaces && this.isInLine);
  }

  get isInLine(): boolean {
    return this.openLines > 0;
  }

  open(kind: Kind, detail: i32): void {
    this.noteOpen(kind);
    if (kind !== Kind.InlineLine) this.next.open(kind, detail);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    this.noteOpen(kind);
    this.next.openWith(kind, start, end);
  }

  close(kind: Kind): void {
    if (kind === Kind.CodeLine || kind === Kind.InlineLine) {
      if (this.isLineEmpty) this.blankLinesOwed++;
      this.filler = null;
      this.isLineEmpty = false;
      this.openLines--;
    }
    if (kind === Kind.InlineLine) {
      this.after = After.InlineLine;
      return;
    }
    if (kind === Kind.CodeBlock && this.openLines === 0) this.endListing();
    else if (kind === Kind.Table && this.openLines === 0) this.blankLinesOwed = 0;
    if (!isInline(kind) && kind !== Kind.CodeBlock) this.after = After.Line;
    this.next.close(kind);
  }

  text(start: i32, end: i32): void {
    this.next.text(start, end);
  }

  /** Call where code starts inside no other code. */
  forgetLineEnd(): void {
    this.after = After.Text;
  }

  /** Call at ordinary text that is more than whitespace. */
  endListing(): void {
    this.after = After.Text;
    this.blankLinesOwed = 0;
  }

  code(codeStart: i32, end: i32): void {
    const isBreak = codeStart === BREAK.start;
    let start = codeStart;
    if (this.after !== After.Text) {
      const isSameEnd = isBreak ? this.after !== After.Line : this.after !== After.EmptyLine;
      if (isSameEnd && byteAt(start) === Byte.LineFeed) {
        if (this.after === After.InlineLine) this.endLine();
        start++;
      }
      this.after = After.Text;
    }
    if (this.isLineEmpty && this.filler === null) {
      const filler = fillerAt(start, end);
      if (filler !== null) start += filler.length;
      this.filler = filler;
    }
    if (start === end) return;
    const isOnlyNewline = end - start === 1 && byteAt(start) === Byte.LineFeed && !isBreak;
    if (this.isLineEmpty && isOnlyNewline) this.after = After.EmptyLine;
    this.startContent();
    this.write(start, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.startContent();
    this.next.formula(start, end, isDisplayed);
  }

  private noteOpen(kind: Kind): void {
    if (kind === Kind.CodeLine || kind === Kind.InlineLine) {
      if (this.after === After.InlineLine) this.endLine();
      this.after = After.Text;
      this.isLineEmpty = true;
      this.openLines++;
    } else if (!isInline(kind)) {
      this.after = After.Text;
    }
  }

  private startContent(): void {
    this.isLineEmpty = false;
    for (; this.blankLinesOwed > 0; this.blankLinesOwed--) this.next.code(NEWLINE.start, NEWLINE.end);
    const filler = this.filler;
    if (filler !== null) this.write(filler.start, filler.end);
    this.filler = null;
  }

  /** A break, not a newline, because the line may have ended with a newline of its own. */
  private endLine(): void {
    this.next.open(Kind.Block, 0);
    this.next.close(Kind.Block);
  }

  private write(codeStart: i32, end: i32): void {
    let start = codeStart;
    if (this.indentsWithNoBreakSpaces && this.openLines > 0) {
      const lead = byteAt(NO_BREAK_SPACE.start);
      for (let at = findByte(lead, start, end); at < end; at = findByte(lead, at + 1, end)) {
        if (!NO_BREAK_SPACE.isAt(at, end)) continue;
        if (at > start) this.next.code(start, at);
        this.next.code(SPACE.start, SPACE.end);
        start = at + NO_BREAK_SPACE.length;
      }
    }
    if (start < end) this.next.code(start, end);
  }
}
