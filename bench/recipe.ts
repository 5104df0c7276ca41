/**
 * Times the whole recipe for a training corpus beside `--main-content` alone, as whole processes that write Parquet.
 *
 *   npm run bench -- recipe [FOLDER...] [--megabytes 2400] [--rounds 3]
 */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf, repeatedTo, sizeOf, writePages } from "./corpus.js";
import { COMMAND, describeMachine, intoFolder, printRace, race, runNode, withScratch } from "./harness.js";

const ADDED_FLAGS = [[], ["--quality=all", "--minhash"], ["--language=en", "--quality=all", "--minhash"]];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { megabytes: { type: "string", default: "2400" }, rounds: { type: "string", default: "3" } },
});

console.log(`Files to Parquet, median of ${values.rounds}. ${describeMachine()}.\n`);
for (const corpus of corporaOf(positionals)) {
  await withScratch(async (scratch) => {
    const [input, out] = [join(scratch, "in"), join(scratch, "out")];
    const pages = repeatedTo(Number(values.megabytes) * 1e6, corpus.load());
    writePages(pages, input);
    const command = [COMMAND, input, "--out", out, "--format=parquet", "--quiet", "--main-content"];
    const contenders = ADDED_FLAGS.map((flags) =>
      intoFolder(["--main-content", ...flags].join(" "), out, () => runNode([...command, ...flags])),
    );
    console.log(`**${corpus.name}**: ${pages.length.toLocaleString("en")} pages\n`);
    printRace(await race(contenders, Number(values.rounds)), sizeOf(pages));
  });
}
