/**
 * Shows the command's peak memory on one WARC.gz file at growing sizes, given in megabytes on disk.
 *
 *   npm run bench -- warc-memory [FOLDER] [--megabytes 125,500,2000]
 */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf } from "./corpus.js";
import { describeMachine, figure, megabytes, printTable, withScratch } from "./harness.js";
import { crawl, extractArchives, writeArchives } from "./warc-archives.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { megabytes: { type: "string", default: "125,500,2000" } },
});
const captures = crawl(corporaOf(positionals).flatMap((corpus) => corpus.load()));

const rows: string[][] = [];
for (const size of values.megabytes.split(",")) {
  await withScratch(async (scratch) => {
    const archives = writeArchives(captures, join(scratch, "in"), 1, Number(size) * 1e6);
    const { peakMemoryBytes } = extractArchives(archives, join(scratch, "out"), 1);
    rows.push([size, megabytes(archives.htmlBytes), figure(archives.documents), megabytes(peakMemoryBytes)]);
  });
}
console.log(`One WARC.gz file to JSONL on one worker. ${describeMachine()}.\n`);
printTable(["Archive MB", "HTML MB", "Documents", "Peak memory MB"], rows, 0);
