/** Fits all the passes of the model to some examples. */

import { FeatureTable } from "../../dist/src/text/main-content/feature-table.js";
import type { Forest } from "../../dist/src/text/main-content/forest.js";
import { growForest, type Schedule } from "./boosting.js";
import { weightsOf } from "./curriculum.js";
import { chooser, type Example, restore } from "./examples.js";

/** The number of trees is held down by the speed that the product must keep. */
const PASSES: Schedule[] = JSON.parse(process.env.PASSES ?? "0") || [
  { trees: 70, rate: 0.3 },
  { trees: 180, rate: 0.16 },
];

function halfOf(example: Example): number {
  return example.siteHash >>> 31;
}

/**
 * A pass must learn how the passes before it behave on sites that they have not seen. So each half of the sites gets
 * its features from stand-ins that were fitted to the other half.
 */
export function fitModel(examples: Example[]): Forest[] {
  const standIns: Forest[][] = [[], []];
  const table = new FeatureTable();

  function fitPass(some: Example[], pass: number): Forest {
    table.begin(some.reduce((sum, { labels }) => sum + labels.length, 0));
    const labels = new Float32Array(table.rows);
    const weights = new Float32Array(table.rows);
    let row = 0;
    for (const example of some) {
      restore(example);
      chooser.passes = standIns[1 - halfOf(example)];
      chooser.addFeatures(pass);
      appendRows(table, row, chooser.table);
      labels.set(example.labels, row);
      weights.set(weightsOf(example), row);
      row += example.labels.length;
    }
    return growForest(table, labels, weights, PASSES[pass]);
  }

  return PASSES.map((_, pass) => {
    for (const half of pass < PASSES.length - 1 ? [0, 1] : []) {
      const ofHalf = examples.filter((example) => halfOf(example) === half);
      standIns[half].push(fitPass(ofHalf, pass));
    }
    return fitPass(examples, pass);
  });
}

function appendRows(table: FeatureTable, row: number, page: FeatureTable): void {
  table.columns = page.columns;
  for (let feature = 0; feature < page.columns; feature++) {
    const start = feature * page.stride;
    table.bytes.set(page.bytes.subarray(start, start + page.rows), feature * table.stride + row);
  }
}
