/** What a worker does with a batch: reads its files, takes each document through the pipeline, and hands it to the sink. */

import { idOf, type PageInput } from "../../document/document.js";
import { binaryContent, installationFault } from "../../document/faults.js";
import { type Extraction, LARGEST_UNBROKEN_BYTES, type StreamHooks } from "../../document/pipeline.js";
import { DEFAULT_TIMEOUT } from "../../options/settings.js";
import { VERSION } from "../../options/version.cjs";
import { extractedCount } from "../../report/statistics.js";
import { Tally } from "../../report/tally.js";
import { UncheckedCounts } from "../../report/unchecked-counts.js";
import type { SourceNote } from "../../sinks/receipt.js";
import type { PlannedFile, Sink } from "../../sinks/sink.js";
import { createSink } from "../../sinks/sinks.js";
import { ReadAhead } from "../../sources/read-ahead.js";
import {
  type Entry,
  type OpenSource,
  type Place,
  SourceError,
  type SourceFailure,
  WHOLE_FILE,
} from "../../sources/source.js";
import { now } from "../../storage/clock.js";
import { OutputError, Refusal } from "../../storage/output-error.js";
import { isInside } from "../../storage/paths.js";
import { isInstallationFault } from "../../storage/system-errors.js";
import { type BatchResult, type PageResult, type Task, unpackFiles } from "../schedule/batch.js";
import { BlockFeeder, extractBlock, type Helpers } from "./page-blocks.js";
import type { Worker } from "./worker.js";
import { STOPPED } from "./worker-status.js";

/** After this much HTML a worker hands back the rest of its batch, for whoever is free. */
const BATCH_BYTES = 48 << 20;
const SHORT_STREAM_BYTES = 24 << 20;
/** A page costs about as much as this many more bytes would. */
const PAGE_OVERHEAD_BYTES = 2 << 10;

/** With `helpers`, this thread only reads and writes. */
export function runBatch(worker: Worker, task: Task, helpers?: Helpers): Promise<BatchResult> {
  return new BatchRunner(worker, task, helpers).run();
}

class BatchRunner {
  private readonly tally: Tally;
  private readonly answer: Pick<BatchResult, "large" | "split" | "wholeSize" | "note" | "pages" | "fatal"> = {
    large: [],
  };
  private sink!: Sink;
  private ahead!: ReadAhead;
  private hooks: StreamHooks = {};
  private index = 0;
  /** Of the file in hand. */
  private file!: PlannedFile;
  private note!: SourceNote;
  private unchecked: UncheckedCounts | undefined;
  private startedAt = 0;

  constructor(
    private readonly worker: Worker,
    private readonly task: Task,
    private readonly helpers: Helpers | undefined,
  ) {
    this.tally = new Tally(task.isCheck ? undefined : worker.job.logs);
  }

  async run(): Promise<BatchResult> {
    const startedAt = now();
    const { worker, tally, task, answer } = this;
    const files = unpackFiles(task.files);
    let isPublished = false;
    try {
      worker.begin(task);
      if (task.block) answer.pages = await extractBlock(worker, task.block);
      else isPublished = await this.readFiles(files);
    } catch (error) {
      if (error instanceof OutputError) answer.fatal = error.message;
      else if (isInstallationFault(error)) answer.fatal = installationFault(error as Error);
      else if (error !== STOPPED) throw error;
    } finally {
      tally.close();
    }
    // Text files appear one by one.
    isPublished ||= task.group === undefined;
    const busySeconds = (now() - startedAt) / 1000;
    return { ...answer, ...tally.counts(), isPublished, rest: files.slice(this.index), busySeconds };
  }

  private async readFiles(files: PlannedFile[]): Promise<boolean> {
    const { worker, tally, task } = this;
    const { settings, destination, sendsRecords } = worker.job;
    const ownStaging = `${destination?.staging}/${task.workerSlot}`;
    const sink = await createSink({
      settings,
      destination,
      task,
      port: task.port,
      sendsRecords,
      events: tally.events,
      ownStaging,
      onRecord: worker.checkStop,
    });
    this.sink = sink;
    this.hooks = { onText: sink.append?.bind(sink), onChunk: worker.checkStop };
    this.ahead = new ReadAhead(worker.reader, worker.hooks, files, settings.resume === true);
    try {
      for (; this.index < files.length && (task.isFixed || tally.statistics.bytesIn < BATCH_BYTES); this.index++) {
        this.ahead.advance(this.index);
        await this.readFile(files[this.index]);
      }
    } catch (error) {
      // What was to replace earlier text has waited for a checksum, in vain.
      if (this.file?.receipt !== undefined) tally.count("unfinished", this.unchecked?.retract(0) ?? 0);
      await sink.end(false);
      throw error;
    } finally {
      this.ahead.close();
    }
    worker.status.wait();
    return sink.end(this.answer.wholeSize === undefined);
  }

