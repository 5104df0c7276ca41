/** `npm run bench -- NAME [arguments]` runs the benchmark in `NAME.ts`. With no name, it lists them. */

import { spawnSync } from "node:child_process";
import { join } from "node:path";

/** The comment that opens each file gives its arguments. */
const BENCHMARKS = {
  peers: "The extractor on one thread, beside its peers",
  command: "The whole command, files to files, beside mdream",
  interfaces: "Each feature through each interface, beside the fastest peer",
  pathological: "Pages built to make a parser quadratic",
  overheads: "What the command costs around the extractor",
  scale: "Speed and memory on a million small files",
  nightly: "A night in which few pages have changed, beside a full run",
  formats: "Each input and output format",
  warc: "WARC.gz to JSONL, beside gunzip and warcio",
  "warc-split": "One large WARC.gz file, beside many small ones",
  "warc-memory": "Peak memory on a WARC.gz file of growing size",
  remote: "A WARC.gz file over loopback HTTP, beside the same file on disk",
  recipe: "The recipe for a training corpus, beside main content alone",
  quality: "Speed and accuracy of the quality rules and of MinHash",
  metadata: "Accuracy of metadata and of language detection",
};

const [name, ...args] = process.argv.slice(2);
if (Object.hasOwn(BENCHMARKS, name)) {
  const setUp = new URL("set-up.mjs", import.meta.url).href;
  const script = join(import.meta.dirname, `${name}.ts`);
  // npm runs scripts in the package's folder, but paths are meant from where it was called.
  const options = { stdio: "inherit", cwd: process.env.INIT_CWD };
  process.exitCode = spawnSync(process.execPath, ["--import", setUp, script, ...args], options).status ?? 1;
} else {
  if (name !== undefined) {
    console.error(`There is no benchmark named ${name}.\n`);
    process.exitCode = 2;
  }
  console.log("Usage: npm run bench -- NAME [arguments]\n");
  for (const [each, summary] of Object.entries(BENCHMARKS)) console.log(`  ${each.padEnd(14)}${summary}`);
}
