/** The sink that sends records to the coordinator's thread, no faster than it is taken. */

import { once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import type { Document } from "../document/document.js";
import type { PartWriter, WriteBytes } from "./part-format.js";
import { NullSink } from "./sink.js";

/** So much may wait for its turn, which lets a worker go on while an earlier batch is written. */
const WINDOW_BYTES = 16 << 20;

/** Sends blocks of bytes, and then null. The other end answers each block with its length, once it is written. */
export class RecordPortSink extends NullSink {
  private readonly writer: PartWriter<Document>;
  private waitingBytes = 0;

  constructor(
    private readonly port: MessagePort,
    createWriter: (write: WriteBytes) => PartWriter<Document>,
  ) {
    super();
    port.on("message", (length: number) => {
      this.waitingBytes -= length;
    });
    this.writer = createWriter((bytes) => {
      const block = new Uint8Array(bytes);
      this.waitingBytes += block.length;
      port.postMessage(block, [block.buffer]);
    });
  }

  override write(document: Document): Promise<void> | undefined {
    this.writer.add(document);
    return this.waitingBytes > WINDOW_BYTES ? this.catchUp() : undefined;
  }

  flush(): void {
    this.writer.flush?.();
  }

  override async end(): Promise<boolean> {
    this.writer.end();
    // Closing the port would not be seen, since an idle pool thread does not run its event loop.
    this.port.postMessage(null);
    return true;
  }

  private async catchUp(): Promise<void> {
    while (this.waitingBytes > WINDOW_BYTES) await once(this.port, "message");
  }
}
