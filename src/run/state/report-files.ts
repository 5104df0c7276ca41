/** Writes a run's report: into the output folder, merged with those of other shards, and to its further copy. */

import { existsSync, rmSync } from "node:fs";
import { mergeReports } from "../../report/merge.js";
import type { Report } from "../../report/report.js";
import { isHtmlName, jsonOf, saveReportCopy } from "../../report/report-copy.js";
import { contentOf, stampAt } from "../../storage/output-files.js";
import { LOGS, REPORT } from "../../storage/output-layout.js";
import { type OutputFolder, readReport } from "./output-folder.js";

/** A shard's JSON copy is its own report. A page is for a person, and shows the whole job so far. */
export async function saveReports(report: Report, folder?: OutputFolder, copy?: string): Promise<void> {
  folder?.publish(folder.files.report, [jsonOf(report)]);
  const isMerged = folder !== undefined && folder.shard.count > 1;
  const mergedCopy = isMerged && copy !== undefined && isHtmlName(copy) ? copy : undefined;
  if (isMerged) await saveMerged(folder, mergedCopy);
  if (copy !== undefined && mergedCopy === undefined) await saveReportCopy(copy, report);
}

async function saveMerged(folder: OutputFolder, copy: string | undefined): Promise<void> {
  const { count } = folder.shard;
  const folders = Array.from({ length: count }, (_, index) => folder.folderOf({ index, count }));
  const stamps = (): string => folders.map((path) => stampAt(`${path}/${REPORT}`)).join();
  // A shard that ends meanwhile may write its merge first, so ours is repeated until it is up to date.
  for (let merged = "", current = stamps(); merged !== current; current = stamps()) {
    merged = current;
    const report = mergeShards(folder, folders);
    if (copy !== undefined) await saveReportCopy(copy, report);
  }
}

function mergeShards(folder: OutputFolder, folders: string[]): Report {
  const reports = folders.map((path) => readReport(`${path}/${REPORT}`));
  for (const name of Object.values(LOGS)) {
    const logs = folders
      .filter((_, index) => reports[index])
      .map((path) => `${path}/${name}`)
      .filter(existsSync);
    if (logs.length > 0) folder.publish(`${folder.path}/${name}`, contentsOf(logs));
    else rmSync(`${folder.path}/${name}`, { force: true });
  }
  const merged = mergeReports(reports);
  folder.publish(`${folder.path}/${REPORT}`, [jsonOf(merged)]);
  return merged;
}

function* contentsOf(paths: string[]): Generator<Buffer> {
  for (const path of paths) yield* contentOf(path);
}
