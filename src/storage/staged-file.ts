/** A file that is written out of sight, and appears whole by being renamed. */

import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";
import { systemPath } from "./file-names.js";
import { writing } from "./output-error.js";
import { stampOf } from "./output-files.js";
import { codeOf } from "./system-errors.js";

const IN_USE = ["EPERM", "EACCES", "EBUSY"];
const LONGEST_WAIT_MILLISECONDS = 2048;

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

/** Windows renames nothing over a file that is open. A reader or a virus scanner soon lets go, so there it waits. */
export function moveFile(from: string, to: string, platform: string = process.platform): void {
  for (let milliseconds = 1; ; milliseconds *= 2) {
    try {
      withFolders(to, () => renameSync(from, systemPath(to)));
      return;
    } catch (error) {
      const mayBeOpen = platform === "win32" && IN_USE.includes(codeOf(error) ?? "");
      if (!mayBeOpen || milliseconds > LONGEST_WAIT_MILLISECONDS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    }
  }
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

/** Makes the folders above a path, and throws the system's error unless a file can be written there. */
export function prepareToWrite(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
}

/** As `publishFile`, for a path outside the output folder. */
export function saveFile(path: string, text: string): void {
  // Renaming would replace a device such as /dev/stdout.
  const isSpecial = lstatSync(path, { throwIfNoEntry: false })?.isFile() === false;
  // Shards that end together may all write to this path.
  const staging = `${path}.${Math.random().toString(36).slice(2)}.partial`;
  writing(path, () => (isSpecial ? writeFileSync(path, text) : publishFile(staging, path, [text])));
}
