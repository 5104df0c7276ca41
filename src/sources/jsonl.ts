/** The JSONL format: one JSON object on each line, with the page in one of its fields. */

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { Byte } from "../extractor/bytes.js";
import type { Chunk } from "../storage/codecs/members.js";
import { NO_BYTES } from "../storage/object-window.js";
import { type Content, DecodedContent, openContent, recover, search } from "./content.js";
import { failure, loss } from "./damage.js";
import { documentOfRow } from "./fields.js";
import { JsonLineParser, skipSpace } from "./json-line.js";
import { type Input, type Range, type SourceEntry, SourceError } from "./source.js";

/** An escape takes up to six bytes for one, and the other fields need room too. */
const ESCAPE_GROWTH = 6;
const OTHER_FIELDS_BYTES = 16 << 20;
/** V8 holds no longer string, and any field may have to become one. */
const LONGEST_LINE = 500e6;

interface LineRange extends Range {
  /** The number of its first line. */
  line: number;
}

export async function* read(input: Input, range?: Range): AsyncGenerator<SourceEntry> {
  const stored = await openContent(input);
  try {
    const encoding = range ? undefined : await otherEncodingOf(stored);
    const content = encoding ? new DecodedContent(input, asUtf8(input, stored, encoding)) : stored;
    yield* readLines(content, input, (range as LineRange | undefined) ?? { start: 0, end: Infinity, line: 1 });
  } finally {
    await stored.close();
  }
}

async function* readLines(content: Content, { options }: Input, range: LineRange): AsyncGenerator<SourceEntry> {
  const parser = new JsonLineParser(options.htmlField);
  const limit = Math.min(options.maxBytes * ESCAPE_GROWTH + OTHER_FIELDS_BYTES, LONGEST_LINE);
  /** Nobody knows how many lines damage took, so those after it count from the member at which reading went on. */
  let keyPrefix = "";
  for (let { line, start: offset } = range; offset < range.end; line++) {
    const { bytes, end, isLast } = await readLine(content, offset, limit);
    const key = keyPrefix + line;
    const place = { key, offset };
    if (isLast && content.damage) {
      const { position, isFound, damage } = await recover(content, end, async (start) => start);
      keyPrefix = `${content.memberAt(position)?.offset}+`;
      const where = `line ${key}, offset ${offset} after decompression`;
      yield loss(damage, place, where, isFound ? `line ${keyPrefix}1` : undefined);
      [line, offset] = [0, position];
      continue;
    }
    const start = bytes ? contentStart(bytes) : 0;
    if (start !== bytes?.length) {
      let entry: SourceEntry;
      try {
        if (!bytes) throw new SourceError("too-large", `the line is longer than ${limit} bytes`);
        const { html, fields } = parser.parse(bytes, start);
        entry = documentOfRow(html, fields, place, options);
      } catch (error) {
        entry = failure(error, place, `line ${key}`);
      }
      yield entry;
    }
    if (isLast) return;
    offset = end + 1;
  }
}

interface Line {
  /** Undefined if it is over the limit, in which case it is passed over without being held. */
  bytes: Buffer | undefined;
  end: number;
  /** No line feed follows. */
  isLast: boolean;
}

async function readLine(content: Content, start: number, limit: number): Promise<Line> {
  let searched = 0;
  while (searched <= limit) {
    const bytes = await content.from(start, searched + 1);
    const length = bytes.indexOf(Byte.LineFeed, searched);
    if (bytes.length === searched) return { bytes, end: start + searched, isLast: true };
    if (length > limit) break;
    if (length >= 0) return { bytes: bytes.subarray(0, length), end: start + length, isLast: false };
    searched = bytes.length;
  }
  const end = await search(content, "\n", start + searched);
  return { bytes: undefined, end, isLast: (await content.from(end, 1)).length === 0 };
}

/** Files joined with `cat` have their byte order marks at the start of any line. */
function contentStart(line: Buffer): number {
  return skipSpace(line, line[0] === 0xef && line[1] === 0xbb && line[2] === 0xbf ? 3 : 0);
}

/** Windows PowerShell writes UTF-16 with a byte order mark. */
async function otherEncodingOf(content: Content): Promise<string | undefined> {
  const encoding = getBOMEncoding(await content.from(0, 2));
  return encoding && encoding !== "utf-8" ? encoding : undefined;
}

async function* asUtf8(input: Input, content: Content, encoding: string): AsyncGenerator<Chunk> {
  const decoder = new TextDecoder(encoding);
  for (let start = 0, stored = await content.from(0, 1); stored.length > 0; stored = await content.from(start, 1)) {
    start += stored.length;
    yield { bytes: Buffer.from(decoder.decode(stored, { stream: true })), offset: 0, position: input.position };
  }
  yield { bytes: NO_BYTES, offset: 0, position: input.position, damage: content.damage };
}

/** A line's number is its key, so the lines must be counted. On a local disk that takes a small part of reading them. */
export async function split(input: Input, rangeBytes: number): Promise<Range[] | undefined> {
  const { access, size = 0 } = input.stored.object;
  if (access !== "local") return undefined;
  const content = await openContent(input);
  if (content.compression || (await otherEncodingOf(content))) return undefined;
  let range: LineRange = { start: 0, end: size, line: 1 };
  const ranges = [range];
  let [offset, line, hasObject] = [0, 1, false];
  for await (const chunk of input.stored.chunks()) {
    hasObject ||= chunk.includes("{");
    for (let at = chunk.indexOf(Byte.LineFeed); at >= 0; at = chunk.indexOf(Byte.LineFeed, at + 1)) {
      const start = offset + at + 1;
      line++;
      if (start < range.start + rangeBytes || start === size) continue;
      range.end = start;
      range = { start, end: size, line };
      ranges.push(range);
    }
    offset += chunk.length;
  }
  return hasObject ? ranges : undefined;
}