  private enter(step: number, fractionOfFile = 0): void {
    const { index, tally, worker } = this;
    const { statistics } = tally;
    const fraction = (index + fractionOfFile) / this.task.count;
    worker.status.showTotals(statistics.documents.found, extractedCount(statistics), statistics.bytesIn, fraction);
    if (step % 2 === 0) this.startedAt = now();
    tally.isReplaying = worker.isReplaying(index, step);
    worker.enter(index, step);
  }

  private madeFrom(version: string | undefined): string {
    return `${VERSION} ${this.worker.job.destination?.options} ${version}`;
  }

  private async readFile(file: PlannedFile): Promise<void> {
    const { sink, task } = this;
    const earlier = sink.select(file);
    this.file = file;
    this.unchecked = undefined;
    let source: OpenSource | undefined;
    let isOpen = false;
    try {
      this.enter(0);
      if (file.isGone) return sink.remove();
      if (task.total) {
        sink.open(task.total, true);
        return sink.close(task.total);
      }
      if (earlier && (await this.isUpToDate(file, earlier))) return this.tally.count("unchanged", earlier.found);
      source = this.helpers?.opened ?? (await this.ahead.open(file));
      this.note = this.noteOf(file, source, earlier);
      // A download that failed leaves a file of no bytes, which is no good read of a page that had some.
      if (source.size === 0 && !source.isArchive && earlier?.made && !earlier.isEmpty) {
        throw new SourceError("empty-input", "the file has become empty, so its earlier text is kept");
      }
      if (await this.handsBack(file, source)) return;
      sink.open(this.note, source.isArchive);
      isOpen = true;
      await this.readEntries(source, file.limit);
    } catch (error) {
      this.fail(WHOLE_FILE, error, isOpen);
    } finally {
      source?.close();
    }
    if (!isOpen) return;
    this.answer.note = this.note;
    sink.close(this.note);
  }

  private async isUpToDate(file: PlannedFile, { made, isPartial }: SourceNote): Promise<boolean> {
    if (!this.worker.job.settings.resume || isPartial || file.isStream || this.task.range) return false;
    const version = await this.ahead.versionOf(file);
    return version !== undefined && made === this.madeFrom(version) && this.sink.isIntact();
  }

  private noteOf(file: PlannedFile, source: OpenSource, earlier: SourceNote | undefined): SourceNote {
    const { task } = this;
    const { roots, settings } = this.worker.job;
    const made = this.madeFrom(source.version);
    if (task.split && made !== task.split.note.made)
      throw new SourceError("changed", "it changed while it was being read");
    const isUnproven = file.isStream && source.isArchive && !settings.overwrite;
    if (
      file.isStream &&
      earlier &&
      !settings.overwrite &&
      !(source.version && earlier.made.endsWith(` ${source.version}`))
    ) {
      throw new Refusal(`${settings.out} holds the documents of another stream that was named ${file.path}`, true);
    }
    const path = this.worker.absolutePath(file.path);
    const root = roots.find((root) => isInside(path, root)) ?? path;
    // A record keeps its id under another spelling of its source.
    const name = (task.group !== undefined && earlier?.name) || file.path;
    // A stream that ends early looks whole, so it is no proof that a document has left it.
    const isPartial = isUnproven || file.limit !== undefined || undefined;
    return {
      path,
      name,
      below: path.length - root.length,
      device: source.device,
      made,
      found: 0,
      written: 0,
      isEmpty: source.size === 0 || undefined,
      isPartial,
    };
  }

  /** True if the file is to be handed out again: by itself, or as its ranges. */
  private async handsBack(file: PlannedFile, source: OpenSource): Promise<boolean> {
    const { task, answer } = this;
    if (task.rangeBytes === undefined) {
      const isLarge =
        !task.isFixed && task.count > 1 && (source.size ?? 0) > LARGEST_UNBROKEN_BYTES && source.device !== undefined;
      if (isLarge) answer.large.push(file);
      return isLarge;
    }
    this.worker.status.wait();
    const ranges = (await source.split(task.rangeBytes))?.map((range, index) => ({ ...range, index })) ?? [];
    if (ranges.length < 2) {
      answer.wholeSize = source.size ?? Infinity;
    } else {
      answer.split = this.sink.split(this.note, ranges, this.worker.job.settings.resume === true);
      this.tally.count("unchanged", answer.split.note.found);
    }
    return true;
  }

