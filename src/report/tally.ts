/** Counts what becomes of each document, and logs every failure and notice. */

import { idOf, type PageInput } from "../document/document.js";
import { doubtsAbout } from "../document/faults.js";
import type { Extraction } from "../document/pipeline.js";
import type { PageFacts } from "../extractor/page-extractor.js";
import type { SinkEvents } from "../sinks/sink.js";
import type { Place } from "../sources/source.js";
import { WHOLE_FILE } from "../sources/source.js";
import { readablePath } from "../storage/file-names.js";
import { JsonLog } from "../storage/json-log.js";
import { countValue } from "./histogram.js";
import { INCIDENTS_QUOTED } from "./report.js";
import {
  addSlowDocument,
  type DocumentCounts,
  emptyStatistics,
  type FilteredDocument,
  type Incident,
  increment,
  isAmongSlowest,
} from "./statistics.js";

/** With no log, the terminal is the only place that names a failure, so many more are kept. */
const MOST_UNLOGGED = 100_000;

/** The logs that take every failure, notice and filtered document. */
export type TallyLogs = Record<"failures" | "notices" | "filtered", string>;

/** What a tally has come to, as it crosses threads. */
export type Counts = Pick<Tally, "statistics" | "failures" | "notices" | "filtered" | "pruned">;

export class Tally {
  readonly statistics = emptyStatistics();
  /** The first few, if a log has them all. */
  readonly failures: Incident[] = [];
  readonly notices: Incident[] = [];
  /** Only when there is no log. */
  readonly filtered: FilteredDocument[] = [];
  /** Documents that were removed because their source is gone. */
  pruned = 0;
  readonly events: SinkEvents = {
    changed: (change, count) => increment(this.statistics.changes, change, count),
    pruned: (count) => {
      this.pruned += count;
    },
    notice: (path, reason, message) => this.notice(path, WHOLE_FILE, reason, message),
    failed: (path, reason, message) => this.failed(path, WHOLE_FILE, reason, message),
  };
  /** An earlier try at the batch has logged what is happening now. */
  isReplaying = false;
  private readonly failureLog: JsonLog<Incident> | undefined;
  private readonly noticeLog: JsonLog<Incident> | undefined;
  private readonly filteredLog: JsonLog<FilteredDocument> | undefined;

  constructor(logs: TallyLogs | undefined) {
    this.failureLog = logs && new JsonLog(logs.failures);
    this.noticeLog = logs && new JsonLog(logs.notices);
    this.filteredLog = logs && new JsonLog(logs.filtered);
  }

  count(outcome: Exclude<keyof DocumentCounts, "found">, amount = 1): void {
    this.statistics.documents.found += amount;
    this.statistics.documents[outcome] += amount;
  }

  extracted(path: string, page: PageInput, extraction: Extraction, milliseconds: number): void {
    const { document, facts, bytesIn, bytesOut, filteredBy } = extraction;
    const { statistics } = this;
    this.count(filteredBy !== undefined ? "filtered" : bytesOut > 0 ? "written" : "empty");
    statistics.bytesIn += bytesIn;
    increment(statistics.encodings, facts.encoding);
    this.countDrops(facts.drops);
    countValue(statistics.histograms.latencyMicroseconds, milliseconds * 1000);
    countValue(statistics.histograms.sizeBytes, bytesIn);
    if (isAmongSlowest(statistics, milliseconds)) {
      const { id } = document;
      addSlowDocument(statistics, { id, milliseconds: Math.round(milliseconds * 1000) / 1000, bytes: bytesIn });
    }
    if (filteredBy !== undefined) {
      increment(statistics.filteredByRule, filteredBy);
      const filtered = { path: document.source, id: document.id, reason: filteredBy };
      if (this.filteredLog === undefined) this.filtered.push(filtered);
      else if (!this.isReplaying) this.filteredLog.append(filtered);
      return;
    }
    statistics.bytesOut += bytesOut;
    if (document.fields?.length) statistics.withInputFields++;
    for (const [warning, message, reason] of doubtsAbout(facts)) {
      statistics.warnings[warning]++;
      this.notice(path, page, reason, message);
    }
    if (bytesOut === 0 && facts.selectMatched) this.notice(path, page, "empty", "the page has no text");
    if (page.truncated !== undefined) {
      this.notice(path, page, "truncated", `the crawler stored only the start of the page (${page.truncated})`);
    }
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

  /** Hands over the incidents so far, and keeps none of them. */
  takeIncidents(): Pick<Counts, "failures" | "notices" | "filtered"> {
    return { failures: this.failures.splice(0), notices: this.notices.splice(0), filtered: this.filtered.splice(0) };
  }

  counts(): Counts {
    return { ...this.takeIncidents(), statistics: this.statistics, pruned: this.pruned };
  }

  close(): void {
    this.failureLog?.close();
    this.noticeLog?.close();
    this.filteredLog?.close();
  }

  /** A list may have thousands of selectors, so those that did not match are entered only once. */
  private countDrops(drops: PageFacts["drops"]): void {
    if (drops === undefined) return;
    const { dropMatches } = this.statistics;
    const { selectors, matches } = drops;
    if (!Object.hasOwn(dropMatches, selectors[0])) for (const selector of selectors) dropMatches[selector] = 0;
    for (let at = matches.indexOf(1); at >= 0; at = matches.indexOf(1, at + 1)) dropMatches[selectors[at]]++;
  }
}

function incidentOf(path: string, place: Place, reason: string, message: string): Incident {
  return { path: readablePath(path), id: idOf(path, place), reason, message, offset: place.offset };
}
