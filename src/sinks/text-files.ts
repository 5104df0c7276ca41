/** The sink that writes a file for each document. */

import { mkdirSync, type Stats, unlinkSync } from "node:fs";
import { resolve } from "node:path";
import type { InputFile } from "../sources/listing/listing.js";
import { systemPath } from "../storage/file-names.js";
import { JsonLog } from "./json-log.js";
import { type Destination, type Manifest, manifestOf, removeArchiveTexts, type TextReceipt } from "./receipts.js";
import { type FileOutcome, type Labels, type Sink, writing } from "./sink.js";
import { StagedFile } from "./staged-file.js";
import { sourceStamp, statusOf } from "./stamps.js";

export class TextFileSink implements Sink {
  readonly needsLabels = false;
  private readonly journal: JsonLog<TextReceipt>;
  private receipt: TextReceipt = { output: "" };
  private hasOutput = false;
  private manifest: Manifest | undefined;
  private staged: StagedFile | undefined;

  constructor(
    private readonly destination: Destination,
    private readonly extension: string,
  ) {
    this.journal = new JsonLog(destination.journal);
  }

  beginFile({ path, output, hasOutput = false }: InputFile, stats: Stats, isArchive: boolean): void {
    const { destination } = this;
    const made = `${destination.fingerprint} ${sourceStamp(stats)}`;
    this.receipt = { output, source: resolve(path), device: stats.dev, made, stamp: undefined };
    this.hasOutput = hasOutput;
    if (!isArchive) return;
    this.journal.append({ ...this.receipt, made: undefined });
    writing(`${destination.out}/${output}`, () => {
      // The archive may have lost documents since it was last read.
      removeArchiveTexts(destination, output);
      mkdirSync(destination.manifests, { recursive: true });
    });
    this.manifest = manifestOf(destination, output);
  }

  append(text: Buffer): void {
    writing(`${this.destination.out}/${this.receipt.output}`, () => this.stage(text));
  }

  commit(text: Buffer, _labels: Labels | undefined, member: string | undefined): undefined {
    const { receipt } = this;
    const output = member === undefined ? receipt.output : `${receipt.output}/${member}${this.extension}`;
    const path = `${this.destination.out}/${output}`;
    writing(path, () => {
      const staged = this.stage(text);
      const stamp = staged.close();
      if (this.manifest) {
        this.manifest.append([output, stamp]);
      } else {
        receipt.stamp = stamp;
        this.journal.append(receipt);
      }
      staged.publish(path);
    });
    this.staged = undefined;
  }

  discard(): void {
    this.staged?.discard();
    this.staged = undefined;
  }

  endFile({ found, written, isWhole }: FileOutcome): void {
    if (this.manifest === undefined) {
      // A page that has turned into a binary file must not keep the text that it once had.
      const path = `${this.destination.out}/${this.receipt.output}`;
      if (this.hasOutput && isWhole && written === 0 && statusOf(path)?.isFile())
        writing(path, () => unlinkSync(systemPath(path)));
      return;
    }
    this.manifest.close();
    this.manifest = undefined;
    if (isWhole) this.journal.append({ ...this.receipt, found, written });
  }

  end(): boolean {
    this.discard();
    this.manifest?.close();
    this.journal.close();
    return true;
  }

  private stage(text: Buffer): StagedFile {
    this.staged ??= new StagedFile(`${this.destination.staging}/text`);
    this.staged.write(text);
    return this.staged;
  }
}
