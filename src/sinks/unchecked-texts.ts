/**
 * The text files of documents that came before their checksum. A new one appears at once, and can be removed again. One
 * that takes the place of another waits for the end of its archive, since the earlier text could not be brought back.
 */

import { JsonLog } from "../storage/json-log.js";
import { moveFile } from "../storage/staged-file.js";
import type { OutputNote } from "./receipt.js";

export interface TextFile {
  id: string;
  key: string;
  output: OutputNote;
  /** Where it is out of sight. Missing if the output has these bytes already. */
  staged?: string;
  /** No file has its name yet. */
  isNew?: boolean;
}

/** The list stays on disk, so that memory does not grow with the archive. */
export class UncheckedTexts {
  private readonly log: JsonLog<TextFile>;
  private count = 0;
  private hasWaiting = false;

  constructor(private readonly staging: string) {
    this.log = new JsonLog(`${staging}/unchecked`);
  }

  add(text: TextFile): void {
    // A try that lost its worker may have left a list.
    if (this.count === 0) this.log.remove();
    const waiting = text.isNew || text.staged === undefined ? undefined : `${this.log.path}.${this.count}`;
    if (waiting) moveFile(text.staged as string, waiting);
    this.log.hold({ ...text, staged: waiting });
    this.hasWaiting ||= !text.isNew;
    this.count++;
  }

  /** Forgets the last ones, after calling `undo` for each. */
  takeBack(count: number, undo: (text: TextFile) => void): void {
    const { log } = this;
    this.count -= count;
    function* first(texts: number): Generator<TextFile> {
      let left = texts;
      for (const text of log.entries()) {
        if (left-- > 0) yield text;
        else undo(text);
      }
    }
    log.flush();
    log.replace(first(this.count), `${this.staging}/list`);
  }

  /** Gives those that have waited, and starts a new list. */
  *release(): Generator<TextFile> {
    if (this.hasWaiting) {
      this.log.flush();
      for (const text of this.log.entries()) if (!text.isNew) yield text;
    }
    this.count = 0;
    this.hasWaiting = false;
  }

  close(): void {
    this.log.close();
  }
}
