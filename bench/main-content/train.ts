/**
 * Fits the main-content model to all the labelled pages, and writes it into the source. The same input gives the same file.
 *
 *   npm run main-content:train -- CORPORA
 */

import { writeFileSync } from "node:fs";
import type { StoredModel } from "../../dist/src/text/main-content/model.js";
import { examplesOf } from "./curriculum.js";
import { chooser } from "./examples.js";
import { fitModel } from "./fitting.js";
import { readLabelledPages } from "./labelled-pages.js";

const pages = readLabelledPages(process.argv[2]);
const base64 = (array: Uint8Array | Int8Array): string => Buffer.from(array.buffer).toString("base64");
const passes = fitModel(examplesOf(pages));
const model: StoredModel = {
  credit: "Trained on WCXB by Murrough Foley (CC BY 4.0) and the pages of htmlparser-benchmark by Andreas Madsen (MIT)",
  features: chooser.table.columns,
  passes: passes.map(({ splits, leaves }) => ({ splits: base64(splits), leaves: base64(leaves) })),
};
writeFileSync(
  new URL("../../src/text/main-content/model.json", import.meta.url),
  `${JSON.stringify(model, null, 2)}\n`,
);
console.log(`Fitted to ${pages.length} pages. Run \`npm run build\` to use the new model.`);
