/** A file on a local or mounted disk. */

import { closeSync, constants, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { systemPath } from "./file-names.js";
import type { StoredObject } from "./stored-object.js";

/** The change time catches an edit that kept the size and put the modification time back, as `cp -p` can. */
export function fileVersion({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${Math.round(mtimeMs * 1000)} ${Math.round(ctimeMs * 1000)}`;
}

/** Throws the system's error. A stream is a pipe, a socket or a device. */
export function kindOf(path: string): "folder" | "file" | "stream" {
  const stats = statSync(systemPath(path));
  return stats.isDirectory() ? "folder" : stats.isFile() ? "file" : "stream";
}

export function statusOf(path: string): Stats | undefined {
  try {
    return statSync(systemPath(path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export class LocalFile implements StoredObject {
  readonly access = "local";
  readonly size: number;
  readonly version: string;
  readonly device: number;
  /** False for a pipe or a device. */
  readonly isRegular: boolean;
  private readonly descriptor: number;

  /** Does not wait for a writer if the file is a FIFO. Windows has neither those nor `O_NONBLOCK`. */
  constructor(path: string) {
    this.descriptor = openSync(systemPath(path), constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    const stats = fstatSync(this.descriptor);
    this.size = stats.size;
    this.version = fileVersion(stats);
    this.device = stats.dev;
    this.isRegular = stats.isFile();
  }

  read(target: Uint8Array, position: number): number {
    return readSync(this.descriptor, target, 0, target.length, position);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
