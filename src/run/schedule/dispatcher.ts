/** Keeps each worker supplied with batches, and does a batch again without the document that hung or killed a worker. */

import { timedOut } from "../../document/pipeline.js";
import { RunError } from "../../report/run-error.js";
import type { OrderedOutput, Turn } from "../../sinks/ordered-output.js";
import type { OpenSource } from "../../sources/source.js";
import type { Helpers } from "../worker/page-blocks.js";
import type { WorkerStatus } from "../worker/worker-status.js";
import type { Batch, BatchResult, CrashSite } from "./batch.js";
import type { BatchQueue, QueuedBatch } from "./batch-queue.js";
import type { Pool } from "./pool.js";

const WATCH_MILLISECONDS = 200;
/** A document that streams gives up by itself at its time limit, which spares its thread. So the watch waits longer. */
const SPARE_MILLISECONDS = 1000;
/** How long workers get to stop by themselves. */
const STOP_MILLISECONDS = 1500;

export interface DispatchContext {
  queue: BatchQueue;
  pool: Pool;
  /** In seconds. 0 is no limit. */
  timeout: number;
  output: OrderedOutput | undefined;
  opened: OpenSource | undefined;
  onResult(batch: QueuedBatch, result: BatchResult, workerSlot: number): void;
  onError(error: unknown): void;
}

export type BatchInHand = Batch & WorkerStatus["totals"];

export class Dispatcher {
  /** By worker slot. The last is that of the reader that feeds the others. */
  private readonly active: (Batch | undefined)[] = [];
  private isStopping = false;
  private giveUp = (): void => {};
  /** Resolves a while after `stop`, and ends every wait. */
  private readonly givenUp = new Promise<void>((resolve) => {
    this.giveUp = resolve;
  });
  private readonly kills = new Set<AbortController>();
  private stopTimer: NodeJS.Timeout | undefined;
  private feeding: Promise<unknown> = Promise.resolve();

  constructor(private readonly context: DispatchContext) {}

  /** Ends when the queue does. */
  async run(): Promise<void> {
    const slots = this.context.pool.names.map((_, workerSlot) => this.supply(workerSlot).catch(this.context.onError));
    await Promise.race([Promise.all(slots).then(() => this.feeding), this.givenUp]);
    clearTimeout(this.stopTimer);
    this.isStopping = true;
  }

  inHand(): BatchInHand[] {
    const { status } = this.context.pool;
    return this.active.flatMap((batch, slot) =>
      batch && !batch.isCheck ? { ...batch, ...status.of(slot).totals } : [],
    );
  }

  stop(): void {
    if (this.isStopping) return;
    this.isStopping = true;
    this.context.pool.status.stop();
    this.stopTimer = setTimeout(() => {
      for (const kill of this.kills) kill.abort();
      this.giveUp();
    }, STOP_MILLISECONDS);
  }

  private async supply(workerSlot: number): Promise<void> {
    const { queue, pool, output, onError } = this.context;
    let lastWritten: Promise<void> | undefined;
    for (;;) {
      const batch = await queue.take(pool.names.length);
      if (batch === undefined) return lastWritten;
      const turn = batch.block || batch.rangeBytes !== undefined ? undefined : output?.nextTurn();
      if (batch.isFed) {
        this.feeding = this.feeding
          .then(async () => (await this.do(batch, pool.names.length, turn)).written)
          .catch(onError);
        continue;
      }
      const { written } = await this.do(batch, workerSlot, turn);
      // A worker may be one batch ahead of the output, and no more.
      await lastWritten;
      lastWritten = written;
    }
  }

  private async do(
    batch: QueuedBatch,
    workerSlot: number,
    turn: Turn | undefined,
  ): Promise<{ written?: Promise<void> }> {
    const { queue, onResult, onError } = this.context;
    let result: BatchResult | undefined;
    const settle = (): void => {
      try {
        if (result) onResult(batch, result, workerSlot);
      } catch (error) {
        onError(error);
      }
      queue.settle(batch, result);
    };
    this.active[workerSlot] = batch;
    result = await this.complete(batch, workerSlot, turn).catch((error) => void onError(error));
    this.active[workerSlot] = undefined;
    if (result === undefined || result.fatal !== undefined) turn?.abandonPort();
    // Records count as written once the stream has taken them.
    return { written: turn ? turn.end().then(settle) : void settle() };
  }

  /** Undefined if the run stopped and the batch's worker had to be killed. */
  private async complete(
    queued: QueuedBatch,
    workerSlot: number,
    turn: Turn | undefined,
  ): Promise<BatchResult | undefined> {
    const { pool, timeout } = this.context;
    const { onEnd: _onEnd, ...batch } = queued;
    const status = pool.status.of(workerSlot);
    for (const crashSites: CrashSite[] = []; ; ) {
      const kill = new AbortController();
      const watch = timeout > 0 && !batch.isFed ? this.watch(workerSlot, kill) : undefined;
      const task = { ...batch, workerSlot, crashSites, port: turn?.openPort() };
      this.kills.add(kill);
      status.clear();
      try {
        return await (batch.isFed ? pool.feed(task, this.helpers()) : pool.run(task, kill.signal));
      } catch (error) {
        if (this.isStopping) return undefined;
        const { file, step } = status.position;
        const cause = (error as Error).message;
        if (file < 0 || batch.isFed || crashSites.some((earlier) => earlier.file === file && earlier.step === step)) {
          throw new RunError(`A worker failed, and no document is the cause: ${cause}`);
        }
        const { reason, message } = kill.signal.aborted
          ? timedOut(timeout)
          : { reason: "worker-died", message: `the document killed its worker (${cause})` };
        crashSites.push({ file, step, reason, message });
      } finally {
        clearInterval(watch);
        this.kills.delete(kill);
        status.clear();
      }
    }
  }

  private helpers(): Helpers {
    const { queue, pool, opened } = this.context;
    return {
      opened,
      count: pool.names.length,
      isWaitingToStart: pool.isWaitingToStart,
      extract: (block) =>
        new Promise((resolve) => {
          if (this.isStopping) resolve(undefined);
          else queue.pushUrgent({ files: "", count: 0, weight: 0, block, onEnd: (result) => resolve(result?.pages) });
        }),
    };
  }

  /** Counts its own ticks and not the clock, so that a suspended process blames no document. */
  private watch(workerSlot: number, kill: AbortController): NodeJS.Timeout {
    const status = this.context.pool.status.of(workerSlot);
    let lastPulse: number | undefined;
    let stillMilliseconds = 0;
    return setInterval(() => {
      const { pulse } = status;
      stillMilliseconds = pulse !== undefined && pulse === lastPulse ? stillMilliseconds + WATCH_MILLISECONDS : 0;
      lastPulse = pulse;
      if (stillMilliseconds >= this.context.timeout * 1000 + SPARE_MILLISECONDS) kill.abort();
    }, WATCH_MILLISECONDS);
  }
}
