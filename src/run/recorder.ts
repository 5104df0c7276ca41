/** Gathers the results of batches into the progress and the report of a run. */

import type { Progress } from "../options/options.js";
import type { Settings } from "../options/settings.js";
import {
  buildReport,
  INCIDENTS_QUOTED,
  type Report,
  type RunFacts,
  type TimelinePoint,
  type WorkerShare,
} from "../report/report.js";
import {
  addStatistics,
  emptyStatistics,
  extractedCount,
  type FilteredDocument,
  type Incident,
  retractWritten,
} from "../report/statistics.js";
import { peakMemoryBytes } from "../storage/peak-memory.js";
import { withoutSecrets } from "../storage/urls.js";
import type { Batch, BatchResult } from "./schedule/batch.js";
import type { BatchQueue } from "./schedule/batch-queue.js";
import type { Pool } from "./schedule/pool.js";
import { VERSION } from "./version.js";
import type { Tally } from "./worker/tally.js";

const MOST_TIMELINE_POINTS = 400;

export type Ending = Pick<RunFacts, "status" | "error" | "passedOver" | "partialListing"> & { orphans: number };

export interface DocumentHooks {
  onFailure?: (failure: Incident) => void;
  /** Only in a run with no output folder, which has no log to name them. */
  onFiltered?: (document: FilteredDocument) => void;
}

export class Recorder {
  /** Whether any file holds an unknown number of documents. */
  hasArchives = false;
  /** Whether any has an unknown size. */
  hasStreams = false;
  private readonly startedAt = new Date();
  private readonly start = performance.now();
  private readonly statistics = emptyStatistics();
  private readonly failures: Incident[] = [];
  private readonly notices: Incident[] = [];
  private pruned = 0;
  private pool: Pool | undefined;
  private active: (Batch | undefined)[] = [];
  private shares: WorkerShare[] = [];
  private timeline: TimelinePoint[] = [];
  private timelineGap = 0;

  constructor(
    private readonly settings: Settings,
    private readonly queue: BatchQueue,
    /** What the coordinator counts itself. */
    private readonly tally: Tally,
    private readonly hooks: DocumentHooks,
  ) {}

  watch(pool: Pool, active: (Batch | undefined)[]): void {
    this.pool = pool;
    this.active = active;
    this.shares = pool.names.map((name) => ({ name, documents: 0, bytesIn: 0, busySeconds: 0, share: 0 }));
  }

  add(
    { statistics, failures, notices, filtered, busySeconds, pruned, pages = [] }: BatchResult,
    workerSlot: number,
  ): void {
    addStatistics(this.statistics, statistics);
    this.pruned += pruned;
    this.quote(failures, notices, filtered);
    // A reader counts the pages that it feeds to the workers, and they have the credit.
    const share = this.shares[workerSlot];
    if (share === undefined) return;
    const fed = pages.filter((page) => "document" in page);
    share.documents += extractedCount(statistics) + fed.length;
    share.bytesIn += fed.reduce((sum, { bytesIn }) => sum + bytesIn, statistics.bytesIn);
    share.busySeconds += busySeconds;
  }

  retract({ statistics }: BatchResult): void {
    retractWritten(this.statistics, statistics);
  }

  /** Also adds a point to the timeline. */
  progress(): Progress {
    const { queue, statistics, tally } = this;
    this.quote(tally.failures.splice(0), tally.notices.splice(0), tally.filtered.splice(0));
    const working = this.active.flatMap((batch, slot) =>
      batch && !batch.isCheck ? { ...batch, ...(this.pool as Pool).status.of(slot).totals } : [],
    );
    const sum = (read: (batch: (typeof working)[number]) => number): number =>
      working.reduce((all, batch) => all + read(batch), 0);
    const own = tally.statistics.documents;
    const seconds = this.seconds();
    const documents = extractedCount(statistics) + sum(({ extracted }) => extracted);
    const bytesIn = statistics.bytesIn + sum(({ bytes }) => bytes);
    const filesLeft = queue.filesLeft - sum(({ fraction, count }) => Math.round(fraction * count));
    const doneWeight = queue.doneWeight + sum(({ fraction, weight }) => fraction * weight);
    this.plot({ seconds: Math.round(seconds * 1000) / 1000, documents, bytesIn });
    const done = statistics.documents.found + own.found - own.unfinished + sum((batch) => batch.documents);
    const isOver = queue.batchesLeft === 0;
    const isMeasured = queue.isListed && (isOver || !this.hasStreams);
    return {
      done,
      failed: statistics.documents.failed + own.failed,
      total: queue.isListed && (isOver || !this.hasArchives) ? done + filesLeft : undefined,
      fraction: isMeasured ? Math.min(isOver ? 1 : doneWeight / (queue.totalWeight || 1), 1) : undefined,
      bytesIn,
      seconds,
      documentsPerSecond: (documents + statistics.documents.unchanged) / seconds,
    };
  }

  report(ending: Ending): Report {
    const statistics = emptyStatistics();
    addStatistics(statistics, this.statistics);
    addStatistics(statistics, this.tally.statistics);
    const { page, shard, inputs, ...others } = this.settings;
    const facts: RunFacts = {
      ...ending,
      orphans: { found: Math.max(ending.orphans, this.pruned), pruned: this.pruned },
      startedAt: this.startedAt.toISOString(),
      wallSeconds: this.seconds(),
      failures: this.failures,
      notices: this.notices,
      workers: this.shares,
      timeline: this.timeline,
      peakMemoryBytes: peakMemoryBytes(),
      options: { inputs, ...others, ...page, shard: shard && `${shard.index}/${shard.count}` },
      versions: { corpusExtract: VERSION, node: process.versions.node },
    };
    // Through JSON, so that the result is just what the file holds.
    const report: Report = JSON.parse(JSON.stringify(buildReport(facts, statistics)));
    report.options = JSON.parse(JSON.stringify(report.options), (_name, value) =>
      typeof value === "string" ? withoutSecrets(value) : value,
    );
    return report;
  }

  private seconds(): number {
    return (performance.now() - this.start) / 1000;
  }

  private quote(failures: Incident[], notices: Incident[], filtered: FilteredDocument[]): void {
    for (const document of filtered) this.hooks.onFiltered?.(document);
    for (const failure of failures) this.hooks.onFailure?.(failure);
    this.failures.push(...failures.slice(0, INCIDENTS_QUOTED - this.failures.length));
    this.notices.push(...notices.slice(0, INCIDENTS_QUOTED - this.notices.length));
  }

  /** The last point is always the newest. The others thin out as the run goes on. */
  private plot(point: TimelinePoint): void {
    const [before, last] = [this.timeline.at(-2), this.timeline.at(-1)];
    if (before && last && last.seconds - before.seconds < this.timelineGap) this.timeline.pop();
    if (this.timeline.length === MOST_TIMELINE_POINTS) {
      this.timeline = this.timeline.filter((_, index) => index % 2 === 1);
      this.timelineGap = point.seconds / this.timeline.length;
    }
    this.timeline.push(point);
  }
}
