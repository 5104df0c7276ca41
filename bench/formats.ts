/**
 * Times the command on the same pages in each input format, and into each output format, on one worker. The archives
 * are made with the `tar`, `gzip`, `zstd` and `zip` commands.
 *
 *   npm run bench -- formats [FOLDER...] [--rounds 3]
 */

import { execSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf, sizeOf, writePages } from "./corpus.js";
import {
  COMMAND,
  type Contender,
  describeMachine,
  figure,
  intoFolder,
  megabytes,
  printTable,
  race,
  ratio,
  reportIn,
  runNode,
  withScratch,
} from "./harness.js";
import { crawl } from "./warc-archives.js";

const PACKING = "tar cf a.tar pages && gzip -k a.tar a.jsonl && zstd -q a.tar a.jsonl && zip -qr a.zip pages";
const INPUTS = [
  "pages",
  "a.warc.gz",
  "a.jsonl",
  "a.jsonl.gz",
  "a.jsonl.zst",
  "a.tar",
  "a.tar.gz",
  "a.tar.zst",
  "a.zip",
];
const OUTPUTS = [["txt"], ["jsonl", "gzip"], ["jsonl", "zstd"], ["parquet"], ["parquet", "gzip"], ["parquet", "zstd"]];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" } },
});
const pages = corporaOf(positionals).flatMap((corpus) => corpus.load());
const { documents, htmlBytes } = sizeOf(pages);

await withScratch(async (scratch) => {
  writePages(pages, join(scratch, "pages"));
  for (const { gzipped } of crawl(pages)) appendFileSync(join(scratch, "a.warc.gz"), gzipped);
  for (const page of pages) appendFileSync(join(scratch, "a.jsonl"), `${JSON.stringify({ html: page.toString() })}\n`);
  execSync(PACKING, { cwd: scratch });

  const out = join(scratch, "out");
  const job = (input: string, [format, compress]: string[]): Contender =>
    intoFolder(`${input.replace(/^a\./, ".")} to ${format}${compress ? `, ${compress}` : ""}`, out, () => {
      const flags = [`--format=${format}`, ...(compress ? [`--compress=${compress}`] : []), "--workers=1", "--quiet"];
      runNode([COMMAND, join(scratch, input), "--out", out, ...flags]);
      const { written, empty } = reportIn(out).documents;
      if (written + empty !== documents) throw new Error(`${input} gave ${written + empty} of ${documents} pages`);
    });
  const jobs = [...INPUTS.map((input) => job(input, ["jsonl"])), ...OUTPUTS.map((output) => job("pages", output))];
  const results = await race(jobs, Number(values.rounds));

  console.log(`${figure(documents)} pages, ${megabytes(htmlBytes)} MB of HTML, on one worker.`);
  console.log(`Median of ${values.rounds}. ${describeMachine()}.\n`);
  printTable(
    ["Job", "Seconds", "HTML MB/s", "Output MB", "Speed against the first"],
    results.map(({ name, seconds, outputBytes }) => [
      name,
      figure(seconds),
      megabytes(htmlBytes / seconds),
      megabytes(outputBytes),
      ratio(results[0].seconds / seconds),
    ]),
  );
});
