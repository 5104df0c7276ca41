/** Grows a forest of oblivious trees by gradient boosting on histograms, with logistic loss. It is deterministic. */

import type { FeatureTable } from "../../dist/src/text/main-content/feature-table.js";
import { addTree, DEPTH, type Forest, LEAF_SCALE, LEAVES } from "../../dist/src/text/main-content/forest.js";
import { TOP } from "../../dist/src/text/main-content/scales.js";
import { seededRandom } from "../../test/text/feeding.js";

export interface Schedule {
  trees: number;
  rate: number;
}

const BINS = TOP + 1;
/** Each tree looks for its questions in about this many rows, and this share of the features. */
const SAMPLED_ROWS = 24000;
const SAMPLED_FEATURES = 0.35;
/** Pulls a leaf towards zero, as this much weight with no gradient would. A page weighs about 1. */
const SHRINKAGE = 2;

/** Rows drawn by the size of their gradients, and scaled up so that sums stay unbiased. */
interface Sample {
  rows: Int32Array;
  gradients: Float32Array;
  curvatures: Float32Array;
}

function drawSample(gradients: Float32Array, curvatures: Float32Array, random: () => number): Sample {
  let total = 0;
  for (let row = 0; row < gradients.length; row++) total += Math.abs(gradients[row]) + curvatures[row];
  const rows: number[] = [];
  const scales: number[] = [];
  let due = random();
  for (let row = 0; row < gradients.length; row++) {
    const chance = Math.min(1, ((Math.abs(gradients[row]) + curvatures[row]) * SAMPLED_ROWS) / total);
    due -= chance;
    if (due >= 0) continue;
    due++;
    rows.push(row);
    scales.push(1 / chance);
  }
  const sample = {
    rows: Int32Array.from(rows),
    gradients: new Float32Array(scales),
    curvatures: new Float32Array(scales),
  };
  for (let index = 0; index < rows.length; index++) {
    sample.gradients[index] *= gradients[rows[index]];
    sample.curvatures[index] *= curvatures[rows[index]];
  }
  return sample;
}

const histogram = new Float64Array(LEAVES * BINS * 2);
const gains = new Float64Array(BINS);

/** Sets `gains` to what each threshold on one feature would gain over all the leaves so far. */
function weighThresholds(values: Uint8Array, leafOf: Uint8Array, leaves: number, sample: Sample): void {
  const { gradients, curvatures } = sample;
  histogram.fill(0, 0, leaves * BINS * 2);
  for (let index = 0; index < values.length; index++) {
    const at = (leafOf[index] * BINS + values[index]) * 2;
    histogram[at] += gradients[index];
    histogram[at + 1] += curvatures[index];
  }
  gains.fill(0);
  for (let at = 0; at < leaves * BINS * 2; at += BINS * 2) {
    let gradient = 0;
    let curvature = 0;
    for (let bin = 0; bin < BINS; bin++) {
      gradient += histogram[at + bin * 2];
      curvature += histogram[at + bin * 2 + 1];
    }
    let gradientBelow = 0;
    let curvatureBelow = 0;
    for (let bin = 0; bin < BINS; bin++) {
      gains[bin] +=
        gradientBelow ** 2 / (curvatureBelow + SHRINKAGE) +
        (gradient - gradientBelow) ** 2 / (curvature - curvatureBelow + SHRINKAGE);
      gradientBelow += histogram[at + bin * 2];
      curvatureBelow += histogram[at + bin * 2 + 1];
    }
  }
}

function gather({ bytes, stride }: FeatureTable, feature: number, rows: Int32Array): Uint8Array {
  const values = new Uint8Array(rows.length);
  for (let index = 0; index < rows.length; index++) values[index] = bytes[feature * stride + rows[index]];
  return values;
}

function chooseSplits(table: FeatureTable, sample: Sample, random: () => number): number[] {
  const features = Array.from({ length: table.columns }, (_, feature) => feature)
    .filter(() => random() < SAMPLED_FEATURES)
    .map((feature) => ({ feature, values: gather(table, feature, sample.rows) }));
  const leafOf = new Uint8Array(sample.rows.length);
  const splits: number[] = [];
  for (let level = 0; level < DEPTH; level++) {
    let best = { ...features[0], threshold: 0, gain: 0 };
    for (const candidate of features) {
      weighThresholds(candidate.values, leafOf, 1 << level, sample);
      const gain = Math.max(...gains);
      if (gain > best.gain) best = { ...candidate, threshold: gains.indexOf(gain), gain };
    }
    const { feature, values, threshold } = best;
    for (let index = 0; index < values.length; index++) leafOf[index] |= +(values[index] >= threshold) << level;
    splits.push(feature, threshold);
  }
  return splits;
}

const FURTHEST = 12 * LEAF_SCALE;
const CHANCES = Float32Array.from(
  { length: 2 * FURTHEST + 1 },
  (_, at) => 1 / (1 + Math.exp((FURTHEST - at) / LEAF_SCALE)),
);
/** As the leaves of a tree, these make it tell which leaf each row falls in. */
const LEAF_NUMBERS = Int8Array.from({ length: LEAVES }, (_, leaf) => leaf);

/** For each row of a table. `scores` are the log-odds so far, and growing adds to them. */
export interface Targets {
  labels: Float32Array;
  weights: Float32Array;
  scores: Int32Array;
}

export function growForest(table: FeatureTable, { labels, weights, scores }: Targets, schedule: Schedule): Forest {
  const random = seededRandom(1);
  const forest = { splits: new Uint8Array(schedule.trees * DEPTH * 2), leaves: new Int8Array(schedule.trees * LEAVES) };
  const fours = Int32Array.from({ length: Math.ceil(table.rows / 4) }, (_, index) => index * 4);
  const leafOf = new Int32Array(table.stride);
  const gradients = new Float32Array(table.rows);
  const curvatures = new Float32Array(table.rows);
  for (let tree = 0; tree < schedule.trees; tree++) {
    for (let row = 0; row < table.rows; row++) {
      const chance = CHANCES[FURTHEST + Math.max(-FURTHEST, Math.min(FURTHEST, scores[row]))];
      gradients[row] = (labels[row] - chance) * weights[row];
      curvatures[row] = chance * (1 - chance) * weights[row];
    }
    const splits = Uint8Array.from(chooseSplits(table, drawSample(gradients, curvatures, random), random));
    addTree({ splits, leaves: LEAF_NUMBERS }, 0, table, fours, fours.length, leafOf.fill(0));
    forest.splits.set(splits, tree * DEPTH * 2);
    forest.leaves.set(leafValues(leafOf, gradients, curvatures, schedule.rate), tree * LEAVES);
    addTree(forest, tree, table, fours, fours.length, scores);
  }
  return forest;
}

/** A Newton step for each leaf, from all the rows. */
function leafValues(leafOf: Int32Array, gradients: Float32Array, curvatures: Float32Array, rate: number): Float64Array {
  const pull = new Float64Array(LEAVES);
  const resistance = new Float64Array(LEAVES).fill(SHRINKAGE);
  for (let row = 0; row < gradients.length; row++) {
    pull[leafOf[row]] += gradients[row];
    resistance[leafOf[row]] += curvatures[row];
  }
  return pull.map((sum, leaf) =>
    Math.max(-127, Math.min(127, Math.round((LEAF_SCALE * rate * sum) / resistance[leaf]))),
  );
}
