/** What the benchmarks share: timing in turns, fresh processes, scratch folders and Markdown tables. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import type { Report } from "../src/report/report.js";

export const COMMAND = join(import.meta.dirname, "../dist/command.cjs");
export const MDREAM_JOB = join(import.meta.dirname, "mdream-job.mjs");

export interface Contender {
  name: string;
  /** Does the whole job once. When asked, which is in the warm-up only, it returns the bytes that it gave. */
  run(isCounting: boolean): number | Promise<number>;
  /** Follows each run, off the clock. */
  tidy?(): void;
}

export interface Result {
  name: string;
  /** The median. */
  seconds: number;
  outputBytes: number;
}

/** After a warm-up, the contenders take turns in rotating order, so that a busy moment does not fall on one alone. */
export async function race(contenders: Contender[], rounds: number): Promise<Result[]> {
  const sizes: number[] = [];
  for (const contender of contenders) {
    sizes.push(await contender.run(true));
    contender.tidy?.();
  }
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (round + turn) % contenders.length;
      const start = performance.now();
      await contenders[index].run(false);
      times[index].push((performance.now() - start) / 1000);
      contenders[index].tidy?.();
    }
  }
  return contenders.map(({ name }, index) => ({ name, seconds: median(times[index]), outputBytes: sizes[index] }));
}

function median(values: number[]): number {
  const sorted = values.toSorted((first, second) => first - second);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Converts each page in memory. */
export function overPages<Page>(name: string, pages: Page[], convert: (page: Page) => string | Buffer): Contender {
  return {
    name,
    run(isCounting) {
      let bytes = 0;
      for (const page of pages) {
        const output = convert(page);
        if (isCounting) bytes += Buffer.byteLength(output);
      }
      return bytes;
    },
  };
}

/** Does a job that fills the folder `out`, which is removed after each run. */
export function intoFolder(name: string, out: string, job: () => unknown): Contender {
  return {
    name,
    async run(isCounting) {
      await job();
      return isCounting ? outputBytesIn(out) : 0;
    },
    tidy: () => rmSync(out, { recursive: true }),
  };
}

/** Leaves out the report and the state. */
function outputBytesIn(folder: string): number {
  const outputs = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => !/^[_.]/.test(name));
  const files = outputs.map((name) => statSync(join(folder, name))).filter((entry) => entry.isFile());
  return files.reduce((sum, { size }) => sum + size, 0);
}

/** Runs a script in Node to its end, and returns its standard output. Throws unless its status is 0. */
export function runNode(args: string[], input?: Buffer): Buffer {
  return execFileSync(process.execPath, args, { input, maxBuffer: Infinity, stdio: ["pipe", "pipe", "inherit"] });
}

export function reportIn(out: string): Report {
  return JSON.parse(readFileSync(join(out, "_report.json"), "utf8"));
}

const TASK_VARIABLE = "BENCH_TASK";

/**
 * Measures each task in a process of its own, so that one task's inputs and options do not shape the compiled code of
 * the next. That process is this script again, so call this once, before anything is printed.
 */
export async function eachAlone<Task, Outcome>(
  tasks: Task[],
  measure: (task: Task) => Promise<Outcome>,
): Promise<Outcome[]> {
  const own = process.env[TASK_VARIABLE];
  if (own !== undefined) {
    const outcome = JSON.stringify(await measure(tasks[Number(own)]));
    await new Promise((resolve) => process.stdout.write(outcome, resolve));
    process.exit();
  }
  return tasks.map((_, index) => {
    if (process.stderr.isTTY) process.stderr.write(`Measuring ${index + 1} of ${tasks.length}\r`);
    process.env[TASK_VARIABLE] = String(index);
    return JSON.parse(runNode([...process.execArgv, ...process.argv.slice(1)]).toString());
  });
}

export async function withScratch<Outcome>(use: (folder: string) => Promise<Outcome>): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), "corpus-extract-bench-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function describeMachine(): string {
  return `Node ${process.versions.node}, ${cpus()[0].model.trim()}, ${availableParallelism()} cores`;
}

/** The first `textColumns` columns stand left, and the rest, which hold numbers, right. */
export function printTable(head: string[], rows: (string | number)[][], textColumns = 1): void {
  const rule = head.map((_, column) => (column < textColumns ? "---" : "--:"));
  console.log(`${[head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

/** Three significant digits, or a whole number. */
export function figure(value: number): string {
  return value >= 99.95 ? Math.round(value).toLocaleString("en") : value.toPrecision(3);
}

export const megabytes = (bytes: number): string => figure(bytes / 1e6);
export const ratio = (value: number): string => `${value.toFixed(2)}x`;

/** A table of one race, in which the first contender is ours. */
export function printRace(results: Result[], input: { documents: number; htmlBytes: number }): void {
  printTable(
    ["Job", "Seconds", "Documents/s", "HTML MB/s", "Output MB", "Our speed against it"],
    results.map(({ name, seconds, outputBytes }, index) => [
      name,
      figure(seconds),
      figure(input.documents / seconds),
      megabytes(input.htmlBytes / seconds),
      megabytes(outputBytes),
      index === 0 ? "" : ratio(seconds / results[0].seconds),
    ]),
  );
}
