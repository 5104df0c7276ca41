/** The form of the model: for each pass a forest of oblivious trees, each of which asks every block the same six questions. */

export const DEPTH: i32 = 6;
export const LEAVES: i32 = 1 << DEPTH;
/** Leaves are log-odds times this. */
export const LEAF_SCALE: i32 = 128;
/** A split names its feature in a byte. */
export const MOST_FEATURES: i32 = 256;
/** This many blocks go through a tree at once. */
export const LANES: i32 = 16;

export class Forest {
  constructor(
    /** For each level of each tree, a feature and the least value that answers yes. Level 0 is a leaf's lowest bit. */
    readonly splits: Uint8Array,
    readonly leaves: Int8Array,
  ) {}

  get treeCount(): i32 {
    return this.leaves.length >> DEPTH;
  }
}

export class Model {
  constructor(
    /** Tells the text of a manual from other content. */
    readonly manualDetector: Forest,
    readonly passes: Forest[],
  ) {}
}

/** Rounds up to whole groups of `LANES`. */
export function wholeLanes(rows: i32): i32 {
  return (rows + LANES - 1) & -LANES;
}
