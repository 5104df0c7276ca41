/** The features of a later pass: what the pass before made of a block, and of everything around it. */

import { type FeatureTable, magnitude, share, TOP } from "./feature-table.js";
import { column, type Outline } from "./outline.js";
import { accumulate, type PageFeatures } from "./page-features.js";

/** Chances are whole numbers out of this. */
export const CERTAIN = 64;

export class ContextFeatures {
  /** A block's size times its chance: the content that it is expected to have. */
  private readonly content = column();
  private readonly contentBefore = column();
  private readonly values = column();
  private readonly sums = column();

  constructor(
    private readonly outline: Outline,
    private readonly table: FeatureTable,
    private readonly page: PageFeatures,
  ) {}

  add(chances: Int32Array): void {
    const { table, content, values } = this;
    const { count, size } = this.outline.blocks;
    for (let block = 0; block < count; block++) {
      content[block] = size[block] * chances[block];
      values[block] = Math.min(TOP, chances[block]);
    }
    accumulate(content, count, this.contentBefore);
    const own = table.addValues(values);
    for (const offset of [-2, -1, 1, 2]) table.addNeighbour(own, offset);
    table.addLookedUp(values, this.page.heading);
    this.addSurroundings(chances);
    this.addContainers();
    this.addLikes();
  }

  /** The share of content in the blocks from `first` up to `end`. */
  private purity(first: number, end: number): number {
    const { sizeBefore } = this.page;
    return share(this.contentBefore[end] - this.contentBefore[first], (sizeBefore[end] - sizeBefore[first]) * CERTAIN);
  }

  private addSurroundings(chances: Int32Array): void {
    const { table, contentBefore } = this;
    const { count } = this.outline.blocks;
    const { bytes, stride } = table;
    const total = contentBefore[count];
    const at = table.add(8);
    let lastLikely = -1000;
    for (let block = 0; block < count; block++) {
      bytes[at + block] = share(contentBefore[block], total);
      bytes[at + stride + block] = magnitude(contentBefore[block] >> 7);
      bytes[at + 2 * stride + block] = magnitude((total - contentBefore[block + 1]) >> 7);
      bytes[at + 3 * stride + block] = this.purity(Math.max(0, block - 6), block);
      bytes[at + 4 * stride + block] = this.purity(block + 1, Math.min(count, block + 7));
      bytes[at + 5 * stride + block] = magnitude(block - lastLikely);
      if (chances[block] > CERTAIN * 0.7) lastLikely = block;
    }
    let nextLikely = count + 1000;
    let sectionEnd = count;
    for (let block = count - 1; block >= 0; block--) {
      const heading = this.page.heading[block];
      bytes[at + 6 * stride + block] = magnitude(nextLikely - block);
      bytes[at + 7 * stride + block] = this.purity(heading, sectionEnd);
      if (chances[block] > CERTAIN * 0.7) nextLikely = block;
      if (heading === block) sectionEnd = block;
    }
    table.addConstant(magnitude(total >> 7));
    table.addConstant(this.purity(0, count));
  }

  private addContainers(): void {
    const { table, contentBefore, values, page } = this;
    const { blocks, containers } = this.outline;
    const { first, end, count } = containers;
    const total = contentBefore[blocks.count];
    for (let index = 0; index < count; index++) values[index] = this.purity(first[index], end[index]);
    page.addForAncestors(values);
    let best = count - 1;
    let bestGain = 0;
    for (let index = 0; index < count; index++) {
      const content = contentBefore[end[index]] - contentBefore[first[index]];
      const gain = content / (total + (page.sizeBefore[end[index]] - page.sizeBefore[first[index]]) * CERTAIN);
      values[index] = share(content, total);
      if (gain <= bestGain) continue;
      best = index;
      bestGain = gain;
    }
    page.addForAncestors(values);
    // The container that would be the best answer if it had to be one: before it, after it, or how deep inside.
    const at = table.add();
    table.bytes.fill(1, at + end[best], at + blocks.count);
    for (let block = first[best]; block < end[best]; block++) {
      const level = page.ancestors.findIndex((ancestors) => ancestors[block] === best);
      table.bytes[at + block] = level < 0 ? 2 : 5 - level;
    }
    table.addConstant(share(bestGain * 2, 1));
    let middle = 0;
    while (contentBefore[middle + 1] * 2 < total) middle++;
    page.addSharedWith(middle);
  }

  private addLikes(): void {
    const { table, values, sums, page } = this;
    const { count, size } = this.outline.blocks;
    page.totalByGroup(this.content, page.pathLeader, values);
    table.addShares(values, page.totalByGroup(size, page.pathLeader, sums), 1 / CERTAIN);
    table.addShares(values, sums.fill(this.contentBefore[count], 0, count));
    page.totalByGroup(this.content, page.textLeader, values);
    for (let block = 0; block < count; block++) values[block] -= this.content[block];
    table.addShares(values, size, 1 / CERTAIN);
  }
}
