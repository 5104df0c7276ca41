/** Shared memory on which each worker shows where it is. It can be read while a worker is busy, stuck or dead. */

import type { Position } from "./batch.js";

const enum Field {
  File,
  Step,
  /** Grows at every step, and is odd while the worker waits for its sink. */
  Pulse,
  Documents,
  Extracted,
  Kilobytes,
  /** A cache line for each lane, so that workers do not slow each other. */
  Count = 16,
}

const STOP_FLAG = 0;

export class Board {
  private readonly cells: Int32Array;

  constructor(readonly memory: SharedArrayBuffer) {
    this.cells = new Int32Array(memory);
  }

  static forLanes(count: number): Board {
    return new Board(new SharedArrayBuffer((count + 1) * Field.Count * Int32Array.BYTES_PER_ELEMENT));
  }

  get isStopping(): boolean {
    return Atomics.load(this.cells, STOP_FLAG) !== 0;
  }

  stop(): void {
    Atomics.store(this.cells, STOP_FLAG, 1);
  }

  lane(index: number): LaneStatus {
    return new LaneStatus(this.cells.subarray((index + 1) * Field.Count, (index + 2) * Field.Count));
  }
}

export class LaneStatus {
  constructor(private readonly cells: Int32Array) {}

  /** Between batches, a lane is at no file. */
  clear(): void {
    this.moveTo(-1, 0);
    this.showTotals(0, 0, 0);
  }

  moveTo(file: number, step: number): void {
    this.cells[Field.File] = file;
    this.cells[Field.Step] = step;
    this.cells[Field.Pulse] = (this.cells[Field.Pulse] | 1) + 1;
  }

  /** Until the next move, the time that passes is no document's fault. */
  wait(): void {
    this.cells[Field.Pulse] |= 1;
  }

  showTotals(documents: number, extracted: number, bytes: number): void {
    this.cells[Field.Documents] = documents;
    this.cells[Field.Extracted] = extracted;
    this.cells[Field.Kilobytes] = bytes / 1000;
  }

  get position(): Position {
    return { file: this.cells[Field.File], step: this.cells[Field.Step] };
  }

  /** The same number for as long as the worker stays on one step. Undefined while it is not on a document. */
  get pulse(): number | undefined {
    const pulse = Atomics.load(this.cells, Field.Pulse);
    return pulse & 1 || this.cells[Field.File] < 0 ? undefined : pulse;
  }

  get documents(): number {
    return this.cells[Field.Documents];
  }

  get extracted(): number {
    return this.cells[Field.Extracted];
  }

  get bytes(): number {
    return this.cells[Field.Kilobytes] * 1000;
  }
}
