/**
 * Scores main content by page type, under cross-validation: no page is scored by a model that has seen its site.
 *
 *   npm run main-content:score -- CORPUS [--disguised] [--worst N]
 */

import { parseArgs } from "node:util";
import { Extractor } from "../../dist/src/text/extractor.js";
import { wordF1 } from "../../test/conformance/word-f1.js";
import { DISGUISES } from "./disguises.js";
import { chooser, extractor, outlinePage } from "./examples.js";
import { examplesOf, fitModel } from "./fitting.js";
import { type LabelledPage, readLabelledPages } from "./labelled-pages.js";

const FOLDS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { disguised: { type: "boolean" }, worst: { type: "string", default: "0" } },
});
if (positionals.length !== 1) throw new Error("Name the corpus: a folder with truth.jsonl.gz and html/");

interface Score {
  page: LabelledPage;
  main: number;
  full: number;
  disguised: number[];
}

const fullText = new Extractor();
const disguises = values.disguised ? DISGUISES : [];

function scoreOf(page: LabelledPage): Score {
  const html = page.html();
  const disguised = disguises.map((disguise) => {
    const texts = outlinePage(html, disguise);
    const chosen = chooser.choose();
    return wordF1(texts.filter((_, block) => chosen[block]).join(" "), page.mainContent);
  });
  const [main, full] = [extractor, fullText].map((each) => wordF1(each.extract(html).toString(), page.mainContent));
  return { page, main, full, disguised };
}

function mean(scores: Score[], part: (score: Score) => number): string {
  return (scores.reduce((sum, score) => sum + part(score), 0) / scores.length).toFixed(3);
}

const pages = readLabelledPages(positionals[0]);
const examples = examplesOf(pages);
const scores: Score[] = [];
for (let fold = 0; fold < FOLDS; fold++) {
  const isHeldOut = ({ siteHash }: { siteHash: number }): boolean => siteHash % FOLDS === fold;
  chooser.passes = fitModel(examples.filter((example) => !isHeldOut(example)));
  scores.push(...pages.filter(isHeldOut).map(scoreOf));
  console.error(
    `Fold ${fold + 1} of ${FOLDS}: ${mean(
      scores.filter(({ page }) => isHeldOut(page)),
      ({ main }) => main,
    )}`,
  );
}

console.log(`Mean word F1 under ${FOLDS}-fold cross-validation grouped by site.\n`);
console.log("| Page type | Pages | Main content | Full text |\n|---|--:|--:|--:|");
for (const type of [...new Set(pages.map((page) => page.type).sort()), "all"]) {
  const some = scores.filter(({ page }) => type === "all" || page.type === type);
  console.log(`| ${type} | ${some.length} | ${mean(some, ({ main }) => main)} | ${mean(some, ({ full }) => full)} |`);
}
if (disguises.length > 0) console.log("\n| The same pages with | Main content |\n|---|--:|");
for (const [index, { name }] of disguises.entries()) {
  console.log(`| ${name} | ${mean(scores, ({ disguised }) => disguised[index])} |`);
}
for (const { page, main } of scores.sort((one, other) => one.main - other.main).slice(0, Number(values.worst))) {
  console.log(`${main.toFixed(3)} ${page.id} ${page.type} ${page.url}`);
}
