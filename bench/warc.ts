/**
 * Times WARC.gz to JSONL beside only gunzipping the same files, and beside warcio with mdream, on the same threads.
 * Our time is the whole command's. The others are timed after they have started and loaded their libraries.
 *
 *   npx tsx bench/warc.ts FOLDER_OF_PAGES [--workers 2] [--megabytes 800] [--repeats 3]
 *
 * `--megabytes` is the size of all the archives on disk.
 */

import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { crawlFolder, writeArchives } from "./warc-archives.js";
import { extractArchives, type Timing } from "./warc-command.js";

const FILES_PER_WORKER = 2;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    workers: { type: "string", default: "2" },
    megabytes: { type: "string", default: "800" },
    repeats: { type: "string", default: "3" },
  },
});
if (positionals.length !== 1) throw new Error("Name one folder of pages");
const workers = Number(values.workers);

async function timePeer(job: string, paths: string[]): Promise<Timing> {
  const children = Array.from({ length: workers }, (_, worker) =>
    fork(new URL("warc-peer.ts", import.meta.url), [job, ...paths.filter((_, index) => index % workers === worker)]),
  );
  const replies = (): Promise<number[][]> => Promise.all(children.map((child) => once(child, "message")));
  await replies();
  const start = performance.now();
  for (const child of children) child.send("go");
  const outputBytes = (await replies()).reduce((sum, [bytes]) => sum + bytes, 0);
  return { seconds: (performance.now() - start) / 1000, outputBytes };
}

const scratch = mkdtempSync(join(tmpdir(), "corpus-extract-warc-"));
try {
  const files = workers * FILES_PER_WORKER;
  const bytesEach = (Number(values.megabytes) * 1e6) / files;
  const archives = writeArchives(crawlFolder(positionals[0]), join(scratch, "in"), files, bytesEach);
  const jobs: [string, () => Timing | Promise<Timing>][] = [
    ["corpus-extract, to JSONL", () => extractArchives(archives, join(scratch, "out"), workers)],
    ["gunzip alone (Node's zlib)", () => timePeer("gunzip", archives.paths)],
    ["warcio and mdream native, to JSONL", () => timePeer("warcio", archives.paths)],
  ];
  // The jobs take turns, so that a busy moment does not fall on one alone.
  const timings = jobs.map((): Timing[] => []);
  for (let repeat = 0; repeat < Number(values.repeats); repeat++) {
    for (const [index, [, run]] of jobs.entries()) timings[index].push(await run());
  }
  const medians = timings.map((all) => all.sort((first, second) => first.seconds - second.seconds)[all.length >> 1]);

  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);
  const { documents, htmlBytes, gzippedBytes } = archives;
  console.log(
    `${documents} pages, ${megabytes(htmlBytes)} MB of HTML, ${megabytes(gzippedBytes)} MB in ${files} archives; ` +
      `${workers} threads; median of ${values.repeats}; Node ${process.versions.node}\n`,
  );
  console.log(
    "| Job | Seconds | Documents/s | HTML MB/s | Output MB | Our speed against it |\n|---|--:|--:|--:|--:|--:|",
  );
  for (const [index, { seconds, outputBytes }] of medians.entries()) {
    const rates = [(documents / seconds).toFixed(0), megabytes(htmlBytes / seconds)];
    const ratio = `${(seconds / medians[0].seconds).toFixed(2)}x`;
    console.log(`| ${[jobs[index][0], seconds.toFixed(2), ...rates, megabytes(outputBytes), ratio].join(" | ")} |`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
