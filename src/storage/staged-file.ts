/** A file that is written out of sight, and appears whole by being renamed. */

import { closeSync, fstatSync, mkdirSync, openSync, renameSync, rmSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { systemPath } from "./file-names.js";
import { stampOf } from "./output-files.js";
import { codeOf } from "./system-errors.js";

/** A write to a disk that is nearly full takes part of the bytes, and only the next one fails. */
export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += writeSync(descriptor, bytes, done);
}

/** Makes the folders above `path` only if the step misses them. */
export function withFolders<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    mkdirSync(systemPath(dirname(path)), { recursive: true });
    return step();
  }
}

export function moveFile(from: string, to: string): void {
  withFolders(to, () => renameSync(from, systemPath(to)));
}

export class StagedFile {
  private descriptor: number;

  constructor(readonly path: string) {
    this.descriptor = withFolders(path, () => openSync(path, "w"));
  }

  write(bytes: Uint8Array): void {
    writeAll(this.descriptor, bytes);
  }

  /** Returns the file's stamp. */
  close(): string {
    const stamp = stampOf(fstatSync(this.descriptor));
    this.release();
    return stamp;
  }

  discard(): void {
    this.release();
    rmSync(this.path, { force: true });
  }

  private release(): void {
    const { descriptor } = this;
    this.descriptor = -1;
    if (descriptor >= 0) closeSync(descriptor);
  }
}

/** Writes a file so that it appears whole. */
export function publishFile(staging: string, destination: string, pieces: Iterable<Uint8Array | string>): void {
  const file = new StagedFile(staging);
  try {
    for (const piece of pieces) file.write(typeof piece === "string" ? Buffer.from(piece) : piece);
    file.close();
    moveFile(staging, destination);
  } catch (error) {
    file.discard();
    throw error;
  }
}
