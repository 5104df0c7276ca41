/** The batches that wait for a worker. Near the end they are split, so that all workers finish together. */

import type { InputFile } from "../sources/listing/listing.js";
import { type Batch, packFiles, unpackFiles } from "./batch.js";

/** The listing runs so far ahead of the workers, which is about a million files. That lets most runs know their end. */
const MOST_WAITING_CHARACTERS = 48 << 20;
const FEWEST_SPLIT_OFF = 2;

export class BatchQueue {
  /** Files in batches that no worker has yet. */
  waitingFiles = 0;
  /** Files in batches that are being worked on. */
  activeFiles = 0;
  pushedFiles = 0;
  /** No more will be pushed. */
  isClosed = false;
  private isStopped = false;
  private waitingCharacters = 0;
  /** Taken from the end of `front`, which is refilled from `back`. */
  private front: Batch[] = [];
  private back: Batch[] = [];
  private sleepers: (() => void)[] = [];

  push(files: InputFile[], kind: Pick<Batch, "group" | "isFixed">): void {
    this.pushedFiles += files.length;
    this.enter(this.back, files, kind);
  }

  close(): void {
    this.isClosed = true;
    this.wake();
  }

  stop(): void {
    this.isStopped = true;
    this.wake();
  }

  waiting(): InputFile[] {
    return [...this.front, ...this.back].flatMap(({ files }) => unpackFiles(files));
  }

  async until(isReady: () => boolean): Promise<void> {
    while (!this.isStopped && !isReady()) await new Promise<void>((resolve) => this.sleepers.push(resolve));
  }

  hasRoom(): Promise<void> {
    return this.until(() => this.waitingCharacters < MOST_WAITING_CHARACTERS);
  }

  /** Undefined once all work is done. Each batch must be given to `settle`. */
  async take(workers: number): Promise<Batch | undefined> {
    const isOver = (): boolean => this.isStopped || (this.isClosed && this.waitingFiles + this.activeFiles === 0);
    // Another worker may have been woken for the same batch.
    while (this.waitingFiles === 0 && !isOver()) await this.until(() => this.waitingFiles > 0 || isOver());
    if (isOver()) return undefined;
    if (this.front.length === 0) [this.front, this.back] = [this.back.reverse(), []];
    let batch = this.front.pop() as Batch;
    const share =
      workers === 1 ? batch.count : Math.max(Math.ceil(this.waitingFiles / (2 * workers)), FEWEST_SPLIT_OFF);
    this.waitingFiles -= batch.count;
    this.waitingCharacters -= batch.files.length;
    if (!batch.isFixed && batch.count > share) {
      const files = unpackFiles(batch.files);
      this.enter(this.front, files.splice(share), {});
      batch = { files: packFiles(files), count: share };
    }
    this.activeFiles += batch.count;
    this.wake();
    return batch;
  }

  /** Large files go first, each by itself. */
  settle(batch: Batch, large: InputFile[], rest: InputFile[]): void {
    this.activeFiles -= batch.count;
    if (rest.length > 0) this.enter(this.front, rest, {});
    for (const file of large) this.enter(this.front, [file], {});
    this.wake();
  }

  private enter(end: Batch[], files: InputFile[], kind: Pick<Batch, "group" | "isFixed">): void {
    const batch = { ...kind, files: packFiles(files), count: files.length };
    end.push(batch);
    this.waitingFiles += batch.count;
    this.waitingCharacters += batch.files.length;
    this.wake();
  }

  private wake(): void {
    for (const resolve of this.sleepers.splice(0)) resolve();
  }
}
