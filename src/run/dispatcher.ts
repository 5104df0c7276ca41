/** Keeps each worker supplied with batches, and does a batch again without the document that hung or killed a worker. */

import { type Batch, type BatchResult, type Casualty, unpackFiles } from "./batch.js";
import type { BatchQueue } from "./batch-queue.js";
import { timedOut } from "./faults.js";
import type { OrderedOutput, Turn } from "./ordered-output.js";
import { RunError } from "./run-error.js";
import type { Workers } from "./workers.js";

const WATCH_MILLISECONDS = 200;
/** A document that streams gives up by itself at its time limit, which spares its thread. So the watch waits longer. */
const SPARE_MILLISECONDS = 1000;
/** How long workers get to stop by themselves. */
const STOP_MILLISECONDS = 1500;

export interface DispatchPlan {
  queue: BatchQueue;
  workers: Workers;
  /** In seconds. 0 is no limit. */
  timeout: number;
  output: OrderedOutput | undefined;
  onResult(result: BatchResult, lane: number): void;
}

export class Dispatcher {
  private isStopping = false;
  private giveUp = (): void => {};
  /** Resolves a while after `stop`, and ends every wait. */
  private readonly givenUp = new Promise<undefined>((resolve) => {
    this.giveUp = () => resolve(undefined);
  });
  private readonly kills = new Set<AbortController>();
  private stopTimer: NodeJS.Timeout | undefined;

  constructor(private readonly plan: DispatchPlan) {}

  /** Ends when the queue does. After a failure, it stops the other lanes first. */
  async run(): Promise<void> {
    const failures: unknown[] = [];
    const lanes = this.plan.workers.names.map((_, lane) =>
      this.runLane(lane).catch((error) => {
        failures.push(error);
        this.stop();
      }),
    );
    await Promise.race([Promise.all(lanes), this.givenUp]);
    clearTimeout(this.stopTimer);
    this.isStopping = true;
    if (failures.length > 0) throw failures[0];
  }

  stop(): void {
    if (this.isStopping) return;
    this.isStopping = true;
    this.plan.queue.stop();
    this.plan.workers.board.stop();
    this.stopTimer = setTimeout(() => {
      for (const kill of this.kills) kill.abort();
      this.giveUp();
    }, STOP_MILLISECONDS);
  }

  private async runLane(lane: number): Promise<void> {
    const { queue, workers, output, onResult } = this.plan;
    let lastWritten: Promise<void> | undefined;
    for (;;) {
      const batch = await queue.take(workers.names.length);
      if (batch === undefined) return lastWritten;
      const turn = output?.nextTurn();
      let result: BatchResult | undefined;
      const settle = (): void => {
        if (result) onResult(result, lane);
        queue.settle(batch, result?.large ?? [], result?.rest ?? unpackFiles(batch.files));
      };
      let written: Promise<void> | undefined;
      try {
        result = await this.complete(batch, lane, turn);
      } finally {
        if (!result) turn?.abandonPort();
        // Records count as written once the stream has taken them.
        if (turn) written = turn.end().then(settle);
        else settle();
      }
      // A worker may be one batch ahead of the output, and no more.
      await lastWritten;
      lastWritten = written;
    }
  }

  /** Undefined if the run stopped and the batch's worker had to be killed. */
  private async complete(batch: Batch, lane: number, turn: Turn | undefined): Promise<BatchResult | undefined> {
    const { workers, timeout } = this.plan;
    const status = workers.board.lane(lane);
    for (const casualties: Casualty[] = []; ; ) {
      const kill = new AbortController();
      const watch = timeout > 0 ? this.watch(lane, kill) : undefined;
      this.kills.add(kill);
      status.clear();
      try {
        return await workers.run({ ...batch, lane, casualties, port: turn?.openPort() }, kill.signal);
      } catch (error) {
        if (this.isStopping) return undefined;
        const { file, step } = status.position;
        const cause = (error as Error).message;
        if (file < 0 || casualties.some((earlier) => earlier.file === file && earlier.step === step)) {
          throw new RunError(`A worker failed, and no document is the cause: ${cause}`);
        }
        const { reason, message } = kill.signal.aborted
          ? timedOut(timeout)
          : { reason: "worker-died", message: `the document killed its worker (${cause})` };
        casualties.push({ file, step, reason, message });
      } finally {
        clearInterval(watch);
        this.kills.delete(kill);
        status.clear();
      }
    }
  }

  /** Counts its own ticks and not the clock, so that a suspended process blames no document. */
  private watch(lane: number, kill: AbortController): NodeJS.Timeout {
    const status = this.plan.workers.board.lane(lane);
    let lastPulse: number | undefined;
    let stillMilliseconds = 0;
    return setInterval(() => {
      const { pulse } = status;
      stillMilliseconds = pulse !== undefined && pulse === lastPulse ? stillMilliseconds + WATCH_MILLISECONDS : 0;
      lastPulse = pulse;
      if (stillMilliseconds >= this.plan.timeout * 1000 + SPARE_MILLISECONDS) kill.abort();
    }, WATCH_MILLISECONDS);
  }
}
