/** The header block that WARC records, HTTP messages and MIME parts share: named fields, and an empty line. */

import { Byte } from "../extractor/bytes.js";

const FIELD_VALUE = /[ \t]*:(.*(?:\r?\n[ \t].*)*)/y;
const NOT_ASCII = /[\x80-\xff]/;

export const LARGEST_HEADER_BYTES = 1 << 20;

/** A field is looked for only when it is asked for, since most never are. */
export class HeaderBlock {
  private readonly lowerCase: string;

  /** As Latin-1, with a line feed put first. */
  private constructor(private readonly text: string) {
    this.lowerCase = text.toLowerCase();
  }

  /** The block that opens the bytes, or undefined if none ends within the limit. Lines end in CRLF or a bare LF. */
  static parse(bytes: Buffer, limit = LARGEST_HEADER_BYTES): HeaderBlock | undefined {
    for (let end = bytes.indexOf(Byte.LineFeed); end >= 0 && end < limit; end = bytes.indexOf(Byte.LineFeed, end + 1)) {
      const last = bytes[end + 1] === Byte.CarriageReturn ? end + 2 : end + 1;
      if (bytes[last] === Byte.LineFeed) return new HeaderBlock(`\n${bytes.toString("latin1", 0, last + 1)}`);
    }
    return undefined;
  }

  /** In bytes, with the empty line. */
  get length(): number {
    return this.text.length - 1;
  }

  get lineEnd(): string {
    return this.text.endsWith("\r\n") ? "\r\n" : "\n";
  }

  /** Every value of a field, by its lower-case name. */
  all(name: string): string[] {
    const values: string[] = [];
    const opening = `\n${name}`;
    for (let at = this.lowerCase.indexOf(opening); at >= 0; at = this.lowerCase.indexOf(opening, at + 1)) {
      FIELD_VALUE.lastIndex = at + opening.length;
      let value = FIELD_VALUE.exec(this.text)?.[1];
      if (value === undefined) continue;
      if (NOT_ASCII.test(value)) value = Buffer.from(value, "latin1").toString();
      values.push((value.includes("\n") ? value.replace(/\r?\n[ \t]+/g, " ") : value).trim());
    }
    return values;
  }

  /** Of a repeated field, the last counts. */
  get(name: string): string | undefined {
    return this.all(name).at(-1);
  }
}
