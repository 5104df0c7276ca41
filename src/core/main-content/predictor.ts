/** Runs a forest over a page's features, and spends few trees on the blocks that are plainly content or plainly not. */

import { abs, max, min } from "../bytes/numbers.js";
import { divide, truncate } from "../target.js";
import { FeatureTable } from "./feature-table.js";
import { addTrees, markWithin } from "./kernels.js";
import { Forest, LANES, LEAF_SCALE } from "./trees.js";

/** Chances are whole numbers out of this. */
export const CERTAIN: i32 = 64;
const FURTHEST: i32 = 6 * LEAF_SCALE;
/** Log-odds this far from even are settled, and later trees do not change them. */
const SETTLED: i32 = (9 * LEAF_SCALE) >> 1;
/** Trees are run in stages. The fewer that are left, the less they can change, so the sooner a block is left alone. */
const TREES_IN_STAGE: i32 = 20;
const SETTLED_AT_END: i32 = 2 * LEAF_SCALE;

/** Blocks are left alone in runs of four. Gives the bits of each run that has any of these. */
function wholeRuns(lanes: i32): i32 {
  const pairs = lanes | (lanes >> 1);
  return ((pairs | (pairs >> 2)) & 0x1111) * 15;
}

export function isSettled(odds: i32): boolean {
  return abs(odds) > SETTLED;
}

export class Predictor {
  /** Each block's log-odds of being content, times `LEAF_SCALE`, and its chance, out of `CERTAIN`. */
  readonly odds: Int32Array;
  readonly chances: Int32Array;
  private readonly chanceByOdds: Uint8Array = new Uint8Array(2 * FURTHEST + 1);

  constructor(capacity: i32) {
    this.odds = new Int32Array(capacity);
    this.chances = new Int32Array(capacity);
    // No value is near enough to a half for the last bit of `exp`, in which the targets may differ, to matter.
    for (let odds = -FURTHEST; odds <= FURTHEST; odds++) {
      const chance = (CERTAIN as f64) / (1 + Math.exp((-odds as f64) / (LEAF_SCALE as f64)));
      this.chanceByOdds[FURTHEST + odds] = truncate(chance + 0.5);
    }
  }

  begin(table: FeatureTable): void {
    this.odds.fill(0, 0, table.stride);
  }

  /** Adds a pass to the odds, and sets the chances. */
  predict(forest: Forest, table: FeatureTable): void {
    for (let row = 0; row < table.rows; row += LANES) this.predictGroup(forest, table, row);
    for (let row = 0; row < table.rows; row++) {
      this.chances[row] = this.chanceByOdds[FURTHEST + max(-FURTHEST, min(FURTHEST, this.odds[row]))];
    }
  }

  private predictGroup(forest: Forest, table: FeatureTable, row: i32): void {
    const odds = this.odds;
    const trees = forest.treeCount;
    // A bit for each block of the group.
    let doubtful = (1 << min(table.rows - row, LANES)) - 1;
    for (let first = 0; first < trees; first += TREES_IN_STAGE) {
      const margin = divide(SETTLED * trees - (SETTLED - SETTLED_AT_END) * first, trees);
      doubtful &= wholeRuns(doubtful & markWithin(margin, odds, row));
      if (doubtful === 0) return;
      const lanes = doubtful & markWithin(SETTLED, odds, row);
      addTrees(forest, first, min(trees, first + TREES_IN_STAGE), table.bytes, table.stride, row, lanes, odds);
    }
  }
}
