/** Fits the model to all the examples, and once more for each fold with that fold's sites and generators left out. */

import { isSettled } from "../dist/src/core/main-content/predictor.js";
import { type Forest, Model } from "../dist/src/core/main-content/trees.js";
import { growForest, type Rows, type Schedule } from "./boosting.js";
import { chooserOf } from "./examples.js";
import { FOLDS, foldOf } from "./labelled-pages.js";
import { type WeightedExample, weightsOf } from "./training-set.js";

/** The number of trees is held down by the speed that the product must keep. */
const FIRST_PASS: Schedule = { trees: 80, rate: 0.2 };
const SECOND_PASS: Schedule = { trees: 280, rate: 0.085 };
const DETECTOR: Schedule = { trees: 24, rate: 0.3 };
/** Lighter blocks are sampled, and those that are drawn weigh this much. */
const LEAST_WEIGHT = 0.02;

interface OwnedRows extends Rows {
  /** The example of each row. */
  owners: WeightedExample[];
}

/** The blocks that a pass could change, as it sees them. `earlierPasses` has the passes before it for each fold. */
function rowsOf(examples: WeightedExample[], earlierPasses: Forest[][]): OwnedRows {
  const room = examples.reduce((sum, { labels }) => sum + labels.length, 0);
  const columns: Uint8Array[] = [];
  const [labels, weights, odds, owners]: [number[], number[], number[], WeightedExample[]] = [[], [], [], []];
  let due = 0;
  for (const example of examples) {
    const passes = earlierPasses[foldOf(example.groups[0])];
    const chooser = chooserOf(example);
    chooser.addFeatures(passes, passes.length);
    const { table, predictor } = chooser;
    const blocks: number[] = [];
    weightsOf(example, passes.length > 0 ? predictor.chances : undefined).forEach((weight, block) => {
      if (isSettled(predictor.odds[block])) return;
      due += Math.min(1, weight / LEAST_WEIGHT);
      if (due < 1) return;
      due--;
      blocks.push(block);
      labels.push(example.labels[block]);
      weights.push(Math.max(weight, LEAST_WEIGHT));
      odds.push(predictor.odds[block]);
      owners.push(example);
    });
    for (let feature = 0; feature < table.columns; feature++) {
      columns[feature] ??= new Uint8Array(room);
      const column = columns[feature];
      const from = feature * table.stride;
      const to = labels.length - blocks.length;
      for (let at = 0; at < blocks.length; at++) column[to + at] = table.bytes[from + blocks[at]];
    }
  }
  const count = labels.length & ~3;
  return {
    columns: columns.map((column) => column.slice(0, count)),
    labels: Float32Array.from(labels.slice(0, count)),
    weights: Float32Array.from(weights.slice(0, count)),
    odds: Int32Array.from(odds.slice(0, count)),
    owners,
  };
}

function isIn({ groups }: WeightedExample, folds: number[]): boolean {
  return groups.some((group) => folds.includes(foldOf(group)));
}

function without(rows: OwnedRows, folds: number[]): OwnedRows {
  return { ...rows, weights: rows.weights.map((weight, row) => (isIn(rows.owners[row], folds) ? 0 : weight)) };
}

/** It learns from the rows that are content. */
function fitDetector(rows: OwnedRows): Forest {
  const labels = rows.labels.map((_, row) => +rows.owners[row].isManual);
  const weights = rows.weights.map((weight, row) => weight * rows.labels[row]);
  return growForest({ ...rows, labels, weights }, DETECTOR);
}

/**
 * Gives a model for each fold, and then the one to ship. The second pass must learn how the first behaves on sites that
 * it has not seen, so each example gets its features from a first pass that left the example's own fold out too.
 */
export function fitModels(examples: WeightedExample[]): Model[] {
  const folds = [...Array(FOLDS).keys()];
  const rows = rowsOf(
    examples,
    folds.map(() => []),
  );
  const firstPasses = new Map<string, Forest>();
  function firstPassWithout(some: number[]): Forest {
    const key = [...new Set(some)].sort().join();
    if (!firstPasses.has(key)) firstPasses.set(key, growForest(without(rows, some), FIRST_PASS));
    return firstPasses.get(key) as Forest;
  }
  return [...folds.map((fold) => [fold]), []].map((heldOut, index) => {
    console.error(`Model ${index + 1} of ${FOLDS + 1}`);
    const standIns = folds.map((fold) => [firstPassWithout([...heldOut, fold])]);
    const secondRows = rowsOf(
      examples.filter((example) => !isIn(example, heldOut)),
      standIns,
    );
    const passes = [firstPassWithout(heldOut), growForest(secondRows, SECOND_PASS)];
    return new Model(fitDetector(without(rows, heldOut)), passes);
  });
}
