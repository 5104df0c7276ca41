/** The JSONL format: one JSON object on each line, plain or compressed in blocks. */

import { ByteBuffer } from "../extractor/byte-buffer.js";
import { appendJsonString } from "../extractor/json-string.js";
import type { PassedField } from "../sources/source.js";
import type { Compressor } from "./encoders.js";
import { LABELS, type OutputRecord, type PartEncoder, type WriteBytes } from "./record.js";

/** A plain block stays in the processor's cache. A compressed one is large enough to lose nothing by standing alone. */
const PLAIN_BLOCK_BYTES = 1 << 18;
const COMPRESSED_BLOCK_BYTES = 1 << 21;

/** JSON allows these bare, but Python's `splitlines` and some versions of Node's `readline` end a line at them. */
const LINE_SEPARATORS = /[\u0085\u2028\u2029]/g;
const LINE_SEPARATOR_BYTES = ["\u0085", "\u2028", "\u2029"].map((separator) => Buffer.from(separator));

export class JsonlEncoder implements PartEncoder {
  private readonly block = new ByteBuffer();
  private readonly blockBytes: number;
  private hasWritten = false;

  constructor(
    private readonly write: WriteBytes,
    private readonly compressor?: Compressor,
  ) {
    this.blockBytes = compressor ? COMPRESSED_BLOCK_BYTES : PLAIN_BLOCK_BYTES;
  }

  add(record: OutputRecord): void {
    const { block } = this;
    const start = block.length;
    const passed = record.fields?.length ? new Map(record.fields) : undefined;
    block.appendString(`{"${freeName("id", "extracted_", passed)}":${JSON.stringify(record.id)},"text":`);
    appendJsonString(block, record.text);
    block.appendString(`${labelsOf(record, passed)}${passed ? passedOn(passed) : ""}}\n`);
    this.escapeLineSeparators(start);
    if (block.length >= this.blockBytes) this.flush();
  }

  end(): void {
    // A file of no bytes is not valid gzip or zstd.
    if (this.block.length > 0 || (this.compressor && !this.hasWritten)) this.flush();
  }

  private escapeLineSeparators(start: number): void {
    const line = this.block.bytes.subarray(start, this.block.length);
    if (!LINE_SEPARATOR_BYTES.some((separator) => line.includes(separator))) return;
    const hex = (separator: string): string => separator.charCodeAt(0).toString(16).padStart(4, "0");
    const escaped = line.toString().replace(LINE_SEPARATORS, (separator) => `\\u${hex(separator)}`);
    this.block.length = start;
    this.block.appendString(escaped);
  }

  private flush(): void {
    const bytes = this.block.content();
    this.write(this.compressor ? this.compressor.compress(bytes) : bytes);
    this.block.clear();
    this.hasWritten = true;
  }
}

type Passed = ReadonlyMap<PassedField[0], PassedField[1]>;

/** The input's fields keep their names, since users join on them. Where one of ours has the same name, ours moves. */
function freeName(name: string, prefix: string, passed: Passed | undefined): string {
  let free = name;
  while (passed?.has(free)) free = prefix + free;
  return free;
}

function labelsOf(record: OutputRecord, passed: Passed | undefined): string {
  let json = "";
  for (const name of LABELS) {
    const value = record[name];
    // The URL and date of a JSONL line are those fields themselves.
    if (value === undefined || ((name === "url" || name === "date") && passed?.has(name))) continue;
    json += `,"${freeName(name, "extracted_", passed)}":${JSON.stringify(value)}`;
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
