/** Reads any part of an object through one buffer, so that many small reads in a row cost one large one. */

import { allocateForReading } from "../extractor/bytes.js";
import type { ReadableObject } from "./stored-object.js";

export const NO_BYTES = Buffer.alloc(0);
const READ_AHEAD_BYTES = 1 << 20;

/** A buffer with room for `length` bytes and some to spare: the given one if it will do. */
export function withRoom(buffer: Buffer, length: number, largest = Infinity): Buffer {
  if (Math.min(1.5 * length, largest) <= buffer.length) return buffer;
  return allocateForReading(Math.min(2 * length, largest));
}

export class ObjectWindow {
  private buffer: Buffer = NO_BYTES;
  private start = 0;
  private end = 0;
  /** Where the object ends, once that is known. */
  private limit: number;

  constructor(
    readonly object: ReadableObject,
    /** How much more than it was asked for a read may take. */
    private readonly readAhead = READ_AHEAD_BYTES,
  ) {
    this.limit = object.size ?? Infinity;
  }

  static of(bytes: Buffer): ObjectWindow {
    const read = (target: Uint8Array, position: number): number => bytes.copy(target, 0, position);
    const window = new ObjectWindow({ size: bytes.length, access: "local", read });
    window.buffer = bytes;
    window.end = bytes.length;
    return window;
  }

  /** The first position that may still be asked for. */
  get earliest(): number {
    return this.object.access === "stream" ? this.start : 0;
  }

  /**
   * The bytes from a position on: `length` or more, unless the object ends first. They are valid until a call asks for
   * bytes beyond them, and a stream cannot go back before the position.
   */
  async from(position: number, length: number): Promise<Buffer> {
    if (position >= this.limit) return NO_BYTES;
    const end = Math.min(position + length, this.limit);
    if (position < this.start || end > this.end) await this.fill(position, end);
    return this.buffer.subarray(position - this.start, this.end - this.start);
  }

  /** As `from`, but never more than `length` bytes. */
  async slice(position: number, length: number): Promise<Buffer> {
    return (await this.from(position, length)).subarray(0, length);
  }

  /** The bytes between two positions, as they come. Each chunk is valid until the next is asked for. */
  async *chunks(start = 0, end = Infinity): AsyncGenerator<Buffer> {
    for (let position = start; position < end; ) {
      const bytes = (await this.from(position, 1)).subarray(0, Math.min(end - position, READ_AHEAD_BYTES));
      if (bytes.length === 0) return;
      position += bytes.length;
      yield bytes;
    }
  }

  private async fill(position: number, end: number): Promise<void> {
    if (position < this.start || position > this.end) this.start = this.end = position;
    const last = Math.min(end + this.readAhead, this.limit);
    if (last - this.start > this.buffer.length) {
      const target = withRoom(this.buffer, last - position, this.limit - position);
      this.buffer.copy(target, 0, position - this.start, this.end - this.start);
      this.buffer = target;
      this.start = position;
    }
    while (this.end < end) {
      const count = await this.object.read(this.buffer.subarray(this.end - this.start, last - this.start), this.end);
      if (count === 0) {
        this.limit = this.end;
        return;
      }
      this.end += count;
    }
  }
}

/** Chunks as an object that is read forward. Each chunk need only be valid until the next is asked for. */
export function readableOf(chunks: AsyncIterator<Buffer>): ReadableObject {
  let bytes: Buffer = NO_BYTES;
  let start = 0;
  return {
    size: undefined,
    access: "stream",
    async read(target, position) {
      while (position >= start + bytes.length) {
        const { done, value } = await chunks.next();
        if (done) return 0;
        start += bytes.length;
        bytes = value;
      }
      return bytes.copy(target, 0, position - start);
    },
  };
}
