/**
 * Takes the escapes out of TeX that stands in the text of a page that renders it. The script that shows this may come
 * after the TeX, so the escapes are written, and the output waits for a while in case they have to go.
 */

import { Byte, isDigit, startsWith } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ByteSet } from "../bytes/byte-set.js";
import { IntegerList } from "../bytes/integer-list.js";
import { byteAt, findEither, moveBytes } from "../target.js";
import { PageMetadata } from "../text/page-metadata.js";
import { DRAFT_START, Draft, Note } from "./draft.js";

const LONGEST_WAIT = 1 << 20;
/** These can make no tag, link or cell, so TeX can do without their escapes. */
const HARMLESS = new ByteSet("*_~$\\");
const ONLY_IN_TEX = new ByteSet("\\{^");
/** In pairs. A lone dollar sign is last, because it starts the one before. */
const DELIMITERS: string[] = ["\\(", "\\)", "\\[", "\\]", "\\begin{", "\\end{", "$$", "$$", "$", "$"];
const LONE_DOLLAR = 8;

function findSign(start: i32, end: i32): i32 {
  return findEither(Byte.Dollar, Byte.Backslash, start, end);
}

/** A backslash takes the next byte with it. */
function findNextSign(sign: i32, end: i32): i32 {
  return findSign(sign + (byteAt(sign) === Byte.Backslash ? 2 : 1), end);
}

/** Where the delimiter that closes the pair starts, or `end`. Environments nest. */
function findCloser(pair: i32, start: i32, end: i32): i32 {
  let depth = 1;
  for (let at = findSign(start, end); at < end; at = findNextSign(at, end)) {
    if (startsWith(at, end, DELIMITERS[pair + 1])) depth--;
    else if (startsWith(at, end, DELIMITERS[pair])) depth++;
    if (depth === 0) return at;
  }
  return end;
}

/** Tells `$x_1$` from `$5 to $9`, much as Pandoc does. */
function isBetweenDollars(start: i32, end: i32): boolean {
  if (isDigit(byteAt(end + 1))) return false;
  return (byteAt(start) > Byte.Space && byteAt(end - 1) > Byte.Space) || ONLY_IN_TEX.find(start, end) < end;
}

export class RawTex {
  /** The offsets in the output of the backslashes that may have to go. */
  private readonly backslashes: IntegerList = new IntegerList();
  /** The start and end of each formula in the draft. */
  private readonly formulas: IntegerList = new IntegerList();

  constructor(
    private readonly out: ByteBuffer,
    private readonly metadata: PageMetadata,
  ) {}

  begin(): void {
    this.backslashes.clear();
  }

  /** Whether the output may still change. */
  get isWaiting(): boolean {
    return this.backslashes.length > 0 && this.out.length - this.backslashes.at(0) <= LONGEST_WAIT;
  }

  /** Puts `Note.InTex` on those of a draft's escapes that TeX can do without. */
  mark(draft: Draft, escapes: IntegerList): void {
    const formulas = this.formulas;
    this.findFormulas(draft);
    let formula = formulas.length - 2;
    let lastKept = 0;
    for (let index = escapes.length - 1; index >= 0 && formula >= 0; index--) {
      const position = escapes.at(index);
      const byte = draft.text.at(position);
      while (formula > 0 && position < formulas.at(formula)) formula -= 2;
      const isInside = position >= formulas.at(formula) && position < formulas.at(formula + 1);
      // A bare backslash would cancel the escape after it, and a star may start a list.
      const isNeeded =
        byte === Byte.Backslash
          ? lastKept === position + 1
          : byte !== Byte.Dollar && draft.text.at(position - 1) === Byte.LineFeed;
      if (isInside && HARMLESS.has(byte) && !isNeeded) draft.addNote(position, Note.InTex);
      else if (byte !== Byte.LineFeed) lastKept = position;
    }
  }

  /** Call before the backslash of a marked escape is written. */
  addBackslash(): void {
    this.backslashes.push(this.out.length);
  }

  /** Call after each draft, and at the end of the page. @inline */
  settle(): void {
    if (!this.isWaiting) this.backslashes.clear();
    else if (this.metadata.rendersTex) this.removeBackslashes();
  }

  private removeBackslashes(): void {
    const out = this.out;
    const count = this.backslashes.length;
    for (let index = 0; index < count; index++) {
      const from = this.backslashes.at(index) + 1;
      const to = index + 1 < count ? this.backslashes.at(index + 1) : out.length;
      moveBytes(out.start + from - index - 1, out.start + from, to - from);
    }
    out.length -= count;
    this.backslashes.clear();
  }

  private findFormulas(draft: Draft): void {
    const base = draft.text.start;
    const end = draft.text.end;
    // A bit for each pair that was never closed, so that no search is made twice.
    let unclosed = 0;
    this.formulas.clear();
    for (let at = findSign(base + DRAFT_START, end); at < end; ) {
      let pair = 0;
      while (pair < DELIMITERS.length && !startsWith(at, end, DELIMITERS[pair])) pair += 2;
      const isOpening =
        pair < DELIMITERS.length && (unclosed & (1 << pair)) === 0 && !draft.hasNote(at - base, Note.Verbatim);
      const closer = isOpening ? findCloser(pair, at + DELIMITERS[pair].length, end) : end;
      if (isOpening && closer === end) unclosed |= 1 << pair;
      if (closer === end || (pair === LONE_DOLLAR && !isBetweenDollars(at + 1, closer))) {
        at = findNextSign(at, end);
        continue;
      }
      const stop = closer + DELIMITERS[pair + 1].length;
      if (!draft.hasNotesIn(at + 1 - base, stop - base)) {
        this.formulas.push(at - base);
        this.formulas.push(stop - base);
      }
      at = findSign(stop, end);
    }
  }
}
