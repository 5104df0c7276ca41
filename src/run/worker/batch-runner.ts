/** What a worker does with a batch: opens each of its files, and passes over, hands back or reads it. */

import { installationFault } from "../../document/faults.js";
import { LARGEST_UNBROKEN_BYTES, type StreamHooks } from "../../document/pipeline.js";
import { extractedCount } from "../../report/statistics.js";
import { Tally } from "../../report/tally.js";
import type { SourceNote } from "../../sinks/receipt.js";
import type { PlannedFile, Sink } from "../../sinks/sink.js";
import { createSink } from "../../sinks/sinks.js";
import { ReadAhead } from "../../sources/read-ahead.js";
import { type OpenSource, type Place, WHOLE_FILE } from "../../sources/source.js";
import { now } from "../../storage/clock.js";
import { OutputError, Refusal } from "../../storage/output-error.js";
import { isInstallationFault } from "../../storage/system-errors.js";
import { type BatchResult, type Task, unpackFiles } from "../schedule/batch.js";
import { extractBlock, type Helpers } from "./page-blocks.js";
import { madeFrom, noteOf } from "./source-note.js";
import { type SourceContext, SourceRunner } from "./source-runner.js";
import type { Worker } from "./worker.js";
import { STOPPED } from "./worker-status.js";

/** After this much HTML a worker hands back the rest of its batch, for whoever is free. */
const BATCH_BYTES = 48 << 20;

/** With `helpers`, this thread only reads and writes. */
export function runBatch(worker: Worker, task: Task, helpers?: Helpers): Promise<BatchResult> {
  return new BatchRunner(worker, task, helpers).run();
}

class BatchRunner implements SourceContext {
  readonly tally: Tally;
  sink!: Sink;
  hooks: StreamHooks = {};
  startedAt = 0;
  private readonly answer: Pick<BatchResult, "large" | "split" | "wholeSize" | "note" | "pages" | "fatal"> = {
    large: [],
  };
  private ahead!: ReadAhead;
  private index = 0;
  private file!: PlannedFile;
  /** There once the sink has been opened for the file. */
  private runner: SourceRunner | undefined;

  constructor(
    readonly worker: Worker,
    readonly task: Task,
    readonly helpers: Helpers | undefined,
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
      if (this.file?.receipt !== undefined) tally.count("unfinished", this.runner?.retractUnchecked() ?? 0);
      await sink.end(false);
      throw error;
    } finally {
      this.ahead.close();
    }
    worker.status.wait();
    return sink.end(this.answer.wholeSize === undefined);
  }

  enter(step: number, fractionOfFile = 0): void {
    const { index, tally, worker } = this;
    const { statistics } = tally;
    const fraction = (index + fractionOfFile) / this.task.count;
    worker.status.showTotals(statistics.documents.found, extractedCount(statistics), statistics.bytesIn, fraction);
    if (step % 2 === 0) this.startedAt = now();
    tally.isReplaying = worker.isReplaying(index, step);
    worker.enter(index, step);
  }

  fail(place: Place, error: unknown): void {
    const { group, isCheck } = this.task;
    this.sink.discard();
    if (
      error instanceof OutputError &&
      (error.stopsRun || group !== undefined || (isCheck && error instanceof Refusal))
    )
      throw error;
    const { reason, message } = this.worker.failureOf(error);
    this.tally.failed(this.file.path, place, reason, message);
  }

  private async readFile(file: PlannedFile): Promise<void> {
    const { sink, task, worker } = this;
    const earlier = sink.select(file);
    let source: OpenSource | undefined;
    let runner: SourceRunner | undefined;
    this.file = file;
    this.runner = undefined;
    try {
      this.enter(0);
      if (file.isGone) return sink.remove();
      if (task.total) {
        sink.open(task.total, true);
        return sink.close(task.total);
      }
      if (earlier && (await this.isUpToDate(file, earlier))) return this.tally.count("unchanged", earlier.found);
      source = this.helpers?.opened ?? (await this.ahead.open(file));
      const note = noteOf(worker, task, file, source, earlier);
      if (task.rangeBytes !== undefined) return await this.split(source, note, task.rangeBytes);
      if (this.isLarge(source)) return void this.answer.large.push(file);
      sink.open(note, source.isArchive);
      this.runner = runner = new SourceRunner(this, file, source, note);
      const reading = runner.run();
      if (reading) await reading;
    } catch (error) {
      (runner ?? this).fail(WHOLE_FILE, error);
    } finally {
      source?.close();
    }
    if (runner === undefined) return;
    this.answer.note = runner.note;
    sink.close(runner.note);
  }

  private async isUpToDate(file: PlannedFile, { made, isPartial }: SourceNote): Promise<boolean> {
    const { job } = this.worker;
    if (!job.settings.resume || isPartial || file.isStream || this.task.range) return false;
    const version = await this.ahead.versionOf(file);
    return version !== undefined && made === madeFrom(job, version) && this.sink.isIntact();
  }

  /** Such a file is handed out again, by itself. */
  private isLarge({ size = 0, device }: OpenSource): boolean {
    return !this.task.isFixed && this.task.count > 1 && size > LARGEST_UNBROKEN_BYTES && device !== undefined;
  }

  private async split(source: OpenSource, note: SourceNote, rangeBytes: number): Promise<void> {
    const { answer, worker } = this;
    worker.status.wait();
    const ranges = (await source.split(rangeBytes))?.map((range, index) => ({ ...range, index })) ?? [];
    if (ranges.length < 2) {
      answer.wholeSize = source.size ?? Infinity;
    } else {
      answer.split = this.sink.split(note, ranges, worker.job.settings.resume === true);
      this.tally.count("unchanged", answer.split.note.found);
    }
  }
}
