/** The JSONL format: one JSON object on each line, plain or compressed in blocks. */

import type { Document } from "../document/document.js";
import { type Field, type FieldOptions, type FieldType, fieldsFor } from "../document/fields.js";
import { ByteBuffer } from "../extractor/byte-buffer.js";
import { Byte } from "../extractor/bytes.js";
import { appendJsonString } from "../extractor/json-string.js";
import { floatToJson } from "../sources/fields.js";
import type { PassedField } from "../sources/source.js";
import type { Compressor } from "../storage/codecs/compressors.js";
import { parseLine } from "../storage/json-log.js";
import { LocalFile } from "../storage/local-file.js";
import { ObjectWindow } from "../storage/object-window.js";
import { unicodeEscape, withoutLoneSurrogates } from "./json-escapes.js";
import type { PartCodec, PartRecord, PartWriter, WriteBytes } from "./part-format.js";

/** A plain block stays in the processor's cache. A compressed one is large enough to lose nothing by standing alone. */
const PLAIN_BLOCK_BYTES = 1 << 18;
const COMPRESSED_BLOCK_BYTES = 1 << 21;
/** What follows the id, which always comes first. Inside a string these quotes would be escaped. */
const AFTER_ID = Buffer.from(',"text":');

/** JSON allows these bare, but Python's `splitlines` and some versions of Node's `readline` end a line at them. */
const LINE_SEPARATORS = /[\u0085\u2028\u2029]/g;
const LINE_SEPARATOR_BYTES = ["\u0085", "\u2028", "\u2029"].map((separator) => Buffer.from(separator));

/**
 * What stands for a value that is not known. Readers take a column's type from the first records: a field that is
 * missing or `null` there is dropped, or fails the whole load, when it does come.
 */
const UNKNOWN: Record<FieldType, string> = { string: '""', number: "0.0", strings: "[]" };

/** A record is its line, with the line feed. */
export class JsonlCodec implements PartCodec<Buffer> {
  private readonly line = new ByteBuffer();
  /** Those after the id and the text. */
  private readonly fields: Field[];

  constructor(
    options: FieldOptions,
    private readonly compressor?: Compressor,
  ) {
    this.fields = fieldsFor(options).slice(2);
  }

  encode(document: Document): Buffer {
    const { line } = this;
    const passed = document.fields?.length ? new Map(document.fields) : undefined;
    line.clear();
    line.appendString(
      `{"${freeName("id", "extracted_", passed)}":${JSON.stringify(document.id.toWellFormed())},"text":`,
    );
    appendJsonString(line, document.text);
    line.appendString(
      withoutLoneSurrogates(`${membersOf(this.fields, document, passed)}${passed ? passedOn(passed) : ""}}\n`),
    );
    return withoutLineSeparators(line.content());
  }

  bytesOf(line: Buffer): Buffer {
    return line;
  }

  createWriter(write: WriteBytes): PartWriter<Buffer> {
    const { compressor } = this;
    const block = new ByteBuffer();
    let hasWritten = false;
    const flush = (): void => {
      write(compressor ? compressor.compress(block.content()) : block.content());
      block.clear();
      hasWritten = true;
    };
    return {
      add(line) {
        block.appendBytes(line);
        if (block.length >= (compressor ? COMPRESSED_BLOCK_BYTES : PLAIN_BLOCK_BYTES)) flush();
      },
      flush() {
        if (block.length > 0) flush();
      },
      end() {
        // A file of no bytes is not valid gzip or zstd.
        if (block.length > 0 || (compressor && !hasWritten)) flush();
      },
    };
  }

  async *read(path: string): AsyncGenerator<PartRecord<Buffer>[]> {
    const { decompress } = await import("../storage/codecs/codecs.js");
    const file = new LocalFile(path);
    try {
      yield* recordsIn(decompress(new ObjectWindow(file)));
    } finally {
      file.close();
    }
  }
}

/** A line that is no record costs no other. */
async function* recordsIn(chunks: AsyncIterable<Buffer>): AsyncGenerator<PartRecord<Buffer>[]> {
  let pieces: Buffer[] = [];
  let isDamaged = false;
  for await (const bytes of chunks) {
    const records: PartRecord<Buffer>[] = [];
    let start = 0;
    for (
      let end = bytes.indexOf(Byte.LineFeed) + 1;
      end > 0;
      start = end, end = bytes.indexOf(Byte.LineFeed, end) + 1
    ) {
      const rest = bytes.subarray(start, end);
      const content = pieces.length > 0 ? Buffer.concat([...pieces, rest]) : rest;
      const id = parseLine(content.toString("utf8", content.indexOf(Byte.Colon) + 1, content.indexOf(AFTER_ID)));
      if (typeof id === "string") records.push({ id, content });
      else isDamaged = true;
      if (pieces.length > 0) pieces = [];
    }
    if (start < bytes.length) pieces.push(Buffer.from(bytes.subarray(start)));
    yield records;
  }
  if (isDamaged || pieces.length > 0) throw new Error("a line is no whole record");
}

function withoutLineSeparators(line: Buffer): Buffer {
  if (!LINE_SEPARATOR_BYTES.some((separator) => line.includes(separator))) return line;
  return Buffer.from(line.toString().replace(LINE_SEPARATORS, unicodeEscape));
}

type Passed = ReadonlyMap<PassedField[0], PassedField[1]>;

/** The input's fields keep their names, since users join on them. Where one of ours has the same name, ours moves. */
function freeName(name: string, prefix: string, passed: Passed | undefined): string {
  let free = name;
  while (passed?.has(free)) free = prefix + free;
  return free;
}

const toJson = (value: unknown): string => (typeof value === "number" ? floatToJson(value) : JSON.stringify(value));

function membersOf(fields: Field[], record: Document, passed: Passed | undefined): string {
  let json = "";
  for (const { name, type } of fields) {
    const value = record[name];
    // The URL and date of a JSONL line are those fields themselves.
    if ((name === "url" || name === "date") && passed?.has(name)) continue;
    json += `,"${freeName(name, "extracted_", passed)}":${value === undefined ? UNKNOWN[type] : toJson(value)}`;
  }
  return json;
}

/** `text` is always the extracted text, so that is the one name which the input's field gives up. */
function passedOn(passed: Passed): string {
  let json = "";
  for (const [name, value] of passed) {
    json += `,${JSON.stringify(name === "text" ? freeName(name, "input_", passed) : name)}:${value}`;
  }
  return json;
}
