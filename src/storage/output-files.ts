/** Looks at the files that earlier runs left, and removes them. */

import { closeSync, fdatasyncSync, openSync, readSync, rmdirSync, rmSync, type Stats, statSync } from "node:fs";
import { dirname } from "node:path";
import { allocateForReading } from "../extractor/bytes.js";
import { systemPath } from "./file-names.js";
import { statusOf } from "./local-file.js";
import { writing } from "./output-error.js";

const CHUNK_BYTES = 1 << 18;

/** Tells whether an output has changed, without reading it. Renaming moves the change time, so that is left out. */
export function stampOf({ size, mtimeMs }: Stats): string {
  return `${size} ${Math.round(mtimeMs * 1000)}`;
}

/** Undefined if there is no file there. */
export function stampAt(path: string): string | undefined {
  const stats = statusOf(path);
  return stats?.isFile() ? stampOf(stats) : undefined;
}

export function sizeIn(stamp: string): number {
  return Number.parseInt(stamp, 10);
}

/** Each chunk is valid until the next is asked for. */
export function* contentOf(path: string): Generator<Buffer> {
  const descriptor = openSync(systemPath(path), "r");
  try {
    const buffer = allocateForReading(CHUNK_BYTES);
    for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer)) {
      yield buffer.subarray(0, count);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Whether all of a file's bytes are the start of these, or the whole of them. */
export function isPrefixOf(path: string, chunks: Iterable<Buffer>): boolean {
  let left = statSync(systemPath(path)).size;
  const descriptor = openSync(systemPath(path), "r");
  try {
    for (const chunk of chunks) {
      const own = Buffer.allocUnsafe(Math.min(chunk.length, left));
      if (readSync(descriptor, own) !== own.length || !own.equals(chunk.subarray(0, own.length))) return false;
      left -= own.length;
    }
    return left === 0;
  } finally {
    closeSync(descriptor);
  }
}

/** Waits until a file's data is on the disk. */
export function flushFile(path: string): void {
  const descriptor = openSync(systemPath(path), "r+");
  try {
    fdatasyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function haveSameBytes(one: string, other: string): boolean {
  return statusOf(one)?.size === statusOf(other)?.size && isPrefixOf(one, contentOf(other));
}

/** Removes a file if it is there, and the folders below `top` that this leaves empty. */
export function removeFile(top: string, name: string): void {
  writing(`${top}/${name}`, () => rmSync(systemPath(`${top}/${name}`), { force: true }));
  try {
    for (let folder = dirname(name); folder !== "."; folder = dirname(folder))
      rmdirSync(systemPath(`${top}/${folder}`));
  } catch {
    // The first folder that still holds something ends it.
  }
}
