/** Sends text and structure on to the writer: by the short way in prose, and through more filters in and near code. */

import { Byte } from "../bytes/ascii.js";
import { bit } from "../bytes/numbers.js";
import { byteAt, findEither } from "../target.js";
import { CandidateFilter } from "./candidate-filter.js";
import { BREAK, CodeLines, NEWLINE } from "./code-lines.js";
import { Prose } from "./prose.js";
import { Quotes } from "./quotes.js";
import { Superscripts } from "./superscripts.js";
import { Kind, PageWriter } from "./writer.js";

export class TextFlow {
  /** Events pass through these in this order. Most skip the first three. */
  readonly quotes: Quotes;
  readonly candidates: CandidateFilter;
  readonly lines: CodeLines;
  readonly prose: Prose;
  readonly superscripts: Superscripts;
  /** How many open elements keep their text exactly, and how many keep their newlines. */
  codeDepth: i32 = 0;
  newlineDepth: i32 = 0;
  /** How many of the first are prose that only a style keeps so. */
  styledDepth: i32 = 0;
  private followsCarriageReturn: boolean = false;

  constructor(
    writer: PageWriter,
    private readonly keepsAllNewlines: boolean,
  ) {
    const superscripts = new Superscripts(writer);
    const prose = new Prose(superscripts, writer.isRich());
    const lines = new CodeLines(prose);
    const candidates = new CandidateFilter(lines);
    this.superscripts = superscripts;
    this.prose = prose;
    this.lines = lines;
    this.candidates = candidates;
    this.quotes = new Quotes(candidates);
  }

  begin(): void {
    this.quotes.begin();
    this.candidates.begin();
    this.prose.begin();
    this.codeDepth = 0;
    this.styledDepth = 0;
    this.newlineDepth = bit(this.keepsAllNewlines);
    this.followsCarriageReturn = false;
  }

  end(): void {
    this.candidates.flush();
    this.superscripts.settle(false);
  }

  /** Whether events may go straight to `prose`. */
  get isPlain(): boolean {
    return (this.codeDepth | this.newlineDepth) === 0 && !this.quotes.isWaiting && this.candidates.isIdle;
  }

  /** Whether code with no CR and no NUL may go straight to `prose`. */
  get passesCode(): boolean {
    return this.codeDepth > 0 && !this.followsCarriageReturn && this.candidates.passesCode && this.lines.passesCode;
  }

  startScript(isSuperscript: boolean): void {
    this.candidates.flush();
    this.prose.ignoresBlanks = false;
    this.superscripts.startScript(isSuperscript, this.prose.touched);
  }

  /** `isOrdinary` overrules the open code, for whitespace that a browser never shows. */
  text(start: i32, end: i32, isOrdinary: boolean): void {
    if (this.codeDepth > 0 && !isOrdinary) this.code(start, end);
    else if (this.newlineDepth > 0 && !isOrdinary) this.textWithBreaks(start, end);
    else this.candidates.text(start, end);
  }

  /** `br` inside code. */
  newline(): void {
    this.candidates.code(BREAK.start, BREAK.end);
  }

  /** Call at each tag in code: CR and LF are one newline only side by side. */
  partLineEnding(): void {
    this.followsCarriageReturn = false;
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.candidates.formula(start, end, isDisplayed);
  }

  /** A formula that has no source. */
  plainFormula(start: i32, end: i32, isDisplayed: boolean): void {
    if (isDisplayed) this.breakLine();
    if (start < end) this.text(start, end, this.codeDepth === 0);
    if (isDisplayed) this.breakLine();
  }

  breakLine(kind: Kind = Kind.Block): void {
    this.candidates.open(kind, 0);
    this.candidates.close(kind);
  }

  /** Makes CRLF and CR into LF, and drops NUL. */
  private code(codeStart: i32, end: i32): void {
    let start = codeStart;
    while (start < end) {
      if (this.followsCarriageReturn && byteAt(start) === Byte.LineFeed) start++;
      const stop = findEither(Byte.CarriageReturn, Byte.Nul, start, end);
      if (stop > start) this.candidates.code(start, stop);
      this.followsCarriageReturn = stop < end && byteAt(stop) === Byte.CarriageReturn;
      if (this.followsCarriageReturn) this.candidates.code(NEWLINE.start, NEWLINE.end);
      start = stop + 1;
    }
  }

  private textWithBreaks(textStart: i32, end: i32): void {
    for (let start = textStart; start < end; start++) {
      const stop = findEither(Byte.LineFeed, Byte.CarriageReturn, start, end);
      if (stop > start) this.candidates.text(start, stop);
      if (stop < end) this.breakLine(Kind.Break);
      start = stop;
    }
  }
}
