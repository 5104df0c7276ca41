/** An object behind HTTP or S3. Reads in a row share one response, and a broken one is taken up at its offset. */

import type { Readable } from "node:stream";
import { readRange, type StoredObject } from "../stored-object.js";
import { StreamCursor } from "../stream-cursor.js";
import { StorageError } from "../system-errors.js";
import { stopped } from "../waiting.js";
import {
  extentOf,
  isSuccess,
  type ObjectResponse,
  refusalOf,
  type Send,
  TransientError,
  versionIn,
} from "./response.js";
import type { Retries } from "./retries.js";

/** A gap up to this is cheaper to download than a new request is to make. */
const LONGEST_SKIP_BYTES = 1 << 20;
const SHORTEST_LOOK_BYTES = 1 << 18;
const OVERLAP_BYTES = 1024;

const changed = (): StorageError => new StorageError("changed", "the object changed while it was being read");

/** A GET from `start` to `last`, or to the end. */
export async function getRange(
  send: Send,
  start: number,
  last: number | "",
  signal: AbortSignal,
): Promise<ObjectResponse> {
  let response = await send({ method: "GET", range: `bytes=${start}-${last}`, signal });
  // No range fits an empty object, or one that has shrunk.
  if (response.status === 416) response = await send({ method: "GET", signal });
  if (!isSuccess(response)) throw refusalOf(response);
  return response;
}

export class RemoteObject implements StoredObject {
  readonly device = undefined;
  readonly size: number | undefined;
  readonly version: string | undefined;
  readonly access: "ranges" | "stream";
  readonly contentType: string | undefined;
  readonly contentEncoding: string | undefined;
  readonly url: string | undefined;
  private cursor: StreamCursor | undefined;
  /** Where the open response ends, if it says. */
  private responseEnd: number | undefined;
  /** The last bytes read, and where they end. With no version, only they can show that a new response is the same. */
  private overlap = { bytes: Buffer.alloc(0), end: 0 };
  private lastRead: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  static open(send: Send, retries: Retries): Promise<RemoteObject> {
    return retries.run(
      async (signal) => new RemoteObject(send, retries, await retries.watch(getRange(send, 0, "", signal))),
    );
  }

  private constructor(
    private readonly send: Send,
    readonly retries: Retries,
    first: ObjectResponse,
  ) {
    this.size = extentOf(first).size;
    this.version = versionIn(first);
    this.access = first.status === 206 && this.size !== undefined ? "ranges" : "stream";
    this.contentType = first.headers["content-type"];
    this.contentEncoding = first.headers["content-encoding"];
    this.url = first.url;
    this.attach(first, 0);
  }

  read(target: Uint8Array, position: number): number | Promise<number> {
    if (target.length === 0 || position >= (this.size ?? Infinity)) return 0;
    const read = this.lastRead.then(() => this.retries.run((signal) => this.tryRead(target, position, signal)));
    this.lastRead = read.catch(() => {});
    return read;
  }

  close(): void {
    this.isClosed = true;
    this.detach();
  }

  private async tryRead(target: Uint8Array, position: number, signal: AbortSignal): Promise<number> {
    try {
      const gap = position - (this.cursor?.position ?? Infinity);
      const isJump = this.cursor !== undefined && (gap < 0 || (gap > LONGEST_SKIP_BYTES && this.access === "ranges"));
      // A jump is often only a look, and a server sends megabytes before it hears that we have gone.
      if (isJump) await this.reconnect(position, position + Math.max(target.length, SHORTEST_LOOK_BYTES) - 1, signal);
      else if (gap < 0 || (this.access === "ranges" && position >= (this.responseEnd ?? Infinity)))
        await this.reconnect(position, "", signal);
      const count = await this.receive(target, position);
      if (count === 0 && this.size !== undefined) throw new TransientError("network", "the answer ended early");
      if (this.version === undefined && count > 0) this.keepOverlap(target.subarray(0, count), position);
      return count;
    } catch (error) {
      this.detach();
      if (this.isClosed || !(error instanceof StorageError) || error.reason !== "not-found") throw error;
      throw new StorageError("changed", "the object was removed while it was being read");
    }
  }

  private receive(target: Uint8Array, position: number): Promise<number> {
    if (this.cursor === undefined || this.isClosed) throw stopped();
    return this.cursor.read(target, position, (arrival) => this.retries.watch(arrival));
  }

  private async reconnect(position: number, last: number | "", signal: AbortSignal): Promise<void> {
    this.detach();
    if (this.isClosed) throw stopped();
    const expected = this.overlap.end === position ? this.overlap.bytes : Buffer.alloc(0);
    const start = position - expected.length;
    const response = await this.retries.watch(getRange(this.send, start, last, signal));
    this.attach(response, start);
    const { size = this.size } = extentOf(response);
    const isSame =
      versionIn(response) === this.version && response.headers["content-encoding"] === this.contentEncoding;
    if (!isSame || size !== (this.size ?? size)) throw changed();
    const again = await readRange({ read: (target, at) => this.receive(target, at) }, start, expected.length);
    if (!again.equals(expected)) throw changed();
  }

  private keepOverlap(bytes: Uint8Array, position: number): void {
    const before = this.overlap.end === position ? [this.overlap.bytes] : [];
    const joined = Buffer.concat([...before, bytes.subarray(-OVERLAP_BYTES)]);
    this.overlap = { bytes: joined.subarray(-OVERLAP_BYTES), end: position + bytes.length };
  }

  /** A server that ignores ranges starts before `wanted`, and the cursor drops what we have. */
  private attach(response: ObjectResponse, wanted: number): void {
    const { start, length } = extentOf(response);
    if (start > wanted) throw new StorageError("http-error", "the server sent another range than was asked for");
    this.cursor = new StreamCursor(response.body as Readable, start);
    this.responseEnd = length === undefined ? undefined : start + length;
  }

  /** A response that has been read to its end is left to finish, so that its connection serves the next. */
  private detach(): void {
    if (this.cursor?.position !== this.responseEnd) this.cursor?.close(stopped());
    this.cursor = undefined;
  }
}
