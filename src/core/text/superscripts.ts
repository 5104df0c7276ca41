/**
 * Keeps superscripts and subscripts from running into numbers: `2^n` and `log_2 8`, but `H2O` and `1st`. A script's
 * events are held until its text and the character after it have shown whether it needs a mark.
 */

import { Byte, isAnyWord, isDigit, isLetter, Word, wordOf, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { min } from "../bytes/numbers.js";
import { literal, Span } from "../bytes/span.js";
import { codePointAt, isOneOf, nextCharacter } from "../bytes/utf8.js";
import { byteAt } from "../target.js";
import { EventLog } from "./event-log.js";
import { TextWriter } from "./text-writer.js";
import { isInline, Kind, PageWriter, Writer } from "./writer.js";

const CARET = literal("^");
const UNDERSCORE = literal("_");
const OPENING = literal("(");
const CLOSING = literal(")");
const SPACE = literal(" ");
/** Hyphen, plus, minus and the en dash that stands in for it. */
const SIGNS = "-+\u2212\u2013";
const OPERATORS = `${SIGNS}/*×·`;
/** What follows a number without being a power: ordinals in English, French, Spanish, Italian and Dutch, and units. */
const SUFFIXES = words("st nd rd th e er re es ers res eme nde de ste o a os as do da ro ra to ta tm h min am pm");
const LOG = wordOf(" log");
/** Only this much of a script's text is looked at, and this much of its events is held. */
const LONGEST_TEXT = 32;
const MOST_HELD = 1 << 16;

const enum Phase {
  None,
  Open,
  Ended,
}

/** A Latin or Greek letter, a digit, or the sign for infinity. */
function isSymbol(character: i32): boolean {
  return (
    isLetter(character) || isDigit(character) || (character >= 0x391 && character <= 0x3c9) || character === 0x221e
  );
}

export class Superscripts implements Writer {
  private phase: Phase = Phase.None;
  private isSuperscript: boolean = false;
  private isCode: boolean = false;
  /** The four bytes that the script touches, or 0. */
  private before: i32 = 0;
  private readonly script: ByteBuffer = new ByteBuffer();
  private readonly log: EventLog = new EventLog();
  private isInImage: boolean = false;

  /** The same writer, if it is the plain one. Naming its class spares most events a call through the interface. */
  private readonly plain: TextWriter | null;

  constructor(private readonly next: PageWriter) {
    this.plain = next instanceof TextWriter ? (next as TextWriter) : null;
  }

  begin(): void {
    this.phase = Phase.None;
  }

  startScript(isSuperscript: boolean, before: i32): void {
    this.settle(false);
    this.phase = Phase.Open;
    this.isSuperscript = isSuperscript;
    this.isCode = this.isInImage = false;
    this.before = before;
    this.script.clear();
    this.log.clear();
  }

  endScript(): void {
    if (this.phase === Phase.Open) this.phase = Phase.Ended;
  }

  /** @inline */
  open(kind: Kind, detail: i32): void {
    if (this.phase !== Phase.None && this.holds(kind, true)) this.log.open(kind, detail);
    else if (this.plain !== null) (this.plain as TextWriter).open(kind, detail);
    else this.next.open(kind, detail);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    if (this.phase !== Phase.None && this.holds(kind, true)) this.log.openWith(kind, start, end);
    else this.next.openWith(kind, start, end);
  }

  /** @inline */
  close(kind: Kind): void {
    if (this.phase !== Phase.None && this.holds(kind, false)) this.log.close(kind);
    else if (this.plain !== null) (this.plain as TextWriter).close(kind);
    else this.next.close(kind);
  }

  /** @inline */
  text(start: i32, end: i32): void {
    const rest = this.phase === Phase.None ? start : this.take(start, end, false);
    if (rest === end) return;
    if (this.plain !== null) (this.plain as TextWriter).text(rest, end);
    else this.next.text(rest, end);
  }

  code(start: i32, end: i32): void {
    const rest = this.phase === Phase.None ? start : this.take(start, end, true);
    if (rest < end) this.next.code(rest, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.settle(false);
    this.next.formula(start, end, isDisplayed);
  }

  /** Sends on what is held, with the marks that it needs. */
  settle(precedesDigit: boolean): void {
    if (this.phase === Phase.None) return;
    const isWhole = this.phase === Phase.Ended;
    this.phase = Phase.None;
    const script = this.script;
    const touchesDigit = precedesDigit && !this.isCode && script.length > 0 && isSymbol(script.last);
    const isMarked = this.before !== 0 && this.needsMark(touchesDigit);
    const isGrouped =
      isMarked && isWhole && !this.isCode && script.last !== Byte.RightParenthesis && this.hasOperator();
    if (isMarked) this.write(this.isSuperscript ? CARET : UNDERSCORE);
    if (isGrouped) this.write(OPENING);
    this.log.replay(this.next);
    if (isGrouped) this.write(CLOSING);
    else if (touchesDigit) this.write(SPACE);
  }

  private write(mark: Span): void {
    if (this.isCode) this.next.code(mark.start, mark.end);
    else this.next.text(mark.start, mark.end);
  }

  private holds(kind: Kind, isStart: boolean): boolean {
    this.isInImage = kind === Kind.Image && isStart;
    const isHeld = isInline(kind) && kind !== Kind.Apart && this.log.size <= MOST_HELD;
    if (!isHeld) this.settle(false);
    return isHeld;
  }

  /** Holds as much of some text as belongs to the script, and returns where the rest starts. */
  private take(start: i32, end: i32, isCode: boolean): i32 {
    if (this.isInImage) {
      this.log.text(start, end);
      return end;
    }
    if (this.phase === Phase.Ended) {
      this.settle(!isCode && isDigit(byteAt(start)));
      return start;
    }
    if (this.script.length === 0) this.isCode = isCode;
    const limit = min(end, start + LONGEST_TEXT - this.script.length);
    let stop = start;
    while (stop < limit) stop = nextCharacter(stop);
    this.script.append(start, stop);
    if (isCode) this.log.code(start, stop);
    else this.log.text(start, stop);
    if (this.script.length >= LONGEST_TEXT) this.settle(false);
    return stop;
  }

  private needsMark(touchesDigit: boolean): boolean {
    const script = this.script;
    let start = script.start;
    if (start < script.end && isOneOf(codePointAt(start), SIGNS)) start = nextCharacter(start);
    if (start === script.end) return false;
    const first = codePointAt(start);
    const followsDigit = isDigit(this.before >>> 24);
    if (followsDigit && this.isSuperscript && isDigit(first)) return true;
    if (this.isCode) return false;
    if (!isSymbol(first)) return followsDigit && first === Byte.LeftParenthesis && this.hasOperator();
    if (this.isSuperscript && followsDigit) return !isAnyWord(script.start, script.end, SUFFIXES);
    const followsLog = (this.before | Word.CaseBits) >> 8 === LOG >> 8 && !isLetter(this.before & 0xff);
    return followsDigit || touchesDigit || followsLog;
  }

  /** Whether an operator stands between two of its symbols. */
  private hasOperator(): boolean {
    const script = this.script;
    for (let at = nextCharacter(script.start); nextCharacter(at) < script.end; at = nextCharacter(at)) {
      if (isOneOf(codePointAt(at), OPERATORS)) return true;
    }
    return false;
  }
}
