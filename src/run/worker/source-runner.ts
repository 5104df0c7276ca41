/** What a worker does with one open source: takes each document through the pipeline, and hands it to the sink. */

import { idOf, type PageInput } from "../../document/document.js";
import { binaryContent } from "../../document/faults.js";
import type { Extraction, StreamHooks } from "../../document/pipeline.js";
import { DEFAULT_TIMEOUT } from "../../options/settings.js";
import type { Tally } from "../../report/tally.js";
import { UncheckedCounts } from "../../report/unchecked-counts.js";
import type { SourceNote } from "../../sinks/receipt.js";
import type { PlannedFile, Sink } from "../../sinks/sink.js";
import { endsInNewline } from "../../sinks/text-format.js";
import { type Entry, type OpenSource, type Place, SourceError, type SourceFailure } from "../../sources/source.js";
import { now } from "../../storage/clock.js";
import { type PageResult, type Task, UNFED_BYTES } from "../schedule/batch.js";
import { BlockFeeder, type Helpers } from "./page-blocks.js";
import type { Worker } from "./worker.js";

/** A page costs about as much as this many more bytes would. */
const PAGE_OVERHEAD_BYTES = 2 << 10;

/** The batch that a source is in. */
export interface SourceContext {
  readonly worker: Worker;
  readonly task: Task;
  readonly helpers: Helpers | undefined;
  readonly tally: Tally;
  readonly sink: Sink;
  readonly hooks: StreamHooks;
  /** When the document in hand began to be read. */
  readonly startedAt: number;
  /** Shows a step, as `Position` counts them. Throws if it is not to be taken. */
  enter(step: number, fractionOfFile: number): void;
  /** Counts the failure of one document, or throws again what must end the batch. */
  fail(place: Place, error: unknown): void;
}

export class SourceRunner {
  private step = 0;
  private feeder: BlockFeeder | undefined;
  private unchecked: UncheckedCounts | undefined;

  constructor(
    private readonly batch: SourceContext,
    private readonly file: PlannedFile,
    private readonly source: OpenSource,
    /** It takes the counts. */
    readonly note: SourceNote,
  ) {}

  /** Returns a promise only if it has to wait. */
  run(): Promise<void> | undefined {
    const entries = this.source.entries(this.batch.task.range);
    return Array.isArray(entries) ? this.take(entries[0]) : this.takeAll(entries);
  }

  /** Takes back the counts of the documents whose checksum has not come, and returns their number. */
  retractUnchecked(): number {
    return this.unchecked?.retract(0) ?? 0;
  }

  fail(place: Place, error: unknown): void {
    this.batch.fail(place, error);
    this.note.isPartial = true;
  }

  private async takeAll(entries: AsyncIterable<Entry>): Promise<void> {
    const { helpers, sink } = this.batch;
    const { limit = Infinity, receipt, isStream } = this.file;
    // What is to replace earlier text must pass its checksum, even if that lies beyond the limit.
    const needsChecksum = receipt !== undefined && !isStream;
    this.feeder = helpers && new BlockFeeder(this.note.name, helpers, (page, result) => this.deliver(page, result));
    let taken = 0;
    try {
      for await (const entry of this.feeder?.paced(entries, () => sink.flush?.()) ?? entries) {
        const isUnchecked = entry.kind === "document" && entry.stream !== undefined;
        if (taken < limit || (entry.kind === "failure" && entry.spoils !== undefined)) {
          const waiting = this.take(entry);
          if (waiting) await waiting;
        } else if (entry.kind === "document" && !isUnchecked) break;
        else this.nextStep();
        if (!this.source.isArchive) break;
        if (entry.kind !== "skip" && ++taken === limit && !(isUnchecked && needsChecksum)) break;
        this.nextStep();
      }
    } finally {
      await this.feeder?.end();
    }
  }

  private nextStep(): void {
    const { source, batch } = this;
    const start = batch.task.range?.start ?? 0;
    const length = (batch.task.range?.end ?? source.size ?? Infinity) - start;
    batch.enter(++this.step, Math.min(Math.max(source.position - start, 0) / (length || 1), 1));
  }

