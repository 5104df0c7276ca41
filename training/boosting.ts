/** Grows a forest of oblivious trees by gradient boosting on histograms, with logistic loss. It is deterministic. */

import { TOP } from "../dist/src/core/main-content/scales.js";
import { DEPTH, Forest, LEAF_SCALE, LEAVES } from "../dist/src/core/main-content/trees.js";
import { seededRandom } from "../test/seeded-random.js";

export interface Schedule {
  trees: number;
  rate: number;
}

/** Blocks to learn from. Each feature is a column of bytes. `odds` are the log-odds that earlier passes gave. */
export interface Rows {
  columns: Uint8Array[];
  labels: Float32Array;
  weights: Float32Array;
  odds: Int32Array;
}

const BINS = TOP + 1;
/** A histogram has a gradient and a curvature for each bin of each leaf. */
const LEAF_CELLS = BINS * 2;
/** Each tree looks for its questions in about this many rows, and this share of the features. */
const SAMPLED_ROWS = 30000;
const SAMPLED_FEATURES = 0.15;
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
  const room = SAMPLED_ROWS + 1;
  const sample = { rows: new Int32Array(room), gradients: new Float32Array(room), curvatures: new Float32Array(room) };
  const scale = SAMPLED_ROWS / total;
  let count = 0;
  let due = random();
  for (let row = 0; row < gradients.length; row++) {
    const chance = Math.min(1, (Math.abs(gradients[row]) + curvatures[row]) * scale);
    due -= chance;
    if (due >= 0) continue;
    due++;
    sample.rows[count] = row;
    sample.gradients[count] = gradients[row] / chance;
    sample.curvatures[count++] = curvatures[row] / chance;
  }
  return { ...sample, rows: sample.rows.subarray(0, count) };
}

function gather(column: Uint8Array, rows: Int32Array): Uint8Array {
  const values = new Uint8Array(rows.length);
  for (let index = 0; index < rows.length; index++) values[index] = column[rows[index]];
  return values;
}

function addToHistogram(
  cells: Float32Array,
  values: Uint8Array,
  leafOf: Uint8Array,
  some: Int32Array,
  sample: Sample,
): void {
  const { gradients, curvatures } = sample;
  for (let at = 0; at < some.length; at++) {
    const index = some[at];
    const cell = leafOf[index] * LEAF_CELLS + values[index] * 2;
    cells[cell] += gradients[index];
    cells[cell + 1] += curvatures[index];
  }
}

const gains = new Float64Array(BINS);

/** Sets `gains` to what each threshold on one feature would gain over all the leaves so far. */
function weighThresholds(cells: Float32Array, leaves: number): void {
  gains.fill(0);
  for (let at = 0; at < leaves * LEAF_CELLS; at += LEAF_CELLS) {
    let gradient = 0;
    let curvature = 0;
    for (let bin = 0; bin < BINS; bin++) {
      gradient += cells[at + bin * 2];
      curvature += cells[at + bin * 2 + 1];
    }
    let below = 0;
    let resistance = SHRINKAGE;
    for (let bin = 0; bin < BINS; bin++) {
      const above = gradient - below;
      gains[bin] += (below * below) / resistance + (above * above) / (curvature + 2 * SHRINKAGE - resistance);
      below += cells[at + bin * 2];
      resistance += cells[at + bin * 2 + 1];
    }
  }
}

const histograms: Float32Array[] = [];

/** At each level only the rows on the smaller side of the last question move to new leaves. The rest is a subtraction. */
function chooseSplits(columns: Uint8Array[], sample: Sample, random: () => number): number[] {
  const features = [...columns.keys()].filter(() => random() < SAMPLED_FEATURES);
  const candidates = features.map((feature, index) => {
    histograms[index] ??= new Float32Array((LEAVES / 2) * LEAF_CELLS);
    return { feature, values: gather(columns[feature], sample.rows), cells: histograms[index].fill(0) };
  });
  const leafOf = new Uint8Array(sample.rows.length);
  const all = sample.rows.map((_, index) => index);
  const splits: number[] = [];
  let moved = all;
  for (let level = 0; level < DEPTH; level++) {
    const half = ((1 << level) >> 1) * LEAF_CELLS;
    let best = { ...candidates[0], threshold: 0, gain: 0 };
    for (const candidate of candidates) {
      const { cells, values } = candidate;
      addToHistogram(cells, values, leafOf, moved, sample);
      for (let cell = 0; cell < half; cell++) cells[cell] -= cells[half + cell];
      weighThresholds(cells, 1 << level);
      const gain = Math.max(...gains);
      if (gain > best.gain) best = { ...candidate, threshold: gains.indexOf(gain), gain };
    }
    const { feature, values, threshold } = best;
    splits.push(feature, threshold);
    moved = smallerSide(values, threshold);
    for (let at = 0; at < moved.length; at++) leafOf[moved[at]] |= 1 << level;
  }
  return splits;
}

