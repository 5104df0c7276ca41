/** What workers count about documents. Two sets of statistics merge by addition. */

import type { WarningCounts } from "../document/faults.js";
import type { Histogram } from "./histogram.js";

/** Every document that was found is in exactly one of the other counts. */
export interface DocumentCounts {
  found: number;
  /** Written, with text. */
  written: number;
  /** Written, but the page gave no text. */
  empty: number;
  /** Extracted, and dropped by a filter. */
  filtered: number;
  /** Not a page, such as a PDF named `.html` or an image in a WARC file. */
  skipped: number;
  failed: number;
  /** Left as an earlier run wrote it, by `resume`. */
  unchanged: number;
  /** Not reached, because the run stopped early. */
  unfinished: number;
}

export interface SlowDocument {
  id: string;
  milliseconds: number;
  bytes: number;
}

export interface Statistics {
  documents: DocumentCounts;
  /** HTML bytes, after decompression. */
  bytesIn: number;
  /** Text bytes, before compression. */
  bytesOut: number;
  skippedByReason: Record<string, number>;
  failedByReason: Record<string, number>;
  filteredByRule: Record<string, number>;
  /** Documents whose text in the output folder is new, differs from what was there, or has left it. */
  changes: Record<"added" | "changed" | "removed", number>;
  warnings: WarningCounts;
  /** Documents that brought fields of their own from the input. */
  withInputFields: number;
  /** For each selector of `drop`, the documents in which it matched. */
  dropMatches: Record<string, number>;
  /** Documents by the encoding they were read in. */
  encodings: Record<string, number>;
  histograms: { latencyMicroseconds: Histogram; sizeBytes: Histogram };
  /** Slowest first. */
  slowest: SlowDocument[];
}

/** A line of `_errors.jsonl` or `_notices.ndjson`. */
export interface Incident {
  /** The file on disk. */
  path: string;
  /** The document's id, which for an archive says which member is meant. */
  id: string;
  reason: string;
  message: string;
  /** Where in the file, in bytes, when it holds many documents. */
  offset?: number;
}

const SLOWEST_KEPT = 10;

export function emptyStatistics(): Statistics {
  return {
    documents: { found: 0, written: 0, empty: 0, filtered: 0, skipped: 0, failed: 0, unchanged: 0, unfinished: 0 },
    bytesIn: 0,
    bytesOut: 0,
    skippedByReason: {},
    failedByReason: {},
    filteredByRule: {},
    changes: { added: 0, changed: 0, removed: 0 },
    warnings: { guessedEncoding: 0, replacementCharacters: 0, selectUnmatched: 0 },
    withInputFields: 0,
    dropMatches: {},
    encodings: {},
    histograms: { latencyMicroseconds: {}, sizeBytes: {} },
    slowest: [],
  };
}

export function increment(counts: Record<string, number>, key: string, amount = 1): void {
  counts[key] = (counts[key] ?? 0) + amount;
}

export function totalOf(counts: Record<string, number>): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

export function mostFirst(counts: Record<string, number>): [name: string, count: number][] {
  return Object.entries(counts).sort(([, one], [, other]) => other - one);
}

function addCounts<Counts extends object>(total: Counts, part: Counts): void {
  for (const key in part) increment(total as Record<string, number>, key, part[key] as number);
}

export function isAmongSlowest({ slowest }: Statistics, milliseconds: number): boolean {
  return slowest.length < SLOWEST_KEPT || milliseconds > slowest[SLOWEST_KEPT - 1].milliseconds;
}

export function addSlowDocument({ slowest }: Statistics, document: SlowDocument): void {
  const place = slowest.findIndex((other) => other.milliseconds < document.milliseconds);
  slowest.splice(place < 0 ? slowest.length : place, 0, document);
  if (slowest.length > SLOWEST_KEPT) slowest.pop();
}

export function addStatistics(total: Statistics, part: Statistics): void {
  total.bytesIn += part.bytesIn;
  total.bytesOut += part.bytesOut;
  // A shard's report from 0.1.0 lacks this, and some of the tables below.
  total.withInputFields += part.withInputFields ?? 0;
  addCounts(total.dropMatches, part.dropMatches);
  addCounts(total.documents, part.documents);
  addCounts(total.skippedByReason, part.skippedByReason);
  addCounts(total.failedByReason, part.failedByReason);
  addCounts(total.filteredByRule, part.filteredByRule);
  addCounts(total.changes, part.changes);
  addCounts(total.warnings, part.warnings);
  addCounts(total.encodings, part.encodings);
  addCounts(total.histograms.latencyMicroseconds, part.histograms.latencyMicroseconds);
  addCounts(total.histograms.sizeBytes, part.histograms.sizeBytes);
  for (const document of part.slowest) {
    if (isAmongSlowest(total, document.milliseconds)) addSlowDocument(total, document);
  }
}

/** Takes back what `part` has added as written, for documents in a part that never appeared. */
export function retractWritten(total: Statistics, { documents, bytesOut }: Statistics): void {
  total.documents.written -= documents.written;
  total.documents.empty -= documents.empty;
  total.documents.unfinished += documents.written + documents.empty;
  total.bytesOut -= bytesOut;
}

const MOST_NAMED = 10;

/** Names the selectors of `drop` that matched in no document, if there are any. */
export function unmatchedDrops(dropMatches: Statistics["dropMatches"]): string | undefined {
  const unmatched = Object.keys(dropMatches).filter((selector) => dropMatches[selector] === 0);
  const more = unmatched.length > MOST_NAMED ? ` and ${unmatched.length - MOST_NAMED} more` : "";
  return unmatched.length === 0
    ? undefined
    : `--drop matched nothing for ${unmatched.slice(0, MOST_NAMED).join(", ")}${more}`;
}

/** Documents that went through the extractor. */
export function extractedCount({ documents }: Statistics): number {
  return documents.written + documents.empty + documents.filtered;
}

/** `reason` is the rule that dropped it. */
export type FilteredDocument = Pick<Incident, "path" | "id" | "reason">;
