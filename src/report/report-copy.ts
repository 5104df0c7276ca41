/** The further copy of a report, which goes wherever the user wants it: a page or JSON, by its name. */

import { statusOf } from "../storage/local-file.js";
import { contentOf } from "../storage/output-files.js";
import { prepareToWrite, saveFile } from "../storage/staged-file.js";
import { causeOf } from "../storage/system-errors.js";
import type { Report } from "./report.js";
import { RunError } from "./run-error.js";

export const jsonOf = (report: Report): string => `${JSON.stringify(report, null, 2)}\n`;
export const isHtmlName = (path: string): boolean => /\.x?html?$/i.test(path);

function isReport(path: string): boolean {
  const [head] = contentOf(path);
  return head.includes("<title>corpus-extract: ") || head.includes('"documentsPerSecond":');
}

/** Fails now, and not after hours of work, if the copy cannot be written or would replace an input. */
export function checkReportCopy(path: string): void {
  const stats = statusOf(path);
  if (stats?.isDirectory()) throw new RunError(`The report needs a file's name, and ${path} is a folder.`);
  try {
    prepareToWrite(path);
  } catch (cause) {
    throw new RunError(`Cannot write the report ${path}: ${causeOf(cause)}`, { cause });
  }
  if (stats?.isFile() && !path.startsWith("/dev/") && stats.size > 0 && !isReport(path)) {
    throw new RunError(`The report would overwrite ${path}, which is not an earlier report.`);
  }
}

export async function saveReportCopy(path: string, report: Report): Promise<void> {
  saveFile(path, isHtmlName(path) ? (await import("./html-report.js")).renderHtmlReport(report) : jsonOf(report));
}
