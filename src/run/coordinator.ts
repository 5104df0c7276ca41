/** Runs one pass over the inputs: lists and plans on this thread, while workers do the batches. */

import type { Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Progress } from "../options/options.js";
import { DEFAULT_TIMEOUT, type Settings } from "../options/settings.js";
import type { Report } from "../report/report.js";
import type { Incident } from "../report/statistics.js";
import { OutputError } from "../sinks/sink.js";
import { textExtension } from "../sinks/sinks.js";
import { archiveFormat } from "../sources/formats.js";
import type { Inputs } from "../sources/listing/inputs.js";
import { readablePath } from "../storage/file-names.js";
import { splitPath } from "../storage/paths.js";
import { BatchQueue } from "./batch-queue.js";
import { Discovery, type Finds } from "./discovery.js";
import { Dispatcher } from "./dispatcher.js";
import { OrderedOutput } from "./ordered-output.js";
import { PartPlan } from "./plans/part-plan.js";
import { type Plan, type PlanContext, SimplePlan } from "./plans/plan.js";
import { TextPlan } from "./plans/text-plan.js";
import { Recorder } from "./recorder.js";
import { RunError } from "./run-error.js";
import { isInShard, NO_SHARDS } from "./shards.js";
import type { Steps } from "./state/journal.js";
import { MissingSources } from "./state/missing-sources.js";
import type { OutputFolder } from "./state/output-folder.js";
import { Tally, WHOLE_FILE } from "./tally.js";
import { MOST_FILES_WEIGHED, startPool, threadsWorthStarting, useThisThread, type Workers } from "./workers.js";

const PROGRESS_MILLISECONDS = 200;
/** The longest that listing keeps a worker waiting for its next batch. */
const SLICE_MILLISECONDS = 2;
/** A listing that is not over by now belongs to a job that is worth a pool. */
const PATIENCE_MILLISECONDS = 100;

export interface RunHooks {
  onProgress?: (progress: Progress) => void;
  onFailure?: (failure: Incident) => void;
  signal?: AbortSignal;
  /** Takes the records when there is no output folder. Without either, the text goes nowhere. */
  stream?: Writable;
  /** Workers that outlive the pass. */
  workers?: Workers;
}

export class Coordinator {
  /** Why the run could not go on. */
  error: unknown;
  private hasBegun = false;
  private isStopping = false;
  private sliceStart = 0;
  private dispatcher: Dispatcher | undefined;
  private readonly queue = new BatchQueue();
  private readonly context: PlanContext;
  private readonly plan: Plan;
  private readonly recorder: Recorder;
  private readonly discovery: Discovery;

  constructor(
    private readonly settings: Settings,
    inputs: Inputs,
    private readonly folder: OutputFolder | undefined,
    private readonly hooks: RunHooks,
  ) {
    const { queue } = this;
    const tally = new Tally(folder?.places);
    this.context = { settings, queue, tally, missing: new MissingSources(inputs), orphans: { found: 0, pruned: 0 } };
    if (folder === undefined) this.plan = new SimplePlan(queue, hooks.stream !== undefined);
    else if (settings.format === "txt") this.plan = new TextPlan(this.context, folder, textExtension(settings), inputs);
    else this.plan = new PartPlan(this.context, folder);
    this.recorder = new Recorder(settings, queue, tally, hooks.onFailure);
    this.discovery = new Discovery(settings, inputs, folder);
  }

  /** Rejects only if the run never began, in which case nothing has been changed. */
  async run(): Promise<Report> {
    const { queue, recorder, hooks } = this;
    const { tally, missing, orphans } = this.context;
    const stop = (): void => this.stop();
    const abort = (error: unknown): void => this.stop(error);
    const showProgress = (): void => {
      try {
        const progress = recorder.progress();
        if (this.hasBegun) hooks.onProgress?.(progress);
      } catch (error) {
        abort(error);
      }
    };
    hooks.signal?.addEventListener("abort", stop);
    if (hooks.signal?.aborted) stop();
    const ticker = setInterval(showProgress, PROGRESS_MILLISECONDS);
    await Promise.all([this.feed().catch(abort), this.work().catch(abort)]);
    clearInterval(ticker);
    hooks.signal?.removeEventListener("abort", stop);
    tally.close();
    if (!this.hasBegun) throw this.error;

    const unfinished = queue.waitingFiles + queue.activeFiles + this.plan.heldFiles;
    tally.count("unfinished", unfinished);
    if (!queue.isClosed) missing.partialListing ??= "the run stopped before the listing ended";
    showProgress();
    const isInterrupted = this.isStopping && (unfinished > 0 || !queue.isClosed || hooks.signal?.aborted);
    return recorder.report({
      status: this.error !== undefined ? "aborted" : isInterrupted ? "interrupted" : "complete",
      error: (this.error as Error | undefined)?.message,
      passedOver: this.discovery.passedOver,
      orphans,
      partialListing: missing.partialListing,
    });
  }

