/**
 * Times one WARC.gz file from loopback HTTP against the same file on disk, at growing sizes in megabytes.
 *
 *   npm run bench -- remote [FOLDER] [--megabytes 250,2000] [--workers 1,2] [--rounds 3]
 */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf } from "./corpus.js";
import { describeMachine, figure, intoFolder, megabytes, printTable, race, ratio, withScratch } from "./harness.js";
import { serveFile } from "./loopback.js";
import { type Archives, crawl, extractArchives, writeArchives } from "./warc-archives.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    megabytes: { type: "string", default: "250,2000" },
    workers: { type: "string", default: "1,2" },
    rounds: { type: "string", default: "3" },
  },
});
const captures = crawl(corporaOf(positionals).flatMap((corpus) => corpus.load()));

async function measure(archives: Archives, url: string, out: string, workers: number): Promise<string[]> {
  const peaks = [0, 0];
  const contenders = [archives.paths, [url]].map((paths, index) =>
    intoFolder(paths[0], out, () => {
      peaks[index] = Math.max(peaks[index], extractArchives({ ...archives, paths }, out, workers).peakMemoryBytes);
    }),
  );
  const [disk, http] = await race(contenders, Number(values.rounds));
  return [figure(disk.seconds), figure(http.seconds), ratio(disk.seconds / http.seconds), ...peaks.map(megabytes)];
}

const rows: string[][] = [];
for (const size of values.megabytes.split(",")) {
  await withScratch(async (scratch) => {
    const archives = writeArchives(captures, join(scratch, "in"), 1, Number(size) * 1e6);
    const { url, close } = await serveFile(archives.paths[0]);
    try {
      for (const workers of values.workers.split(",")) {
        rows.push([size, workers, ...(await measure(archives, url, join(scratch, "out"), Number(workers)))]);
      }
    } finally {
      await close();
    }
  });
}
console.log(`One WARC.gz file to JSONL. The server shares the cores. ${describeMachine()}.\n`);
printTable(["Archive MB", "Workers", "Disk s", "HTTP s", "Speed of HTTP", "Disk peak MB", "HTTP peak MB"], rows, 0);
