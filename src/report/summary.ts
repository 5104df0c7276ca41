/** The report as a few lines for a terminal or a log. */

import { duration, figure, percent, size, whole } from "./figures.js";
import type { Report } from "./report.js";
import { extractedCount, mostFirst, totalOf, unmatchedDrops } from "./statistics.js";

/** More empty outputs than this smell of pages that are built by scripts, or of a wrong selector. */
const MANY_EMPTY = 0.05;
const KINDS_SHOWN = 4;

export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function breakdown(counts: Record<string, number>, most = KINDS_SHOWN): string {
  const kinds = mostFirst(counts);
  const shown = kinds.slice(0, most).map(([kind, count]) => `${whole(count)} ${kind}`);
  return [...shown, ...(kinds.length > most ? ["..."] : [])].join(", ");
}

/** Every rule is named, on as many lines as that takes. */
function filteredLines(byRule: Record<string, number>, log: string | undefined): string[] {
  const lines = `${breakdown(byRule, Infinity)}${log ? `. See ${log}` : ""}`.match(/\S.{0,96}(?:,(?= )|$)|\S.*/g) ?? [];
  return lines.map((line, index) => `  ${index === 0 ? "Filtered:" : " "} ${line}`);
}

/** Where the run's files are, if it has any. */
export interface ReportFiles {
  report?: string;
  failures?: string;
  notices?: string;
  filtered?: string;
  changes?: string;
}

export function summaryLines(report: Report, files: ReportFiles): string[] {
  const { documents, orphans, passedOver, partialListing, options } = report;
  const { found, ...outcomes } = documents;
  const counts = Object.entries(outcomes).filter(
    ([name, count]) => count > 0 || name === "written" || name === "failed",
  );
  const doubts = warningsOf(report);
  const { added, changed, removed } = report.changes;
  const left = orphans.found - orphans.pruned;
  return [
    report.status === "interrupted" && `Interrupted.${options.out ? " Run it again with --resume to go on." : ""}`,
    `Extracted ${counted(extractedCount(report), "document")} in ${duration(report.wallSeconds)}: ` +
      `${figure(report.documentsPerSecond)} documents/s, ${figure(report.megabytesPerSecond)} MB/s`,
    `  ${whole(found)} found: ${counts.map(([name, count]) => `${whole(count)} ${name}`).join(", ")}`,
    report.bytesIn > 0 &&
      `  ${size(report.bytesIn)} of HTML in, ${size(report.bytesOut)} of text out, ${counted(report.workers.length, "thread")}`,
    documents.failed > 0 &&
      `  Failed: ${breakdown(report.failedByReason)}${files.failures ? `. See ${files.failures}` : ""}`,
    ...(documents.filtered > 0 ? filteredLines(report.filteredByRule, files.filtered) : []),
    documents.skipped > 0 && `  Skipped: ${breakdown(report.skippedByReason)}`,
    totalOf(passedOver) > 0 && `  Passed over ${counted(totalOf(passedOver), "other file")}: ${breakdown(passedOver)}`,
    (!!options.resume || changed + removed > 0) &&
      `  Changes: ${whole(added)} added, ${whole(changed)} changed, ${whole(removed)} removed. See ${files.changes}`,
    orphans.pruned > 0 && `  Pruned ${counted(orphans.pruned, "output")} whose source is gone`,
    left > 0 &&
      `  Kept ${counted(left, "output")} whose source is gone${options.prune ? (partialListing ? "" : ": changed since, or from other inputs") : " (--prune removes them)"}`,
    !!options.prune &&
      partialListing !== undefined &&
      `  Nothing was pruned, since the listing was partial: ${partialListing}`,
    ...doubts.map((doubt) => `  Warning: ${doubt}`),
    doubts.length > 0 && files.notices !== undefined && `  These documents are named in ${files.notices}`,
    files.report !== undefined && `  Report: ${files.report}`,
  ].filter((line) => line !== false);
}

function warningsOf(report: Report): string[] {
  const { guessedEncoding, replacementCharacters, selectUnmatched } = report.warnings;
  const emptyShare = report.documents.empty / extractedCount(report);
  return [
    emptyShare > MANY_EMPTY && `${counted(report.documents.empty, "output")} (${percent(emptyShare)}) came out empty`,
    selectUnmatched > 0 && `--select matched nothing in ${counted(selectUnmatched, "document")}`,
    unmatchedDrops(report.dropMatches) ?? (false as const),
    guessedEncoding > 0 && `the encoding was guessed for ${counted(guessedEncoding, "document")}`,
    replacementCharacters > 0 && `invalid bytes became U+FFFD in ${counted(replacementCharacters, "document")}`,
  ].filter((doubt) => doubt !== false);
}
