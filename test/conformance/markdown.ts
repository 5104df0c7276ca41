/**
 * Checks that the Markdown of every page renders back to the page's words, code and structure. Ends with status 1 if
 * a difference is of no known kind.
 *
 *   npm run conformance:markdown -- [--show KIND] FOLDER...
 */

import { parseArgs } from "node:util";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { compareMarkdown } from "./markdown-compare.js";
import { pagesIn } from "./pages.js";

const SHOWN_LINES = 4;

const { values, positionals } = parseArgs({ options: { show: { type: "string" } }, allowPositionals: true });
const extractor = new PageExtractor();

function print(title: string, lines: string[]): void {
  console.log(title);
  for (const line of lines.slice(0, SHOWN_LINES)) console.log(`  ${line.slice(0, 240)}`);
}

function checkFolder(folder: string): void {
  const pagesByKind = new Map([["unexplained", 0]]);
  let pages = 0;
  let compared = 0;
  for (const { name, bytes } of pagesIn(folder)) {
    extractor.extract(bytes);
    const html = new TextDecoder(extractor.facts().encoding).decode(bytes);
    const { characters, kinds, unexplained } = compareMarkdown(html);
    pages++;
    compared += characters;
    if (kinds.has(values.show)) print(name, kinds.get(values.show));
    if (unexplained.length > 0) print(`UNEXPLAINED ${name}`, unexplained);
    for (const kind of [...kinds.keys(), ...(unexplained.length > 0 ? ["unexplained"] : [])]) {
      pagesByKind.set(kind, (pagesByKind.get(kind) ?? 0) + 1);
    }
  }
  if (pages === 0 || pagesByKind.get("unexplained") > 0) process.exitCode = 1;
  console.log(`\n${folder}: ${pages} pages, ${compared} characters compared\n\n| Difference | Pages |\n| --- | --: |`);
  for (const [kind, count] of pagesByKind) console.log(`| ${kind} | ${count} |`);
}

if (positionals.length === 0) {
  console.log("Usage: npm run conformance:markdown -- [--show KIND] FOLDER...");
  process.exitCode = 2;
}
for (const folder of positionals) checkFolder(folder);
