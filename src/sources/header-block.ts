/** Reads the header block that WARC records and HTTP messages share: a first line, named fields and an empty line. */

import type { ByteReader } from "./byte-reader.js";

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

export const LARGEST_HEADER_BYTES = 1 << 20;

export interface HeaderBlock {
  firstLine: string;
  /** By lower-case name. The values of a repeated field are joined by commas. */
  fields: Map<string, string>;
}

/** The length of the block at the start of the bytes, or -1. Lines may end in CRLF or in a bare LF. */
function blockLength(bytes: Buffer): number {
  for (let end = bytes.indexOf(LINE_FEED); end >= 0; end = bytes.indexOf(LINE_FEED, end + 1)) {
    if (bytes[end + 1] === LINE_FEED) return end + 2;
    if (bytes[end + 1] === CARRIAGE_RETURN && bytes[end + 2] === LINE_FEED) return end + 3;
  }
  return -1;
}

function parseHeaderBlock(bytes: Buffer): HeaderBlock {
  const lines = bytes.toString().split("\n");
  const fields = new Map<string, string>();
  let name = "";
  for (let index = 1; index < lines.length; index++) {
    const line = lines[index];
    if (line[0] === " " || line[0] === "\t") {
      fields.set(name, `${fields.get(name)} ${line.trim()}`.trim());
      continue;
    }
    const colon = line.indexOf(":");
    if (colon < 0) continue;
    name = line.slice(0, colon).trimEnd().toLowerCase();
    const value = line.slice(colon + 1).trim();
    const earlier = fields.get(name);
    fields.set(name, earlier && earlier !== value ? `${earlier}, ${value}` : value);
  }
  return { firstLine: lines[0].trimEnd(), fields };
}

/** Consumes a header block. Undefined, with nothing consumed, if none ends within the limit or the stream. */
export async function readHeaderBlock(reader: ByteReader, limit: number): Promise<HeaderBlock | undefined> {
  // Asking for one byte more at a time never reaches past the block, into damage that may follow it.
  for (let searched = 0; searched < limit; ) {
    const bytes = (await reader.peek(searched + 1)).subarray(0, limit);
    if (bytes.length === searched) break;
    const from = Math.max(0, searched - 2);
    const length = blockLength(bytes.subarray(from));
    if (length >= 0) {
      reader.advance(from + length);
      return parseHeaderBlock(bytes.subarray(0, from + length));
    }
    searched = bytes.length;
  }
  return undefined;
}
