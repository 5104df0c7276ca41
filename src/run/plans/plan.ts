/** A plan turns the listed files into batches. It knows what earlier runs have done, and what to do with their outputs. */

import type { Settings } from "../../options/settings.js";
import type { RunFacts } from "../../report/report.js";
import { archiveFormat } from "../../sources/formats.js";
import type { InputFile } from "../../sources/listing/listing.js";
import type { BatchQueue } from "../batch-queue.js";
import type { Steps } from "../state/journal.js";
import type { MissingSources } from "../state/missing-sources.js";
import type { Tally } from "../tally.js";

/** Enough that handing a batch over costs little beside doing it. */
const FREE_BATCH_FILES = 1024;
/** A batch that must be done in order cannot be split near the end, so it is smaller. */
const FIXED_BATCH_FILES = 64;

export interface PlanContext {
  settings: Settings;
  queue: BatchQueue;
  tally: Tally;
  missing: MissingSources;
  orphans: RunFacts["orphans"];
}

export interface Plan {
  /** Comes once input has been found. */
  begin(): Steps;
  add(file: InputFile): void;
  /** Workers are idle, so hand over what there is, if the plan is free to. */
  flush(): void;
  /** Comes after the last file, unless the run was stopped. */
  end(): Steps;
  /** Files that were added and are in no batch yet. */
  readonly heldFiles: number;
}

/** Hands over every file: pages together, and each archive alone. */
export class SimplePlan implements Plan {
  private pages: InputFile[] = [];

  constructor(
    private readonly queue: BatchQueue,
    private readonly isOrdered: boolean,
  ) {}

  get heldFiles(): number {
    return this.pages.length;
  }

  *begin(): Steps {}

  add(file: InputFile): void {
    const isArchive = archiveFormat(file.path) !== undefined;
    if (isArchive) this.handOver();
    this.pages.push(file);
    if (isArchive || this.pages.length === (this.isOrdered ? FIXED_BATCH_FILES : FREE_BATCH_FILES)) this.handOver();
  }

  /** Where ordered batches end must not depend on timing, since compressed blocks end there too. */
  flush(): void {
    if (!this.isOrdered) this.handOver();
  }

  *end(): Steps {
    this.handOver();
    yield;
  }

  private handOver(): void {
    if (this.pages.length > 0) this.queue.push(this.pages, { isFixed: this.isOrdered });
    this.pages = [];
  }
}
