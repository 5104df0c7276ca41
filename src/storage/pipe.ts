/** Standard input, a named pipe or a device. */

import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from "node:fs";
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
  private readonly descriptor: number;
  private readonly stats: Stats;
  /** Of the next byte, until there is a cursor. */
  private position = 0;
  private cursor: StreamCursor | undefined;
  private isClosed = false;

  /** With no `path`, standard input. */
  constructor(
    path: string | undefined,
    private readonly hooks: ReadHooks,
  ) {
    const flags = constants.O_RDONLY | (hooks.mayBlock ? 0 : constants.O_NONBLOCK);
    this.descriptor = path === undefined ? STDIN : openSync(systemPath(path), flags);
    this.stats = fstatSync(this.descriptor);
  }

  read(target: Uint8Array, position: number): number | Promise<number> {
    if (position < (this.cursor?.position ?? this.position))
      throw new StorageError("unreadable", "a pipe cannot be read twice");
    if (this.cursor) return this.cursor.take(target, position) ?? this.readLater(target, position);
    if (!this.hooks.mayBlock && !this.stats.isFile() && this.canBeWatched) return this.readLater(target, position);
    try {
      return this.readNow(target, position);
    } catch (error) {
      // Windows ends a pipe with an error, and a pipe's other end may have made it non-blocking.
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) === "EAGAIN" && this.canBeWatched) return this.readLater(target, position);
      throw error;
    }
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    if (this.cursor) this.cursor.close(stopped());
    else if (this.descriptor !== STDIN) closeSync(this.descriptor);
  }

  private get canBeWatched(): boolean {
    return this.descriptor === STDIN || this.stats.isFIFO();
  }

  private readNow(target: Uint8Array, position: number): number {
    for (;;) {
      const gap = position - this.position;
      const count = readSync(this.descriptor, target, 0, Math.min(gap || target.length, target.length), null);
      this.position += count;
      if (gap === 0 || count === 0) return count;
    }
  }

  private async readLater(target: Uint8Array, position: number): Promise<number> {
    this.cursor ??= new StreamCursor(await this.watch(), this.position);
    return this.cursor.read(target, position, (arrival) => waitFor(arrival, this.hooks));
  }

  /** Not `fs.read`: a thread of Node's pool that waits on a silent pipe keeps the process from ever ending. */
  private async watch(): Promise<Readable> {
    if (this.descriptor === STDIN) return process.stdin;
    const { Socket } = await import("node:net");
    return new Socket({ fd: this.descriptor, readable: true, writable: false });
  }
}
