/**
 * A night in which one page in a hundred has changed, against a full run, for each format.
 *
 *   npm run bench -- nightly [FOLDER] [--files 200000] [--formats txt,jsonl,jsonl+zstd,parquet]
 */

import { linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { corporaOf } from "./corpus.js";
import { COMMAND, describeMachine, figure, printTable, reportIn, runNode, withScratch } from "./harness.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    files: { type: "string", default: "200000" },
    formats: { type: "string", default: "txt,jsonl,jsonl+zstd,parquet" },
  },
});
const count = Number(values.files);
const [corpus] = corporaOf(positionals);
const pages = corpus.load();

await withScratch(async (scratch) => {
  const [input, out] = ["html", "out"].map((name) => join(scratch, name));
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
  };

  const rows: string[][] = [];
  for (const name of values.formats.split(",")) {
    const [format, compress] = name.split("+");
    const flags = ["--format", format, ...(compress ? ["--compress", compress] : []), "--workers", "2", "--quiet"];
    const secondsOf = (...more: string[]): number => {
      edit();
      const start = performance.now();
      runNode([COMMAND, input, "--out", out, ...flags, ...more]);
      return (performance.now() - start) / 1000;
    };
    const [full, nightly] = [secondsOf(), secondsOf("--resume")];
    const { changes } = reportIn(out);
    if (changes.changed !== changing.length) throw new Error("The night did not do just the changed pages.");
    rmSync(out, { recursive: true });
    rows.push([name, figure(full), figure(nightly), `${Math.round((100 * nightly) / full)}%`]);
  }
  console.log(
    `${corpus.name}, repeated to ${figure(count)} files, of which ${figure(changing.length)} change. ${describeMachine()}.\n`,
  );
  printTable(["Format", "Full run, s", "Night, s", "Share"], rows);
});
