/** Runs one pass over the inputs: lists and plans on this thread, while workers do the batches. */

import type { Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Progress } from "../options/options.js";
import { DEFAULT_TIMEOUT, type Settings } from "../options/settings.js";
import { type DocumentHooks, Recorder } from "../report/recorder.js";
import type { Report } from "../report/report.js";
import { RunError } from "../report/run-error.js";
import { extractedCount, retractWritten } from "../report/statistics.js";
import { Tally } from "../report/tally.js";
import { OrderedOutput } from "../sinks/ordered-output.js";
import { mayBeArchive } from "../sources/formats.js";
import { Discovery } from "../sources/listing/discovery.js";
import type { Inputs } from "../sources/listing/inputs.js";
import type { OpenSource } from "../sources/source.js";
import { WHOLE_FILE } from "../sources/source.js";
import { now } from "../storage/clock.js";
import { readablePath } from "../storage/file-names.js";
import { OutputError } from "../storage/output-error.js";
import { splitPath } from "../storage/paths.js";
import { ProgressMeter } from "./progress-meter.js";
import { Archives } from "./schedule/archives.js";
import type { Batch, BatchResult } from "./schedule/batch.js";
import { BatchQueue } from "./schedule/batch-queue.js";
import { Batcher } from "./schedule/batcher.js";
import { Dispatcher } from "./schedule/dispatcher.js";
import { Plan } from "./schedule/plan.js";
import { MOST_FILES_WEIGHED, type Pool, startPool, threadsWorthStarting, useThisThread } from "./schedule/pool.js";
import { NO_SHARDS, shardOf } from "./shards.js";
import { MissingSources } from "./state/missing-sources.js";
import type { OutputFolder } from "./state/output-folder.js";
import { STOPPED } from "./worker/worker-status.js";

const PROGRESS_MILLISECONDS = 200;
/** The longest that listing keeps a worker waiting for its next batch. */
const SLICE_MILLISECONDS = 2;
/** A listing that is not over by now belongs to a job that is worth a pool. */
const PATIENCE_MILLISECONDS = 100;

export interface RunHooks extends DocumentHooks {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
  /** Takes the records when there is no output folder. Without either, the text goes nowhere. */
  stream?: Writable;
  /** The stream takes blocks of records, and not JSONL. */
  sendsRecords?: boolean;
  /** The one input, if it is a stream that is open already. */
  opened?: OpenSource;
  /** One that outlives the pass. */
  pool?: Pool;
}

export class Coordinator {
  /** Why the run could not go on. */
  error: unknown;
  private hasBegun = false;
  private isDone = false;
  private isStopping = false;
  private sliceStart = 0;
  private pool: Pool | undefined;
  private dispatcher: Dispatcher | undefined;
  private readonly queue = new BatchQueue();
  private readonly tally: Tally;
  private readonly missing: MissingSources;
  private readonly archives: Archives;
  private readonly plan: Plan | undefined;
  private readonly batcher: Batcher;
  private readonly recorder: Recorder;
  private readonly meter: ProgressMeter;
  private readonly discovery: Discovery;

  constructor(
    private readonly settings: Settings,
    inputs: Inputs,
    private readonly folder: OutputFolder | undefined,
    private readonly hooks: RunHooks,
  ) {
    const { queue } = this;
    const readHooks = { isStopping: () => this.isStopping };
    const missing = new MissingSources(inputs, readHooks);
    const isOrdered = hooks.stream !== undefined;
    const push = (batch: Batch): void => queue.push(this.archives.prepare(batch));
    this.missing = missing;
    this.tally = new Tally(folder?.files);
    this.recorder = new Recorder(settings, hooks);
    this.meter = new ProgressMeter(queue, this.recorder);
    this.archives = new Archives({
      queue,
      isOrdered,
      pool: () => this.pool as Pool,
      onUnpublished: ({ statistics }) => retractWritten(this.recorder.statistics, statistics),
    });
    this.plan =
      folder && new Plan({ settings, folder, queue, push, missing, yieldToEventLoop: () => this.yieldToEventLoop() });
    this.batcher = this.plan?.batcher ?? new Batcher(isOrdered ? "ordered" : "free", NO_SHARDS, push);
    this.discovery = new Discovery(settings, inputs, folder, readHooks);
  }

  /** Rejects only if the run never began, in which case no output has been changed. */
  async run(): Promise<Report> {
    const { queue, recorder, hooks, tally, missing } = this;
    const stop = (): void => this.stop();
    const abort = (error: unknown): void => this.stop(error === STOPPED ? undefined : error);
    const showProgress = (): void => {
      try {
        recorder.quote(tally.takeIncidents());
        const progress = this.meter.measure(this.dispatcher?.inHand() ?? [], tally.statistics.documents);
        if (this.hasBegun) hooks.onProgress?.(progress);
      } catch (error) {
        abort(error);
      }
    };
    hooks.signal?.addEventListener("abort", stop);
    if (hooks.signal?.aborted) stop();
    const ticker = setInterval(showProgress, PROGRESS_MILLISECONDS);
    await Promise.all([this.supply().catch(abort), this.work().catch(abort)]);
    clearInterval(ticker);
    hooks.signal?.removeEventListener("abort", stop);
    this.plan?.close();
    if (!this.hasBegun && this.error !== undefined) throw this.error;
    if (!this.hasBegun) this.folder?.begin(true, false);

    this.archives.end();
    tally.count("unfinished", queue.filesLeft + (queue.isListed ? 0 : this.batcher.heldFiles));
    tally.close();
    if (!queue.isListed) missing.partialListing ??= "the run stopped before the listing ended";
    showProgress();
    recorder.add(tally.counts());
    return recorder.report({
      status: this.error !== undefined ? "aborted" : !this.isDone || hooks.signal?.aborted ? "interrupted" : "complete",
      error: (this.error as Error | undefined)?.message,
      passedOver: this.discovery.passedOver,
      orphans: this.plan?.orphans ?? 0,
      partialListing: missing.partialListing,
    });
  }

