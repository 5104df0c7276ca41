/** Sends text and structure on to the writer: straight there in prose, and by way of the code filters in and near code. */

import { Byte, isDigit } from "../bytes/ascii.js";
import { bit } from "../bytes/numbers.js";
import { literal, Span } from "../bytes/span.js";
import { AttributeName } from "../html/attribute-name.js";
import { Attributes } from "../html/attributes.js";
import { byteAt, findEither } from "../target.js";
import { BREAK, CodeLines } from "./code-lines.js";
import { CodeTrimmings } from "./code-trimmings.js";
import { Kind, Writer } from "./writer.js";

const NEWLINE = literal("\n");
const ALT = new AttributeName("alt");
/** Hyphen, plus, minus and the en dash that stands in for it. */
const SIGNS: Span[] = [literal("-"), literal("+"), literal("\u2212"), literal("\u2013")];

function signAt(start: i32, end: i32): Span | null {
  for (let index = 0; index < SIGNS.length; index++) if (SIGNS[index].isAt(start, end)) return SIGNS[index];
  return null;
}

export class TextFlow {
  readonly lines: CodeLines;
  readonly trimmings: CodeTrimmings;
  /** How many open elements keep their text exactly, and how many keep their newlines. */
  codeDepth: i32 = 0;
  newlineDepth: i32 = 0;
  /** A superscript has started, and its text has not yet shown whether it is a number. */
  private mayBeExponent: boolean = false;
  private heldSign: Span | null = null;
  private followsCarriageReturn: boolean = false;

  constructor(
    writer: Writer,
    private readonly keepsAllNewlines: boolean,
  ) {
    const lines = new CodeLines(writer);
    this.lines = lines;
    this.trimmings = new CodeTrimmings(lines);
  }

  begin(): void {
    this.trimmings.begin();
    this.codeDepth = 0;
    this.newlineDepth = bit(this.keepsAllNewlines);
    this.mayBeExponent = this.followsCarriageReturn = false;
    this.heldSign = null;
  }

  /** Whether events may go straight to the writer. */
  get isPlain(): boolean {
    return (this.codeDepth | this.newlineDepth) === 0 && !this.mayBeExponent && this.trimmings.isIdle;
  }

  /** Whether code with no CR and no NUL may go straight to the writer. */
  get passesCode(): boolean {
    const isSettled = !this.mayBeExponent && !this.followsCarriageReturn;
    return this.codeDepth > 0 && isSettled && this.trimmings.passesCode && this.lines.passesCode;
  }

  startSuperscript(): void {
    this.endSuperscript();
    this.mayBeExponent = true;
  }

  endSuperscript(): void {
    const sign = this.heldSign;
    this.mayBeExponent = false;
    this.heldSign = null;
    if (sign !== null) this.text(sign.start, sign.end, false);
  }

  /** `isOrdinary` overrules the open code, for whitespace that a browser never shows. */
  text(start: i32, end: i32, isOrdinary: boolean): void {
    if (this.mayBeExponent && this.holdsSign(start, end)) return;
    if (this.codeDepth > 0 && !isOrdinary) this.code(start, end);
    else if (this.newlineDepth > 0 && !isOrdinary) this.textWithBreaks(start, end);
    else this.trimmings.text(start, end);
  }

  imageText(attributes: Attributes): void {
    const alt = attributes.get(ALT);
    if (alt.length > 0 && this.codeDepth === 0) this.text(alt.start, alt.end, true);
  }

  /** `br` inside code. */
  newline(): void {
    this.trimmings.code(BREAK.start, BREAK.end);
  }

  /** Call at each tag in code: CR and LF are one newline only side by side. */
  partLineEnding(): void {
    this.followsCarriageReturn = false;
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.endSuperscript();
    this.trimmings.formula(start, end, isDisplayed);
  }

  /** A formula that has no source. */
  plainFormula(start: i32, end: i32, isDisplayed: boolean): void {
    if (isDisplayed) this.breakLine();
    if (start < end) this.text(start, end, this.codeDepth === 0);
    if (isDisplayed) this.breakLine();
  }

  breakLine(kind: Kind = Kind.Block): void {
    this.trimmings.open(kind, 0);
    this.trimmings.close(kind);
  }

  /** Returns true if the text is only a sign, which is held until the next text shows whether a number follows. */
  private holdsSign(start: i32, end: i32): boolean {
    const sign = this.heldSign === null ? signAt(start, end) : null;
    const digit = sign === null ? start : start + sign.length;
    if (digit === end) {
      this.heldSign = sign;
      return true;
    }
    if (isDigit(byteAt(digit))) this.trimmings.exponent();
    this.endSuperscript();
    return false;
  }

  /** Makes CRLF and CR into LF, and drops NUL. */
  private code(codeStart: i32, end: i32): void {
    let start = codeStart;
    while (start < end) {
      if (this.followsCarriageReturn && byteAt(start) === Byte.LineFeed) start++;
      const stop = findEither(Byte.CarriageReturn, Byte.Nul, start, end);
      if (stop > start) this.trimmings.code(start, stop);
      this.followsCarriageReturn = stop < end && byteAt(stop) === Byte.CarriageReturn;
      if (this.followsCarriageReturn) this.trimmings.code(NEWLINE.start, NEWLINE.end);
      start = stop + 1;
    }
  }

  private textWithBreaks(textStart: i32, end: i32): void {
    for (let start = textStart; start < end; start++) {
      const stop = findEither(Byte.LineFeed, Byte.CarriageReturn, start, end);
      if (stop > start) this.trimmings.text(start, stop);
      if (stop < end) this.breakLine(Kind.Break);
      start = stop;
    }
  }
}
