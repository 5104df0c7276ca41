/**
 * Times the extractor beside its peers on one thread, in memory. Each starts from a page's bytes, as a job on files does.
 *
 *   npm run bench -- peers [FOLDER...] [--only text|markdown|main|selectors] [--rounds 5] [--chart FILE.svg]
 */

import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { compile } from "html-to-text";
import { htmlToMarkdown, type MdreamOptions } from "mdream";
import { PageExtractor } from "../dist/src/extractor/page-extractor.js";
import type { TextOptions } from "../src/extractor/text-options.js";
import { drawChart } from "./chart.js";
import { corporaOf, repeatedTo, sizeOf } from "./corpus.js";
import { type Contender, describeMachine, eachAlone, megabytes, overPages, printRace, race } from "./harness.js";
import { plainHandlerText } from "./plain-handler.js";

/** A small corpus is gone through several times in a round. One pass would end before V8 has compiled the code. */
const LEAST_BYTES = 100e6;
const FROM_STRING = "given a decoded string";

function ours(name: string, pages: Buffer[], options: TextOptions): Contender {
  const extractor = new PageExtractor(options);
  return overPages(name, pages, (page) => extractor.extract(page));
}

function mdream(name: string, pages: Buffer[], options: MdreamOptions): Contender[] {
  const strings = pages.map((page) => page.toString());
  return [
    overPages(name, pages, (page) => htmlToMarkdown(page.toString(), options)),
    overPages(`${name}, ${FROM_STRING}`, strings, (page) => htmlToMarkdown(page, options)),
  ];
}

const JOBS: Record<string, { title: string; contenders(pages: Buffer[]): Contender[] }> = {
  text: {
    title: "Text",
    contenders(pages) {
      const convert = compile({ wordwrap: false, limits: { maxInputLength: undefined } });
      return [
        ours("corpus-extract", pages, {}),
        ...mdream("mdream native", pages, { format: "text" }),
        overPages("htmlparser2, plain handler", pages, (page) => plainHandlerText(page.toString())),
        overPages("html-to-text", pages, (page) => convert(page.toString())),
      ];
    },
  },
  markdown: {
    title: "Markdown",
    contenders: (pages) => [
      ours("corpus-extract --markdown", pages, { markdown: true }),
      ...mdream("mdream native, Markdown", pages, {}),
      ours("corpus-extract --markdown --links", pages, { markdown: true, links: true }),
    ],
  },
  main: {
    title: "Main content",
    contenders: (pages) => [
      ours("corpus-extract --main-content", pages, { mainContent: true }),
      ...mdream("mdream native, all text", pages, { format: "text" }),
    ],
  },
  selectors: {
    title: "Selectors",
    contenders(pages) {
      const drop = "nav, footer, .sidebar, #comments, [role=banner], div.ad > a";
      const select = "main, article, #content, .post p";
      return [
        ours("corpus-extract", pages, {}),
        ours(`--drop '${drop}'`, pages, { drop }),
        ours(`--select '${select}'`, pages, { select }),
        ours("--drop-hidden", pages, { dropHidden: true }),
      ];
    },
  },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, rounds: { type: "string", default: "5" }, chart: { type: "string" } },
});
const jobs = values.only?.split(",") ?? Object.keys(JOBS);
if (!jobs.every((job) => job in JOBS)) throw new Error(`--only takes some of ${Object.keys(JOBS)}`);

const tasks = corporaOf(positionals).flatMap((corpus) => jobs.map((job) => ({ corpus, job })));
const outcomes = await eachAlone(tasks, async ({ corpus, job }) => {
  const distinct = corpus.load();
  const { documents, htmlBytes } = sizeOf(distinct);
  const pages = repeatedTo(LEAST_BYTES, distinct);
  const size = sizeOf(pages);
  const input = `${corpus.name}: ${documents.toLocaleString("en")} pages, ${megabytes(htmlBytes)} MB`;
  return { job, input, size, results: await race(JOBS[job].contenders(pages), Number(values.rounds)) };
});

const method = `One thread, in memory, median of ${values.rounds}. ${describeMachine()}.`;
console.log(`${method}\n`);
for (const { job, input, size, results } of outcomes) {
  console.log(`**${JOBS[job].title}**, ${input}\n`);
  printRace(results, size);
  if (job !== "selectors") continue;
  const shares = results.slice(1).map(({ seconds }) => `${Math.round((100 * results[0].seconds) / seconds)}%`);
  console.log(`These keep ${shares.join(", ")} of the default speed.\n`);
}

if (values.chart) {
  const groups = outcomes
    .filter(({ job }) => job === "text")
    .map(({ input, size, results }) => ({
      title: input,
      bars: results
        .filter(({ name }) => !name.endsWith(FROM_STRING))
        .map(({ name, seconds }) => ({ name, value: size.htmlBytes / seconds }))
        .map((bar) => ({ ...bar, label: `${megabytes(bar.value)} MB/s` })),
    }));
  writeFileSync(values.chart, drawChart(groups, `HTML bytes to text. ${method}`));
}
