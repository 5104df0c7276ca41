/** Finds the bytes of page text that a parser would take for markup, given all the rest of their paragraph. */

import { Byte, isDigit, isLetter } from "../bytes/ascii.js";
import { ByteSet } from "../bytes/byte-set.js";
import { IntegerList } from "../bytes/integer-list.js";
import { CharacterClass } from "./character-class.js";
import { BlockType, DRAFT_START, Draft, Note, Style } from "./draft.js";
import * as host from "./host.js";
import { blockMarker, mayStartTag, NO_MARKER } from "./line-starts.js";
import { SpecialBytes } from "./special-bytes.js";

const LONGEST_REFERENCE = 34;
const NOT_SEARCHED = -1;
/** What GitHub leaves off the end of a bare URL. */
const URL_TRAILERS = new ByteSet("?!.,:");

const enum Flank {
  MayOpen = 1,
  MayClose = 2,
}

/** A bit for each byte that is markup only in pairs, and 0 for any other. */
function pairBit(byte: i32): i32 {
  if (byte === Byte.Star) return 1;
  if (byte === Byte.Underscore) return 2;
  if (byte === Byte.Tilde) return 4;
  return byte === Byte.Backtick ? 8 : 0;
}

export class Escapes {
  /** In order: the bytes that need a backslash, and the line feeds. */
  readonly positions: IntegerList = new IntegerList();
  private readonly specials: SpecialBytes = new SpecialBytes();
  private lastGreaterThan: i32 = NOT_SEARCHED;
  private lastAtSign: i32 = NOT_SEARCHED;

  constructor(private readonly draft: Draft) {}

  /**
   * `usedStyles` have delimiters in the draft. One that `isCut` has more after it, and a part of a paragraph cannot see
   * the rest, so it escapes every special byte.
   */
  find(type: BlockType, usedStyles: i32, isCut: boolean): void {
    const draft = this.draft;
    const specials = this.specials;
    specials.find(draft);
    this.positions.clear();
    if (type === BlockType.Paragraph && !draft.isContinuation) this.escapeMarker(DRAFT_START);
    if (specials.positions.length > 0) this.escapeSpecials(type, usedStyles, isCut || draft.isContinuation);
    if (type === BlockType.Heading) this.escapeClosingHashes();
    if (isCut && draft.text.last === Byte.Exclamation) this.positions.push(draft.text.length - 1);
    this.positions.sortUnique();
    if (specials.urls.length > 0) this.escapeBareUrls();
  }

  private escapeSpecials(type: BlockType, usedStyles: i32, escapesAll: boolean): void {
    const draft = this.draft;
    const specials = this.specials.positions;
    let paired = NOT_SEARCHED;
    this.lastGreaterThan = NOT_SEARCHED;
    let labelDepth = 0;
    for (let index = 0; index < specials.length; index++) {
      const position = specials.at(index);
      const byte = draft.text.at(position);
      const note = draft.noteAt(position);
      if (note & Note.Verbatim) {
        if (note & Note.Label) labelDepth += byte === Byte.LeftBracket ? 1 : -1;
        if (byte === Byte.Bar && type === BlockType.Cell) this.positions.push(position);
        else if (byte === Byte.LeftBracket && (note & Note.Opens) !== 0) this.escapeExclamation(position);
      } else if (byte === Byte.LineFeed) {
        this.positions.push(position);
        this.escapeMarker(position + 1);
      } else if (pairBit(byte) !== 0) {
        const runEnd = this.endOfTextRun(position);
        if (paired === NOT_SEARCHED) paired = this.findPairs(usedStyles);
        const isPaired = (paired & pairBit(byte)) !== 0;
        if (escapesAll || (isPaired && this.flanks(position, runEnd) !== 0)) this.escapeAll(position, runEnd);
        index += runEnd - position - 1;
      } else if (escapesAll || this.isMarkup(position, type, labelDepth > 0)) {
        this.positions.push(position);
      }
    }
  }

  /** The `pairBit`s of the bytes that have a partner. */
  private findPairs(usedStyles: i32): i32 {
    const specials = this.specials.positions;
    let opened = 0;
    let paired = usedStyles & Style.Struck ? pairBit(Byte.Tilde) : 0;
    if (usedStyles & ~Style.Struck) paired |= pairBit(Byte.Star);
    for (let index = 0; index < specials.length; index++) {
      const position = specials.at(index);
      const bit = pairBit(this.draft.text.at(position));
      if ((bit & ~paired) === 0) continue;
      if (this.draft.hasNote(position, Note.Verbatim)) {
        paired |= bit;
        continue;
      }
      const runEnd = this.endOfTextRun(position);
      const flanks = this.flanks(position, runEnd);
      if (flanks & Flank.MayClose) paired |= opened & bit;
      if (flanks & Flank.MayOpen) opened |= bit;
      index += runEnd - position - 1;
    }
    return paired;
  }

  private endOfTextRun(start: i32): i32 {
    const text = this.draft.text;
    let end = start + 1;
    while (text.at(end) === text.at(start) && this.draft.noteAt(end) === 0) end++;
    return end;
  }

