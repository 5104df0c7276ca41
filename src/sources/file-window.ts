/** Reads any part of a file through one buffer, so that many small reads in a row cost one system call. */

import { closeSync, fstatSync, openSync, readSync } from "node:fs";

const WINDOW_BYTES = 4 << 20;

export class FileWindow {
  readonly size: number;
  private readonly descriptor: number;
  private readonly buffer: Buffer;
  private start = 0;
  private end = 0;

  constructor(path: string | Buffer) {
    this.descriptor = openSync(path, "r");
    this.size = fstatSync(this.descriptor).size;
    this.buffer = Buffer.allocUnsafeSlow(Math.min(this.size, WINDOW_BYTES));
  }

  /** The bytes from a position on: `length` or more, unless the file ends first. Valid until the next call. */
  from(position: number, length: number): Buffer {
    const wanted = Math.max(0, Math.min(length, this.size - position));
    if (wanted > this.buffer.length) return this.copy(position, wanted);
    if (position < this.start || position + wanted > this.end) {
      const kept = position >= this.start && position < this.end ? this.end - position : 0;
      if (kept > 0) this.buffer.copyWithin(0, position - this.start, this.end - this.start);
      this.start = position;
      this.end = position + kept + this.fill(this.buffer.subarray(kept), position + kept);
    }
    return this.buffer.subarray(position - this.start, this.end - this.start);
  }

  /** As `from`, but never more than `length` bytes. */
  slice(position: number, length: number): Buffer {
    return this.from(position, length).subarray(0, length);
  }

  /** The whole file, in buffers that the caller may keep. */
  *chunks(chunkBytes: number): Generator<Buffer> {
    for (let position = 0; position < this.size; position += chunkBytes) {
      yield this.copy(position, Math.min(chunkBytes, this.size - position));
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private copy(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, this.fill(bytes, position));
  }

  private fill(target: Buffer, position: number): number {
    const wanted = Math.min(target.length, this.size - position);
    let filled = 0;
    while (filled < wanted) {
      const count = readSync(this.descriptor, target, filled, wanted - filled, position + filled);
      if (count === 0) break;
      filled += count;
    }
    return filled;
  }
}
