/**
 * Times each feature through each interface beside the fastest peer that does the same, on generated pages and
 * on real ones from `--pages`. A filter, which is a regular expression, keeps the rows whose name it matches.
 *
 *   npm run bench -- interfaces [FILTER] [--pages FOLDER] [--rounds 3]
 *     [--only string,bytes,stream,stdin,command,corpus,documents,pipe,url]
 */

import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { parseArgs } from "node:util";
import { htmlToMarkdown } from "mdream";
import { createExtractStream, extractCorpus, extractDocument, htmlToText, readDocuments } from "../dist/src/index.js";
import { repeatedTo, writePages } from "./corpus.js";
import * as harness from "./harness.js";
import { COMMAND, type Contender, intoFolder, MDREAM_JOB, overPages, type Result, runNode } from "./harness.js";
import { pagesOf, type Row, rowsOf } from "./interface-rows.js";
import { serveFile } from "./loopback.js";
import { convertedFiles, convertFolder, convertStream, decoderOf } from "./mdream-job.mjs";
import { plainHandlerText } from "./plain-handler.js";

const CHUNK_BYTES = 1 << 16;
/** In memory, a small input is repeated up to this size, so that the clock can resolve it. */
const LEAST_BYTES = 5e6;
const SLOWEST_SHOWN = 12;

interface Setting extends Row {
  pages: Buffer[];
  folder: string;
  out: string;
  /** Of the pages as JSONL. */
  url: string;
}

/** Ours comes first. A row that an interface cannot do gets no contenders. */
const INTERFACES: Record<string, { title: string; contenders(setting: Setting): Contender[] }> = {
  string: {
    title: "`htmlToText`, string",
    contenders(setting) {
      if (isForFiles(setting) || setting.input.charset) return [];
      return inMemory(setting, repeated(setting.pages).map(String), (page) => page);
    },
  },
  bytes: {
    title: "`htmlToText`, bytes",
    contenders: (setting) =>
      isForFiles(setting) ? [] : inMemory(setting, repeated(setting.pages), decoderOf(setting.input.charset)),
  },
  stream: {
    title: "Stream",
    contenders(setting) {
      if (isForFiles(setting) || setting.hasStages) return [];
      const pages = repeated(setting.pages);
      return [
        overStreams("ours", pages, (chunks) => chunks.pipe(createExtractStream(setting.options))),
        overStreams("mdream", pages, (chunks) => convertStream(chunks, peerJob(setting))),
      ];
    },
  },
  stdin: {
    title: "Standard input",
    contenders(setting) {
      if (isForFiles(setting)) return [];
      const joined = Buffer.concat(setting.pages);
      return [
        { name: "ours", run: () => runNode([COMMAND, ...flagsOf(setting)], joined).length },
        { name: "mdream", run: () => runNode([MDREAM_JOB, JSON.stringify(peerJob(setting))], joined).length },
      ];
    },
  },
  command: {
    title: "Command",
    contenders(setting) {
      const { pages, folder, out } = setting;
      if (pages.length > 1) {
        const ours = intoFolder("ours", out, () => runNode([COMMAND, folder, "--out", out, ...flagsOf(setting)]));
        return [ours, ...peersOnFolder(setting, (job) => runNode([MDREAM_JOB, JSON.stringify(job)]))];
      }
      const input = join(folder, "0.html");
      return [
        { name: "ours", run: () => runNode([COMMAND, input, ...flagsOf(setting)]).length },
        { name: "mdream", run: () => runNode([MDREAM_JOB, JSON.stringify({ ...peerJob(setting), input })]).length },
      ];
    },
  },
  corpus: {
    title: "`extractCorpus`",
    contenders(setting) {
      const { options, format, workers, folder, out } = setting;
      const ours = intoFolder("ours", out, () => extractCorpus({ ...options, format, workers, inputs: [folder], out }));
      return [ours, ...peersOnFolder(setting, convertFolder)];
    },
  },
  documents: {
    title: "`readDocuments`",
    contenders(setting) {
      const { options, format, workers, folder } = setting;
      const sizeOf = async (records: AsyncIterable<{ text: string }> | Iterable<{ text: string }>): Promise<number> => {
        let characters = 0;
        for await (const { text } of records) characters += text.length;
        return characters;
      };
      const ours = {
        name: "ours",
        run: () => sizeOf(readDocuments({ ...options, workers, inputs: folder, onFiltered() {} })),
      };
      return format
        ? []
        : [ours, { name: "mdream", run: () => sizeOf(convertedFiles({ ...peerJob(setting), input: folder })) }];
    },
  },
  pipe: { title: "JSONL on a pipe", contenders: (setting) => onLines(setting, "-", linesOf(setting)) },
  url: { title: "JSONL at a URL", contenders: (setting) => onLines(setting, setting.url) },
};

const isForFiles = ({ format, workers, input }: Row): boolean => Boolean(format || workers || input.isGzipped);
const peerJob = ({ peerOptions, input }: Row) => ({ options: peerOptions, charset: input.charset });

const repeated = (pages: Buffer[]): Buffer[] => repeatedTo(LEAST_BYTES, pages);

// Node's `readline`, which the peer uses, would end a line at a bare U+2028.
const linesOf = ({ pages }: Pick<Setting, "pages">): Buffer =>
  Buffer.concat(
    pages.map((page) => Buffer.from(`${JSON.stringify({ html: String(page).replace(/[\u2028\u2029]/g, " ") })}\n`)),
  );

