/**
 * Times the whole command, start-up and file writes included, beside mdream doing the same job on as many threads.
 * The pages are copied into a scratch folder until they reach the given size.
 *
 *   npm run bench:command -- [FOLDER...] [--workers 2] [--megabytes 1000] [--rounds 5]
 */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf, repeatedTo, sizeOf, writePages } from "./corpus.js";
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

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    workers: { type: "string", default: "2" },
    megabytes: { type: "string", default: "1000" },
    rounds: { type: "string", default: "5" },
  },
});

console.log(`Files to files on ${values.workers} threads, median of ${values.rounds}. ${describeMachine()}.\n`);
for (const corpus of corporaOf(positionals)) {
  await withScratch(async (scratch) => {
    const [input, out] = [join(scratch, "html"), join(scratch, "txt")];
    const pages = repeatedTo(Number(values.megabytes) * 1e6, corpus.load());
    writePages(pages, input);

    const job = JSON.stringify({ input, out, threads: Number(values.workers), options: { format: "text" } });
    const flags = ["--out", out, "--workers", values.workers, "--quiet"];
    const contenders = [
      intoFolder("corpus-extract", out, () => runNode([COMMAND, input, ...flags])),
      intoFolder("mdream native", out, () => runNode([MDREAM_JOB, job])),
    ];
    const results = await race(contenders, Number(values.rounds));
    const size = sizeOf(pages);
    const files = `${size.documents.toLocaleString("en")} files, ${megabytes(size.htmlBytes)} MB`;
    console.log(`**${corpus.name}**, repeated: ${files}\n`);
    printRace(results, size);
  });
}
