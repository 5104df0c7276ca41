/**
 * What the command costs around the extractor: start-up, safety, resuming, a second worker, the coordinator, and the
 * memory for one huge page.
 *
 *   npm run bench -- overheads [FOLDER] [--megabytes 2000] [--rounds 5]
 */

import { execFile } from "node:child_process";
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, readSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { PageExtractor } from "../dist/src/extractor/page-extractor.js";
import { extractCorpus } from "../dist/src/index.js";
import { corporaOf, repeatedTo, writePages } from "./corpus.js";
import { generatePages } from "./generated-pages.js";
import {
  COMMAND,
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

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    megabytes: { type: "string", default: "2000" },
    rounds: { type: "string", default: "5" },
    only: { type: "string" },
  },
});
const rounds = Number(values.rounds);
const [corpus] = corporaOf(positionals);
const percent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

interface Scene {
  scratch: string;
  input: string;
  out: string;
  documents: number;
}

async function startUp(scratch: string): Promise<string> {
  const path = join(scratch, "small.html");
  writeFileSync(path, generatePages({ count: 1, bytes: 1000 })[0]);
  // With this set, Node spends most of its own start on reading certificates, which would flatter us.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const contenders = [
    [COMMAND, path],
    ["-e", "0"],
  ].map((args) => ({ name: "", run: () => runNode(args).length }));
  const [ours, node] = await race(contenders, rounds * 8);
  return `${figure(ours.seconds * 1000)} ms against ${figure(node.seconds * 1000)} ms: ${ratio(ours.seconds / node.seconds)}`;
}

/** A run on one worker, against reading, extracting and writing straight to the output's name. */
async function safety({ input, out }: Scene): Promise<string> {
  const files = readdirSync(input);
  const extractor = new PageExtractor();
  const buffer = Buffer.alloc(64 << 20);
  const unsafe = (): void => {
    mkdirSync(out);
    for (const name of files) {
      const descriptor = openSync(join(input, name), "r");
      const html = buffer.subarray(0, readSync(descriptor, buffer));
      closeSync(descriptor);
      writeFileSync(join(out, `${name}.txt`), extractor.extract(html));
    }
  };
  const safe = (): unknown => extractCorpus({ inputs: input, out, workers: 1 });
  const [ours, plain] = await race([intoFolder("", out, safe), intoFolder("", out, unsafe)], rounds);
  const each = (seconds: number): string => `${figure((seconds / files.length) * 1e6)} µs`;
  return `${each(ours.seconds)} a document against ${each(plain.seconds)}: ${percent(ours.seconds / plain.seconds - 1)} more`;
}

async function resume({ scratch, input, out, documents }: Scene): Promise<string> {
  const run = (folder: string, ...flags: string[]): number =>
    runNode([COMMAND, input, "--out", folder, "-q", "-w", "2", ...flags]).length;
  const kept = join(scratch, "kept");
  run(kept);
  const [full, again] = await race(
    [intoFolder("", out, () => run(out)), { name: "", run: () => run(kept, "--resume") }],
    rounds,
  );
  return `${figure(documents / again.seconds)} a second against ${figure(documents / full.seconds)}: ${ratio(full.seconds / again.seconds)}`;
}

/** Each does the same job: the two processes take a shard each. */
async function secondWorker({ input, out }: Scene): Promise<string> {
  const run = (...flags: string[]): Promise<unknown> =>
    promisify(execFile)(process.execPath, [COMMAND, input, "--out", out, "-q", ...flags]);
  const jobs = [
    () => run("-w", "1"),
    () => run("-w", "2"),
    () => Promise.all(["0/2", "1/2"].map((shard) => run("-w", "1", "--shard", shard))),
  ];
  const [one, threads, processes] = await race(
    jobs.map((job) => intoFolder("", out, job)),
    rounds,
  );
  const [byThread, byProcess] = [threads, processes].map(({ seconds }) => one.seconds / seconds);
  return `${ratio(byThread)} against ${ratio(byProcess)}: ${percent((byThread - 1) / (byProcess - 1))} of the gain`;
}

/** The processor time of the calling thread, which Linux alone tells. It includes starting the pool. */
async function coordinator({ scratch, input, out }: Scene): Promise<string> {
  const threadSeconds = (): number => Number(readFileSync("/proc/thread-self/schedstat", "utf8").split(" ")[0]) / 1e9;
  const measure = async (folder: string): Promise<{ own: number; worker: number }> => {
    const start = threadSeconds();
    const { documents, workers } = await extractCorpus({ inputs: folder, out, workers: 2 });
    const own = (threadSeconds() - start) / documents.found;
    rmSync(out, { recursive: true });
    return { own, worker: workers.reduce((sum, { busySeconds }) => sum + busySeconds, 0) / documents.found };
  };
  const small = join(scratch, "small");
  const pages = generatePages({ count: 1000, bytes: 2000 }).map((page) => Buffer.from(page));
  writePages(Array.from({ length: 200 }, () => pages).flat(), small);
  const results: string[] = [];
  // The first call also loads the library.
  await measure(small);
  for (const [name, folder] of [
    ["2 kB pages", small],
    [corpus.name, input],
  ]) {
    const { own, worker } = await measure(folder);
    results.push(`${name}: ${figure(worker * 1e6)} µs ÷ ${figure(own * 1e6)} µs = ${figure(worker / own)} workers`);
  }
  return results.join("; ");
}

async function hugePage({ scratch, out }: Scene): Promise<string> {
  const path = join(scratch, "huge.html");
  writeFileSync(path, generatePages({ count: 1, bytes: 1e6 })[0].repeat(200));
  const status = 'fs.writeSync(1, fs.readFileSync("/proc/self/status"))';
  const hook = `data:text/javascript,import fs from "node:fs"; process.on("exit", () => ${status})`;
  const piped = Number(
    /VmHWM:\s*(\d+)/.exec(runNode(["--import", hook, COMMAND, path]).subarray(-4000).toString())?.[1],
  );
  runNode([COMMAND, path, "--out", out, "--quiet"]);
  const { peakMemoryBytes, bytesIn } = reportIn(out);
  rmSync(out, { recursive: true });
  return `${megabytes(bytesIn)} MB page: ${megabytes(piped * 1024)} MB to standard output, ${megabytes(peakMemoryBytes)} MB to a folder`;
}

const MEASURES: Record<string, (scene: Scene) => Promise<string>> = {
  "Atomic, resumable, counted writing, against plain writing": safety,
  "`--resume` with nothing changed, against a full run": resume,
  "A second worker's speed-up, against a second process's": secondWorker,
  "A worker's time a document ÷ the coordinator's": coordinator,
  "Peak memory for a huge page": hugePage,
};

await withScratch(async (scratch) => {
  // This comes before the pages are loaded, since a large process is slow to start any other.
  const rows = [["One 1 kB page, against `node -e 0`", await startUp(scratch)]];
  const pages = repeatedTo(Number(values.megabytes) * 1e6, corpus.load());
  const scene = { scratch, input: join(scratch, "html"), out: join(scratch, "txt"), documents: pages.length };
  writePages(pages, scene.input);
  for (const [name, measure] of Object.entries(MEASURES))
    if (name.includes(values.only ?? "")) rows.push([name, await measure(scene)]);
  console.log(`${corpus.name}, repeated: ${figure(scene.documents)} files. ${describeMachine()}.\n`);
  printTable(["Measure", "Result"], rows, 2);
});
