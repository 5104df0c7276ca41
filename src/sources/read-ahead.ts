/** Asks for a batch's next few URLs while the one in hand is read. A round trip takes far longer than a page does. */

import { versionOf } from "../storage/storage.js";
import type { Location, ReadHooks } from "../storage/stored-object.js";
import { isRemote } from "../storage/urls.js";
import { mayBeArchive } from "./formats.js";
import type { OpenSource } from "./source.js";
import type { SourceReader } from "./source-reader.js";

/** For each thread at once, as many as a browser sends to one host. */
export const MOST_REQUESTS = 6;

/** With what the run's plan knows of it. */
type WantedFile = Location & { receipt?: number; isGone?: boolean };

interface Started {
  hooks: ReadHooks;
  version?: Promise<string | undefined>;
  source?: Promise<OpenSource>;
}

export class ReadAhead {
  private readonly started = new Map<WantedFile, Started>();
  private next = 0;
  private isClosed = false;

  constructor(
    private readonly reader: SourceReader,
    private readonly hooks: ReadHooks,
    private readonly files: WantedFile[],
    /** Of a file that has a receipt, only the version is then asked for. */
    private readonly isResuming: boolean,
  ) {}

  /** Comes before the file at `index` is read. That is asked for first, for a server that answers one at a time. */
  advance(index: number): void {
    if (!isRemote(this.files[index].path)) return;
    const end = Math.min(index + MOST_REQUESTS, this.files.length);
    for (this.next = Math.max(this.next, index); this.next < end; this.next++) this.start(this.files[this.next]);
  }

  versionOf(file: WantedFile): string | undefined | Promise<string | undefined> {
    return this.claim(file, "version") ?? versionOf(file, this.hooks);
  }

  open(file: WantedFile): Promise<OpenSource> {
    return this.claim(file, "source") ?? this.reader.open(file);
  }

  close(): void {
    this.isClosed = true;
    for (const { source } of this.started.values()) source?.then((open) => open.close(), ignore);
  }

  private start(file: WantedFile): void {
    if (!isRemote(file.path) || file.isGone || this.files.length === 1) return;
    // Until it is claimed, its waits are not the caller's.
    const hooks = { isStopping: () => this.isClosed || this.hooks.isStopping?.() === true };
    if (file.receipt !== undefined && this.isResuming) {
      this.started.set(file, { hooks, version: Promise.resolve(versionOf(file, hooks)) });
    } else if (!mayBeArchive(file)) {
      const source = this.reader.open(file, hooks);
      source.catch(ignore);
      this.started.set(file, { hooks, source });
    }
  }

  private claim<Key extends "version" | "source">(file: WantedFile, key: Key): Started[Key] | undefined {
    const started = this.started.size > 0 ? this.started.get(file) : undefined;
    if (started?.[key] === undefined) return undefined;
    this.started.delete(file);
    const { onWait } = this.hooks;
    started.hooks.onWait = onWait;
    onWait?.(true);
    return started[key].finally(() => onWait?.(false)) as Started[Key];
  }
}

function ignore(): void {}