  private stop(error?: unknown): void {
    this.error ??= error;
    this.isStopping = true;
    this.queue.stop();
    this.dispatcher?.stop();
  }

  private async feed(): Promise<void> {
    const { plan, folder, settings } = this;
    if (settings.limit !== undefined) this.context.missing.partialListing = "only the first documents were asked for";
    for await (const finds of this.discovery.finds()) {
      if (!this.hasBegun) {
        folder?.begin(settings.resume === true);
        this.hasBegun = true;
        await this.perform(plan.begin());
      }
      if (this.isStopping) return;
      this.take(finds);
      await this.breathe();
    }
    await this.perform(plan.end());
    if (!this.isStopping) this.queue.close();
  }

  private take({ files, elsewhere, gaps }: Finds): void {
    const { tally, missing } = this.context;
    for (const { path } of elsewhere) missing.see(path);
    for (const file of files) {
      missing.see(file.path);
      this.recorder.hasArchives ||= archiveFormat(file.path) !== undefined;
      this.plan.add(file);
    }
    for (const { path, reason, message } of gaps) {
      missing.partialListing ??= `${readablePath(path)}: ${message}`;
      // Every shard meets the gap, and one counts it.
      if (isInShard(splitPath(path)[1], this.settings.shard ?? NO_SHARDS))
        tally.failed(path, WHOLE_FILE, reason, message);
    }
  }

  private async perform(steps: Steps): Promise<void> {
    if (this.isStopping) return;
    for (const _ of steps) {
      await this.breathe();
      if (this.isStopping) return;
    }
  }

  private async breathe(): Promise<void> {
    if (performance.now() - this.sliceStart < SLICE_MILLISECONDS) return;
    if (this.queue.waitingFiles === 0) this.plan.flush();
    await nextTurn();
    await this.queue.hasRoom();
    this.sliceStart = performance.now();
  }

  private async work(): Promise<void> {
    const { queue, hooks, recorder } = this;
    await queue.until(() => queue.waitingFiles > 0 || queue.isClosed);
    if (queue.waitingFiles === 0 || this.isStopping) return;
    const workers = hooks.workers ?? (await this.startWorkers());
    try {
      if (this.isStopping) return;
      recorder.watch(workers);
      this.dispatcher = new Dispatcher({
        queue,
        workers,
        timeout: this.settings.timeout,
        output:
          hooks.stream && new OrderedOutput(hooks.stream, (error) => this.stop(new OutputError("the output", error))),
        onResult: (result, lane) => {
          recorder.add(result, lane);
          if (result.fatal !== undefined) this.stop(new RunError(result.fatal));
        },
      });
      await this.dispatcher.run();
    } finally {
      if (workers !== hooks.workers) await workers.close();
    }
  }

  private async startWorkers(): Promise<Workers> {
    const { queue, settings, folder } = this;
    const deadline = performance.now() + PATIENCE_MILLISECONDS;
    const isLarge = (): boolean => queue.waitingFiles > MOST_FILES_WEIGHED || performance.now() > deadline;
    while (!queue.isClosed && !this.isStopping && !isLarge()) await nextTurn();
    const worth =
      queue.isClosed && queue.waitingFiles <= MOST_FILES_WEIGHED ? threadsWorthStarting(queue.waiting()) : Infinity;
    const job = { settings, destination: folder?.destination, logs: folder?.places };
    // Only a pool's thread can be killed, so a run that sets its own time limit always gets one.
    if (worth === 0 && settings.timeout === DEFAULT_TIMEOUT) return useThisThread(job);
    return startPool(job, Math.min(settings.workers, Math.max(worth, 1)));
  }
}
