/** Boosted oblivious trees: each asks the same six questions of every block, so four blocks take one step. */

import { Word } from "../../html/bytes.js";
import type { FeatureTable } from "./feature-table.js";
import { column } from "./outline.js";

/** Chances are whole numbers out of this. */
export const CERTAIN = 64;
export const DEPTH = 6;
export const LEAVES = 1 << DEPTH;
/** Leaves are log-odds times this. */
export const LEAF_SCALE = 128;

export interface Forest {
  /** For each level of each tree, a feature and the least value that answers yes. Level 0 is a leaf's lowest bit. */
  splits: Uint8Array;
  leaves: Int8Array;
}

/** V8 folds only constants that are not exported. */
const SPLIT_BYTES = DEPTH * 2;
const LEAF_BITS = DEPTH;
const FURTHEST = 6 * LEAF_SCALE;
const CHANCES = Uint8Array.from({ length: 2 * FURTHEST + 1 }, (_, index) =>
  Math.round(CERTAIN / (1 + Math.exp((FURTHEST - index) / LEAF_SCALE))),
);

/** Added to four values at once, it carries into the high bit of each that reaches the threshold. */
const carrying = (threshold: number): number => Math.imul(0x80 - threshold, Word.Ones);

/** Log-odds this far from even are settled, and later trees do not spend time on them. */
const SETTLED = 4.5 * LEAF_SCALE;
/** Trees are run in stages. The fewer that are left, the less they can change, so the sooner a block is settled. */
const TREES_IN_STAGE = 20;
const SETTLED_AT_END = 2 * LEAF_SCALE;

export function isSettled(odds: number): boolean {
  return Math.abs(odds) > SETTLED;
}

const sums = column();
const fours = column();

/** Adds a pass to each block's log-odds, and sets its chance of being content, out of `CERTAIN`. */
export function predict(forest: Forest, table: FeatureTable, odds: Int32Array, chances: Int32Array): void {
  const { rows } = table;
  const trees = forest.leaves.length / LEAVES;
  for (let first = 0; first < trees; first += TREES_IN_STAGE) {
    const margin = (SETTLED - ((SETTLED - SETTLED_AT_END) * first) / trees) | 0;
    let count = 0;
    for (let row = 0; row < rows; row++) {
      if (Math.abs(odds[row]) > margin) continue;
      const four = row & ~3;
      fours[count++] = four;
      sums[four] = sums[four | 1] = sums[four | 2] = sums[four | 3] = 0;
      row |= 3;
    }
    if (count === 0) break;
    const end = Math.min(trees, first + TREES_IN_STAGE);
    for (let tree = first; tree < end; tree++) addTree(forest, tree, table, fours, count, sums);
    for (let index = 0; index < count * 4; index++) {
      const row = fours[index >> 2] | (index & 3);
      if (Math.abs(odds[row]) <= SETTLED) odds[row] += sums[row];
    }
  }
  for (let row = 0; row < rows; row++) {
    chances[row] = CHANCES[FURTHEST + Math.max(-FURTHEST, Math.min(FURTHEST, odds[row]))];
  }
}

/**
 * Adds the leaf of each block to its sum, for `count` groups of four blocks that start at the rows in `fours`. The levels are
 * written out so that their columns and thresholds stay in registers.
 */
export function addTree(
  { splits, leaves }: Forest,
  tree: number,
  table: FeatureTable,
  fours: Int32Array,
  count: number,
  sums: Int32Array,
): void {
  const { view, stride } = table;
  const at = tree * SPLIT_BYTES;
  const base = tree << LEAF_BITS;
  const column0 = Math.imul(splits[at], stride);
  const column1 = Math.imul(splits[at + 2], stride);
  const column2 = Math.imul(splits[at + 4], stride);
  const column3 = Math.imul(splits[at + 6], stride);
  const column4 = Math.imul(splits[at + 8], stride);
  const column5 = Math.imul(splits[at + 10], stride);
  const carry0 = carrying(splits[at + 1]);
  const carry1 = carrying(splits[at + 3]);
  const carry2 = carrying(splits[at + 5]);
  const carry3 = carrying(splits[at + 7]);
  const carry4 = carrying(splits[at + 9]);
  const carry5 = carrying(splits[at + 11]);
  for (let index = 0; index < count; index++) {
    const row = fours[index];
    const four =
      (((view.getInt32((column0 + row) | 0, true) + carry0) & Word.HighBits) >>> 7) |
      (((view.getInt32((column1 + row) | 0, true) + carry1) & Word.HighBits) >>> 6) |
      (((view.getInt32((column2 + row) | 0, true) + carry2) & Word.HighBits) >>> 5) |
      (((view.getInt32((column3 + row) | 0, true) + carry3) & Word.HighBits) >>> 4) |
      (((view.getInt32((column4 + row) | 0, true) + carry4) & Word.HighBits) >>> 3) |
      (((view.getInt32((column5 + row) | 0, true) + carry5) & Word.HighBits) >>> 2);
    sums[row] += leaves[base | (four & 0xff)];
    sums[row | 1] += leaves[base | ((four >> 8) & 0xff)];
    sums[row | 2] += leaves[base | ((four >> 16) & 0xff)];
    sums[row | 3] += leaves[base | (four >> 24)];
  }
}
