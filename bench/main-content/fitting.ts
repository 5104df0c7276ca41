/** Fits all the passes of the model to some examples. */

import { FeatureTable } from "../../dist/src/text/main-content/feature-table.js";
import { type Forest, isSettled } from "../../dist/src/text/main-content/forest.js";
import { growForest, type Schedule, type Targets } from "./boosting.js";
import { weightsOf } from "./curriculum.js";
import { chooser, type Example, restore } from "./examples.js";

/** The number of trees is held down by the speed that the product must keep. */
const PASSES: Schedule[] = [
  { trees: 60, rate: 0.3 },
  { trees: 160, rate: 0.12 },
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
    const room = some.reduce((sum, { labels }) => sum + labels.length, 0);
    table.begin(room);
    const { stride } = table;
    const targets = { labels: new Float32Array(room), weights: new Float32Array(room), scores: new Int32Array(stride) };
    table.rows = 0;
    for (const example of some) {
      restore(example);
      chooser.passes = standIns[1 - halfOf(example)];
      chooser.addFeatures(pass);
      appendRows(table, targets, example);
    }
    return growForest(table, targets, PASSES[pass]);
  }

  return PASSES.map((_, pass) => {
    for (const half of pass < PASSES.length - 1 ? [0, 1] : []) {
      const ofHalf = examples.filter((example) => halfOf(example) === half);
      standIns[half].push(fitPass(ofHalf, pass));
    }
    return fitPass(examples, pass);
  });
}

/** Adds the blocks of the chooser's current page that the next pass could change. */
function appendRows(table: FeatureTable, targets: Targets, example: Example): void {
  const { odds, table: page } = chooser;
  const weights = weightsOf(example);
  const blocks = [...weights.keys()].filter((block) => weights[block] > 0 && !isSettled(odds[block]));
  table.columns = page.columns;
  for (let feature = 0; feature < page.columns; feature++) {
    const from = feature * page.stride;
    let to = feature * table.stride + table.rows;
    for (const block of blocks) table.bytes[to++] = page.bytes[from + block];
  }
  for (const block of blocks) {
    targets.labels[table.rows] = example.labels[block];
    targets.weights[table.rows] = weights[block];
    targets.scores[table.rows++] = odds[block];
  }
}
