/** Spreads one archive over the workers: as ranges if it can be split, and else from one reader that feeds them. */

import type { Split } from "../../sinks/sink.js";
import { type BatchResult, UNFED_BYTES } from "./batch.js";
import type { BatchQueue, QueuedBatch } from "./batch-queue.js";
import type { Pool } from "./pool.js";

/** Below this, sending pages to other threads costs more than it gains. */
const SMALLEST_FED_BYTES = 4 << 20;

export interface ArchiveContext {
  queue: BatchQueue;
  /** Batches must start in their order, since their records go to one stream. */
  isOrdered: boolean;
  pool(): Pool;
  /** For the documents of ranges that were staged, and whose parts will now never appear. */
  onUnpublished(result: BatchResult): void;
}

export class Archives {
  private isFeeding = false;
  /** The ranges whose parts wait for the rest of their archive. */
  private readonly unpublished = new Set<BatchResult>();

  constructor(private readonly context: ArchiveContext) {}

  /** Gives a batch that asks for ranges what is to follow it. Any other stays as it is. */
  prepare(batch: QueuedBatch): QueuedBatch {
    const { queue, isOrdered } = this.context;
    if (batch.rangeBytes === undefined) return batch.isFed ? { ...batch, isBarrier: isOrdered } : batch;
    const whole = { ...batch, rangeBytes: undefined };
    const onEnd = (result: BatchResult | undefined): void => {
      if (result?.split) this.spread(whole, result.split);
      else if (result?.wholeSize !== undefined) queue.pushFront([this.readWhole(whole, result.wholeSize)]);
    };
    return { ...batch, isBarrier: isOrdered, onEnd };
  }

  end(): void {
    for (const result of this.unpublished) this.context.onUnpublished(result);
  }

  /** One thread can feed only a few, so that is for when workers would otherwise stand idle. */
  private readWhole(whole: QueuedBatch, size: number): QueuedBatch {
    const { queue, isOrdered } = this.context;
    const pool = this.context.pool();
    const workers = pool.names.length;
    const wouldIdle = isOrdered || (queue.isListed && queue.batchesLeft < workers);
    const mayNeedNoPool = pool.isWaitingToStart() && size < UNFED_BYTES;
    const isWorthFeeding = workers > 1 && size >= SMALLEST_FED_BYTES && wouldIdle && !this.isFeeding;
    if (!mayNeedNoPool && !isWorthFeeding) return whole;
    this.isFeeding = true;
    const onEnd = (): void => {
      this.isFeeding = false;
    };
    return { ...whole, isFed: true, isBarrier: isOrdered, onEnd };
  }

  private spread(whole: QueuedBatch, { note, ranges, kept }: Split): void {
    const { queue, isOrdered } = this.context;
    const split = { note, kept, indexes: ranges.map(({ index }) => index) };
    const total = { ...note };
    const results: BatchResult[] = [];
    const finish = (): void => {
      const onEnd = (result: BatchResult | undefined): void => {
        if (result?.isPublished) for (const range of results) this.unpublished.delete(range);
      };
      if (!isOrdered) queue.pushFront([{ ...whole, weight: 0, split, total, onEnd }]);
    };
    let left = ranges.length;
    const onEnd = (result: BatchResult | undefined): void => {
      if (result && !result.isPublished) this.unpublished.add(results[results.push(result) - 1]);
      total.found += result?.note?.found ?? 0;
      total.written += result?.note?.written ?? 0;
      if (result?.note === undefined || result.note.isPartial) total.isPartial = true;
      if (--left === 0) finish();
    };
    if (left === 0) finish();
    const bytes = ranges.reduce((sum, { start, end }) => sum + end - start, 0);
    const weightOf = ({ start, end }: (typeof ranges)[number]): number => (whole.weight * (end - start)) / (bytes || 1);
    const own = { note, kept, indexes: [] };
    queue.pushFront(ranges.map((range) => ({ ...whole, weight: weightOf(range), split: own, range, onEnd })));
  }
}
