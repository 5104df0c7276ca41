/** What all the features start from: running totals, each block's ancestors and groups, and the page's landmarks. */

import { max, min } from "../bytes/numbers.js";
import { Grouper } from "./hashing.js";
import { Outline } from "./outline.js";
import { share } from "./scales.js";
import { Trait } from "./traits.js";

/** A line's text counts as prose from this size on. */
export const SHORTEST_PROSE: i32 = 40;

const LEAD_REACH: i32 = 12;
const NOT_LEAD: i32 = Trait.Heading | Trait.Caption | Trait.Navigation | Trait.Control | Trait.Hidden;

/** Sets `sums[block]` to the total of the blocks before it. */
export function accumulate(values: Int32Array, count: i32, sums: Int32Array): void {
  sums[0] = 0;
  for (let block = 0, sum = 0; block < count; block++) {
    sum += values[block];
    sums[block + 1] = sum;
  }
}

export class PageAnalysis {
  /** Each block's parent, grandparent and great-grandparent. */
  readonly ancestors: Int32Array[];
  /** A group is known by its leader: the first block with the same path, the same local path or the same text. */
  readonly pathLeader: Int32Array;
  readonly localPathLeader: Int32Array;
  readonly textLeader: Int32Array;
  /** The size of each block's group, by path and by local path. */
  readonly pathSize: Int32Array;
  readonly localPathSize: Int32Array;
  /** The last heading up to each block. */
  readonly heading: Int32Array;
  /** How much of each block is running text: its size, less its links and the start of each line. */
  readonly prose: Int32Array;
  /** Running totals, with a row more than there are blocks. */
  readonly sizeBefore: Int32Array;
  readonly proseBefore: Int32Array;
  /** The block that is most likely the page's headline. */
  headline: i32 = 0;
  /** The block where the text below the headline most likely starts. */
  lead: i32 = 0;
  /** A block of the container that has the most prose directly in it, and that container's share of all prose. */
  densest: i32 = 0;
  densestShare: i32 = 0;
  readonly grouper: Grouper = new Grouper();
  private readonly totals: Int32Array;

  constructor(
    capacity: i32,
    public outline: Outline,
  ) {
    this.ancestors = [outline.blocks.parent, new Int32Array(capacity), new Int32Array(capacity)];
    this.pathLeader = new Int32Array(capacity);
    this.localPathLeader = new Int32Array(capacity);
    this.textLeader = new Int32Array(capacity);
    this.pathSize = new Int32Array(capacity);
    this.localPathSize = new Int32Array(capacity);
    this.heading = new Int32Array(capacity);
    this.prose = new Int32Array(capacity);
    this.sizeBefore = new Int32Array(capacity);
    this.proseBefore = new Int32Array(capacity);
    this.totals = new Int32Array(capacity);
  }

  compute(): void {
    const blocks = this.outline.blocks;
    const containers = this.outline.containers;
    const count = blocks.count;
    const size = blocks.size;
    const linkSize = blocks.linkSize;
    const lines = blocks.lines;
    const parents = blocks.parent;
    const grandparents = this.ancestors[1];
    const greatGrandparents = this.ancestors[2];
    this.ancestors[0] = parents;
    const prose = this.prose;
    const totals = this.totals;
    totals.fill(0, 0, containers.count);
    let most = 0;
    this.densest = 0;
    for (let block = 0; block < count; block++) {
      prose[block] = max(0, size[block] - 2 * linkSize[block] - SHORTEST_PROSE * lines[block]);
      grandparents[block] = containers.parent[parents[block]];
      greatGrandparents[block] = containers.parent[grandparents[block]];
      totals[parents[block]] += prose[block];
      if (totals[parents[block]] <= most) continue;
      most = totals[parents[block]];
      this.densest = block;
    }
    accumulate(size, count, this.sizeBefore);
    accumulate(prose, count, this.proseBefore);
    this.densestShare = share(most, this.proseBefore[count]);
    this.grouper.group(blocks.path, count, this.pathLeader);
    this.grouper.group(blocks.localPath, count, this.localPathLeader);
    this.grouper.group(blocks.textHash, count, this.textLeader);
    this.totalByGroup(size, this.pathLeader, this.pathSize);
    this.totalByGroup(size, this.localPathLeader, this.localPathSize);
    this.findHeadings();
    this.findLead();
  }

  /** Gives each block the total of its group. `result` may be `amounts`. */
  totalByGroup(amounts: Int32Array, leaders: Int32Array, result: Int32Array): Int32Array {
    const count = this.outline.blocks.count;
    // A leader is the first of its group, so its row is set before any other adds to it.
    for (let block = 0; block < count; block++) {
      const leader = leaders[block];
      result[leader] = amounts[block] + (leader === block ? 0 : result[leader]);
    }
    for (let block = 0; block < count; block++) result[block] = result[leaders[block]];
    return result;
  }

  private findHeadings(): void {
    const count = this.outline.blocks.count;
    const linkSize = this.outline.blocks.linkSize;
    const traits = this.outline.blocks.traits;
    const inTitle = this.outline.blocks.inTitle;
    let heading = 0;
    let best = -1;
    this.headline = 0;
    for (let block = 0; block < count; block++) {
      if (traits[block] & Trait.Heading) heading = block;
      this.heading[block] = heading;
      const rank = (traits[block] & Trait.TopHeading ? 30 : 0) + (traits[block] & Trait.Heading ? 10 : 0);
      const claim = inTitle[block] + rank - (linkSize[block] > 0 ? 10 : 0) + this.proseBelow(block);
      if (claim <= best) continue;
      best = claim;
      this.headline = block;
    }
  }

  /** A headline is often in a trail or a list of links too. The real one has prose below it. */
  private proseBelow(block: i32): i32 {
    const end = min(this.outline.blocks.count, block + LEAD_REACH);
    return min(8, (this.proseBefore[end] - this.proseBefore[block + 1]) >> 4);
  }

  /** The first prose below the headline, unless some prose soon after is what the page describes itself with. */
  private findLead(): void {
    const blocks = this.outline.blocks;
    let best = 0;
    this.lead = this.headline;
    for (let block = this.headline + 1, before = 0; block < blocks.count && before < LEAD_REACH; block++) {
      if (this.prose[block] === 0 || blocks.traits[block] & NOT_LEAD) continue;
      const described = max(blocks.inDescription[block], blocks.inLinkedData[block]);
      const claim = min(32, this.prose[block] >> 2) + (described >> 1) + 4 * (LEAD_REACH - before++);
      if (claim <= best) continue;
      best = claim;
      this.lead = block;
    }
  }
}
