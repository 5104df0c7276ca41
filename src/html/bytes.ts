/** Names for the bytes of HTML syntax, and the steps between bytes and strings. */

export const enum Byte {
  Nul = 0x00,
  Tab = 0x09,
  LineFeed = 0x0a,
  FormFeed = 0x0c,
  CarriageReturn = 0x0d,
  Escape = 0x1b,
  Space = 0x20,
  Exclamation = 0x21,
  DoubleQuote = 0x22,
  Hash = 0x23,
  Ampersand = 0x26,
  SingleQuote = 0x27,
  Dash = 0x2d,
  Slash = 0x2f,
  Colon = 0x3a,
  Semicolon = 0x3b,
  LessThan = 0x3c,
  Equals = 0x3d,
  GreaterThan = 0x3e,
  Question = 0x3f,
  RightBracket = 0x5d,
  Caret = 0x5e,
  /** Set in a lower-case letter, clear in a capital. */
  CaseBit = Space,
  LastAscii = 0x7f,
}

/** Constants for working on a word: four bytes read as one little-endian integer. */
export const enum Word {
  Ones = 0x01010101,
  CaseBits = 0x20202020,
  LowSevenBits = 0x7f7f7f7f,
  HighBit = 0x80,
  HighBits = 0x80808080 | 0,
  HighestBit = 1 << 31,
}

/** ASCII whitespace, as the HTML standard defines it. */
export function isWhitespace(byte: number): boolean {
  return (
    byte === Byte.Space ||
    byte === Byte.LineFeed ||
    byte === Byte.Tab ||
    byte === Byte.CarriageReturn ||
    byte === Byte.FormFeed
  );
}

export function isLetter(byte: number): boolean {
  return ((byte | Byte.CaseBit) - 0x61) >>> 0 < 26;
}

export function isDigit(byte: number): boolean {
  return (byte - 0x30) >>> 0 < 10;
}

/** Whether this byte ends the name of a tag. */
export function endsName(byte: number): boolean {
  return byte === Byte.GreaterThan || isWhitespace(byte) || byte === Byte.Slash;
}

/** Whether the bytes at `start` spell `lowerCase`, in any letter case. The caller knows that they all exist. */
export function spells(view: DataView, start: number, lowerCase: string): boolean {
  for (let index = 0; index < lowerCase.length; index++) {
    const byte = view.getUint8(start + index);
    const wanted = lowerCase.charCodeAt(index);
    if (byte !== wanted && !(isLetter(byte) && (byte | Byte.CaseBit) === wanted)) return false;
  }
  return true;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function viewOfString(text: string): DataView {
  return viewOf(Buffer.from(text));
}

/** The same memory as a Buffer. */
export function bufferOf(view: ArrayBufferView, start = 0, end: number = view.byteLength): Buffer {
  return Buffer.from(view.buffer, view.byteOffset + start, end - start);
}

export function stringOf(view: DataView, start: number, end: number, encoding: "utf8" | "latin1" = "utf8"): string {
  return bufferOf(view, start, end).toString(encoding);
}
