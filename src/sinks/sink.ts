/** The one interface behind which every destination of text stands, and what sinks have in common. */

import { type Stats, writeSync } from "node:fs";
import type { InputFile } from "../sources/listing/listing.js";
import { readablePath } from "../storage/file-names.js";
import { causeOf, codeOf } from "../storage/system-errors.js";
import type { OutputRecord } from "./record.js";

/** All of a record but its text. */
export type Labels = Omit<OutputRecord, "text">;

export interface FileOutcome {
  /** Documents written. */
  written: number;
  /** Documents found. */
  found: number;
  /** Nothing failed and nothing was left out, so there is no need to read the file again. */
  isWhole: boolean;
}

/** A sink serves one batch. Any method may throw an `OutputError`. */
export interface Sink {
  /** Whether `commit` uses its labels, which cost time to make. */
  readonly needsLabels: boolean;
  /** Comes before a file's documents, with its status from before it was read. */
  beginFile(file: InputFile, stats: Stats, isArchive: boolean): void;
  /** The next piece of a document that streams. Valid only during the call, as is all text. */
  append(text: Buffer): void;
  /**
   * Ends a document with the rest of its text. `member` names a document within an archive. A promise is returned when
   * the sink must catch up before the next document.
   */
  commit(text: Buffer, labels: Labels | undefined, member: string | undefined): Promise<void> | undefined;
  /** Forgets the pieces of a document that failed. */
  discard(): void;
  /** Comes after every `beginFile`. */
  endFile(outcome: FileOutcome): void;
  /** Ends the batch. False if that lost its documents, which only happens when it is not `isComplete`. */
  end(isComplete: boolean): boolean;
}

/** These come from one output's name. Any other error would meet every document. */
const NAME_ERRORS = ["ENAMETOOLONG", "EISDIR", "ENOTDIR", "EEXIST", "ENOTEMPTY", "EILSEQ", "EINVAL", "ELOOP"];

export class OutputError extends Error {
  readonly stopsRun: boolean;

  constructor(path: string, cause: unknown) {
    super(`Cannot write ${readablePath(path)}: ${causeOf(cause)}`, { cause });
    this.stopsRun = !NAME_ERRORS.includes(codeOf(cause) ?? "");
  }
}

/** Runs a step of writing, and names `path` in its error. */
export function writing<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw error instanceof OutputError ? error : new OutputError(path, error);
  }
}

/** A write to a disk that is nearly full takes part of the bytes, and only the next one fails. */
export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += writeSync(descriptor, bytes, done);
}