function smallerSide(values: Uint8Array, threshold: number): Int32Array {
  const sides = new Int32Array(values.length);
  let below = 0;
  let above = values.length;
  for (let index = 0; index < values.length; index++) sides[values[index] < threshold ? below++ : --above] = index;
  return below * 2 < values.length ? sides.subarray(0, below) : sides.subarray(below);
}

/** Asks four rows at once: an addition carries into the high bit of each byte that reaches the threshold. */
function findLeaves(columns: Uint8Array[], splits: number[], leafOf: Uint8Array): void {
  const leaves = new Int32Array(leafOf.buffer).fill(0);
  for (let level = 0; level < DEPTH; level++) {
    const values = new Int32Array(columns[splits[level * 2]].buffer);
    const carry = Math.imul(0x80 - splits[level * 2 + 1], 0x01010101);
    for (let at = 0; at < leaves.length; at++) leaves[at] |= ((values[at] + carry) & 0x80808080) >>> (7 - level);
  }
}

/** A Newton step for each leaf, from all the rows. */
function leafValues(leafOf: Uint8Array, gradients: Float32Array, curvatures: Float32Array, rate: number): Int8Array {
  const pull = new Float64Array(LEAVES);
  const resistance = new Float64Array(LEAVES).fill(SHRINKAGE);
  for (let row = 0; row < gradients.length; row++) {
    pull[leafOf[row]] += gradients[row];
    resistance[leafOf[row]] += curvatures[row];
  }
  return Int8Array.from(pull, (total, leaf) =>
    Math.max(-127, Math.min(127, Math.round((LEAF_SCALE * rate * total) / resistance[leaf]))),
  );
}

const FURTHEST = 12 * LEAF_SCALE;
const CHANCES = Float32Array.from(
  { length: 2 * FURTHEST + 1 },
  (_, at) => 1 / (1 + Math.exp((FURTHEST - at) / LEAF_SCALE)),
);

function setGradients(
  { labels, weights }: Rows,
  odds: Int32Array,
  gradients: Float32Array,
  curvatures: Float32Array,
): void {
  for (let row = 0; row < labels.length; row++) {
    const chance = CHANCES[FURTHEST + Math.max(-FURTHEST, Math.min(FURTHEST, odds[row]))];
    gradients[row] = (labels[row] - chance) * weights[row];
    curvatures[row] = chance * (1 - chance) * weights[row];
  }
}

/** The number of rows must be a multiple of four. */
export function growForest(rows: Rows, { trees, rate }: Schedule): Forest {
  const random = seededRandom(1);
  const forest = new Forest(new Uint8Array(trees * DEPTH * 2), new Int8Array(trees * LEAVES));
  const odds = rows.odds.slice();
  const leafOf = new Uint8Array(odds.length);
  const gradients = new Float32Array(odds.length);
  const curvatures = new Float32Array(odds.length);
  for (let tree = 0; tree < trees; tree++) {
    setGradients(rows, odds, gradients, curvatures);
    const splits = chooseSplits(rows.columns, drawSample(gradients, curvatures, random), random);
    findLeaves(rows.columns, splits, leafOf);
    const leaves = leafValues(leafOf, gradients, curvatures, rate);
    for (let row = 0; row < odds.length; row++) odds[row] += leaves[leafOf[row]];
    forest.splits.set(splits, tree * DEPTH * 2);
    forest.leaves.set(leaves, tree * LEAVES);
  }
  return forest;
}
