/** What the coordinator and its workers say to each other. Page bytes never cross threads. */

import type { MessagePort } from "node:worker_threads";
import type { Settings } from "../options/settings.js";
import type { Incident, Statistics } from "../report/statistics.js";
import type { Destination } from "../sinks/receipts.js";
import type { InputFile } from "../sources/listing/listing.js";

/** What every worker of a run is told once. */
export interface Job {
  settings: Settings;
  destination?: Destination;
  /** The logs that take every failure and every notice. */
  logs?: { failures: string; notices: string };
  board: SharedArrayBuffer;
}

/** Files as one string, which is many times smaller to hold and quicker to send than objects. */
export type PackedFiles = string;

export function packFiles(files: InputFile[]): PackedFiles {
  return files
    .map(({ path, output, limit, hasOutput }) => `${path}\0${output}\0${limit ?? ""}\0${hasOutput ? "y" : ""}`)
    .join("\0");
}

export function unpackFiles(packed: PackedFiles): InputFile[] {
  const fields = packed.split("\0");
  const files: InputFile[] = [];
  for (let at = 0; at < fields.length; at += 4) {
    files.push({
      path: fields[at],
      output: fields[at + 1],
      limit: Number(fields[at + 2]) || undefined,
      hasOutput: fields[at + 3] !== "",
    });
  }
  return files;
}

export interface Batch {
  files: PackedFiles;
  count: number;
  /** The name of the parts that hold this batch's documents. */
  group?: string;
  /** The batch must be done whole and in order. Otherwise a worker may hand back what would keep it too long. */
  isFixed?: boolean;
}

/** A place in a batch. */
export interface Position {
  file: number;
  /** Even while entry `step / 2` of the file is being read, odd while it is being extracted. */
  step: number;
}

/** A place at which an earlier try lost its worker. The batch is done again, and fails there without trying. */
export interface Casualty extends Position {
  reason: string;
  message: string;
}

export interface Task extends Batch {
  lane: number;
  casualties: Casualty[];
  port?: MessagePort;
}

export interface BatchResult {
  statistics: Statistics;
  /** The first few. The logs have them all. */
  failures: Incident[];
  notices: Incident[];
  /** Files that are to be handed out again: those large enough for a batch of their own, and those not reached. */
  large: InputFile[];
  rest: InputFile[];
  busySeconds: number;
  /** Why the run cannot go on. */
  fatal?: string;
}
