/** Judges the text of an element that may be a gutter of line numbers or a copy button. */

import { Byte, isDigit, startsWith, toLowerCase, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { literal, Span } from "../bytes/span.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import * as host from "../host.js";
import { reply } from "../reply.js";
import { byteAt } from "../target.js";

const LABEL_WORDS = words("copy copied copier copia kopieren копировать 复制 複製 コピー 복사");
const COPY_LABELS: Span[] = [];
for (let index = 0; index < LABEL_WORDS.length; index++) COPY_LABELS.push(literal(LABEL_WORDS[index]));

/** In characters. */
const LONGEST_LABEL = 48;
const BOX_BAR = literal("│");

export function mayStartCopyLabel(byte: i32): boolean {
  for (let index = 0; index < COPY_LABELS.length; index++) {
    if (byteAt(COPY_LABELS[index].start) === toLowerCase(byte)) return true;
  }
  return false;
}

/** Whether the text has only digits, whitespace and the marks that follow a line's number. */
export function isLineNumbers(start: i32, end: i32): boolean {
  for (let at = trimmedStart(start, end); at < end; at = trimmedStart(at, end)) {
    const byte = byteAt(at);
    if (isDigit(byte) || byte === Byte.Period || byte === Byte.Colon || byte === Byte.Bar) at++;
    else if (BOX_BAR.isAt(at, end)) at += BOX_BAR.length;
    else return false;
  }
  return true;
}

function startsCharacter(byte: i32): boolean {
  return (byte & 0xc0) !== 0x80;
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
      if (startsCharacter(byteAt(at))) {
        if (this.characters > LONGEST_LABEL) return;
        this.characters++;
      }
      this.bytes.push(byteAt(at));
    }
  }

  /** Whether it would still be short enough for a label with this text added. */
  staysLabel(start: i32, end: i32): boolean {
    const stop = trimmedEnd(start, end);
    let characters = this.characters;
    for (let at = start; at < stop; at++) if (startsCharacter(byteAt(at)) && ++characters > LONGEST_LABEL) return false;
    return true;
  }

  hasDigit(): boolean {
    for (let offset = 0; offset < this.bytes.length; offset++) if (isDigit(this.bytes.at(offset))) return true;
    return false;
  }

  isCopyLabel(): boolean {
    host.lowerCase(this.bytes.start, this.bytes.end);
    if (startsWith(reply.start, reply.end, "copyright")) return false;
    for (let index = 0; index < COPY_LABELS.length; index++) {
      if (COPY_LABELS[index].isAt(reply.start, reply.end)) return true;
    }
    return false;
  }
}
