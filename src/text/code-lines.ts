/** Gives published code one newline a line, whether its lines are elements, end in newlines, or both. */

import { findEither } from "../html/byte-search.js";
import { Byte, viewOfString } from "../html/bytes.js";
import { type Detail, isInline, Kind, type Writer } from "./writer.js";

const NEWLINE = viewOfString("\n");
/** The newline of a `br`. After a block it makes a blank line, where a newline in the source only parts the tags. */
export const BREAK: DataView = viewOfString("\n");
const SPACE = viewOfString(" ");
const NO_BREAK_SPACE = viewOfString("\u00a0");
const ZERO_WIDTH_SPACE = viewOfString("\u200b");

function startsWith(view: DataView, start: number, end: number, character: DataView): boolean {
  const last = character.byteLength - 1;
  return (
    start + last < end &&
    view.getUint16(start) === character.getUint16(0) &&
    view.getUint8(start + last) === character.getUint8(last)
  );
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
  indentsWithNoBreakSpaces = false;
  private after = After.Text;
  private isLineEmpty = false;
  /** Empty line elements become blank lines only if more code follows. */
  private blankLinesOwed = 0;
  /** A character that is held back, because alone in a line it only keeps that line from collapsing. */
  private filler: DataView | undefined;
  private openLines = 0;

  constructor(private readonly next: Writer) {}

  begin(): void {
    this.endListing();
    this.filler = undefined;
    this.openLines = 0;
    this.isLineEmpty = this.indentsWithNoBreakSpaces = false;
  }

  /** Whether `code` would only send its text on. */
  get passesCode(): boolean {
    const owesNothing = this.after === After.Text && this.blankLinesOwed === 0 && this.filler === undefined;
    return owesNothing && !this.isLineEmpty && !(this.indentsWithNoBreakSpaces && this.isInLine);
  }

  get isInLine(): boolean {
    return this.openLines > 0;
  }

  open(kind: Kind, detail: Detail): void {
    if (kind === Kind.CodeLine || kind === Kind.InlineLine) {
      if (this.after === After.InlineLine) this.endLine();
      this.after = After.Text;
      this.isLineEmpty = true;
      this.openLines++;
    } else if (!isInline(kind)) {
      this.after = After.Text;
    }
    if (kind !== Kind.InlineLine) this.next.open(kind, detail);
  }

  close(kind: Kind): void {
    if (kind === Kind.CodeLine || kind === Kind.InlineLine) {
      if (this.isLineEmpty) this.blankLinesOwed++;
      this.filler = undefined;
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

  text(view: DataView, start: number, end: number): void {
    this.next.text(view, start, end);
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

  code(view: DataView, codeStart: number, end: number): void {
    let start = codeStart;
    if (this.after !== After.Text) {
      const isSameEnd = view === BREAK ? this.after !== After.Line : this.after !== After.EmptyLine;
      if (isSameEnd && view.getUint8(start) === Byte.LineFeed) {
        if (this.after === After.InlineLine) this.endLine();
        start++;
      }
      this.after = After.Text;
    }
    if (this.isLineEmpty && this.filler === undefined) {
      this.filler = this.fillerAt(view, start, end);
      start += this.filler?.byteLength ?? 0;
    }
    if (start === end) return;
    const isOnlyNewline = end - start === 1 && view.getUint8(start) === Byte.LineFeed && view !== BREAK;
    if (this.isLineEmpty && isOnlyNewline) this.after = After.EmptyLine;
    this.startInk();
    this.write(view, start, end);
  }

  formula(tex: string, isDisplayed: boolean): void {
    this.startInk();
    this.next.formula(tex, isDisplayed);
  }

  exponent(): void {
    this.next.exponent();
  }

  private fillerAt(view: DataView, start: number, end: number): DataView | undefined {
    if (startsWith(view, start, end, ZERO_WIDTH_SPACE)) return ZERO_WIDTH_SPACE;
    return startsWith(view, start, end, NO_BREAK_SPACE) ? NO_BREAK_SPACE : undefined;
  }

  private startInk(): void {
    this.isLineEmpty = false;
    for (; this.blankLinesOwed > 0; this.blankLinesOwed--) this.next.code(NEWLINE, 0, 1);
    if (this.filler !== undefined) this.write(this.filler, 0, this.filler.byteLength);
    this.filler = undefined;
  }

  /** A break, not a newline, because the line may have ended with a newline of its own. */
  private endLine(): void {
    this.next.open(Kind.Block, 0);
    this.next.close(Kind.Block);
  }

  private write(view: DataView, codeStart: number, end: number): void {
    let start = codeStart;
    if (this.indentsWithNoBreakSpaces && this.openLines > 0) {
      const lead = NO_BREAK_SPACE.getUint8(0);
      for (
        let at = findEither(view, lead, lead, start, end);
        at < end;
        at = findEither(view, lead, lead, at + 1, end)
      ) {
        if (!startsWith(view, at, end, NO_BREAK_SPACE)) continue;
        if (at > start) this.next.code(view, start, at);
        this.next.code(SPACE, 0, 1);
        start = at + NO_BREAK_SPACE.byteLength;
      }
    }
    if (start < end) this.next.code(view, start, end);
  }
}
