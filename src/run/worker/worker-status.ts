/** Shared memory on which each worker shows where it is. It can be read while a worker is busy, stuck or dead. */

import type { Position } from "../schedule/batch.js";

const enum Field {
  File,
  Step,
  /** Grows at every step, and is odd while the worker waits. */
  Pulse,
  Documents,
  Extracted,
  Kilobytes,
  Millionths,
  /** A cache line for each worker, so that they do not slow each other. */
  Count = 16,
}

const STOP_FLAG = 0;

/** Thrown out of a document when the run is stopping. */
export const STOPPED = new Error("The run was stopped.");

export class PoolStatus {
  private readonly cells: Int32Array;

  constructor(readonly memory: SharedArrayBuffer) {
    this.cells = new Int32Array(memory);
  }

  static forSlots(count: number): PoolStatus {
    return new PoolStatus(new SharedArrayBuffer((count + 1) * Field.Count * Int32Array.BYTES_PER_ELEMENT));
  }

  get isStopping(): boolean {
    return Atomics.load(this.cells, STOP_FLAG) !== 0;
  }

  stop(): void {
    Atomics.store(this.cells, STOP_FLAG, 1);
  }

  of(workerSlot: number): WorkerStatus {
    return new WorkerStatus(this.cells.subarray((workerSlot + 1) * Field.Count, (workerSlot + 2) * Field.Count));
  }
}

export class WorkerStatus {
  constructor(private readonly cells: Int32Array) {}

  /** Between batches, a worker is at no file. */
  clear(): void {
    this.moveTo(-1, 0);
    this.showTotals(0, 0, 0, 0);
  }

  moveTo(file: number, step: number): void {
    this.cells[Field.File] = file;
    this.cells[Field.Step] = step;
    this.beat();
  }

  beat(): void {
    this.cells[Field.Pulse] = (this.cells[Field.Pulse] | 1) + 1;
  }

  /** Until the next beat, the time that passes is no document's fault. */
  wait(): void {
    this.cells[Field.Pulse] |= 1;
  }

  showTotals(documents: number, extracted: number, bytes: number, fraction: number): void {
    this.cells[Field.Documents] = documents;
    this.cells[Field.Extracted] = extracted;
    this.cells[Field.Kilobytes] = bytes / 1000;
    this.cells[Field.Millionths] = fraction * 1e6;
  }

  get position(): Position {
    return { file: this.cells[Field.File], step: this.cells[Field.Step] };
  }

  /** The same number for as long as the worker is busy with one step. Undefined while it is not on a document. */
  get pulse(): number | undefined {
    const pulse = Atomics.load(this.cells, Field.Pulse);
    return pulse & 1 || this.cells[Field.File] < 0 ? undefined : pulse;
  }

  /** Of the batch in hand. */
  get totals(): Record<"documents" | "extracted" | "bytes" | "fraction", number> {
    const { cells } = this;
    return {
      documents: cells[Field.Documents],
      extracted: cells[Field.Extracted],
      bytes: cells[Field.Kilobytes] * 1000,
      fraction: cells[Field.Millionths] / 1e6,
    };
  }
}
