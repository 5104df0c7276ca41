/** The batches that wait for a worker. Near the end they are split, so that all workers finish together. */

import { deflateRawSync, inflateRawSync } from "node:zlib";
import { type Batch, type BatchResult, packFiles, unpackFiles } from "./batch.js";

/** The listing runs so far ahead of the workers, which lets most runs know their end. */
const MOST_WAITING_FILES = 2_000_000;
/** Behind so many files, a batch's paths wait compressed, in a fraction of the memory. */
const MOST_PLAIN_FILES = 50_000;
const FEWEST_SPLIT_OFF = 2;

export interface QueuedBatch extends Batch {
  /** Nothing that stands behind it may start until it is done. */
  isBarrier?: boolean;
  onEnd?: (result: BatchResult | undefined) => void;
}

export class BatchQueue {
  /** Files that are in a batch which is not done. */
  filesLeft = 0;
  batchesLeft = 0;
  totalWeight = 0;
  doneWeight = 0;
  /** Every file has been pushed. */
  isListed = false;
  /** Only what is urgent may start. */
  isPaused = false;
  private isClosed = false;
  private isStopped = false;
  private barrier: QueuedBatch | undefined;
  private waitingFiles = 0;
  private readonly compressed = new Map<QueuedBatch, Buffer>();
  private urgentLeft = 0;
  private readonly urgent: QueuedBatch[] = [];
  /** Taken from the end of `front`, which is refilled from `back`. */
  private front: QueuedBatch[] = [];
  private back: QueuedBatch[] = [];
  private sleepers: (() => void)[] = [];

  get isIdle(): boolean {
    return this.front.length + this.back.length === 0;
  }

  get hasWork(): boolean {
    return this.urgent.length > 0 || !(this.isIdle || this.isPaused || this.barrier);
  }

  push(batch: QueuedBatch): void {
    this.totalWeight += batch.weight;
    if (this.waitingFiles > MOST_PLAIN_FILES) {
      // UTF-16 keeps the lone surrogates of names that are not UTF-8, and the copy lets go of zlib's spare room.
      this.compressed.set(batch, Buffer.from(deflateRawSync(Buffer.from(batch.files, "utf16le"), { level: 1 })));
      batch.files = "";
    }
    this.enter(this.back, batch);
  }

  /** These come out of a batch that is being settled, and go before all that waits, in their order. */
  pushFront(batches: QueuedBatch[]): void {
    for (const batch of batches.toReversed()) {
      this.doneWeight -= batch.weight;
      this.enter(this.front, batch);
    }
  }

  /** For a check or a block of pages, which others wait for. It counts as no part of the job. */
  pushUrgent(batch: QueuedBatch): void {
    this.urgentLeft++;
    this.urgent.push(batch);
    this.wake();
  }

  set(state: "listed" | "resumed" | "closed" | "stopped"): void {
    this.isListed ||= state === "listed";
    this.isPaused &&= state !== "resumed";
    this.isClosed ||= state === "closed";
    this.isStopped ||= state === "stopped";
    if (this.isStopped) for (const { onEnd } of this.urgent.splice(0)) onEnd?.(undefined);
    this.wake();
  }

  waiting(): Batch[] {
    return [...this.front, ...this.back];
  }

  async until(isReady: () => boolean): Promise<void> {
    while (!this.isStopped && !isReady()) await new Promise<void>((resolve) => this.sleepers.push(resolve));
  }

  hasRoom(): Promise<void> {
    return this.until(() => this.isPaused || this.waitingFiles < MOST_WAITING_FILES);
  }

  /** Resolves when all that may start has been done. */
  drained(): Promise<void> {
    return this.until(() => this.urgentLeft === 0 && (this.isPaused || this.batchesLeft === 0));
  }

  /** Resolves when there is work, or never will be. */
  ready(): Promise<void> {
    return this.until(() => this.hasWork || (this.isClosed && this.batchesLeft === 0));
  }

  /** Undefined once all work is done. Each batch must be given to `settle`. */
  async take(workers: number): Promise<QueuedBatch | undefined> {
    // Another worker may have been woken for the same batch.
    while (!this.hasWork && !this.isStopped && !(this.isClosed && this.batchesLeft === 0)) await this.ready();
    if (this.isStopped || !this.hasWork) return undefined;
    if (this.urgent.length > 0) return this.urgent.shift();
    if (this.front.length === 0) [this.front, this.back] = [this.back.reverse(), []];
    const share = workers === 1 ? Infinity : Math.max(Math.ceil(this.waitingFiles / (2 * workers)), FEWEST_SPLIT_OFF);
    let batch = this.front.pop() as QueuedBatch;
    this.waitingFiles -= batch.count;
    const stored = this.compressed.get(batch);
    if (stored) batch.files = inflateRawSync(stored).toString("utf16le");
    this.compressed.delete(batch);
    if (!batch.isFixed && batch.count > share) {
      const files = unpackFiles(batch.files);
      const rest = shareOf(batch, files.splice(share));
      this.filesLeft -= rest.count;
      this.enter(this.front, rest);
      batch = shareOf(batch, files);
    }
    if (batch.isBarrier) this.barrier = batch;
    this.wake();
    return batch;
  }

  /** What the batch has handed back goes first, and its large files each by itself. */
  settle(batch: QueuedBatch, result: BatchResult | undefined): void {
    const { large = [], rest = unpackFiles(batch.files) } = result ?? {};
    const left = [...large.map((file) => [file]), ...(rest.length > 0 ? [rest] : [])].map((files) =>
      shareOf(batch, files),
    );
    batch.onEnd?.(result);
    if (batch.isCheck || batch.block) {
      this.urgentLeft--;
      for (const part of left) this.pushUrgent({ ...part, isCheck: true });
    } else {
      this.batchesLeft--;
      this.filesLeft -= batch.count;
      this.doneWeight += batch.weight;
      this.pushFront(left);
    }
    if (batch === this.barrier) this.barrier = undefined;
    this.wake();
  }

  private enter(end: QueuedBatch[], batch: QueuedBatch): void {
    end.push(batch);
    this.batchesLeft++;
    this.filesLeft += batch.count;
    this.waitingFiles += batch.count;
    this.wake();
  }

  private wake(): void {
    for (const resolve of this.sleepers.splice(0)) resolve();
  }
}

function shareOf({ weight, count }: Batch, files: BatchResult["rest"]): Batch {
  return { files: packFiles(files), count: files.length, weight: (weight * files.length) / count };
}
