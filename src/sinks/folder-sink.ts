/** What the sinks of an output folder share: receipts, the manifests of archives, and the log of changes. */

import { JsonLog } from "../storage/json-log.js";
import { stampAt } from "../storage/output-files.js";
import { ChangeLog } from "./change-log.js";
import { extensionOf, type OutputOptions } from "./formats.js";
import {
  type Destination,
  type ManifestEntry,
  manifestName,
  type OutputNote,
  type Receipt,
  type SourceNote,
} from "./receipt.js";
import type { NumberedRange, SinkEvents, SinkTask, Split } from "./sink.js";

export interface FolderSinkContext {
  destination: Destination;
  task: SinkTask;
  events: SinkEvents;
  settings: OutputOptions & { overwrite?: boolean };
  /** The folder in which this thread alone stages. Threads that shared one would queue for its lock. */
  ownStaging: string;
  /** Called now and then during long work, and throws if the run is stopping. */
  onRecord(): void;
}

export function rangeName({ index, start, end }: NumberedRange): string {
  return `${index} ${start}-${end}`;
}

export abstract class FolderSink {
  protected readonly destination: Destination;
  protected readonly task: SinkTask;
  protected readonly extension: string;
  protected readonly journal: JsonLog<Receipt>;
  protected readonly changes: ChangeLog;

  constructor(protected readonly context: FolderSinkContext) {
    const { destination, task } = context;
    this.destination = destination;
    this.task = task;
    this.extension = extensionOf(context.settings);
    this.journal = new JsonLog(destination.journal);
    this.changes = new ChangeLog(destination.changes, context.events);
  }

  protected pathOf(name: string): string {
    return `${this.destination.out}/${name}`;
  }

  protected isAsNoted({ name, stamp }: OutputNote): boolean {
    return stampAt(this.pathOf(name)) === stamp;
  }

  protected manifestOf(group: string): JsonLog<ManifestEntry> {
    return new JsonLog(`${this.destination.receipts}/${manifestName(group)}`);
  }

  /** The last entry for each output. */
  protected outputsIn(group: string): Map<string, ManifestEntry & { output: OutputNote }> {
    const outputs = new Map();
    for (const entry of this.manifestOf(group).entries()) if (entry.output) outputs.set(entry.output.name, entry);
    return outputs;
  }

  /** Leaves out the ranges that were read well before, with the same result, and whose outputs still stand. */
  protected rangesLeft(group: string, note: SourceNote, ranges: NumberedRange[], isResuming: boolean): Split {
    const done = new Map<string | undefined, ManifestEntry["done"]>();
    const outputs = new Map<string, ManifestEntry>();
    for (const entry of isResuming ? this.manifestOf(group).entries() : []) {
      if (entry.made !== note.made) done.clear();
      else if (entry.output) outputs.set(entry.output.name, entry);
      else done.set(entry.range, entry.done);
    }
    for (const { range, output } of outputs.values()) if (!this.isAsNoted(output as OutputNote)) done.delete(range);
    const names = new Set(ranges.map(rangeName).filter((name) => done.has(name)));
    const total = (count: "found" | "written"): number =>
      [...names].reduce((sum, name) => sum + (done.get(name)?.[count] ?? 0), 0);
    return {
      note: { ...note, found: total("found"), written: total("written") },
      ranges: ranges.filter((range) => !names.has(rangeName(range))),
      kept: [...outputs].flatMap(([name, { range }]) => (names.has(range as string) ? name : [])),
    };
  }

  protected closeLogs(): void {
    this.journal.close();
    this.changes.close();
  }
}
