/**
 * Times WARC.gz to JSONL beside only gunzipping the same files, and beside warcio with mdream, as whole processes on
 * the same number of threads. `--megabytes` is the size of all the archives on disk.
 *
 *   npm run bench -- warc [FOLDER...] [--workers 2] [--megabytes 400] [--rounds 3]
 */

import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf } from "./corpus.js";
import {
  type Contender,
  describeMachine,
  intoFolder,
  megabytes,
  printRace,
  race,
  runNode,
  withScratch,
} from "./harness.js";
import { crawl, extractArchives, writeArchives } from "./warc-archives.js";

const FILES_PER_WORKER = 2;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    workers: { type: "string", default: "2" },
    megabytes: { type: "string", default: "400" },
    rounds: { type: "string", default: "3" },
  },
});
const workers = Number(values.workers);
const files = workers * FILES_PER_WORKER;

console.log(`WARC.gz to JSONL on ${workers} threads, median of ${values.rounds}. ${describeMachine()}.\n`);
for (const corpus of corporaOf(positionals)) {
  await withScratch(async (scratch) => {
    const out = join(scratch, "out");
    const bytesEach = (Number(values.megabytes) * 1e6) / files;
    const archives = writeArchives(crawl(corpus.load()), join(scratch, "in"), files, bytesEach);
    const peer = (name: string, job: string): Contender => ({
      name,
      run: () =>
        Number(runNode([join(import.meta.dirname, "warc-job.mjs"), job, values.workers, out, ...archives.paths])),
      tidy: () => rmSync(out, { recursive: true }),
    });
    const contenders = [
      intoFolder("corpus-extract", out, () => extractArchives(archives, out, workers)),
      peer("gunzip alone (Node's zlib)", "gunzip"),
      peer("warcio and mdream native", "warcio"),
      intoFolder("corpus-extract --compress zstd", out, () =>
        extractArchives(archives, out, workers, ["--compress=zstd"]),
      ),
    ];
    const results = await race(contenders, Number(values.rounds));
    const { documents, htmlBytes, gzippedBytes } = archives;
    const sizes = `${megabytes(htmlBytes)} MB of HTML, ${megabytes(gzippedBytes)} MB in ${files} archives`;
    console.log(`**${corpus.name}**: ${documents.toLocaleString("en")} pages, ${sizes}\n`);
    printRace(results, archives);
  });
}
