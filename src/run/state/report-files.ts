/** Writes a run's report: into the output folder, merged with those of other shards, and wherever else it is wanted. */

import { accessSync, constants, existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { mergeReports } from "../../report/merge.js";
import type { Report } from "../../report/report.js";
import { statusOf } from "../../storage/local-file.js";
import { writing } from "../../storage/output-error.js";
import { contentOf, stampAt } from "../../storage/output-files.js";
import { publishFile } from "../../storage/staged-file.js";
import { causeOf } from "../../storage/system-errors.js";
import { RunError } from "../run-error.js";
import { LOGS, type OutputFolder, REPORT, readReport } from "./output-folder.js";

const jsonOf = (report: Report): string => `${JSON.stringify(report, null, 2)}\n`;

/** A shard's JSON copy is its own report. A page is for a person, and shows the whole job so far. */
export async function saveReports(report: Report, folder?: OutputFolder, copy?: string): Promise<void> {
  folder?.publish(folder.files.report, [jsonOf(report)]);
  const isMerged = folder !== undefined && folder.shard.count > 1;
  const mergedCopy = isMerged && copy !== undefined && isPage(copy) ? copy : undefined;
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

/** Fails now, and not after hours of work, if the further copy cannot be written or would replace an input. */
export function checkReportCopy(path: string): void {
  const stats = statusOf(path);
  if (stats?.isDirectory()) throw new RunError(`The report needs a file's name, and ${path} is a folder.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(stats ? path : dirname(path), constants.W_OK);
  } catch (cause) {
    throw new RunError(`Cannot write the report ${path}: ${causeOf(cause)}`, { cause });
  }
  if (stats?.isFile() && !path.startsWith("/dev/") && stats.size > 0 && !isReport(path)) {
    throw new RunError(`The report would overwrite ${path}, which is not an earlier report.`);
  }
}

const isPage = (path: string): boolean => /\.x?html?$/i.test(path);

function isReport(path: string): boolean {
  const [head] = contentOf(path);
  return head.includes("<title>corpus-extract: ") || head.includes('"documentsPerSecond":');
}

export async function saveReportCopy(path: string, report: Report): Promise<void> {
  const text = isPage(path) ? (await import("../../report/html-report.js")).renderHtmlReport(report) : jsonOf(report);
  saveFile(path, text);
}

export function saveFile(path: string, text: string): void {
  // Renaming would replace a device such as /dev/stdout.
  const isSpecial = lstatSync(path, { throwIfNoEntry: false })?.isFile() === false;
  // Shards that end together may all write to this path.
  const staging = `${path}.${Math.random().toString(36).slice(2)}.partial`;
  writing(path, () => (isSpecial ? writeFileSync(path, text) : publishFile(staging, path, [text])));
}
