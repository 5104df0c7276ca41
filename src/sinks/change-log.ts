/** Logs and counts the documents that a sink adds, changes and removes. */

import { JsonLog } from "../storage/json-log.js";
import type { Change, SinkEvents } from "./sink.js";

const CHANGES: readonly Change[] = ["added", "changed", "removed"];

export class ChangeLog {
  private readonly lines: JsonLog<{ change: Change; id: string; output: string }> | undefined;
  private readonly pending = { added: 0, changed: 0, removed: 0 };

  /** With no `path` it only counts. */
  constructor(
    path: string | undefined,
    private readonly events: SinkEvents,
  ) {
    this.lines = path === undefined ? undefined : new JsonLog(path);
  }

  log(change: Change, id: string, output: string): void {
    this.pending[change]++;
    this.lines?.hold({ change, id, output });
  }

  /** For when there is no log, so that the ids need not be known. */
  count(change: Change, count: number): void {
    this.pending[change] += count;
  }

  /** Writes the lines before it makes their changes, so that a kill may repeat a line and never loses one. */
  commit(makeChanges: () => void): void {
    const { pending } = this;
    try {
      this.lines?.flush();
      makeChanges();
      for (const change of CHANGES) if (pending[change] > 0) this.events.changed(change, pending[change]);
    } finally {
      pending.added = pending.changed = pending.removed = 0;
    }
  }

  close(): void {
    this.lines?.close();
  }
}
