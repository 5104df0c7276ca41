/** The JSONL source: one JSON object on each line, with the page in one of its fields. */

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { ByteReader, type Chunk } from "./byte-reader.js";
import { decompressFile } from "./compression.js";
import { damage, failure, tooLarge } from "./damage.js";
import { type JsonLine, JsonLineParser, skipSpace } from "./json-line.js";
import { type Place, type SourceDocument, type SourceEntry, SourceError, type SourceOptions } from "./source.js";

const LINE_FEED = 0x0a;
/** An escape takes up to six bytes for one, and the other fields need room too. */
const ESCAPE_GROWTH = 6;
const OTHER_FIELDS_BYTES = 16 << 20;
/** V8 holds no longer string, and any field may have to become one. */
const LONGEST_LINE = 500e6;

export async function* readJsonl(path: string | Buffer, options: SourceOptions): AsyncGenerator<SourceEntry> {
  const reader = new ByteReader(asUtf8(decompressFile(path)));
  const parser = new JsonLineParser(options.htmlField);
  const limit = Math.min(options.maxBytes * ESCAPE_GROWTH + OTHER_FIELDS_BYTES, LONGEST_LINE);
  let line = 1;
  let offset = 0;
  let isEmpty = true;
  try {
    for (; (await reader.peek(1)).length > 0; line++, offset = reader.position) {
      const bytes = await readLine(reader, limit);
      const start = bytes ? contentStart(bytes) : 0;
      if (start === bytes?.length) continue;
      isEmpty = false;
      const place = { key: String(line), line, offset };
      let entry: SourceEntry;
      try {
        if (!bytes) throw new SourceError("too-large", `the line is longer than ${limit} bytes`);
        entry = toDocument(parser.parse(bytes, start), place, options);
      } catch (error) {
        entry = failure(error, place, `line ${line}`);
      }
      yield entry;
    }
    if (isEmpty) yield { kind: "skip", key: "", reason: "empty-file" };
  } catch (error) {
    yield damage(error, { line, offset }, `line ${line}, offset ${offset} after decompression`);
  } finally {
    await reader.close();
  }
}

/** Windows PowerShell writes UTF-16 with a byte order mark. */
async function* asUtf8(chunks: AsyncGenerator<Chunk>): AsyncGenerator<Chunk> {
  let encoding: string | undefined;
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const { bytes } of chunks) {
    if (bytes.length === 0) continue;
    encoding ??= getBOMEncoding(bytes) ?? "utf-8";
    if (encoding !== "utf-8") decoder ??= new TextDecoder(encoding);
    yield { bytes: decoder ? Buffer.from(decoder.decode(bytes, { stream: true })) : bytes };
  }
}

/** Consumes a line. Undefined if it is over the limit, in which case it is passed over without being held. */
async function readLine(reader: ByteReader, limit: number): Promise<Buffer | undefined> {
  const parts: Buffer[] = [];
  for (let length = 0; ; ) {
    const ahead = await reader.peek(1);
    const end = ahead.indexOf(LINE_FEED);
    const part = end < 0 ? ahead : ahead.subarray(0, end);
    reader.advance(end < 0 ? ahead.length : end + 1);
    length += part.length;
    if (length > limit) parts.length = 0;
    else parts.push(part);
    if (end < 0 && ahead.length > 0) continue;
    if (length > limit) return undefined;
    return parts.length === 1 ? part : Buffer.concat(parts, length);
  }
}

/** Files joined with `cat` have their byte order marks at the start of any line. */
function contentStart(line: Buffer): number {
  return skipSpace(line, line[0] === 0xef && line[1] === 0xbb && line[2] === 0xbf ? 3 : 0);
}

function toDocument({ html, fields }: JsonLine, place: Place, { htmlField, maxBytes }: SourceOptions): SourceDocument {
  const jsonOf = (wanted: string): string | undefined => fields.find(([name]) => name === wanted)?.[1];
  const stringOf = (name: string): string | undefined => {
    const json = jsonOf(name);
    return json?.startsWith('"') ? JSON.parse(json) : undefined;
  };
  if (!html) {
    const field = JSON.stringify(htmlField);
    const names = JSON.stringify(fields.slice(0, 10).map(([name]) => name.slice(0, 40)));
    const cause = jsonOf(htmlField)
      ? `the field ${field} is not a string`
      : `there is no field ${field} among ${names}; name the page's field with --html-field`;
    throw new SourceError("no-html-field", cause);
  }
  if (html.length > maxBytes) throw tooLarge(maxBytes);
  const [url, date] = [stringOf("url"), stringOf("date")];
  return { kind: "document", ...place, html, outputName: place.key, decoded: true, url, date, fields };
}
