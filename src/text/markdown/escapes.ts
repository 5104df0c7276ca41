/** Finds the bytes of page text that a parser would take for markup, given all the rest of their paragraph. */

import { decodeHTMLStrict } from "entities/decode";
import { Byte, isDigit, isLetter } from "../../html/bytes.js";
import { DRAFT_START, type Draft, Note, Setting, Style } from "./draft.js";
import type { Emphasis } from "./emphasis.js";
import { blockMarker, mayStartTag, NO_MARKER } from "./line-starts.js";
import type { Suspects } from "./suspects.js";
import { Sign, Trait, traitsAt, traitsBefore } from "./syntax.js";

const LONGEST_REFERENCE = 34;
const NOT_SEARCHED = -2;
/** What GitHub leaves off the end of a bare URL. */
const URL_TRAILERS = new Set(Buffer.from("?!.,:"));

const enum Flank {
  MayOpen = 1,
  MayClose = 2,
}

/** A bit for each byte that is markup only in pairs. */
function pairBit(byte: number): number {
  return byte === Sign.Star
    ? 1
    : byte === Sign.Underscore
      ? 2
      : byte === Sign.Tilde
        ? 4
        : byte === Sign.Backtick
          ? 8
          : 0;
}

export class Escapes {
  /** In order: the bytes that need a backslash, and the line feeds. */
  positions: number[] = [];
  /** The `pairBit`s of the bytes that have a partner. */
  private paired = 0;
  private lastGreaterThan = NOT_SEARCHED;
  private lastAt = NOT_SEARCHED;
  private bytes: Buffer;
  private end = 0;

  constructor(
    private readonly draft: Draft,
    private readonly emphasis: Emphasis,
    private readonly suspects: Suspects,
  ) {
    this.bytes = draft.text.bytes;
  }

  /** A draft that `isCut` has more after it. A part of a paragraph cannot see the rest, so it escapes every suspect. */
  find(setting: Setting, isCut: boolean): void {
    const { draft, suspects } = this;
    this.bytes = draft.text.bytes;
    this.end = draft.text.length;
    if (this.positions.length > 0) this.positions = [];
    if (setting === Setting.Paragraph && !draft.isContinuation) this.escapeMarker(DRAFT_START);
    if (suspects.count > 0) this.judgeSuspects(setting, isCut || draft.isContinuation);
    if (setting === Setting.Heading) this.escapeClosingHashes();
    if (isCut && draft.lastByte === Byte.Exclamation) this.positions.push(this.end - 1);
    if (this.positions.length > 1) this.order();
    if (suspects.urlCount > 0) this.defuseUrls();
  }

  private judgeSuspects(setting: Setting, escapesAll: boolean): void {
    const { bytes, draft, suspects, positions } = this;
    this.findPairs();
    this.lastGreaterThan = this.lastAt = NOT_SEARCHED;
    let labelDepth = 0;
    for (let index = 0; index < suspects.count; index++) {
      const position = suspects.positions[index];
      const byte = bytes[position];
      const note = draft.noteAt(position);
      if (note & Note.Verbatim) {
        if (note & Note.Label) labelDepth += byte === Sign.LeftBracket ? 1 : -1;
        if (byte === Sign.Pipe && setting === Setting.Cell) positions.push(position);
        else if (byte === Sign.LeftBracket && note & Note.Opens) this.escapeExclamation(position);
      } else if (byte === Byte.LineFeed) {
        positions.push(position);
        this.escapeMarker(position + 1);
      } else if (pairBit(byte) !== 0) {
        const runEnd = this.endOfTextRun(position);
        if (escapesAll || (this.paired & pairBit(byte) && this.flanks(position, runEnd) !== 0)) {
          for (let at = position; at < runEnd; at++) positions.push(at);
        }
        index += runEnd - position - 1;
      } else if (escapesAll || this.isMarkup(position, setting, labelDepth > 0)) {
        positions.push(position);
      }
    }
  }

  private findPairs(): void {
    const { bytes, suspects } = this;
    const { usedStyles } = this.emphasis;
    let opened = 0;
    let paired = usedStyles & Style.Struck ? pairBit(Sign.Tilde) : 0;
    if (usedStyles & ~Style.Struck) paired |= pairBit(Sign.Star);
    for (let index = 0; index < suspects.count; index++) {
      const position = suspects.positions[index];
      const bit = pairBit(bytes[position]);
      if (bit === 0 || paired & bit) continue;
      if (this.draft.noteAt(position) & Note.Verbatim) {
        paired |= bit;
        continue;
      }
      const runEnd = this.endOfTextRun(position);
      const flanks = this.flanks(position, runEnd);
      if (flanks & Flank.MayClose) paired |= opened & bit;
      if (flanks & Flank.MayOpen) opened |= bit;
      index += runEnd - position - 1;
    }
    this.paired = paired;
  }

  private endOfTextRun(start: number): number {
    let end = start + 1;
    while (this.bytes[end] === this.bytes[start] && this.draft.noteAt(end) === 0) end++;
    return end;
  }

