/** Measures the line of text that is being written, alike in every script and however it is cut into pieces. */

import { Byte, isDigit } from "../../html/bytes.js";

/** How much of a line's start is kept, to look for words in and to compare with other lines. */
export const HEAD_BYTES = 48;

/** Four counts of eight bits in one number, so that a byte costs one addition. */
const enum Tally {
  Size = 1,
  Stop = 1 << 8,
  Capital = 1 << 16,
  Digit = 1 << 24,
  /** No count overflows in this many bytes. */
  Run = 120,
}

/** The first byte of the characters that need a closer look: Arabic and all that take three bytes or more. */
const FIRST_WIDE = 0xd8;
const STOPS = ".,;!?。、，．！？；،؟۔।።။។";
const WIDE_STOPS = [...STOPS].map((stop) => Buffer.from(stop)).filter((bytes) => bytes.length > 1);
const WIDE_STOP_CODES = WIDE_STOPS.map((bytes) => bytes.readUIntBE(0, bytes.length));
const STARTS_STOP = new Uint8Array(1 << 16);
for (const bytes of WIDE_STOPS) STARTS_STOP[bytes.readUInt16BE(0)] = 1;

/** A Chinese, Japanese or Korean character says about as much as this many letters. */
const IDEOGRAPH_SIZE = 3;

const TALLIES = Int32Array.from({ length: 256 }, (_, byte) => {
  if (byte <= Byte.Space || (byte & 0xc0) === 0x80) return 0;
  // Kana and Hangul say less than Han does.
  if (byte >= 0xe3 && byte <= 0xed) return byte === 0xe3 || byte >= 0xea ? IDEOGRAPH_SIZE - 1 : IDEOGRAPH_SIZE;
  if (byte > Byte.LastAscii) return Tally.Size;
  const character = String.fromCharCode(byte);
  if (STOPS.includes(character)) return Tally.Size + Tally.Stop;
  return Tally.Size + (isDigit(byte) ? Tally.Digit : /[A-Z]/.test(character) ? Tally.Capital : 0);
});

export const enum Ending {
  Other,
  Colon,
  Ellipsis,
  Question,
  Sentence,
}

const ENDINGS = new Map<number, Ending>();
for (const [ending, characters] of [":：", "…]»›→>", "?？؟", '.!。．！۔।።။។"”」'].entries()) {
  for (const bytes of [...characters].map((character) => Buffer.from(character))) {
    ENDINGS.set(bytes.readUIntBE(0, bytes.length), ending + 1);
  }
}
const THREE_DOTS = 0x2e2e2e;

export class LineMeter {
  /** Letters and other signs, without spaces. */
  size = 0;
  linkSize = 0;
  stops = 0;
  capitals = 0;
  digits = 0;
  readonly head = new DataView(new ArrayBuffer(HEAD_BYTES));
  headLength = 0;
  /** The last three bytes that were not blank. */
  private tail = 0;

  clear(): void {
    this.size = this.linkSize = this.stops = this.capitals = this.digits = this.headLength = this.tail = 0;
  }

  get ending(): Ending {
    const { tail } = this;
    if (tail === THREE_DOTS) return Ending.Ellipsis;
    const last = (tail & 0x80) === 0 ? tail & 0xff : (tail & 0x4000) !== 0 ? tail & 0xffff : tail;
    return ENDINGS.get(last) ?? Ending.Other;
  }

  add(view: DataView, start: number, end: number, isLink: boolean): void {
    const before = this.size;
    for (let position = start; position < end; position += Tally.Run) {
      this.count(view, position, Math.min(end, position + Tally.Run));
    }
    if (isLink) this.linkSize += this.size - before;
    if (this.headLength < HEAD_BYTES) this.addToHead(view, start, end);
    if (this.size > before) this.addToTail(view, start, end);
  }

  private count(view: DataView, start: number, end: number): void {
    let tally = 0;
    for (let position = start; position < end; position++) {
      const byte = view.getUint8(position);
      tally = (tally + TALLIES[byte]) | 0;
      if (byte >= FIRST_WIDE && STARTS_STOP[view.getUint16(position)] !== 0) {
        const pair = view.getUint16(position);
        if (WIDE_STOP_CODES.includes(byte < 0xe0 ? pair : (pair << 8) | view.getUint8(position + 2)))
          tally += Tally.Stop;
      }
    }
    this.size += tally & 0xff;
    this.stops += (tally >> 8) & 0xff;
    this.capitals += (tally >> 16) & 0xff;
    this.digits += tally >>> 24;
  }

  private addToHead(view: DataView, start: number, end: number): void {
    const { head } = this;
    let length = this.headLength;
    let afterSpace = length === 0 || head.getUint8(length - 1) === Byte.Space;
    for (let position = start; position < end && length < HEAD_BYTES; position++) {
      const byte = view.getUint8(position);
      if (byte > Byte.Space) head.setUint8(length++, byte);
      else if (!afterSpace) head.setUint8(length++, Byte.Space);
      afterSpace = byte <= Byte.Space;
    }
    this.headLength = length;
  }

  private addToTail(view: DataView, start: number, end: number): void {
    let bytes = 0;
    let bits = 0;
    for (let position = end - 1; position >= start && bits < 24; position--) {
      const byte = view.getUint8(position);
      if (byte <= Byte.Space) continue;
      bytes |= byte << bits;
      bits += 8;
    }
    this.tail = ((this.tail << bits) | bytes) & 0xffffff;
  }
}
