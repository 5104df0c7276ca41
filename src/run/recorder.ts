/** Gathers the results of batches into the progress and the report of a run. */

import { existsSync, readFileSync } from "node:fs";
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
import { addStatistics, emptyStatistics, extractedCount, type Incident } from "../report/statistics.js";
import type { BatchResult } from "./batch.js";
import type { BatchQueue } from "./batch-queue.js";
import type { Tally } from "./tally.js";
import { VERSION } from "./version.js";
import type { Workers } from "./workers.js";

const MOST_TIMELINE_POINTS = 400;
const STATUS_FILE = "/proc/self/status";

export type Ending = Pick<RunFacts, "status" | "error" | "passedOver" | "orphans" | "partialListing">;

/** On Linux, getrusage(2) keeps the peak from before `exec`, so a large parent process would show as ours. */
function peakMemoryBytes(): number {
  const own = existsSync(STATUS_FILE) ? /^VmHWM:\s*(\d+)/m.exec(readFileSync(STATUS_FILE, "latin1")) : null;
  return 1024 * (own ? Number(own[1]) : process.resourceUsage().maxRSS);
}

export class Recorder {
  /** Whether any file holds an unknown number of documents. */
  hasArchives = false;
  private readonly startedAt = new Date();
  private readonly start = performance.now();
  private readonly statistics = emptyStatistics();
  private readonly failures: Incident[] = [];
  private readonly notices: Incident[] = [];
  private workers: Workers | undefined;
  private shares: WorkerShare[] = [];
  private timeline: TimelinePoint[] = [];
  private timelineGap = 0;

  constructor(
    private readonly settings: Settings,
    private readonly queue: BatchQueue,
    /** What the coordinator counts itself. */
    private readonly tally: Tally,
    private readonly onFailure: ((failure: Incident) => void) | undefined,
  ) {}

  watch(workers: Workers): void {
    this.workers = workers;
    this.shares = workers.names.map((name) => ({ name, documents: 0, bytesIn: 0, busySeconds: 0, share: 0 }));
  }

  add({ statistics, failures, notices, busySeconds }: BatchResult, lane: number): void {
    addStatistics(this.statistics, statistics);
    const share = this.shares[lane];
    share.documents += extractedCount(statistics);
    share.bytesIn += statistics.bytesIn;
    share.busySeconds += busySeconds;
    this.quote(failures, notices);
  }

  /** Also adds a point to the timeline. */
  progress(): Progress {
    const { queue, statistics, tally } = this;
    this.quote(tally.failures.splice(0), tally.notices.splice(0));
    const lanes = this.shares.map((_, lane) => (this.workers as Workers).board.lane(lane));
    const sum = (read: (lane: (typeof lanes)[number]) => number): number =>
      lanes.reduce((all, lane) => all + read(lane), 0);
    const own = tally.statistics.documents;
    const seconds = this.seconds();
    const documents = extractedCount(statistics) + sum((lane) => lane.extracted);
    const bytesIn = statistics.bytesIn + sum((lane) => lane.bytes);
    const filesLeft = queue.waitingFiles + queue.activeFiles - sum((lane) => Math.max(lane.position.file, 0));
    this.plot({ seconds: Math.round(seconds * 1000) / 1000, documents, bytesIn });
    const done = statistics.documents.found + own.found - own.unfinished + sum((lane) => lane.documents);
    const isCounted = queue.isClosed && (!this.hasArchives || filesLeft === 0);
    return {
      done,
      failed: statistics.documents.failed + own.failed,
      total: isCounted ? done + filesLeft : undefined,
      fraction: queue.isClosed ? 1 - filesLeft / (queue.pushedFiles || 1) : undefined,
      bytesIn,
      seconds,
      documentsPerSecond: (documents + own.unchanged) / seconds,
    };
  }

  report(ending: Ending): Report {
    const statistics = emptyStatistics();
    addStatistics(statistics, this.statistics);
    addStatistics(statistics, this.tally.statistics);
    const { page, shard, inputs, ...others } = this.settings;
    const facts: RunFacts = {
      ...ending,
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
    return JSON.parse(JSON.stringify(buildReport(facts, statistics)));
  }

  private seconds(): number {
    return (performance.now() - this.start) / 1000;
  }

  private quote(failures: Incident[], notices: Incident[]): void {
    for (const failure of failures) this.onFailure?.(failure);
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
