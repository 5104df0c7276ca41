/**
 * A night in which one page in a hundred has changed, against a full run, for each format. With `--against`, a full run
 * of another build of the command takes its turns too.
 *
 *   npm run bench -- nightly [FOLDER] [--files 200000] [--rounds 3] [--against COMMAND.cjs]
 */

import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf } from "./corpus.js";
import {
  COMMAND,
  type Contender,
  describeMachine,
  figure,
  printTable,
  race,
  reportIn,
  runNode,
  withScratch,
} from "./harness.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    files: { type: "string", default: "200000" },
    rounds: { type: "string", default: "3" },
    formats: { type: "string", default: "txt,jsonl,jsonl+zstd,parquet" },
    against: { type: "string" },
  },
});
const count = Number(values.files);
const [corpus] = corporaOf(positionals);
const pages = corpus.load();

await withScratch(async (scratch) => {
  const [input, kept, fresh] = ["html", "kept", "fresh"].map((name) => join(scratch, name));
  const pathOf = (number: number): string => join(input, String(Math.floor(number / 1000)), `${number}.html`);
  // Hard links keep the input in memory. Removing one changes the others, so those that will change are files.
  const changes = (number: number): boolean => Math.imul(number + 1, 0x9e3779b1) >>> 0 < 2 ** 32 / 100;
  const originals = pages.map((_, index) => join(scratch, `${index}.html`));
  for (const [index, path] of originals.entries()) writeFileSync(path, pages[index]);
  const numbers = Array.from({ length: count }, (_, number) => number);
  for (const number of numbers) {
    if (number % 1000 === 0) mkdirSync(dirname(pathOf(number)), { recursive: true });
    if (!changes(number)) linkSync(originals[number % pages.length], pathOf(number));
  }
  const changing = numbers.filter(changes);
  let night = 0;
  const edit = (): void => {
    const opening = Buffer.from(`<p>Night ${++night}</p>`);
    for (const number of changing)
      writeFileSync(pathOf(number), Buffer.concat([opening, pages[number % pages.length]]));
    execFileSync("sync");
  };

  const rows: string[][] = [];
  for (const name of values.formats.split(",")) {
    const [format, compress] = name.split("+");
    const flags = ["--format", format, ...(compress ? ["--compress", compress] : []), "--workers", "2", "--quiet"];
    const full = (command: string): Contender => ({
      name: "",
      run: () => runNode([command, input, "--out", fresh, ...flags]).length,
      tidy() {
        rmSync(fresh, { recursive: true });
        execFileSync("sync");
      },
    });
    const resume = (): number => runNode([COMMAND, input, "--out", kept, ...flags, "--resume"]).length;
    edit();
    resume();
    edit();
    const contenders = [
      { name: "", run: resume, tidy: edit },
      full(COMMAND),
      ...(values.against ? [full(values.against)] : []),
    ];
    const [nightly, whole, other] = await race(contenders, Number(values.rounds));
    const { documents } = reportIn(kept);
    if (documents.unchanged !== count - changing.length)
      throw new Error("The night did not do just the changed pages.");
    rmSync(kept, { recursive: true });
    const share = `${Math.round((100 * nightly.seconds) / whole.seconds)}%`;
    rows.push([name, figure(whole.seconds), figure(nightly.seconds), share, other ? figure(other.seconds) : ""]);
  }
  console.log(
    `${corpus.name}, repeated to ${figure(count)} files, of which ${figure(changing.length)} change. ${describeMachine()}.\n`,
  );
  printTable(["Format", "Full run, s", "Night, s", "Share", "The other build's full run, s"], rows);
});
