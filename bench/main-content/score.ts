/**
 * Scores main content by page type, under cross-validation: no page is scored by a model that has seen its site.
 *
 *   npm run main-content:score -- CORPORA [--disguised] [--worst N]
 */

import { parseArgs } from "node:util";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { wordF1 } from "../../test/conformance/word-f1.js";
import { printTable } from "../harness.js";
import { examplesOf } from "./curriculum.js";
import { DISGUISES } from "./disguises.js";
import { chooser, extractor, outlinePage } from "./examples.js";
import { fitModel } from "./fitting.js";
import { type LabelledPage, NEWS, readLabelledPages } from "./labelled-pages.js";
import { shingleScores } from "./shingle-f1.js";

const FOLDS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { disguised: { type: "boolean" }, worst: { type: "string", default: "0" } },
});
const fullText = new PageExtractor();
const disguises = values.disguised ? DISGUISES : [];

interface Outcome {
  page: LabelledPage;
  main: string;
  full: string;
  disguised: string[];
}

function outcomeOf(page: LabelledPage): Outcome {
  const html = page.html();
  const disguised = disguises.map((disguise) => {
    const texts = outlinePage(html, disguise);
    const chosen = chooser.choose();
    return texts.filter((_, block) => chosen[block]).join(" ");
  });
  return { page, main: extractor.extract(html).toString(), full: fullText.extract(html).toString(), disguised };
}

function meanF1(outcomes: Outcome[], textOf: (outcome: Outcome) => string): string {
  const sum = outcomes.reduce((total, outcome) => total + wordF1(textOf(outcome), outcome.page.mainContent), 0);
  return (sum / outcomes.length).toFixed(3);
}

function shingleCells(outcomes: Outcome[], textOf: (outcome: Outcome) => string): string[] {
  const scores = shingleScores(outcomes.map((outcome) => [textOf(outcome), outcome.page.mainContent]));
  return scores.map((score) => score.toFixed(3));
}

const pages = readLabelledPages(positionals[0]);
const examples = examplesOf(pages);
const outcomes: Outcome[] = [];
for (let fold = 0; fold < FOLDS; fold++) {
  console.error(`Fold ${fold + 1} of ${FOLDS}`);
  const isHeldOut = ({ siteHash }: { siteHash: number }): boolean => siteHash % FOLDS === fold;
  chooser.passes = fitModel(examples.filter((example) => !isHeldOut(example)));
  outcomes.push(...pages.filter(isHeldOut).map(outcomeOf));
}
const wcxb = outcomes.filter(({ page }) => page.type !== NEWS);
const news = outcomes.filter(({ page }) => page.type === NEWS);

console.log(`${FOLDS}-fold cross-validation grouped by site.\n\n**WCXB**, mean word F1\n`);
printTable(
  ["Page type", "Pages", "Main content", "Full text"],
  [...new Set(wcxb.map(({ page }) => page.type).sort()), "all"].map((type) => {
    const some = wcxb.filter(({ page }) => type === "all" || page.type === type);
    return [type, String(some.length), meanF1(some, ({ main }) => main), meanF1(some, ({ full }) => full)];
  }),
);

console.log(`**News**, ${news.length} model-labelled pages, four-word shingles\n`);
printTable(
  ["Text", "Precision", "Recall", "F1"],
  [
    ["Main content", ...shingleCells(news, ({ main }) => main)],
    ["Full text", ...shingleCells(news, ({ full }) => full)],
  ],
);

if (values.disguised) {
  printTable(
    ["The same pages with", "WCXB", "News"],
    disguises.map(({ name }, index) => {
      const textOf = ({ disguised }: Outcome): string => disguised[index];
      return [name, meanF1(wcxb, textOf), shingleCells(news, textOf)[2]];
    }),
  );
}

const ranked = outcomes.map(({ page, main }) => ({ page, score: wordF1(main, page.mainContent) }));
for (const { page, score } of ranked.sort((one, other) => one.score - other.score).slice(0, Number(values.worst))) {
  console.log(`${score.toFixed(3)} ${page.id} ${page.type} ${page.url}`);
}
