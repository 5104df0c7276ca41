/** Runs a forest over a page's features, and spends few trees on the blocks that are plainly content or plainly not. */

import { abs, max, min } from "../bytes/numbers.js";
import { divide, truncate } from "../target.js";
import { FeatureTable } from "./feature-table.js";
import { addTree } from "./kernels.js";
import { Forest, LANES, LEAF_SCALE } from "./trees.js";

/** Chances are whole numbers out of this. */
export const CERTAIN: i32 = 64;
const FURTHEST: i32 = 6 * LEAF_SCALE;
/** Log-odds this far from even are settled, and later trees do not change them. */
const SETTLED: i32 = (9 * LEAF_SCALE) >> 1;
/** Trees are run in stages. The fewer that are left, the less they can change, so the sooner a block is left alone. */
const TREES_IN_STAGE: i32 = 20;
const SETTLED_AT_END: i32 = 2 * LEAF_SCALE;
/** Blocks are left alone in runs of this many. */
const RUN: i32 = 4;

export function isSettled(odds: i32): boolean {
  return abs(odds) > SETTLED;
}

export class Predictor {
  /** Each block's log-odds of being content, times `LEAF_SCALE`, and its chance, out of `CERTAIN`. */
  readonly odds: Int32Array;
  readonly chances: Int32Array;
  private readonly sums: Int16Array;
  /** The first rows of the runs that are still in doubt, and of the groups of `LANES` that hold them. */
  private readonly runs: Int32Array;
  private readonly groups: Int32Array;
  private readonly chanceByOdds: Uint8Array = new Uint8Array(2 * FURTHEST + 1);

  constructor(capacity: i32) {
    this.odds = new Int32Array(capacity);
    this.chances = new Int32Array(capacity);
    this.sums = new Int16Array(capacity);
    this.runs = new Int32Array(capacity);
    this.groups = new Int32Array(capacity);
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
    const trees = forest.treeCount;
    let runCount = 0;
    for (let row = 0; row < table.rows; row += RUN) this.runs[runCount++] = row;
    for (let first = 0; first < trees && runCount > 0; first += TREES_IN_STAGE) {
      const margin = divide(SETTLED * trees - (SETTLED - SETTLED_AT_END) * first, trees);
      runCount = this.keepDoubtful(runCount, table.rows, margin);
      const groupCount = this.findGroups(runCount);
      this.sums.fill(0, 0, table.stride);
      for (let tree = first; tree < min(trees, first + TREES_IN_STAGE); tree++) {
        addTree(forest, tree, table.bytes, table.stride, this.groups, groupCount, this.sums);
      }
      this.addSums(runCount);
    }
    for (let row = 0; row < table.rows; row++) {
      this.chances[row] = this.chanceByOdds[FURTHEST + max(-FURTHEST, min(FURTHEST, this.odds[row]))];
    }
  }

  private keepDoubtful(runCount: i32, rows: i32, margin: i32): i32 {
    let kept = 0;
    for (let run = 0; run < runCount; run++) {
      const first = this.runs[run];
      let nearest = abs(this.odds[first]);
      for (let row = first + 1; row < min(rows, first + RUN); row++) nearest = min(nearest, abs(this.odds[row]));
      if (nearest <= margin) this.runs[kept++] = first;
    }
    return kept;
  }

  private findGroups(runCount: i32): i32 {
    let count = 0;
    let last = -1;
    for (let run = 0; run < runCount; run++) {
      const group = this.runs[run] & -LANES;
      if (group !== last) this.groups[count++] = last = group;
    }
    return count;
  }

  private addSums(runCount: i32): void {
    for (let run = 0; run < runCount; run++) {
      const first = this.runs[run];
      for (let row = first; row < first + RUN; row++) if (!isSettled(this.odds[row])) this.odds[row] += this.sums[row];
    }
  }
}