  private flanks(start: number, end: number): number {
    const { draft } = this;
    const byte = this.bytes[start];
    if (byte === Sign.Backtick) return Flank.MayOpen | Flank.MayClose;
    const before = draft.noteAt(start) & Note.Delimited ? Trait.Punctuation : traitsBefore(draft.text.view, start);
    const after = draft.noteAt(end) & Note.Delimited ? Trait.Punctuation : traitsAt(draft.text.view, end);
    const isUnderscore = byte === Sign.Underscore;
    const mayOpen = after !== Trait.Space && !(isUnderscore && before === Trait.Word);
    const mayClose = before !== Trait.Space && !(isUnderscore && after === Trait.Word);
    return (mayOpen ? Flank.MayOpen : 0) | (mayClose ? Flank.MayClose : 0);
  }

  private isMarkup(position: number, setting: Setting, isInLabel: boolean): boolean {
    const { bytes, draft } = this;
    const next = bytes[position + 1];
    switch (bytes[position]) {
      case Sign.LeftBracket:
        return isInLabel;
      case Byte.RightBracket:
        return isInLabel || next === Sign.LeftParenthesis;
      case Sign.Pipe:
        return setting === Setting.Cell;
      case Sign.Dollar:
        return draft.hasFormula;
      case Sign.Backslash:
        if (draft.noteAt(position + 1) & Note.Delimited) return true;
        return next <= Byte.LastAscii && traitsAt(draft.text.view, position + 1) === Trait.Punctuation;
      case Byte.Ampersand:
        return this.startsReference(position);
      default:
        return next > Byte.Space && this.startsTag(position);
    }
  }

  private startsReference(start: number): boolean {
    const { bytes } = this;
    let end = start + (bytes[start + 1] === Byte.Hash ? 2 : 1);
    while (end < start + LONGEST_REFERENCE && (isLetter(bytes[end]) || isDigit(bytes[end]))) end++;
    if (bytes[end] !== Byte.Semicolon) return false;
    const written = bytes.toString("latin1", start, end + 1);
    return decodeHTMLStrict(written) !== written;
  }

  /** A tag, a comment, or a URL or address in angle brackets. */
  private startsTag(position: number): boolean {
    if (this.lastGreaterThan === NOT_SEARCHED) {
      this.lastGreaterThan = this.bytes.lastIndexOf(Byte.GreaterThan, this.end);
      this.lastAt = this.bytes.lastIndexOf(Sign.At, this.end);
    }
    return position < this.lastGreaterThan && (mayStartTag(this.bytes[position + 1]) || position < this.lastAt);
  }

  private escapeMarker(lineStart: number): void {
    const { bytes, draft } = this;
    if (draft.noteAt(lineStart) !== 0) return;
    const marker = blockMarker(bytes, lineStart, this.end, lineStart === DRAFT_START);
    if (marker === NO_MARKER) return;
    const end = pairBit(bytes[marker]) !== 0 ? this.endOfTextRun(marker) : marker + 1;
    for (let position = marker; position < end; position++) this.positions.push(position);
  }

  /** It would make an image of the link after it. */
  private escapeExclamation(link: number): void {
    if (this.bytes[link - 1] === Byte.Exclamation && !(this.draft.noteAt(link) & Note.Delimited)) {
      this.positions.push(link - 1);
    }
  }

  private escapeClosingHashes(): void {
    let start = this.end;
    while (this.bytes[start - 1] === Byte.Hash) start--;
    if (start < this.end && this.bytes[start - 1] <= Byte.Space) this.positions.push(start);
  }

  /** GitHub links a bare URL, and takes all up to the next space as it is. One that runs into markup must not be linked. */
  private defuseUrls(): void {
    const { bytes, draft, positions } = this;
    const { urls, urlCount } = this.suspects;
    const escapeCount = positions.length;
    let nextEscape = 0;
    for (let index = 0; index < urlCount; ) {
      while (nextEscape < escapeCount && positions[nextEscape] <= urls[index]) nextEscape++;
      const limit = nextEscape < escapeCount ? positions[nextEscape] : this.end;
      let stop = urls[index] + 1;
      while (stop < limit && bytes[stop] > Byte.Space && draft.noteAt(stop) === 0) stop++;
      let after = stop;
      while (after < limit && URL_TRAILERS.has(bytes[after])) after++;
      const endsLabel = bytes[after] === Byte.RightBracket && draft.noteAt(after) & Note.Label;
      const runsOn = bytes[after] !== Byte.Space && bytes[after] !== Byte.LineFeed && !endsLabel;
      for (; index < urlCount && urls[index] < stop; index++) if (runsOn) positions.push(urls[index]);
    }
    if (positions.length > escapeCount) this.order();
  }

  private order(): void {
    const { positions } = this;
    if (positions.every((position, index) => index === 0 || position > positions[index - 1])) return;
    this.positions = positions.sort((a, b) => a - b).filter((position, index) => position !== positions[index - 1]);
  }
}
