/** Asks for a batch's next few URLs while the one in hand is read. A round trip takes far longer than a page does. */

import type { PlannedFile } from "../../sinks/sink.js";
import type { OpenSource } from "../../sources/source.js";
import { isRemote, versionOf } from "../../storage/storage.js";
import type { ReadHooks } from "../../storage/stored-object.js";
import { isArchive } from "../schedule/file-groups.js";
import type { Worker } from "./worker.js";

/** With the one in hand, as many as a browser sends to one host. */
const FILES_AHEAD = 5;

interface Started {
  hooks: ReadHooks;
  version?: Promise<string | undefined>;
  source?: Promise<OpenSource>;
}

export class ReadAhead {
  private readonly started = new Map<PlannedFile, Started>();
  private next = 0;
  private isClosed = false;

  constructor(
    private readonly worker: Worker,
    private readonly files: PlannedFile[],
  ) {}

  /** Comes before the file at `index` is read. That is asked for first, for a server that answers one at a time. */
  advance(index: number): void {
    if (!isRemote(this.files[index].path)) return;
    const end = Math.min(index + 1 + FILES_AHEAD, this.files.length);
    for (this.next = Math.max(this.next, index); this.next < end; this.next++) this.start(this.files[this.next]);
  }

  versionOf(file: PlannedFile): string | undefined | Promise<string | undefined> {
    return this.claim(file, "version") ?? versionOf(file, this.worker.hooks);
  }

  open(file: PlannedFile): Promise<OpenSource> {
    return this.claim(file, "source") ?? this.worker.reader.open(file);
  }

  close(): void {
    this.isClosed = true;
    for (const { source } of this.started.values()) source?.then((open) => open.close(), ignore);
  }

  private start(file: PlannedFile): void {
    if (!isRemote(file.path) || file.isGone || this.files.length === 1) return;
    const { worker } = this;
    // Until it is claimed, its waits are not the worker's.
    const hooks = { isStopping: () => this.isClosed || worker.hooks.isStopping?.() === true };
    if (file.receipt !== undefined && worker.job.settings.resume) {
      this.started.set(file, { hooks, version: Promise.resolve(versionOf(file, hooks)) });
    } else if (!isArchive(file)) {
      const source = worker.reader.open(file, hooks);
      source.catch(ignore);
      this.started.set(file, { hooks, source });
    }
  }

  private claim<Key extends "version" | "source">(file: PlannedFile, key: Key): Started[Key] | undefined {
    const started = this.started.size > 0 ? this.started.get(file) : undefined;
    if (started?.[key] === undefined) return undefined;
    this.started.delete(file);
    const { onWait } = this.worker.hooks;
    started.hooks.onWait = onWait;
    onWait?.(true);
    return started[key].finally(() => onWait?.(false)) as Started[Key];
  }
}

function ignore(): void {}
