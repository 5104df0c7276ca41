/** What a worker does: reads the files of a batch and writes their text, so that any fault costs one document. */

import { mkdirSync, type Stats } from "node:fs";
import { loadExtractor, type PageExtractor } from "../extractor/page-extractor.js";
import { extractedCount } from "../report/statistics.js";
import { OutputError, type Sink, writing } from "../sinks/sink.js";
import { createSink } from "../sinks/sinks.js";
import { type ArchiveFormat, archiveFormat, loadSource, PAGE_EXTENSION } from "../sources/formats.js";
import type { InputFile } from "../sources/listing/listing.js";
import { unlessArchive } from "../sources/misnamed.js";
import { isNamedXhtml, PageFile } from "../sources/page-file.js";
import { type Place, type SourceEntry, SourceError } from "../sources/source.js";
import { systemPath } from "../storage/file-names.js";
import { causeOf, codeOf } from "../storage/system-errors.js";
import { type BatchResult, type Job, type Task, unpackFiles } from "./batch.js";
import { Board, type LaneStatus } from "./board.js";
import { DocumentWriter, LARGEST_UNBROKEN_BYTES, STOPPED } from "./document-writer.js";
import { reasonOf } from "./faults.js";
import { Tally, WHOLE_FILE } from "./tally.js";

/** After this much HTML a worker hands back the rest of its batch, for whoever is free. */
const BATCH_BYTES = 48 << 20;

/** What a thread keeps from batch to batch. */
export class BatchRunner {
  extractor: PageExtractor | undefined;
  readonly pageFile: PageFile;
  readonly board: Board;

  constructor(readonly job: Job) {
    this.pageFile = new PageFile(job.settings.maxBytes);
    this.board = new Board(job.board);
  }

  async run(task: Task): Promise<BatchResult> {
    const { settings, destination: shared } = this.job;
    // Threads that stage in one folder would queue for its lock.
    const destination = shared && { ...shared, staging: `${shared.staging}/${task.lane}` };
    const sink = await createSink(settings, { ...task, destination });
    this.extractor ??= await loadExtractor(settings.page);
    return new BatchRun(this, task, sink, this.extractor).run(destination?.staging);
  }
}

class BatchRun {
  private readonly tally: Tally;
  private readonly status: LaneStatus;
  private readonly writer: DocumentWriter;
  private readonly large: InputFile[] = [];
  private index = 0;

  constructor(
    private readonly runner: BatchRunner,
    private readonly task: Task,
    private readonly sink: Sink,
    extractor: PageExtractor,
  ) {
    const { job, board } = runner;
    this.tally = new Tally(job.logs);
    this.status = board.lane(task.lane);
    this.writer = new DocumentWriter(job.settings, extractor, sink, this.tally, board, () => this.status.wait());
  }

  async run(staging: string | undefined): Promise<BatchResult> {
    const startedAt = performance.now();
    const { tally, task } = this;
    const files = unpackFiles(task.files);
    let fatal: string | undefined;
    let isKept = false;
    try {
      try {
        if (staging) writing(staging, () => mkdirSync(staging, { recursive: true }));
        for (; this.index < files.length && (task.isFixed || tally.statistics.bytesIn < BATCH_BYTES); this.index++) {
          await this.readFile(files[this.index]);
        }
      } finally {
        this.status.wait();
        isKept = this.sink.end(this.index === files.length);
      }
    } catch (error) {
      if (error instanceof OutputError) fatal = error.message;
      else if (error !== STOPPED) throw error;
    } finally {
      tally.close();
    }
    if (!isKept && task.group !== undefined) tally.retractWritten();
    const { statistics, failures, notices } = tally;
    const busySeconds = (performance.now() - startedAt) / 1000;
    return { statistics, failures, notices, large: this.large, rest: files.slice(this.index), busySeconds, fatal };
  }

