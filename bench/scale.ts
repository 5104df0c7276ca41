/**
 * Runs the command on many small files, in one folder and in a deep tree, to show that neither its speed nor its memory
 * depends on their number. In one folder the peer's plain loop runs too, which shows what is the file system's own doing.
 *
 *   npm run bench -- scale [--files 100000,1000000] [--workers 2] [--only "one folder"]
 */

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import type { Report } from "../src/report/report.js";
import { generatePages } from "./generated-pages.js";
import {
  COMMAND,
  describeMachine,
  figure,
  MDREAM_JOB,
  megabytes,
  printTable,
  reportIn,
  runNode,
  withScratch,
} from "./harness.js";

const { values } = parseArgs({
  options: {
    files: { type: "string", default: "100000,1000000" },
    workers: { type: "string", default: "2" },
    only: { type: "string", default: "" },
  },
});

const LAYOUTS: Record<string, (number: number) => string> = {
  "one folder": (number) => `page-${number}.html`,
  // A folder for each digit but the last two, so a hundred files share one.
  "deep tree": (number) => `${[...String(number).padStart(8, "0").slice(0, -2)].join("/")}/page-${number}.html`,
};

function peerSeconds(input: string, out: string): number {
  execFileSync("sync");
  const start = performance.now();
  runNode([MDREAM_JOB, JSON.stringify({ input, out, threads: Number(values.workers), options: { format: "text" } })]);
  return (performance.now() - start) / 1000;
}

const pages = generatePages({ count: 1000, bytes: 2000 });
const rows: string[][] = [];
for (const [layout, nameOf] of Object.entries(LAYOUTS).filter(([name]) => name.includes(values.only))) {
  for (const count of values.files.split(",").map(Number)) {
    await withScratch(async (scratch) => {
      const [input, out] = [join(scratch, "html"), join(scratch, "txt")];
      for (let number = 0; number < count; number++) {
        const path = join(input, nameOf(number));
        if (number % 100 === 0) mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, pages[number % pages.length]);
      }
      const run = (...flags: string[]): Report => {
        // The disk must not still be busy with the last step.
        execFileSync("sync");
        runNode([COMMAND, input, "--out", out, "--workers", values.workers, "--quiet", ...flags]);
        return reportIn(out);
      };
      const [full, resumed] = [run(), run("--resume")];
      if (full.documents.written !== count || resumed.documents.unchanged !== count)
        throw new Error("Documents were lost.");
      rows.push([
        layout,
        figure(count),
        figure(full.documentsPerSecond),
        layout === "one folder" ? figure(count / peerSeconds(input, join(scratch, "peer"))) : "",
        megabytes(full.peakMemoryBytes),
        figure(count / resumed.wallSeconds),
        megabytes(resumed.peakMemoryBytes),
      ]);
    });
  }
}
console.log(`Pages of about 2 kB to files on ${values.workers} workers, one run each. ${describeMachine()}.\n`);
printTable(
  ["Layout", "Files", "Documents/s", "mdream's", "Peak MB", "`--resume`: checked/s", "`--resume`: peak MB"],
  rows,
);
