/** Runs the built command from WARC to JSONL, for the WARC benchmarks. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Report } from "../src/report/report.js";
import type { Archives } from "./warc-archives.js";

export const COMMAND = fileURLToPath(new URL("../dist/src/cli/main.js", import.meta.url));

export interface Timing {
  seconds: number;
  outputBytes: number;
}

/** Times the whole process, and checks that it wrote every page. */
export function extractArchives(archives: Archives, out: string, workers: number): Timing & { report: Report } {
  const flags = ["--out", out, "--format", "jsonl", "--workers", String(workers), "--quiet"];
  const start = performance.now();
  execFileSync(process.execPath, [COMMAND, ...archives.paths, ...flags], { stdio: "inherit" });
  const seconds = (performance.now() - start) / 1000;
  const report: Report = JSON.parse(readFileSync(join(out, "_report.json"), "utf8"));
  const extracted = report.documents.written + report.documents.empty;
  if (extracted !== archives.documents) throw new Error(`${extracted} of ${archives.documents} pages were extracted`);
  const parts = readdirSync(out).filter((name) => /^[^_.].*\.jsonl$/.test(name));
  const outputBytes = parts.reduce((sum, name) => sum + statSync(join(out, name)).size, 0);
  rmSync(out, { recursive: true });
  return { seconds, outputBytes, report };
}