  private take(entry: Entry): Promise<void> | undefined {
    this.note.found++;
    try {
      this.nextStep();
      return this.handle(entry)?.catch((error) => this.fail(entry, error));
    } catch (error) {
      this.fail(entry, error);
      return undefined;
    }
  }

  private handle(entry: Entry): Promise<void> | undefined {
    const { batch, feeder, file } = this;
    if (entry.kind === "document") {
      const { html } = entry;
      if (feeder && html instanceof Uint8Array && this.isWorthFeeding())
        return feeder.add({ ...entry, html: undefined } as PageInput, html);
      const extraction = batch.worker.pipeline.run(this.note.name, entry, html, batch.hooks);
      if (!(extraction instanceof Promise)) return this.write(entry, extraction, now() - batch.startedAt);
      return extraction.then((whole) => this.write(entry, whole, now() - batch.startedAt));
    }
    if (entry.kind === "failure" && entry.spoils !== undefined) return this.takeBack(entry, entry.spoils);
    if (entry.kind === "failure") batch.tally.failed(file.path, entry, entry.reason, entry.message);
    else batch.tally.skipped(file.path, entry, entry.reason, entry.message);
    if (entry.kind === "failure" || entry.key === "") this.note.isPartial = true;
    return undefined;
  }

  /** Only a pool's thread can be killed at a time limit of the run's own. */
  private isWorthFeeding(): boolean {
    const { tally, helpers, worker } = this.batch;
    const { documents, bytesIn } = tally.statistics;
    const isShort = helpers?.isWaitingToStart() && bytesIn + documents.found * PAGE_OVERHEAD_BYTES < UNFED_BYTES;
    return !isShort || worker.job.settings.timeout !== DEFAULT_TIMEOUT;
  }

  /** Any document of a stream that fails its checksum may be wrong. */
  private async takeBack(failure: SourceFailure, stream: number): Promise<void> {
    const { sink, tally, worker } = this.batch;
    await this.feeder?.end();
    let { message } = failure;
    if (this.unchecked?.hasAnyFrom(stream) && sink.takeBack) {
      const count = this.unchecked.retract(stream);
      worker.status.wait();
      await sink.takeBack(count);
      this.note.written -= count;
      message += `, so the documents of this stream are left out (${count} had been read)`;
    } else if (this.unchecked?.hasAnyFrom(stream)) {
      message += ", so the documents that this stream has given may be wrong too";
    }
    tally.failed(this.file.path, failure, failure.reason, message);
    this.note.isPartial = true;
  }

  private async deliver(page: PageInput, result: PageResult): Promise<void> {
    try {
      if ("reason" in result) throw new SourceError(result.reason, result.message);
      await this.write(page, result, result.milliseconds);
    } catch (error) {
      this.fail(page, error);
    }
  }

  private write(page: PageInput, extraction: Extraction, milliseconds: number): Promise<void> | undefined {
    const { sink, tally, worker } = this.batch;
    const { document, facts, filteredBy } = extraction;
    if (facts.binary !== undefined) return this.skipBinary(page, facts.binary);
    // The command that should have written to the pipe has most likely failed.
    if (this.file.isStream && page.key === "" && extraction.bytesIn === 0)
      throw new SourceError("empty-input", "nothing came through the pipe");
    if (worker.job.settings.format === "txt" && endsInNewline(extraction.bytesOut)) extraction.bytesOut++;
    let catchingUp: Promise<void> | undefined;
    if (filteredBy === undefined) {
      if (page.stream !== undefined) {
        this.unchecked ??= new UncheckedCounts(tally.statistics);
        this.unchecked.enter(page.stream);
      }
      catchingUp = sink.write(document, page);
      this.note.written++;
    }
    tally.extracted(this.file.path, page, extraction, milliseconds);
    if (catchingUp) worker.status.wait();
    return catchingUp;
  }

  /** That is no good read, so the text that the document once had stays. */
  private skipBinary(page: PageInput, mediaType: string): undefined {
    const { file, note, batch } = this;
    if (page.outputName !== undefined) batch.sink.spare(idOf(note.name, page), page);
    else if (file.isNamed) throw new SourceError("not-html", binaryContent(mediaType));
    else note.isPartial = true;
    batch.tally.skipped(file.path, page, "binary", binaryContent(mediaType));
  }
}
