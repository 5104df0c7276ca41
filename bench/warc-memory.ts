/**
 * Shows the command's peak memory on one WARC.gz file at growing sizes, given in megabytes on disk.
 *
 *   npx tsx bench/warc-memory.ts FOLDER_OF_PAGES [125 500 2000]
 */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crawlFolder, writeArchives } from "./warc-archives.js";
import { extractArchives } from "./warc-command.js";

const [folder, ...given] = process.argv.slice(2);
if (!folder) throw new Error("Name one folder of pages");
const captures = crawlFolder(folder);

console.log("| Archive MB | HTML MB | Documents | Seconds | Peak memory MB |\n|--:|--:|--:|--:|--:|");
for (const megabytes of given.length > 0 ? given.map(Number) : [125, 500, 2000]) {
  const scratch = mkdtempSync(join(tmpdir(), "corpus-extract-warc-"));
  try {
    const archives = writeArchives(captures, join(scratch, "in"), 1, megabytes * 1e6);
    const { seconds, report } = extractArchives(archives, join(scratch, "out"), 1);
    const [html, memory] = [archives.htmlBytes, report.peakMemoryBytes].map((bytes) => (bytes / 1e6).toFixed(0));
    console.log(`| ${[megabytes, html, archives.documents, seconds.toFixed(1), memory].join(" | ")} |`);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