  /** Shows the step on the board, and throws if the run is stopping or an earlier try did not survive this step. */
  private enter(step: number): void {
    const { index, tally } = this;
    const { casualties } = this.task;
    if (this.runner.board.isStopping) throw STOPPED;
    this.status.moveTo(index, step);
    this.status.showTotals(
      tally.statistics.documents.found,
      extractedCount(tally.statistics),
      tally.statistics.bytesIn,
    );
    if (step % 2 === 0) this.writer.startedAt = performance.now();
    if (casualties.length === 0) return;
    tally.isReplaying = casualties.some((at) => at.file > index || (at.file === index && at.step > step));
    const casualty = casualties.find((at) => at.file === index && at.step === step);
    if (casualty) throw new SourceError(casualty.reason, casualty.message);
  }

  private async readFile(file: InputFile): Promise<void> {
    const { runner, tally, sink } = this;
    const { statistics } = tally;
    const { found, failed } = statistics.documents;
    const written = extractedCount(statistics);
    const format = archiveFormat(file.path);
    let hasBegun = false;
    try {
      this.enter(0);
      const stats = this.open(file.path);
      if (stats === undefined) return;
      if (stats.size > LARGEST_UNBROKEN_BYTES && this.task.count > 1 && !this.task.isFixed) {
        this.large.push(file);
        return;
      }
      sink.beginFile(file, stats, format !== undefined);
      hasBegun = true;
      if (format !== undefined) {
        await this.readArchive(file, format);
      } else {
        let html = runner.pageFile.readPlain(stats.size) ?? (await runner.pageFile.unpack());
        if (!PAGE_EXTENSION.test(file.path)) html = unlessArchive(html, runner.job.settings.htmlField);
        const waiting = this.writer.write(file.path, { key: "", xhtml: isNamedXhtml(file.path) }, html);
        if (waiting) await waiting;
      }
    } catch (error) {
      await this.fail(file.path, WHOLE_FILE, error);
    } finally {
      runner.pageFile.close();
    }
    if (!hasBegun) return;
    const isWhole = statistics.documents.failed === failed && file.limit === undefined;
    sink.endFile({ written: extractedCount(statistics) - written, found: statistics.documents.found - found, isWhole });
  }

  /** Undefined for something that is no regular file. */
  private open(path: string): Stats | undefined {
    try {
      const stats = this.runner.pageFile.open(path);
      if (stats.isFile()) return stats;
    } catch (error) {
      // A socket does not open.
      if (codeOf(error) !== "ENXIO") throw error;
    }
    this.tally.skipped(path, WHOLE_FILE, "special-file", "it is a pipe, socket or device, not a regular file");
    return undefined;
  }

  private async readArchive({ path, limit = Infinity }: InputFile, format: ArchiveFormat): Promise<void> {
    const source = await loadSource(format);
    let step = 0;
    let taken = 0;
    for await (const entry of source(systemPath(path), this.runner.job.settings)) {
      try {
        this.enter(++step);
        const waiting = this.take(path, entry);
        if (waiting) await waiting;
      } catch (error) {
        await this.fail(path, entry, error);
      }
      if (entry.kind !== "skip" && ++taken >= limit) return;
      this.enter(++step);
    }
  }

  private take(path: string, entry: SourceEntry): Promise<void> | undefined {
    if (entry.kind === "document") return this.writer.write(path, entry, entry.html);
    if (entry.kind === "skip") this.tally.skipped(path, entry, entry.reason);
    else this.tally.failed(path, entry, entry.reason, entry.message);
    return undefined;
  }

  /** Counts the failure of one document, or throws again what must end the batch. */
  private async fail(path: string, place: Place, error: unknown): Promise<void> {
    this.sink.discard();
    if (error === STOPPED || (error instanceof OutputError && (error.stopsRun || this.task.group))) throw error;
    const reason = reasonOf(error);
    // Whatever went wrong may have left the extractor in any state.
    if (reason === "internal-error") {
      this.writer.extractor = this.runner.extractor = await loadExtractor(this.runner.job.settings.page);
    }
    this.tally.failed(path, place, reason, causeOf(error));
  }
}
