/**
 * Times pages built to make a parser quadratic, at two sizes. Time that is linear grows as the size does, by four.
 *
 *   npm run bench -- pathological [FILTER]
 */

import { PageExtractor } from "../dist/src/extractor/page-extractor.js";
import type { TextOptions } from "../src/extractor/text-options.js";
import { type Contender, describeMachine, eachAlone, figure, megabytes, printTable, race, ratio } from "./harness.js";

const LARGE = 1_000_000;
const SMALL = LARGE / 4;
const CHUNK_BYTES = 1 << 16;

const numbered = (count: number, make: (name: string) => string): string =>
  Array.from({ length: count }, (_, number) => make(number.toString(36))).join("");

const PAGES: Record<string, (count: number) => string> = {
  "A million nested elements": (count) => `${"<div>".repeat(count)}deep${"</div>".repeat(count)}`,
  "A million nested lists, with text": (count) => "<ul><li>x".repeat(count / 2),
  "A million nested table parts": (count) => "<table><tbody><tr><td>x".repeat(count / 4),
  "A million unclosed inline elements": (count) => "<b>x<i>y".repeat(count / 2),
  "A million stray end tags": (count) => `${"<span>".repeat(count / 10)}${"</div>x".repeat(count)}`,
  "A million distinct tag names": (count) => numbered(count, (name) => `<x${name}>a</x${name}>`),
  "A million attributes": (count) => `<p${numbered(count, (name) => ` a${name}=1`)}>text`,
  "A 40 MB attribute": (count) => `<p class="${"word ".repeat(count * 8)}">text`,
  "A 40 MB comment of dashes": (count) => `<!--${"- --x".repeat(count * 8)}-->text`,
  "A 40 MB script of near misses": (count) => `<script>${"</scrip <!".repeat(count * 4)}</script>text`,
};

const MODES: Record<string, TextOptions> = {
  Text: {},
  Selectors: { drop: ".ad p, div > [hidden]" },
  Markdown: { markdown: true },
  "Main content": { mainContent: true },
};

function streamed(page: Buffer, options: TextOptions): Contender {
  const extractor = new PageExtractor(options);
  return {
    name: "",
    run() {
      let bytes = 0;
      extractor.begin();
      for (let at = 0; at < page.length; at += CHUNK_BYTES) {
        bytes += extractor.write(page.subarray(at, at + CHUNK_BYTES)).length;
      }
      return bytes + extractor.end().length;
    },
  };
}

const names = Object.keys(PAGES).filter((name) => name.includes(process.argv[2] ?? ""));
const rows = await eachAlone(names, async (name) => {
  const pages = [SMALL, LARGE].map((count) => Buffer.from(PAGES[name](count)));
  const cells = [name, megabytes(pages[1].length)];
  for (const options of Object.values(MODES)) {
    const contenders = pages.map((page) => streamed(page, options));
    const [small, large] = await race(contenders, 3);
    cells.push(`${figure(large.seconds * 1000)} ms, ${ratio(large.seconds / small.seconds)}`);
  }
  return cells;
});

console.log(`Streamed in chunks of 64 KiB, median of 3. ${describeMachine()}.`);
console.log("Each cell has the time, and its growth from a quarter of the size: 4x is linear, 16x quadratic.\n");
printTable(["Page", "MB", ...Object.keys(MODES)], rows);
