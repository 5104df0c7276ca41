/** Writes the bytes of batches to one stream in the order of the batches, no faster than the stream takes them. */

import { once } from "node:events";
import type { Writable } from "node:stream";
import type { MessagePort } from "node:worker_threads";

export class OrderedOutput {
  /** Resolves when every turn so far has been written. */
  private written: Promise<void> = Promise.resolve();

  constructor(
    private readonly stream: Writable,
    private readonly onError: (error: Error) => void,
  ) {}

  nextTurn(): Turn {
    const write = (bytes: Uint8Array): Promise<void> =>
      new Promise((resolve) => this.stream.write(bytes, (error) => resolve(error ? this.onError(error) : undefined)));
    const previous = this.written;
    let onEnd: (written: Promise<void>) => void;
    this.written = new Promise((resolve) => {
      onEnd = resolve;
    });
    return new Turn(previous, write, (written) => onEnd(written));
  }
}

export class Turn {
  private receivedBytes = 0;
  private port: MessagePort | undefined;
  private closed: Promise<unknown> | undefined;

  constructor(
    private written: Promise<void>,
    private readonly write: (bytes: Uint8Array) => Promise<void>,
    private readonly onEnd: (written: Promise<void>) => void,
  ) {}

  /** A port for one try at the batch. A later try sends the same bytes up to the fault, and those are left out. */
  openPort(): MessagePort {
    this.abandonPort();
    const { port1: port, port2: workersEnd } = new MessageChannel();
    let position = 0;
    port.on("message", (block: Uint8Array | null) => {
      if (block === null) return port.close();
      const fresh = block.subarray(Math.max(this.receivedBytes - position, 0));
      position += block.length;
      this.receivedBytes += fresh.length;
      this.written = this.written.then(() => this.write(fresh)).then(() => port.postMessage(block.length));
    });
    this.port = port;
    this.closed = once(port, "close");
    return workersEnd;
  }

  abandonPort(): void {
    this.port?.removeAllListeners("message").close();
  }

  /** Resolves when the turn's bytes have been written. */
  end(): Promise<void> {
    const written = Promise.resolve(this.closed).then(() => this.written);
    this.onEnd(written);
    return written;
  }
}
