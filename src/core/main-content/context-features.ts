/** The features of a later pass: what the pass before made of a block, and of everything around it. */

import { abs, max, min } from "../bytes/numbers.js";
import { FeatureTable } from "./feature-table.js";
import { accumulate, PageAnalysis } from "./page-analysis.js";
import { PageFeatures } from "./page-features.js";
import { CERTAIN } from "./predictor.js";
import { magnitude, share, TOP } from "./scales.js";

const LIKELY: i32 = 45;
const PER_CHANCE: f64 = 1 / (CERTAIN as f64);

export class ContextFeatures {
  /** A block's size times its chance: the content that it is expected to have. */
  private readonly content: Int32Array;
  private readonly contentBefore: Int32Array;
  private readonly values: Int32Array;

  constructor(
    capacity: i32,
    private readonly analysis: PageAnalysis,
    private readonly table: FeatureTable,
    private readonly page: PageFeatures,
  ) {
    this.content = new Int32Array(capacity);
    this.contentBefore = new Int32Array(capacity);
    this.values = new Int32Array(capacity);
  }

  add(chances: Int32Array): void {
    const table = this.table;
    const content = this.content;
    const values = this.values;
    const count = this.analysis.outline.blocks.count;
    const size = this.analysis.outline.blocks.size;
    for (let block = 0; block < count; block++) {
      content[block] = size[block] * chances[block];
      values[block] = min(TOP, chances[block]);
    }
    accumulate(content, count, this.contentBefore);
    table.addNeighbours(table.addValues(values));
    table.addLookedUp(values, this.analysis.heading);
    this.addSurroundings(chances);
    this.addContainers();
    this.addGroups();
    this.addStory(chances);
  }

  /** The share of content in the blocks from `first` up to `end`. @inline */
  private purity(first: i32, end: i32): i32 {
    const sizeBefore = this.analysis.sizeBefore;
    return share(this.contentBefore[end] - this.contentBefore[first], (sizeBefore[end] - sizeBefore[first]) * CERTAIN);
  }

  private addSurroundings(chances: Int32Array): void {
    const table = this.table;
    const contentBefore = this.contentBefore;
    const count = this.analysis.outline.blocks.count;
    const bytes = table.bytes;
    const stride = table.stride;
    const total = contentBefore[count];
    const at = table.add(7);
    let lastLikely = -1000;
    for (let block = 0; block < count; block++) {
      bytes[at + block] = share(contentBefore[block], total);
      bytes[at + stride + block] = magnitude((total - contentBefore[block + 1]) >> 7);
      bytes[at + 2 * stride + block] = this.purity(max(0, block - 6), block);
      bytes[at + 3 * stride + block] = this.purity(block + 1, min(count, block + 7));
      bytes[at + 4 * stride + block] = magnitude(block - lastLikely);
      if (chances[block] >= LIKELY) lastLikely = block;
    }
    let nextLikely = count + 1000;
    let sectionEnd = count;
    for (let block = count - 1; block >= 0; block--) {
      const heading = this.analysis.heading[block];
      bytes[at + 5 * stride + block] = magnitude(nextLikely - block);
      bytes[at + 6 * stride + block] = this.purity(heading, sectionEnd);
      if (chances[block] >= LIKELY) nextLikely = block;
      if (heading === block) sectionEnd = block;
    }
    table.addConstant(magnitude(total >> 7));
  }

