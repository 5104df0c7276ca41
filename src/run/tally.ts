/** Counts what becomes of each document, and logs every failure and notice. */

import type { PageFacts } from "../extractor/page-extractor.js";
import { countValue } from "../report/histogram.js";
import { INCIDENTS_QUOTED } from "../report/report.js";
import { addSlowDocument, emptyStatistics, type Incident, increment, isAmongSlowest } from "../report/statistics.js";
import { JsonLog } from "../sinks/json-log.js";
import type { Place } from "../sources/source.js";
import { readablePath } from "../storage/file-names.js";
import type { Job } from "./batch.js";
import { doubtsAbout } from "./faults.js";

/** With no log, the terminal is the only place that names a failure, so many more are kept. */
const MOST_UNLOGGED = 100_000;

export const WHOLE_FILE: Place = { key: "" };

export function idOf(path: string, { key }: Place): string {
  return key === "" ? readablePath(path) : `${readablePath(path)}#${key}`;
}

export interface Extraction {
  facts: PageFacts;
  bytesIn: number;
  bytesOut: number;
  milliseconds: number;
}

export class Tally {
  readonly statistics = emptyStatistics();
  readonly failures: Incident[] = [];
  readonly notices: Incident[] = [];
  /** An earlier try at the batch has logged what is happening now. */
  isReplaying = false;
  private readonly failureLog: JsonLog<Incident> | undefined;
  private readonly noticeLog: JsonLog<Incident> | undefined;

  constructor(logs: Job["logs"]) {
    this.failureLog = logs && new JsonLog(logs.failures);
    this.noticeLog = logs && new JsonLog(logs.notices);
  }

  count(outcome: "written" | "empty" | "skipped" | "failed" | "unchanged" | "unfinished", amount = 1): void {
    this.statistics.documents.found += amount;
    this.statistics.documents[outcome] += amount;
  }

  extracted(path: string, place: Place, { facts, bytesIn, bytesOut, milliseconds }: Extraction): void {
    const { statistics } = this;
    this.count(bytesOut > 0 ? "written" : "empty");
    statistics.bytesIn += bytesIn;
    statistics.bytesOut += bytesOut;
    increment(statistics.encodings, facts.encoding);
    countValue(statistics.histograms.latencyMicroseconds, milliseconds * 1000);
    countValue(statistics.histograms.sizeBytes, bytesIn);
    if (isAmongSlowest(statistics, milliseconds)) {
      const id = idOf(path, place);
      addSlowDocument(statistics, { id, milliseconds: Math.round(milliseconds * 1000) / 1000, bytes: bytesIn });
    }
    for (const [warning, message, reason] of doubtsAbout(facts)) {
      statistics.warnings[warning]++;
      this.notice(path, place, reason, message);
    }
    if (bytesOut === 0 && facts.selectMatched) this.notice(path, place, "empty", "the page has no text");
  }

  /** Without a `message` it is only counted, as befits the records of an archive that are plainly not pages. */
  skipped(path: string, place: Place, reason: string, message?: string): void {
    this.count("skipped");
    increment(this.statistics.skippedByReason, reason);
    if (message !== undefined) this.notice(path, place, reason, message);
  }

  failed(path: string, place: Place, reason: string, message: string): void {
    this.count("failed");
    increment(this.statistics.failedByReason, reason);
    const incident = incidentOf(path, place, reason, message);
    if (this.failures.length < (this.failureLog ? INCIDENTS_QUOTED : MOST_UNLOGGED)) this.failures.push(incident);
    if (!this.isReplaying) this.failureLog?.append(incident);
  }

  notice(path: string, place: Place, reason: string, message: string): void {
    const incident = incidentOf(path, place, reason, message);
    if (this.notices.length < INCIDENTS_QUOTED) this.notices.push(incident);
    if (!this.isReplaying) this.noticeLog?.append(incident);
  }

  /** For documents that were extracted into a part which will never appear. */
  retractWritten(): void {
    const { documents, failedByReason, skippedByReason } = this.statistics;
    const unfinished = documents.unfinished + documents.written + documents.empty;
    Object.assign(this.statistics, emptyStatistics(), { failedByReason, skippedByReason });
    this.statistics.documents = { ...documents, written: 0, empty: 0, unfinished };
  }

  close(): void {
    this.failureLog?.close();
    this.noticeLog?.close();
  }
}

function incidentOf(path: string, place: Place, reason: string, message: string): Incident {
  return { path: readablePath(path), id: idOf(path, place), reason, message, offset: place.offset };
}
