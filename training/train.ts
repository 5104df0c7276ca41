/**
 * Fits the main-content model, writes it into the source, and prints its scores under cross-validation. The same input
 * gives the same file.
 *
 *   npm run main-content:train -- CORPORA [--worst N]
 */

import { parseArgs } from "node:util";
import { fitModels } from "./fitting.js";
import { FOLDS, foldOf, readLabelledPages } from "./labelled-pages.js";
import { writeModel } from "./model-file.js";
import { mainContentOf } from "./product.js";
import { outcomeOf, printScores, printWorst } from "./score-tables.js";
import { trainingSetOf } from "./training-set.js";

/** How many pages of each manual are learned from, and how many are scored. */
const LEARNED_PAGES = 40;
const SCORED_PAGES = 150;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { worst: { type: "string", default: "0" } },
});
const examples = trainingSetOf(readLabelledPages(positionals[0], LEARNED_PAGES));
const models = fitModels(examples);
writeModel(models[FOLDS], examples[0]);
const outcomes = readLabelledPages(positionals[0], SCORED_PAGES).map((page) =>
  outcomeOf(page, (html) => mainContentOf(html, models[foldOf(page.groups[0])])),
);
printScores(outcomes);
printWorst(outcomes, Number(values.worst));
console.error("Run `npm run build` to use the new model.");
