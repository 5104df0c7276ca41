/** The report of a run, as `_report.json` holds it and `extractCorpus` returns it. */

import { percentile } from "./histogram.js";
import { extractedCount, type Incident, type Statistics } from "./statistics.js";
import type { TimelinePoint } from "./timeline.js";

const REPORT_FORMAT_VERSION = 1;

/** How many failures and notices a report quotes. The logs beside it have them all. */
export const INCIDENTS_QUOTED = 50;

export interface WorkerShare {
  name: string;
  documents: number;
  bytesIn: number;
  busySeconds: number;
  /** This worker's fraction of all documents. */
  share: number;
}

/** What a run knows beside its statistics. */
export interface RunFacts {
  /**
   * `complete`: every document was dealt with, though some may have failed. `interrupted`: stopped by a signal.
   * `aborted`: could not go on, for the reason in `error`. `incomplete`: some shards have not reported.
   */
  status: "complete" | "interrupted" | "aborted" | "incomplete";
  error?: string;
  startedAt: string;
  wallSeconds: number;
  /** Files that were not taken as input, by extension, and links that were not followed. */
  passedOver: Record<string, number>;
  /** Outputs of earlier runs whose source is gone, and how many of them this run removed. */
  orphans: { found: number; pruned: number };
  /** Why the listing of inputs was partial, if it was. Nothing is pruned then. */
  partialListing?: string;
  failures: Incident[];
  notices: Incident[];
  workers: WorkerShare[];
  timeline: TimelinePoint[];
  peakMemoryBytes: number;
  /** In a merged report: the shards that it covers, and those that have not reported. */
  shards?: { count: number; reported: { index: number; status: string; startedAt: string }[]; missing: number[] };
  options: Record<string, unknown>;
  versions: { corpusExtract: string; node: string };
}

export interface Report extends RunFacts, Statistics {
  formatVersion: number;
  /** Documents extracted, over the wall time. */
  documentsPerSecond: number;
  /** Millions of bytes of HTML, over the wall time. */
  megabytesPerSecond: number;
  /** The time to read, extract and write one document. */
  latencyMilliseconds: { p50: number; p90: number; p99: number; max: number };
}

/** One worker count of a benchmark. */
export interface BenchmarkRow {
  workers: number;
  /** The median of the repeats. */
  documentsPerSecond: number;
  megabytesPerSecond: number;
  /** Fastest repeat less slowest, as a fraction of the median. */
  spread: number;
  /** Against the first row. */
  speedUp: number;
  /** Documents a second in each repeat. */
  repeats: number[];
}

/** The report of one pass of the fastest row, with every row. */
export interface BenchmarkReport extends Report {
  benchmark: BenchmarkRow[];
}

export function round(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function buildReport(facts: RunFacts, statistics: Statistics): Report {
  const { status, wallSeconds, ...otherFacts } = facts;
  const extracted = extractedCount(statistics);
  const max = statistics.slowest[0]?.milliseconds ?? 0;
  const latency = (fraction: number): number =>
    Math.min(max, round(percentile(statistics.histograms.latencyMicroseconds, fraction) / 1000, 3));
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    status,
    documentsPerSecond: round(extracted / wallSeconds, 1),
    megabytesPerSecond: round(statistics.bytesIn / 1e6 / wallSeconds, 2),
    wallSeconds: round(wallSeconds, 4),
    latencyMilliseconds: { p50: latency(0.5), p90: latency(0.9), p99: latency(0.99), max },
    ...statistics,
    ...otherFacts,
    workers: facts.workers.map((worker) => ({
      ...worker,
      busySeconds: round(worker.busySeconds, 3),
      share: round(worker.documents / (extracted || 1), 4),
    })),
  };
}