  private flanks(start: i32, end: i32): i32 {
    const draft = this.draft;
    const byte = draft.text.at(start);
    if (byte === Byte.Backtick) return Flank.MayOpen | Flank.MayClose;
    const before = draft.hasNote(start, Note.Delimited) ? CharacterClass.Punctuation : draft.classBefore(start);
    const after = draft.hasNote(end, Note.Delimited) ? CharacterClass.Punctuation : draft.classAt(end);
    const isUnderscore = byte === Byte.Underscore;
    const mayOpen = after !== CharacterClass.Space && !(isUnderscore && before === CharacterClass.Word);
    const mayClose = before !== CharacterClass.Space && !(isUnderscore && after === CharacterClass.Word);
    return (mayOpen ? Flank.MayOpen : 0) | (mayClose ? Flank.MayClose : 0);
  }

  private isMarkup(position: i32, type: BlockType, isInLabel: boolean): boolean {
    const draft = this.draft;
    const next = draft.text.at(position + 1);
    switch (draft.text.at(position)) {
      case Byte.LeftBracket:
        return isInLabel;
      case Byte.RightBracket:
        return isInLabel || next === Byte.LeftParenthesis;
      case Byte.Bar:
        return type === BlockType.Cell;
      case Byte.Dollar:
        return draft.hasFormula;
      case Byte.Backslash:
        if (draft.hasNote(position + 1, Note.Delimited)) return true;
        return next <= Byte.LastAscii && draft.classAt(position + 1) === CharacterClass.Punctuation;
      case Byte.Ampersand:
        return this.startsReference(position);
      default:
        return next > Byte.Space && this.startsTag(position);
    }
  }

  private startsReference(start: i32): boolean {
    const text = this.draft.text;
    let end = start + (text.at(start + 1) === Byte.Hash ? 2 : 1);
    while (end < start + LONGEST_REFERENCE && (isLetter(text.at(end)) || isDigit(text.at(end)))) end++;
    return text.at(end) === Byte.Semicolon && host.isCharacterReference(text.start + start, text.start + end + 1);
  }

  /** A tag, a comment, or a URL or address in angle brackets. */
  private startsTag(position: i32): boolean {
    if (this.lastGreaterThan === NOT_SEARCHED) {
      this.lastGreaterThan = this.findLast(Byte.GreaterThan);
      this.lastAtSign = this.findLast(Byte.At);
    }
    if (position >= this.lastGreaterThan) return false;
    return mayStartTag(this.draft.text.at(position + 1)) || position < this.lastAtSign;
  }

  /** Returns 0 if there is none. */
  private findLast(byte: i32): i32 {
    let position = this.draft.text.length - 1;
    while (position > 0 && this.draft.text.at(position) !== byte) position--;
    return position;
  }

  private escapeAll(start: i32, end: i32): void {
    for (let position = start; position < end; position++) this.positions.push(position);
  }

  private escapeMarker(lineStart: i32): void {
    const text = this.draft.text;
    if (this.draft.noteAt(lineStart) !== 0) return;
    const found = blockMarker(text.start + lineStart, text.end, lineStart === DRAFT_START);
    if (found === NO_MARKER) return;
    const marker = found - text.start;
    this.escapeAll(marker, pairBit(text.at(marker)) !== 0 ? this.endOfTextRun(marker) : marker + 1);
  }

  /** It would make an image of the link after it. */
  private escapeExclamation(link: i32): void {
    if (this.draft.text.at(link - 1) === Byte.Exclamation && !this.draft.hasNote(link, Note.Delimited)) {
      this.positions.push(link - 1);
    }
  }

  private escapeClosingHashes(): void {
    const text = this.draft.text;
    let start = text.length;
    while (text.at(start - 1) === Byte.Hash) start--;
    if (start < text.length && text.at(start - 1) <= Byte.Space) this.positions.push(start);
  }

  /** GitHub links a bare URL, and takes all up to the next space as it is. One that runs into markup must not be linked. */
  private escapeBareUrls(): void {
    const draft = this.draft;
    const text = draft.text;
    const positions = this.positions;
    const urls = this.specials.urls;
    const escapeCount = positions.length;
    let nextEscape = 0;
    for (let index = 0; index < urls.length; ) {
      while (nextEscape < escapeCount && positions.at(nextEscape) <= urls.at(index)) nextEscape++;
      const limit = nextEscape < escapeCount ? positions.at(nextEscape) : text.length;
      let stop = urls.at(index) + 1;
      while (stop < limit && text.at(stop) > Byte.Space && draft.noteAt(stop) === 0) stop++;
      let after = stop;
      while (after < limit && URL_TRAILERS.has(text.at(after))) after++;
      const byte = text.at(after);
      const endsLabel = byte === Byte.RightBracket && draft.hasNote(after, Note.Label);
      const runsOn = byte !== Byte.Space && byte !== Byte.LineFeed && !endsLabel;
      for (; index < urls.length && urls.at(index) < stop; index++) if (runsOn) positions.push(urls.at(index));
    }
    positions.sortUnique();
  }
}
