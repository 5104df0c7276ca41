/** What the coordinator and its workers say to each other. */

import type { MessagePort } from "node:worker_threads";
import type { PageInput } from "../../document/document.js";
import type { Extraction } from "../../document/pipeline.js";
import type { Settings } from "../../options/settings.js";
import type { Counts, TallyLogs } from "../../report/tally.js";
import type { Destination, SourceNote } from "../../sinks/receipt.js";
import type { PlannedFile, SinkTask, Split } from "../../sinks/sink.js";

/** What every worker of a run is told. */
export interface Job {
  settings: Settings;
  /** The absolute paths of the input folders. */
  roots: string[];
  destination?: Destination;
  sendsRecords?: boolean;
  logs?: TallyLogs;
  status: SharedArrayBuffer;
}

/** Files as one string, which is many times smaller to hold and quicker to send than objects. */
export function packFile(file: PlannedFile): string {
  let others: Record<string, unknown> | undefined;
  for (const name in file) {
    if (name === "path" || name === "output" || name === "receipt" || name === "member") continue;
    others ??= {};
    others[name] = file[name as keyof PlannedFile];
  }
  return `${file.path}\0${file.output}\0${file.receipt ?? ""}\0${file.member ?? ""}\0${others ? JSON.stringify(others) : ""}\0`;
}

export const packFiles = (files: PlannedFile[]): string => files.map(packFile).join("");

export function unpackFiles(packed: string): PlannedFile[] {
  const fields = packed.split("\0");
  const numberAt = (at: number): number | undefined => (fields[at] === "" ? undefined : Number(fields[at]));
  const files: PlannedFile[] = [];
  for (let at = 0; at + 5 < fields.length; at += 5) {
    const file = { path: fields[at], output: fields[at + 1], receipt: numberAt(at + 2), member: numberAt(at + 3) };
    files.push(fields[at + 4] === "" ? file : Object.assign(file, JSON.parse(fields[at + 4])));
  }
  return files;
}

/** A reader extracts so much by itself before it starts a pool to feed, since a shorter job is over by then. */
export const UNFED_BYTES = 24 << 20;

/** Pages that the reader of an archive which cannot be split hands to a worker. Only these bytes cross threads. */
export interface PageBlock {
  source: string;
  pages: (PageInput & { start: number; end: number })[];
  bytes: SharedArrayBuffer;
}

export type PageResult = (Extraction & { milliseconds: number }) | { reason: string; message: string };

export interface Batch extends SinkTask {
  files: string;
  count: number;
  /** Its share of the job, in stored bytes or a guess at them. */
  weight: number;
  /** The batch must be done whole and in order. Otherwise a worker may hand back what would keep it too long. */
  isFixed?: boolean;
  /** For an archive that may be split: the least size of a range. Such a batch only asks for the ranges. */
  rangeBytes?: number;
  /** The ranges are done, and this is what they came to. */
  total?: SourceNote;
  /** Its file is read on the coordinator's thread, which hands blocks of pages to the workers. */
  isFed?: boolean;
  block?: PageBlock;
}

/** A place in a batch. */
export interface Position {
  file: number;
  /** Even while entry `step / 2` of the file is being read, odd while it is being extracted. */
  step: number;
}

/** A place at which an earlier try lost its worker. The batch is done again, and fails there without trying. */
export interface CrashSite extends Position {
  reason: string;
  message: string;
}

export interface Task extends Batch {
  workerSlot: number;
  crashSites: CrashSite[];
  port?: MessagePort;
}

/** Each task brings the job, since a thread would have to load all of piscina to read its `workerData`. */
export interface PoolTask {
  job: Job;
  core: WebAssembly.Module | undefined;
  task: Task;
}

export interface BatchResult extends Counts {
  busySeconds: number;
  /** False if the documents that it counts as written are not in the output, or not yet. */
  isPublished: boolean;
  /** Files that are to be handed out again: those large enough for a batch of their own, and those not reached. */
  large: PlannedFile[];
  rest: PlannedFile[];
  /** The answer to `rangeBytes`: the ranges, or the size of an archive that is one piece. Neither if it is dealt with. */
  split?: Split;
  wholeSize?: number;
  /** What the last file, or its range, came to. */
  note?: SourceNote;
  pages?: PageResult[];
  /** Why the run cannot go on. */
  fatal?: string;
}