function onLines(setting: Setting, source: string, input?: Buffer): Contender[] {
  if (isForFiles(setting) || setting.input.charset) return [];
  return [
    { name: "ours", run: () => runNode([COMMAND, source, ...flagsOf({ ...setting, format: "jsonl" })], input).length },
    {
      name: "mdream",
      run: () => runNode([MDREAM_JOB, JSON.stringify({ ...peerJob(setting), lines: source })], input).length,
    },
  ];
}

function flagsOf({ options, format, workers }: Row): string[] {
  const given = Object.entries({ ...options, format, workers, quiet: true }).filter(([, value]) => value);
  const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
  return given.flatMap(([name, value]) => (value === true ? [flagOf(name)] : [flagOf(name), String(value)]));
}

function inMemory<Page extends string | Buffer>(row: Row, pages: Page[], decode: (page: Page) => string): Contender[] {
  const isPlainText = Object.keys(row.options).length === 0;
  return [
    overPages("ours", pages, (page) =>
      row.hasStages ? extractDocument(page, { metadata: false, ...row.options }).text : htmlToText(page, row.options),
    ),
    overPages("mdream", pages, (page) => htmlToMarkdown(decode(page), row.peerOptions)),
    ...(isPlainText ? [overPages("htmlparser2", pages, (page) => plainHandlerText(decode(page)))] : []),
  ];
}

function overStreams(name: string, pages: Buffer[], convert: (chunks: Readable) => AsyncIterable<string>): Contender {
  function* chunksOf(page: Buffer): Generator<Buffer> {
    for (let at = 0; at < page.length; at += CHUNK_BYTES) yield page.subarray(at, at + CHUNK_BYTES);
  }
  return {
    name,
    async run(isCounting) {
      let bytes = 0;
      for (const page of pages) {
        for await (const text of convert(Readable.from(chunksOf(page))))
          if (isCounting) bytes += Buffer.byteLength(text);
      }
      return bytes;
    },
  };
}

/** Threads cost time to start, so the peer runs both with and without them. */
function peersOnFolder(setting: Setting, run: (job: object) => unknown): Contender[] {
  const { pages, folder, out, format, workers } = setting;
  const counts = workers ? [workers] : [...new Set([1, Math.min(availableParallelism(), pages.length)])];
  const job = { ...peerJob(setting), input: folder, out, jsonl: format === "jsonl" };
  return counts.map((threads) => intoFolder(`mdream, threads: ${threads}`, out, () => run({ ...job, threads })));
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, pages: { type: "string" }, rounds: { type: "string", default: "3" } },
});
const chosen = values.only?.split(",") ?? Object.keys(INTERFACES);
if (!chosen.every((name) => name in INTERFACES)) throw new Error(`--only takes some of ${Object.keys(INTERFACES)}`);
const allRows = rowsOf(values.pages);
const rows = allRows.filter(({ name }) => new RegExp(positionals[0] ?? "").test(name));
if (rows.length === 0) throw new Error(`No row matches. The rows are:\n${allRows.map(({ name }) => name).join("\n")}`);

interface Cell {
  row: string;
  title: string;
  ours: Result;
  peer: Result;
}

const grid = await harness.eachAlone(rows, (row) =>
  harness.withScratch(async (scratch) => {
    const pages = pagesOf(row.input);
    writeFileSync(join(scratch, "pages.jsonl"), linesOf({ pages }));
    const server = await serveFile(join(scratch, "pages.jsonl"));
    const setting = { ...row, pages, folder: join(scratch, "html"), out: join(scratch, "out"), url: server.url };
    writePages(setting.pages, setting.folder, row.input.isGzipped ? ".html.gz" : ".html");
    const cells: (Cell | null)[] = [];
    for (const { title, contenders } of chosen.map((name) => INTERFACES[name])) {
      const [ours, ...peers] = await harness.race(contenders(setting), Number(values.rounds));
      const [peer] = peers.sort((first, second) => first.seconds - second.seconds);
      cells.push(ours ? { row: row.name, title, ours, peer } : null);
    }
    await server.close();
    return cells;
  }),
);

const speedOf = ({ ours, peer }: Cell): number => peer.seconds / ours.seconds;
const bothOf = ({ ours, peer }: Cell, value: (result: Result) => number): string =>
  [ours, peer].map((result) => harness.figure(value(result))).join(", ");

console.log(`Our speed against the fastest peer, median of ${values.rounds}. ${harness.describeMachine()}.`);
console.log("Standard input takes a row's pages joined into one.\n");
harness.printTable(
  ["Input, feature", ...chosen.map((name) => INTERFACES[name].title), "Our output against the peer's"],
  grid.map((cells, index) => {
    const last = cells.findLast((cell) => cell !== null);
    const output = last ? `${Math.round((100 * last.ours.outputBytes) / last.peer.outputBytes)}%` : "";
    return [rows[index].name, ...cells.map((cell) => (cell ? harness.ratio(speedOf(cell)) : "")), output];
  }),
);

console.log("The lowest ratios:\n");
harness.printTable(
  ["Input, feature", "Interface", "Peer", "Milliseconds: ours, peer's", "Output KB: ours, peer's", "Ratio"],
  grid
    .flat()
    .filter((cell) => cell !== null)
    .sort((first, second) => speedOf(first) - speedOf(second))
    .slice(0, SLOWEST_SHOWN)
    .map((cell) => [
      cell.row,
      cell.title,
      cell.peer.name,
      bothOf(cell, ({ seconds }) => seconds * 1000),
      bothOf(cell, ({ outputBytes }) => outputBytes / 1000),
      harness.ratio(speedOf(cell)),
    ]),
  3,
);