  private addContainers(): void {
    const table = this.table;
    const contentBefore = this.contentBefore;
    const values = this.values;
    const ancestors = this.analysis.ancestors;
    const sizeBefore = this.analysis.sizeBefore;
    const outline = this.analysis.outline;
    const first = outline.containers.first;
    const end = outline.containers.end;
    const count = outline.containers.count;
    const total = contentBefore[outline.blocks.count];
    for (let index = 0; index < count; index++) values[index] = this.purity(first[index], end[index]);
    table.addForAncestors(values, ancestors);
    let best = count - 1;
    let bestGain: f64 = 0;
    for (let index = 0; index < count; index++) {
      const content = contentBefore[end[index]] - contentBefore[first[index]];
      const size: f64 = sizeBefore[end[index]] - sizeBefore[first[index]];
      const gain = (content as f64) / (size * CERTAIN + total);
      values[index] = share(content, total);
      if (gain <= bestGain) continue;
      best = index;
      bestGain = gain;
    }
    table.addForAncestors(values, ancestors);
    this.addPlaceIn(best);
    table.addConstant(share(bestGain * 2, 1));
    let middle = 0;
    while (contentBefore[middle + 1] < total - contentBefore[middle + 1]) middle++;
    this.page.addSharedWith(middle, contentBefore, 8);
  }

  /** For the container that would be the best answer if it had to be one: before it, after it, or how deep inside. */
  private addPlaceIn(best: i32): void {
    const table = this.table;
    const blocks = this.analysis.outline.blocks;
    const containers = this.analysis.outline.containers;
    const ancestors = this.analysis.ancestors;
    const at = table.add();
    table.fill(at + containers.end[best], at + blocks.count, 1);
    for (let block = containers.first[best]; block < containers.end[best]; block++) {
      let level = 0;
      while (level < ancestors.length && ancestors[level][block] !== best) level++;
      table.bytes[at + block] = 5 - level;
    }
  }

  private addGroups(): void {
    const table = this.table;
    const values = this.values;
    const analysis = this.analysis;
    const content = this.content;
    const count = analysis.outline.blocks.count;
    const size = analysis.outline.blocks.size;
    const total = this.contentBefore[count];
    this.addContentOfGroups(analysis.localPathLeader, analysis.localPathSize, total);
    this.addContentOfGroups(analysis.pathLeader, analysis.pathSize, total);
    let typical = 0;
    for (let block = 1; block < count; block++) if (values[block] > values[typical]) typical = block;
    table.addConstant(share(values[typical], total));
    this.page.addDepthBelow(typical);
    analysis.totalByGroup(content, analysis.textLeader, values);
    for (let block = 0; block < count; block++) values[block] -= content[block];
    table.addShares(values, size, PER_CHANCE);
  }

  /** What lies between the lead and each block, and how sure the last pass was of the best block in each group. */
  private addStory(chances: Int32Array): void {
    const table = this.table;
    const analysis = this.analysis;
    const values = this.values;
    const contentBefore = this.contentBefore;
    const sizeBefore = analysis.sizeBefore;
    const lead = analysis.lead;
    const count = analysis.outline.blocks.count;
    this.page.addSharedWith(lead, contentBefore, 8);
    for (let block = 0; block < count; block++) {
      const content = (contentBefore[block] - contentBefore[lead]) >> 6;
      values[block] = abs(sizeBefore[block] - sizeBefore[lead] - content) >> 2;
    }
    table.addMagnitudes(values);
    this.addBestOfGroups(chances, analysis.pathLeader);
    this.addBestOfGroups(chances, analysis.localPathLeader);
    let best = 0;
    for (let block = 0; block < count; block++) best = max(best, chances[block]);
    for (let block = 0; block < count; block++) values[block] = share(chances[block], best);
    table.addValues(values);
    table.addConstant(min(TOP, chances[lead]));
  }

  private addBestOfGroups(chances: Int32Array, leaders: Int32Array): void {
    const best = this.values.fill(0, 0, this.table.rows);
    for (let block = 0; block < this.table.rows; block++) {
      best[leaders[block]] = max(best[leaders[block]], min(TOP, chances[block]));
    }
    this.table.addLookedUp(best, leaders);
  }

  /** Leaves the content of each block's group in `values`. */
  private addContentOfGroups(leaders: Int32Array, sizes: Int32Array, total: i32): void {
    this.analysis.totalByGroup(this.content, leaders, this.values);
    this.table.addShares(this.values, sizes, PER_CHANCE);
    this.table.addSharesOf(this.values, total);
  }
}
