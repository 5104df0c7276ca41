/** Reads a Node stream by position, forward only, holding a bounded amount of it. */

import type { Readable } from "node:stream";

const MOST_HELD_BYTES = 1 << 20;

export class StreamCursor {
  private readonly chunks: Buffer[] = [];
  private held = 0;
  private hasEnded = false;
  private error: Error | undefined;
  private wake: (() => void) | undefined;

  constructor(
    private readonly stream: Readable,
    /** That of the next byte. */
    public position: number,
  ) {
    stream.on("data", (chunk: Buffer) => {
      this.chunks.push(chunk);
      this.held += chunk.length;
      if (this.held >= MOST_HELD_BYTES) stream.pause();
      this.wake?.();
    });
    const end = (error?: Error): void => {
      this.hasEnded = true;
      this.error ??= error;
      this.wake?.();
    };
    stream.on("end", end).on("error", end);
    if (stream.destroyed && !stream.readableEnded) end(stream.errored ?? new Error("aborted"));
  }

  /**
   * Copies what has arrived from `position` on, and drops what comes before it. Gives 0 at the end, and undefined if
   * nothing has arrived yet. The stream's error is thrown after the last byte that came before it.
   */
  take(target: Uint8Array, position: number): number | undefined {
    let count = 0;
    while (this.chunks.length > 0 && count < target.length) {
      const [chunk] = this.chunks;
      const gap = position - this.position;
      const used = gap > 0 ? Math.min(gap, chunk.length) : chunk.copy(target, count);
      if (gap <= 0) count += used;
      this.position += used;
      this.held -= used;
      if (used === chunk.length) this.chunks.shift();
      else this.chunks[0] = chunk.subarray(used);
    }
    if (this.held < MOST_HELD_BYTES) this.stream.resume();
    if (count > 0 || target.length === 0) return count;
    if (this.error) throw this.error;
    return this.hasEnded ? 0 : undefined;
  }

  /** Comes after the event loop has read all that it can for now, so that the caller gets few large pieces. */
  private arrival(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = () => {
        this.wake = undefined;
        setImmediate(resolve);
      };
    });
  }

  /** As `take`, with each wait left to `wait`. */
  async read(target: Uint8Array, position: number, wait: (arrival: Promise<void>) => Promise<void>): Promise<number> {
    for (;;) {
      const count = this.take(target, position);
      if (count !== undefined) return count;
      await wait(this.arrival());
    }
  }

  /** A read that is waiting fails with `error`. */
  close(error: Error): void {
    this.error ??= error;
    this.stream.destroy();
    this.wake?.();
  }
}