  private async readEntries(source: OpenSource, limit = Infinity): Promise<void> {
    const { task, helpers } = this;
    const { start = 0, end = source.size ?? Infinity } = task.range ?? {};
    const feeder = helpers && new BlockFeeder(this.note.name, helpers, (page, result) => this.deliver(page, result));
    let [step, taken] = [0, 0];
    const entries = source.entries(task.range);
    const nextStep = (): void =>
      this.enter(++step, Math.min(Math.max(source.position - start, 0) / (end - start || 1), 1));
    try {
      for await (const entry of feeder?.paced(entries, () => this.sink.flush?.()) ?? entries) {
        this.note.found++;
        try {
          nextStep();
          const waiting = this.take(entry, feeder);
          if (waiting) await waiting;
        } catch (error) {
          this.fail(entry, error);
        }
        if (!source.isArchive || (entry.kind !== "skip" && ++taken >= limit)) break;
        nextStep();
      }
    } finally {
      await feeder?.end();
    }
  }

  /** A short stream is over before a pool has started. Only a pool's thread can be killed at a time limit of the run's own. */
  private isWorthFeeding(): boolean {
    const { documents, bytesIn } = this.tally.statistics;
    const isShort = this.file.isStream && bytesIn + documents.found * PAGE_OVERHEAD_BYTES < SHORT_STREAM_BYTES;
    return !isShort || this.worker.job.settings.timeout !== DEFAULT_TIMEOUT;
  }

  private take(entry: Entry, feeder: BlockFeeder | undefined): Promise<void> | undefined {
    if (entry.kind === "document") {
      const { html } = entry;
      if (feeder && html instanceof Uint8Array && this.isWorthFeeding())
        return feeder.add({ ...entry, html: undefined } as PageInput, html);
      const extraction = this.worker.pipeline.run(this.note.name, entry, html, this.hooks);
      if (!(extraction instanceof Promise)) return this.write(entry, extraction, now() - this.startedAt);
      return extraction.then((whole) => this.write(entry, whole, now() - this.startedAt));
    }
    if (entry.kind === "failure" && entry.spoils !== undefined) return this.takeBack(entry, entry.spoils, feeder);
    if (entry.kind === "failure") this.tally.failed(this.file.path, entry, entry.reason, entry.message);
    else this.tally.skipped(this.file.path, entry, entry.reason, entry.message);
    if (entry.kind === "failure" || entry.key === "") this.note.isPartial = true;
    return undefined;
  }

  /** Any document of a stream that fails its checksum may be wrong. */
  private async takeBack(failure: SourceFailure, stream: number, feeder: BlockFeeder | undefined): Promise<void> {
    const { sink, note } = this;
    await feeder?.end();
    let { message } = failure;
    if (this.unchecked?.hasAnyFrom(stream) && sink.takeBack) {
      const count = this.unchecked.retract(stream);
      this.worker.status.wait();
      await sink.takeBack(count);
      note.written -= count;
      message += `, so the documents of this stream are left out (${count} had been read)`;
    } else if (this.unchecked?.hasAnyFrom(stream)) {
      message += ", so the documents that this stream has given may be wrong too";
    }
    this.tally.failed(this.file.path, failure, failure.reason, message);
    note.isPartial = true;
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
    const { sink, tally, note } = this;
    const { document, facts, filteredBy } = extraction;
    let catchingUp: Promise<void> | undefined;
    if (facts.binary !== undefined) {
      // That is no good read, so the text that the document once had stays.
      if (page.outputName === undefined && this.file.isNamed)
        throw new SourceError("not-html", binaryContent(facts.binary));
      if (page.outputName === undefined) note.isPartial = true;
      else sink.spare(idOf(note.name, page), page);
      tally.skipped(this.file.path, page, "binary", binaryContent(facts.binary));
      return undefined;
    }
    // The command that should have written to the pipe has most likely failed.
    if (this.file.isStream && page.key === "" && extraction.bytesIn === 0)
      throw new SourceError("empty-input", "nothing came through the pipe");
    // A text file ends in a newline.
    if (extraction.bytesOut > 0 && this.worker.job.settings.format === "txt") extraction.bytesOut++;
    if (filteredBy === undefined) {
      if (page.stream !== undefined) {
        this.unchecked ??= new UncheckedCounts(tally.statistics);
        this.unchecked.enter(page.stream);
      }
      catchingUp = sink.write(document, page);
      note.written++;
    }
    tally.extracted(this.file.path, page, extraction, milliseconds);
    if (catchingUp) this.worker.status.wait();
    return catchingUp;
  }

  /** Counts the failure of one document, or throws again what must end the batch. */
  private fail(place: Place, error: unknown, isOpen = true): void {
    const { group, isCheck } = this.task;
    this.sink.discard();
    if (
      error instanceof OutputError &&
      (error.stopsRun || group !== undefined || (isCheck && error instanceof Refusal))
    )
      throw error;
    const { reason, message } = this.worker.failureOf(error);
    this.tally.failed(this.file.path, place, reason, message);
    if (isOpen) this.note.isPartial = true;
  }
}
