/** Standard input, a named pipe or a device. */

import { closeSync, constants, createReadStream, fstatSync, openSync, readSync, statSync } from "node:fs";
import type { Readable } from "node:stream";
import { systemPath } from "./file-names.js";
import type { ReadHooks, StoredObject } from "./stored-object.js";
import { StreamCursor } from "./stream-cursor.js";
import { codeOf, StorageError } from "./system-errors.js";
import { stopped, waitFor } from "./waiting.js";

const STDIN = 0;

export class Pipe implements StoredObject {
  readonly access = "stream";
  readonly size = undefined;
  readonly version = undefined;
  readonly device = undefined;
  /** A named pipe is opened at its first read, since that waits for a writer. */
  private descriptor: number | undefined;
  /** Standard input may be a file, which never keeps a reader waiting. */
  private readonly isFile: boolean;
  /** Of the next byte, until there is a cursor. */
  private position = 0;
  private cursor: StreamCursor | undefined;

  /** With no `path`, standard input. */
  constructor(
    private readonly path: string | undefined,
    private readonly hooks: ReadHooks,
  ) {
    this.descriptor = path === undefined ? STDIN : undefined;
    this.isFile = path === undefined && fstatSync(STDIN).isFile();
  }

  read(target: Uint8Array, position: number): number | Promise<number> {
    const next = this.cursor?.position ?? this.position;
    if (position < next) throw new StorageError("unreadable", "a pipe cannot be read twice");
    if (this.cursor) return this.cursor.take(target, position) ?? this.readLater(target, position);
    if (!this.hooks.mayBlock && !this.isFile) return this.readLater(target, position);
    try {
      return this.readNow(target, position);
    } catch (error) {
      // Windows ends a pipe with an error, and a pipe's other end may have made it non-blocking.
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) === "EAGAIN") return this.readLater(target, position);
      throw error;
    }
  }

  close(): void {
    if (this.cursor) this.cursor.close(stopped());
    else if (this.descriptor !== undefined && this.descriptor !== STDIN) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private readNow(target: Uint8Array, position: number): number {
    this.descriptor ??= openSync(systemPath(this.path as string), "r");
    for (;;) {
      const gap = position - this.position;
      const count = readSync(this.descriptor, target, 0, Math.min(gap || target.length, target.length), null);
      this.position += count;
      if (gap === 0 || count === 0) return count;
    }
  }

  private async readLater(target: Uint8Array, position: number): Promise<number> {
    this.cursor ??= new StreamCursor(await this.toStream(), this.position);
    return this.cursor.read(target, position, (arrival) => waitFor(arrival, this.hooks));
  }

  /**
   * A file stream waits in a thread of Node's pool, which keeps the process from ending while the pipe is silent. A
   * socket does not, but only Linux tells one reliably when a named pipe's writer has come and gone.
   */
  private async toStream(): Promise<Readable> {
    if (this.path === undefined) return process.stdin;
    const path = systemPath(this.path);
    if (process.platform !== "linux" || !statSync(path).isFIFO())
      return createReadStream(path, { fd: this.descriptor });
    const { Socket } = await import("node:net");
    const fd = this.descriptor ?? openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return new Socket({ fd, readable: true, writable: false });
  }
}
