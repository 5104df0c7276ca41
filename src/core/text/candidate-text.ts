/** Judges the text of an element that its markup has made a candidate for removal. */

import { Byte, isDigit, isSmallLetter, startsWith, toLowerCase, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { literal, Span } from "../bytes/span.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { codePointAt, isContinuation, isOneOf, nextCharacter } from "../bytes/utf8.js";
import * as host from "../host.js";
import { reply } from "../reply.js";
import { byteAt, findByte, findUpTo } from "../target.js";
import { isInvisible } from "./unread-characters.js";

export const enum Candidate {
  None,
  Gutter,
  GutterCell,
  Toolbar,
  /** From here on only its text goes, and not its blocks. */
  Button,
  /** From here on it need not stand beside code. A permalink that is only a sign, such as `¶`. */
  Sign,
  /** A sign, or words that say what the link does. */
  Permalink,
  /** "Edit", between brackets. */
  EditLink,
  Icon,
  /** An icon whose name has an underscore. */
  LongIcon,
}

function literals(list: string): Span[] {
  const all = words(list);
  const spans: Span[] = [];
  for (let index = 0; index < all.length; index++) spans.push(literal(all[index].replaceAll("_", " ")));
  return spans;
}

/** A label is one that starts with any of these. */
const COPY_LABELS = literals("copy copied copier copia kopieren копировать 复制 複製 コピー 복사");
const LINK_LABELS = literals("permalink permanent_link direct_link link_to_ anchor_link copy_link");
const EDIT_LABELS = literals("edit bearbeiten modifi править 编辑 編輯 編集 편집");
const LINK_SIGNS = "¶#§◆∞⚓⛓⧉☍⌗";
const CHAIN_LINK = 0x1f517;

/** In characters. */
const LONGEST_LABEL = 48;
const BOX_BAR = literal("│");

function startsWithAny(labels: Span[], start: i32, end: i32): boolean {
  for (let index = 0; index < labels.length; index++) if (labels[index].isAt(start, end)) return true;
  return false;
}

function isCopyLabel(start: i32, end: i32): boolean {
  return !startsWith(start, end, "copyright") && startsWithAny(COPY_LABELS, start, end);
}

function isSigns(start: i32, end: i32): boolean {
  for (let at = trimmedStart(start, end); at < end; at = trimmedStart(nextCharacter(at), end)) {
    const character = codePointAt(at);
    if (character !== CHAIN_LINK && !isOneOf(character, LINK_SIGNS) && !isInvisible(character)) return false;
  }
  return true;
}

/** Whether the text has only whitespace and what the names of icons have. */
function isIconNames(start: i32, end: i32): boolean {
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    if (byte > Byte.Space && !isDigit(byte) && byte !== Byte.Underscore && !isSmallLetter(byte)) return false;
  }
  return true;
}

export function mayStartCopyLabel(byte: i32): boolean {
  for (let index = 0; index < COPY_LABELS.length; index++) {
    if (byteAt(COPY_LABELS[index].start) === toLowerCase(byte)) return true;
  }
  return false;
}

/** Whether the text has only digits, whitespace and the marks that follow a line's number. */
function isLineNumbers(start: i32, end: i32): boolean {
  for (let at = trimmedStart(start, end); at < end; at = trimmedStart(at, end)) {
    const byte = byteAt(at);
    if (isDigit(byte) || byte === Byte.Period || byte === Byte.Colon || byte === Byte.Bar) at++;
    else if (BOX_BAR.isAt(at, end)) at += BOX_BAR.length;
    else return false;
  }
  return true;
}

/** The start of a candidate's text, from its first character that is not whitespace. */
export class CandidateText {
  private readonly bytes: ByteBuffer = new ByteBuffer();
  private characters: i32 = 0;

  get isEmpty(): boolean {
    return this.characters === 0;
  }

  clear(): void {
    this.bytes.clear();
    this.characters = 0;
  }

  add(start: i32, end: i32): void {
    for (let at = this.isEmpty ? trimmedStart(start, end) : start; at < end; at++) {
      if (!isContinuation(at)) {
        if (this.characters > LONGEST_LABEL) return;
        this.characters++;
      }
      this.bytes.push(byteAt(at));
    }
  }

  /** Whether it could still be such a candidate's with this text added. */
  admits(candidate: Candidate, start: i32, end: i32): boolean {
    if (candidate <= Candidate.GutterCell) return isLineNumbers(start, end);
    if (candidate === Candidate.Sign && !isSigns(start, end)) return false;
    if (candidate >= Candidate.Icon && !isIconNames(start, end)) return false;
    const stop = trimmedEnd(start, end);
    let characters = this.characters;
    for (let at = this.isEmpty ? trimmedStart(start, stop) : start; at < stop; at++) {
      if (!isContinuation(at) && ++characters > LONGEST_LABEL) return false;
    }
    return true;
  }

  /** Whether all of it, having been admitted, is such a candidate's. */
  confirms(candidate: Candidate): boolean {
    if (this.isEmpty) return false;
    if (candidate <= Candidate.GutterCell) return this.hasDigit();
    const start = this.bytes.start;
    const end = trimmedEnd(start, this.bytes.end);
    if (candidate >= Candidate.Icon) {
      const isOneWord = findUpTo(Byte.Space, start, end) === end;
      return isOneWord && (candidate === Candidate.Icon || findByte(Byte.Underscore, start, end) < end);
    }
    if (candidate >= Candidate.Sign && isSigns(start, end)) return true;
    host.lowerCase(start, end);
    return isLabel(candidate, reply.start, reply.end);
  }

  private hasDigit(): boolean {
    for (let offset = 0; offset < this.bytes.length; offset++) if (isDigit(this.bytes.at(offset))) return true;
    return false;
  }
}

/** The text is in lower case. */
function isLabel(candidate: Candidate, start: i32, end: i32): boolean {
  if (candidate === Candidate.Button) return isCopyLabel(start, end);
  if (candidate === Candidate.Toolbar) {
    const secondWord = trimmedStart(findUpTo(Byte.Space, start, end), end);
    return secondWord === end || isCopyLabel(secondWord, end) || isCopyLabel(start, end);
  }
  if (byteAt(start) === Byte.LeftBracket) return startsWithAny(EDIT_LABELS, trimmedStart(start + 1, end), end);
  if (candidate !== Candidate.Permalink) return false;
  return (
    startsWithAny(LINK_LABELS, start, end) ||
    (findUpTo(Byte.Space, start, end) === end && startsWithAny(EDIT_LABELS, start, end))
  );
}
