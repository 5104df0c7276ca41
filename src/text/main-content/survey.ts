/** What all the features start from: running totals, each block's ancestors and likes, and the page's landmarks. */

import { groupByKey } from "./hashing.js";
import { column, type Outline } from "./outline.js";
import { share } from "./scales.js";
import { Trait } from "./vocabulary.js";

/** A line's text counts as prose from this size on. */
export const SHORTEST_PROSE = 40;

/** Sets `sums[block]` to the total of the blocks before it. */
export function accumulate(values: Int32Array, count: number, sums: Int32Array): void {
  sums[0] = 0;
  for (let block = 0; block < count; block++) sums[block + 1] = sums[block] + values[block];
}

export class Survey {
  /** Each block's parent, grandparent and great-grandparent. */
  readonly ancestors: Int32Array[];
  /** The first block with the same path, the first of the same kin, the first with the same text, and the last heading. */
  readonly pathLeader = column();
  readonly kinLeader = column();
  readonly textLeader = column();
  readonly heading = column();
  readonly prose = column();
  readonly sizeBefore = column();
  readonly proseBefore = column();
  /** The block that is most likely the page's headline. */
  headline = 0;
  /** A block of the container that has the most prose directly in it, and that container's share of all prose. */
  heart = 0;
  heartShare = 0;
  private readonly totals = column();

  constructor(readonly outline: Outline) {
    this.ancestors = [outline.blocks.parent, column(), column()];
  }

  take(): void {
    const { blocks, containers } = this.outline;
    const { count, size, linkSize, lines } = blocks;
    const [parents, grandparents, greatGrandparents] = this.ancestors;
    const { prose, totals } = this;
    totals.fill(0, 0, containers.count);
    let most = 0;
    this.heart = 0;
    for (let block = 0; block < count; block++) {
      prose[block] = Math.max(0, size[block] - 2 * linkSize[block] - SHORTEST_PROSE * lines[block]);
      grandparents[block] = containers.parent[parents[block]];
      greatGrandparents[block] = containers.parent[grandparents[block]];
      totals[parents[block]] += prose[block];
      if (totals[parents[block]] <= most) continue;
      most = totals[parents[block]];
      this.heart = block;
    }
    accumulate(size, count, this.sizeBefore);
    accumulate(prose, count, this.proseBefore);
    this.heartShare = share(most, this.proseBefore[count]);
    groupByKey(blocks.path, count, this.pathLeader);
    groupByKey(blocks.kin, count, this.kinLeader);
    groupByKey(blocks.textHash, count, this.textLeader);
    this.findHeadings();
  }

  /** Gives each block the total of its group. `result` may be `amounts`. */
  totalByGroup(amounts: Int32Array, leaders: Int32Array, result: Int32Array): Int32Array {
    const { count } = this.outline.blocks;
    // A leader is the first of its group, so its row is set before any other adds to it.
    for (let block = 0; block < count; block++) {
      const leader = leaders[block];
      result[leader] = amounts[block] + (leader === block ? 0 : result[leader]);
    }
    for (let block = 0; block < count; block++) result[block] = result[leaders[block]];
    return result;
  }

  private findHeadings(): void {
    const { count, linkSize, traits, inTitle } = this.outline.blocks;
    let heading = 0;
    let best = -1;
    for (let block = 0; block < count; block++) {
      if (traits[block] & Trait.Heading) heading = block;
      this.heading[block] = heading;
      const rank = (traits[block] & Trait.TopHeading ? 30 : 0) + (traits[block] & Trait.Heading ? 10 : 0);
      const claim = inTitle[block] + rank - (linkSize[block] > 0 ? 10 : 0);
      if (claim <= best) continue;
      best = claim;
      this.headline = block;
    }
  }
}
