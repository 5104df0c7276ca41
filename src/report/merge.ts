/** Merges the reports of shards into the report of their whole job. */

import { buildReport, INCIDENTS_QUOTED, type Report, type RunFacts, round } from "./report.js";
import { addStatistics, emptyStatistics } from "./statistics.js";
import { type TimelinePoint, totalAt } from "./timeline.js";

const TIMELINE_POINTS = 100;

/** `reports` has a place for each shard, and at least one report. The wall time runs from the first start to the last end. */
export function mergeReports(reports: (Report | undefined)[]): Report {
  const present = reports.flatMap((report, index) => (report ? [{ ...report, index }] : []));
  const startOf = (report: Report): number => Date.parse(report.startedAt) / 1000;
  const most = (read: (report: Report) => number): number => Math.max(...present.map(read));
  const sum = (read: (report: Report) => number): number => present.reduce((total, report) => total + read(report), 0);
  const start = -most((report) => -startOf(report));
  const wallSeconds = most((report) => startOf(report) - start + report.wallSeconds);
  const missing = reports.flatMap((report, index) => (report ? [] : [index]));
  const statistics = emptyStatistics();
  for (const report of present) addStatistics(statistics, report);

  const timeline = Array.from({ length: TIMELINE_POINTS }, (_, index): TimelinePoint => {
    const seconds = (wallSeconds * (index + 1)) / TIMELINE_POINTS;
    const total = (key: "documents" | "bytesIn"): number =>
      Math.round(sum((report) => totalAt(report.timeline, start + seconds - startOf(report), key)));
    return { seconds: round(seconds, 3), documents: total("documents"), bytesIn: total("bytesIn") };
  });
  const [first] = present;
  const stopped =
    present.find(({ status }) => status === "aborted") ?? present.find(({ status }) => status !== "complete");
  const facts: RunFacts = {
    status: stopped?.status ?? (missing.length > 0 ? "incomplete" : "complete"),
    error: stopped?.error,
    startedAt: new Date(start * 1000).toISOString(),
    wallSeconds,
    // Every shard lists all the inputs, so each has passed over the same files.
    passedOver: first.passedOver,
    orphans: { found: sum(({ orphans }) => orphans.found), pruned: sum(({ orphans }) => orphans.pruned) },
    partialListing: present.find((report) => report.partialListing)?.partialListing,
    failures: present.flatMap(({ failures }) => failures).slice(0, INCIDENTS_QUOTED),
    notices: present.flatMap(({ notices }) => notices).slice(0, INCIDENTS_QUOTED),
    workers: present.flatMap(({ workers, index }) =>
      workers.map((share) => ({ ...share, name: `shard ${index}, ${share.name}` })),
    ),
    timeline,
    peakMemoryBytes: most((report) => report.peakMemoryBytes),
    shards: {
      count: reports.length,
      reported: present.map(({ index, status, startedAt }) => ({ index, status, startedAt })),
      missing,
    },
    options: { ...first.options, shard: undefined },
    versions: first.versions,
  };
  return buildReport(facts, statistics);
}
