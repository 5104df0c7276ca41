/** What the sinks of JSONL and Parquet share: they gather each document's text into one record. */

import type { Stats } from "node:fs";
import { ByteBuffer } from "../extractor/byte-buffer.js";
import type { InputFile } from "../sources/listing/listing.js";
import type { OutputRecord, PartEncoder, WriteBytes } from "./record.js";
import type { FileOutcome, Labels, Sink } from "./sink.js";

export type CreateEncoder = (write: WriteBytes) => PartEncoder;

export abstract class RecordSink implements Sink {
  readonly needsLabels = true;
  private readonly pieces = new ByteBuffer();

  protected abstract add(record: OutputRecord): Promise<void> | undefined;
  abstract end(isComplete: boolean): boolean;

  beginFile(_file: InputFile, _stats: Stats): void {}

  endFile(_outcome: FileOutcome): void {}

  append(text: Buffer): void {
    this.pieces.appendBytes(text);
  }

  commit(rest: Buffer, labels: Labels | undefined): Promise<void> | undefined {
    const { pieces } = this;
    if (pieces.length > 0) pieces.appendBytes(rest);
    const catchingUp = this.add({ ...(labels as Labels), text: pieces.length > 0 ? pieces.content() : rest });
    pieces.clear();
    return catchingUp;
  }

  discard(): void {
    this.pieces.clear();
  }
}
