/**
 * Times the whole command, start-up and file writes included, beside mdream doing the same job on as many threads.
 * The pages are copied into a scratch folder until they reach the given size.
 *
 *   npm run bench -- command [FOLDER...] [--workers 2] [--megabytes 1000] [--rounds 5] [--only text|markdown|main]
 */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf, cutTo, sizeOf, writePages } from "./corpus.js";
import {
  COMMAND,
  describeMachine,
  intoFolder,
  MDREAM_JOB,
  megabytes,
  printRace,
  race,
  runNode,
  withScratch,
} from "./harness.js";

/** Our flags for each job, and the peer's options. It has no main content to speak of, so there it gives all text. */
const JOBS: Record<string, { flags: string[]; options: object }> = {
  text: { flags: [], options: { format: "text" } },
  markdown: { flags: ["--markdown", "--links"], options: {} },
  main: { flags: ["--main-content"], options: { format: "text" } },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    workers: { type: "string", default: "2" },
    megabytes: { type: "string", default: "1000" },
    only: { type: "string", default: "text,markdown,main" },
    rounds: { type: "string", default: "5" },
  },
});

const jobs = values.only.split(",");
if (!jobs.every((job) => job in JOBS)) throw new Error(`--only takes some of ${Object.keys(JOBS)}`);

console.log(`Files to files on ${values.workers} threads, median of ${values.rounds}. ${describeMachine()}.\n`);
for (const corpus of corporaOf(positionals)) {
  await withScratch(async (scratch) => {
    const [input, out] = [join(scratch, "html"), join(scratch, "txt")];
    const pages = cutTo(Number(values.megabytes) * 1e6, corpus.load());
    writePages(pages, input);

    const size = sizeOf(pages);
    const files = `${size.documents.toLocaleString("en")} files, ${megabytes(size.htmlBytes)} MB`;
    console.log(`**${corpus.name}**: ${files}\n`);
    for (const { flags, options } of jobs.map((job) => JOBS[job])) {
      const ours = [COMMAND, input, "--out", out, "--workers", values.workers, "--quiet", ...flags];
      const theirs = [MDREAM_JOB, JSON.stringify({ input, out, threads: Number(values.workers), options })];
      const contenders = [
        intoFolder(["corpus-extract", ...flags].join(" "), out, () => runNode(ours)),
        intoFolder("mdream native", out, () => runNode(theirs)),
      ];
      printRace(await race(contenders, Number(values.rounds)), size);
    }
  });
}
