/** The note that a receipt keeps of a source, and the checks that tell from it whether a read may begin. */

import { VERSION } from "../../options/version.cjs";
import type { SourceNote } from "../../sinks/receipt.js";
import type { PlannedFile } from "../../sinks/sink.js";
import { type OpenSource, SourceError } from "../../sources/source.js";
import { Refusal } from "../../storage/output-error.js";
import type { Job, Task } from "../schedule/batch.js";
import type { Worker } from "./worker.js";

export function madeFrom(job: Job, version: string | undefined): string {
  return `${VERSION} ${job.destination?.options} ${version}`;
}

/** Throws if the source, as it is now, must not take the place of what it gave earlier. */
export function noteOf(
  worker: Worker,
  task: Task,
  file: PlannedFile,
  source: OpenSource,
  earlier: SourceNote | undefined,
): SourceNote {
  const { out, overwrite } = worker.job.settings;
  const made = madeFrom(worker.job, source.version);
  if (task.split && made !== task.split.note.made)
    throw new SourceError("changed", "it changed while it was being read");
  if (file.isStream && earlier && !overwrite && !(source.version && earlier.made.endsWith(` ${source.version}`))) {
    throw new Refusal(`${out} holds the documents of another stream that was named ${file.path}`, true);
  }
  // A download that failed leaves a file of no bytes.
  if (source.size === 0 && !source.isArchive && earlier?.made && !earlier.isEmpty) {
    throw new SourceError("empty-input", "the file has become empty, so its earlier text is kept");
  }
  const path = worker.absolutePath(file.path);
  return {
    path,
    // A record keeps its id under another spelling of its source.
    name: (task.group !== undefined && earlier?.name) || file.path,
    below: path.length - (worker.rootOf(path) ?? path).length,
    device: source.device,
    made,
    found: 0,
    written: 0,
    isEmpty: source.size === 0 || undefined,
    // A stream that ends early looks whole, so it is no proof that a document has left it.
    isPartial: (file.isStream && source.isArchive && !overwrite) || file.limit !== undefined || undefined,
  };
}
