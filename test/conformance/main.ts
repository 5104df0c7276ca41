/**
 * Compares our text with an independent reference, on folders of pages or on a copy of html5lib-tests. Ends with
 * status 1 if a difference is of no known kind.
 *
 *   npm run conformance -- [--verbose] FOLDER...
 */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { compare } from "./compare.js";
import { html5libTests } from "./html5lib.js";
import { pagesIn } from "./pages.js";

const LOW_F1 = 0.98;
const SHOWN_LINES = 12;
/** Not UTF-8, so that the page's label has to decide. */
const LEGACY_TEXT = Buffer.from("\xe4\xe5\xf6\xfc\xe9\xe8", "latin1");

const { values, positionals } = parseArgs({ options: { verbose: { type: "boolean" } }, allowPositionals: true });
const extractor = new PageExtractor();

function fail(name: string, lines: string[]): void {
  process.exitCode = 1;
  console.log(`UNEXPLAINED ${name}`);
  for (const line of lines.slice(0, SHOWN_LINES)) console.log(`  ${line.slice(0, 240)}`);
}

function checkPages(title: string, pages: Iterable<{ name: string; bytes: Buffer }>, namesLowScores: boolean): void {
  const counts = new Map([["identical", 0]]);
  const scores: number[] = [];
  for (const { name, bytes } of pages) {
    const ours = extractor.extract(bytes).toString();
    const html = new TextDecoder(extractor.facts().encoding).decode(bytes);
    const { f1, kinds, unexplained } = compare(html, ours);
    scores.push(f1);
    if (unexplained.length > 0) fail(html.length < 400 ? `${name} ${JSON.stringify(html)}` : name, unexplained);
    else if ((namesLowScores && f1 < LOW_F1) || (values.verbose && kinds.length > 0)) {
      console.log(`${name}: F1 ${f1.toFixed(4)}, ${kinds.join(", ")}`);
    }
    for (const kind of unexplained.length > 0 ? ["unexplained"] : kinds.length > 0 ? kinds : ["identical"]) {
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
  }
  if (scores.length === 0) fail(title, ["no pages"]);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const tally = [...counts].map(([kind, count]) => `${kind} ${count}`).join(", ");
  console.log(`${title}: ${scores.length} pages, mean word F1 ${mean.toFixed(5)}; ${tally}\n`);
}

/** A test that expects the default, windows-1252, passes if we find no label and guess. So does one in a script. */
function checkEncodings(folder: string): void {
  let passed = 0;
  const tests = [...html5libTests(folder)];
  for (const { name, bytes, sections } of tests) {
    const isInScript = /<script[^<]*<meta/i.test(bytes.toString("latin1"));
    const expected = isInScript ? "windows-1252" : normalizeEncoding(sections.get("encoding") ?? "");
    extractor.extract(Buffer.concat([bytes, LEGACY_TEXT]));
    const { encoding, guessed } = extractor.facts();
    if ((guessed ? "windows-1252" : encoding) === expected) passed++;
    else fail(name, [JSON.stringify(bytes.toString("latin1")), `expected ${expected}, got ${encoding}`]);
  }
  console.log(`${folder}: ${passed} of ${tests.length} give the expected encoding\n`);
}

if (positionals.length === 0) fail("usage", ["npm run conformance -- [--verbose] FOLDER..."]);
for (const folder of positionals) {
  const trees = join(folder, "tree-construction");
  if (existsSync(trees)) {
    // A fragment is read as a whole page, by both sides.
    checkPages(trees, html5libTests(trees), false);
    checkEncodings(join(folder, "encoding"));
  } else {
    checkPages(folder, pagesIn(folder), true);
  }
}
