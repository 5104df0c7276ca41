/** Gathers what the batches of a run have counted into its report. */

import type { Settings } from "../options/settings.js";
import { VERSION } from "../options/version.cjs";
import { now } from "../storage/clock.js";
import { peakMemoryBytes } from "../storage/process-status.js";
import { withoutSecrets } from "../storage/urls.js";
import { buildReport, INCIDENTS_QUOTED, type Report, type RunFacts, type WorkerShare } from "./report.js";
import { addStatistics, emptyStatistics, extractedCount, type FilteredDocument, type Incident } from "./statistics.js";
import type { Counts } from "./tally.js";
import { Timeline } from "./timeline.js";

export type RunEnding = Pick<RunFacts, "status" | "error" | "passedOver" | "partialListing"> & { orphans: number };

export interface DocumentHooks {
  onFailure?: (failure: Incident) => void;
  /** Only in a run with no output folder, which has no log to name them. */
  onFiltered?: (document: FilteredDocument) => void;
}

export class Recorder {
  readonly statistics = emptyStatistics();
  readonly timeline = new Timeline();
  private readonly startedAt = new Date();
  private readonly start = now();
  private readonly failures: Incident[] = [];
  private readonly notices: Incident[] = [];
  private pruned = 0;
  private shares: WorkerShare[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly hooks: DocumentHooks,
  ) {}

  get seconds(): number {
    return (now() - this.start) / 1000;
  }

  nameWorkers(names: string[]): void {
    this.shares = names.map((name) => ({ name, documents: 0, bytesIn: 0, busySeconds: 0, share: 0 }));
  }

  add(counts: Counts): void {
    addStatistics(this.statistics, counts.statistics);
    this.pruned += counts.pruned;
    this.quote(counts);
  }

  quote({ failures, notices, filtered }: Pick<Counts, "failures" | "notices" | "filtered">): void {
    for (const document of filtered) this.hooks.onFiltered?.(document);
    for (const failure of failures) this.hooks.onFailure?.(failure);
    this.failures.push(...failures.slice(0, INCIDENTS_QUOTED - this.failures.length));
    this.notices.push(...notices.slice(0, INCIDENTS_QUOTED - this.notices.length));
  }

  credit(workerSlot: number, documents: number, bytesIn: number, busySeconds: number): void {
    const share = this.shares[workerSlot];
    share.documents += documents;
    share.bytesIn += bytesIn;
    share.busySeconds += busySeconds;
  }

  report(ending: RunEnding): Report {
    const { page, shard, inputs, ...others } = this.settings;
    const facts: RunFacts = {
      ...ending,
      orphans: { found: Math.max(ending.orphans, this.pruned), pruned: this.pruned },
      startedAt: this.startedAt.toISOString(),
      wallSeconds: this.seconds,
      failures: this.failures,
      notices: this.notices,
      workers: this.allShares(),
      timeline: this.timeline.points,
      peakMemoryBytes: peakMemoryBytes(),
      options: { inputs, ...others, ...page, shard: shard && `${shard.index}/${shard.count}` },
      versions: { corpusExtract: VERSION, node: process.versions.node },
    };
    // Through JSON, so that the result is just what the file holds.
    const report: Report = JSON.parse(JSON.stringify(buildReport(facts, this.statistics)));
    report.options = JSON.parse(JSON.stringify(report.options), (_name, value) =>
      typeof value === "string" ? withoutSecrets(value) : value,
    );
    return report;
  }

  /** What no worker has the credit for is the start of a stream, which its reader extracts. A short one starts no worker. */
  private allShares(): WorkerShare[] {
    const { shares, statistics } = this;
    const documents = shares.reduce((left, share) => left - share.documents, extractedCount(statistics));
    if (documents <= 0) return shares;
    const bytesIn = shares.reduce((left, share) => left - share.bytesIn, statistics.bytesIn);
    const workers = shares.some(({ busySeconds }) => busySeconds > 0) ? shares : [];
    return [...workers, { name: "main thread", documents, bytesIn, busySeconds: this.seconds, share: 0 }];
  }
}
