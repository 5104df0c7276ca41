/** The form in which documents cross to a thread that wants them as objects: two lengths, the fields as JSON, the text. */

import { type Document, type DocumentRecord, recordOf } from "../document/document.js";
import { ByteBuffer } from "../extractor/byte-buffer.js";
import { bufferOf } from "../extractor/bytes.js";
import type { PartWriter, WriteBytes } from "./part-format.js";

const BLOCK_BYTES = 1 << 18;
const LENGTHS_BYTES = 8;

export interface CorpusRecord extends DocumentRecord {
  /** The other fields of a JSONL line or a Parquet row. */
  fields?: Record<string, unknown>;
}

/** Each block holds whole records. */
export function recordBlockWriter(write: WriteBytes): PartWriter<Document> {
  const block = new ByteBuffer();
  const end = (): void => {
    if (block.length > 0) write(block.content());
    block.clear();
  };
  const add = (document: Document): void => {
    const start = block.length;
    block.reserve(LENGTHS_BYTES);
    block.length += LENGTHS_BYTES;
    block.appendString(JSON.stringify({ ...document, text: "" }));
    block.bytes.writeUInt32LE(block.length - start - LENGTHS_BYTES, start);
    block.bytes.writeUInt32LE(document.text.length, start + 4);
    block.appendBytes(document.text);
    if (block.length >= BLOCK_BYTES) end();
  };
  return { add, flush: end, end };
}

export function* recordsIn(bytes: Uint8Array): Generator<CorpusRecord> {
  const block = bufferOf(bytes);
  for (let start = 0; start < block.length; ) {
    const textStart = start + LENGTHS_BYTES + block.readUInt32LE(start);
    const document: Document = JSON.parse(block.toString("utf8", start + LENGTHS_BYTES, textStart));
    start = textStart + block.readUInt32LE(start + 4);
    document.text = block.subarray(textStart, start);
    const record: CorpusRecord = recordOf(document);
    if (document.fields?.length) {
      record.fields = Object.fromEntries(document.fields.map(([name, json]) => [name, JSON.parse(json)]));
    }
    yield record;
  }
}