  private stop(error?: unknown): void {
    if (!this.isStopping || this.hasBegun) this.error ??= error;
    this.isStopping = true;
    this.dispatcher?.stop();
    this.queue.set("stopped");
  }

  private async supply(): Promise<void> {
    const { plan, queue, meter, missing, discovery } = this;
    const { limit, shard = NO_SHARDS } = this.settings;
    const isOwn = (name: string): boolean => shardOf(name, shard.count) === shard.index;
    const drain = async (): Promise<void> => {
      await queue.drained();
      if (this.isStopping) throw STOPPED;
    };
    const onFirst = async (): Promise<void> => {
      await plan?.load();
      queue.isPaused = plan?.destination.isEmpty === false;
      if (!queue.isPaused) this.begin();
    };
    for await (const files of discovery.files({ onFirst, owns: (file) => plan?.owns(file) ?? isOwn(file.output) })) {
      for (const file of files) {
        meter.hasArchives ||= mayBeArchive(file);
        meter.hasStreams ||= file.isStream === true;
        (plan ?? this.batcher).add(file);
      }
      await this.yieldToEventLoop();
    }
    const [first] = discovery.failures;
    if (limit !== undefined) missing.partialListing = "only the first documents were asked for";
    else if (first) missing.partialListing = `${readablePath(first.path)}: ${first.message}`;
    await (plan ?? this.batcher).end();
    queue.set("listed");
    if (queue.isPaused) {
      await drain();
      this.begin();
      queue.set("resumed");
    }
    for (const { path, reason, message } of discovery.failures) {
      // Every shard meets it, and one counts it.
      if (isOwn(splitPath(path)[1])) this.tally.failed(path, WHOLE_FILE, reason, message);
    }
    await drain();
    plan?.remove();
    await drain();
    this.isDone = true;
    queue.set("closed");
  }

  private begin(): void {
    this.plan?.begin();
    this.hasBegun = true;
  }

  private async yieldToEventLoop(): Promise<void> {
    if (now() - this.sliceStart >= SLICE_MILLISECONDS) {
      if (this.queue.isIdle && !this.queue.isPaused) this.batcher.flush();
      await nextTurn();
      await this.queue.hasRoom();
      this.sliceStart = now();
    }
    if (this.isStopping) throw STOPPED;
  }

  private async work(): Promise<void> {
    const { queue, hooks } = this;
    // A pool for a long listing can start while that goes on.
    await queue.until(() => queue.filesLeft > MOST_FILES_WEIGHED || queue.hasWork || this.isDone);
    if (this.isDone || this.isStopping) return;
    const pool = hooks.pool ?? (await this.startPool());
    this.pool = pool;
    try {
      if (this.isStopping) return;
      this.dispatcher = new Dispatcher({
        queue,
        pool,
        timeout: this.settings.timeout,
        opened: hooks.opened,
        output:
          hooks.stream && new OrderedOutput(hooks.stream, (error) => this.stop(new OutputError("the output", error))),
        onResult: (batch, result, workerSlot) => this.take(batch, result, workerSlot),
        onError: (error) => this.stop(error),
      });
      this.recorder.nameWorkers(pool.names);
      await this.dispatcher.run();
    } finally {
      if (pool !== hooks.pool) await pool.close();
    }
  }

  private take(batch: Batch, result: BatchResult, workerSlot: number): void {
    const { recorder } = this;
    const { statistics, pages = [] } = result;
    if (!batch.isCheck) {
      recorder.add(result);
      if (!batch.range && !result.isPublished) retractWritten(recorder.statistics, statistics);
      // A reader counts the pages that it feeds to the workers, and they have the credit.
      const fed = pages.filter((page) => "document" in page);
      const bytesIn = fed.reduce((sum, page) => sum + page.bytesIn, statistics.bytesIn);
      if (!batch.isFed && batch.rangeBytes === undefined)
        recorder.credit(workerSlot, extractedCount(statistics) + fed.length, bytesIn, result.busySeconds);
    }
    if (result.fatal !== undefined) this.stop(new RunError(result.fatal));
  }

  private async startPool(): Promise<Pool> {
    const { queue, settings, folder, plan } = this;
    const deadline = now() + PATIENCE_MILLISECONDS;
    const isLarge = (): boolean => queue.filesLeft > MOST_FILES_WEIGHED;
    while (!queue.isListed && !this.isStopping && !isLarge() && now() < deadline) await nextTurn();
    const worth = queue.isListed && !isLarge() ? threadsWorthStarting(queue.waiting(), settings) : Infinity;
    const job = {
      settings,
      roots: this.missing.roots,
      destination: plan?.destination,
      logs: folder?.files,
      sendsRecords: this.hooks.sendsRecords,
    };
    // Only a pool's thread can be killed, so a run that sets its own time limit always gets one.
    if (worth === 0 && settings.timeout === DEFAULT_TIMEOUT) return useThisThread(job);
    // Only reading them shows whether streams, or one archive on a server, are long enough for threads.
    const batches = queue.isListed && worth === Infinity ? queue.waiting() : [];
    const isLazy =
      batches.length > 0 &&
      batches.every(({ isFed, rangeBytes }) => isFed || (rangeBytes !== undefined && batches.length === 1));
    return startPool(job, Math.min(settings.workers, Math.max(worth, 1)), isLazy);
  }
}
