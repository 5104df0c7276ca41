/** A file that is written out of sight, and appears whole by being renamed. */

import { closeSync, fstatSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { systemPath } from "../storage/file-names.js";
import { codeOf } from "../storage/system-errors.js";
import { writeAll } from "./sink.js";
import { outputStamp } from "./stamps.js";

export class StagedFile {
  private descriptor: number;

  constructor(private readonly path: string) {
    this.descriptor = openSync(path, "w");
  }

  write(bytes: Uint8Array): void {
    writeAll(this.descriptor, bytes);
  }

  /** Returns the file's stamp. */
  close(): string {
    const stamp = outputStamp(fstatSync(this.descriptor));
    this.release();
    return stamp;
  }

  publish(destination: string): void {
    try {
      renameSync(this.path, systemPath(destination));
    } catch (error) {
      if (codeOf(error) !== "ENOENT") throw error;
      mkdirSync(systemPath(dirname(destination)), { recursive: true });
      renameSync(this.path, systemPath(destination));
    }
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

/** Writes a small file so that it appears whole. */
export function publishFile(staging: string, destination: string, pieces: Iterable<Uint8Array | string>): void {
  const file = new StagedFile(staging);
  try {
    for (const piece of pieces) file.write(typeof piece === "string" ? Buffer.from(piece) : piece);
    file.close();
    file.publish(destination);
  } catch (error) {
    file.discard();
    throw error;
  }
}
