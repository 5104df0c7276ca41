/** Sends text and structure on to the writer: straight there in prose, and by way of the code filters in and near code. */

import { ABSENT, type Attributes } from "../html/attributes.js";
import { findEither } from "../html/byte-search.js";
import { Byte, isDigit, viewOfString } from "../html/bytes.js";
import { BREAK, CodeLines } from "./code-lines.js";
import { CodeTrimmings } from "./code-trimmings.js";
import type { FormulaTarget } from "./formula-collector.js";
import { Kind, type Writer } from "./writer.js";

const NEWLINE = viewOfString("\n");
/** Hyphen, plus, minus and the en dash that stands in for it. */
const SIGNS = ["-", "+", "\u2212", "\u2013"].map(viewOfString);

function signAt(view: DataView, start: number, end: number): DataView | undefined {
  return SIGNS.find((sign) => {
    const last = sign.byteLength - 1;
    if (start + last >= end || view.getUint8(start) !== sign.getUint8(0)) return false;
    return last === 0 || view.getUint16(start + 1) === sign.getUint16(1);
  });
}

export class TextFlow implements FormulaTarget {
  readonly lines: CodeLines;
  readonly trimmings: CodeTrimmings;
  /** How many open elements keep their text exactly, and how many keep their newlines. */
  codeDepth = 0;
  newlineDepth = 0;
  /** A superscript has started, and its text has not yet shown whether it is a number. */
  private mayBeExponent = false;
  private heldSign: DataView | undefined;
  private followsCarriageReturn = false;

  constructor(
    writer: Writer,
    private readonly keepsAllNewlines: boolean,
  ) {
    this.lines = new CodeLines(writer);
    this.trimmings = new CodeTrimmings(this.lines);
  }

  begin(): void {
    this.trimmings.begin();
    this.codeDepth = 0;
    this.newlineDepth = +this.keepsAllNewlines;
    this.mayBeExponent = this.followsCarriageReturn = false;
    this.heldSign = undefined;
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
    this.heldSign = undefined;
    if (sign !== undefined) this.text(sign, 0, sign.byteLength, false);
  }

  /** `isOrdinary` overrules the open code, for whitespace that a browser never shows. */
  text(view: DataView, start: number, end: number, isOrdinary: boolean): void {
    if (this.mayBeExponent && this.holdsSign(view, start, end)) return;
    if (this.codeDepth > 0 && !isOrdinary) this.code(view, start, end);
    else if (this.newlineDepth > 0 && !isOrdinary) this.textWithBreaks(view, start, end);
    else this.trimmings.text(view, start, end);
  }

  imageText(attributes: Attributes): void {
    const entry = attributes.find("alt");
    if (entry === ABSENT || this.codeDepth > 0) return;
    const [start, end] = [attributes.valueStart(entry), attributes.valueEnd(entry)];
    if (findEither(attributes.view, Byte.Ampersand, Byte.Ampersand, start, end) < end) {
      const text = viewOfString(attributes.value(entry));
      this.text(text, 0, text.byteLength, true);
    } else if (start < end) {
      this.text(attributes.view, start, end, true);
    }
  }

  /** `br` inside code. */
  newline(): void {
    this.trimmings.code(BREAK, 0, 1);
  }

  /** Call at each tag in code: CR and LF are one newline only side by side. */
  partLineEnding(): void {
    this.followsCarriageReturn = false;
  }

  formula(tex: string, isDisplayed: boolean): void {
    this.endSuperscript();
    this.trimmings.formula(tex, isDisplayed);
  }

  plainFormula(text: string, isDisplayed: boolean): void {
    const view = viewOfString(text);
    if (isDisplayed) this.breakLine();
    if (view.byteLength > 0) this.text(view, 0, view.byteLength, this.codeDepth === 0);
    if (isDisplayed) this.breakLine();
  }

  breakLine(kind: Kind = Kind.Block): void {
    this.trimmings.open(kind, 0);
    this.trimmings.close(kind);
  }

  /** Returns true if the text is only a sign, which is held until the next text shows whether a number follows. */
  private holdsSign(view: DataView, start: number, end: number): boolean {
    const sign = this.heldSign === undefined ? signAt(view, start, end) : undefined;
    const digit = start + (sign?.byteLength ?? 0);
    if (digit === end) {
      this.heldSign = sign;
      return true;
    }
    if (isDigit(view.getUint8(digit))) this.trimmings.exponent();
    this.endSuperscript();
    return false;
  }

  /** Makes CRLF and CR into LF, and drops NUL. */
  private code(view: DataView, codeStart: number, end: number): void {
    let start = codeStart;
    while (start < end) {
      if (this.followsCarriageReturn && view.getUint8(start) === Byte.LineFeed) start++;
      const stop = findEither(view, Byte.CarriageReturn, Byte.Nul, start, end);
      if (stop > start) this.trimmings.code(view, start, stop);
      this.followsCarriageReturn = stop < end && view.getUint8(stop) === Byte.CarriageReturn;
      if (this.followsCarriageReturn) this.trimmings.code(NEWLINE, 0, 1);
      start = stop + 1;
    }
  }

  private textWithBreaks(view: DataView, textStart: number, end: number): void {
    for (let start = textStart; start < end; start++) {
      const stop = findEither(view, Byte.LineFeed, Byte.CarriageReturn, start, end);
      if (stop > start) this.trimmings.text(view, start, stop);
      if (stop < end) this.breakLine(Kind.Break);
      start = stop;
    }
  }
}
