/** The features of a later pass: what the pass before made of a block, and of everything around it. */

import type { FeatureTable } from "./feature-table.js";
import { CERTAIN } from "./forest.js";
import { column } from "./outline.js";
import type { PageFeatures } from "./page-features.js";
import * as scales from "./scales.js";
import { accumulate, type Survey } from "./survey.js";

const { magnitude, share, TOP } = scales;
const LIKELY = 45;

export class ContextFeatures {
  /** A block's size times its chance: the content that it is expected to have. */
  private readonly content = column();
  private readonly contentBefore = column();
  private readonly values = column();
  private readonly sums = column();

  constructor(
    private readonly survey: Survey,
    private readonly table: FeatureTable,
    private readonly page: PageFeatures,
  ) {}

  add(chances: Int32Array): void {
    const { table, content, values } = this;
    const { count, size } = this.survey.outline.blocks;
    for (let block = 0; block < count; block++) {
      content[block] = size[block] * chances[block];
      values[block] = Math.min(TOP, chances[block]);
    }
    accumulate(content, count, this.contentBefore);
    table.addNeighbours(table.addValues(values));
    table.addLookedUp(values, this.survey.heading);
    this.addSurroundings(chances);
    this.addContainers();
    this.addLikes();
  }

  /** The share of content in the blocks from `first` up to `end`. */
  private purity(first: number, end: number): number {
    const { sizeBefore } = this.survey;
    return share(this.contentBefore[end] - this.contentBefore[first], (sizeBefore[end] - sizeBefore[first]) * CERTAIN);
  }

  private addSurroundings(chances: Int32Array): void {
    const { table, contentBefore } = this;
    const { count } = this.survey.outline.blocks;
    const { bytes, stride } = table;
    const total = contentBefore[count];
    const at = table.add(7);
    let lastLikely = -1000;
    for (let block = 0; block < count; block++) {
      bytes[at + block] = share(contentBefore[block], total);
      bytes[at + stride + block] = magnitude((total - contentBefore[block + 1]) >> 7);
      bytes[at + 2 * stride + block] = this.purity(Math.max(0, block - 6), block);
      bytes[at + 3 * stride + block] = this.purity(block + 1, Math.min(count, block + 7));
      bytes[at + 4 * stride + block] = magnitude(block - lastLikely);
      if (chances[block] >= LIKELY) lastLikely = block;
    }
    let nextLikely = count + 1000;
    let sectionEnd = count;
    for (let block = count - 1; block >= 0; block--) {
      const heading = this.survey.heading[block];
      bytes[at + 5 * stride + block] = magnitude(nextLikely - block);
      bytes[at + 6 * stride + block] = this.purity(heading, sectionEnd);
      if (chances[block] >= LIKELY) nextLikely = block;
      if (heading === block) sectionEnd = block;
    }
    table.addConstant(magnitude(total >> 7));
  }

  private addContainers(): void {
    const { table, contentBefore, values } = this;
    const { ancestors, sizeBefore, outline } = this.survey;
    const { first, end, count } = outline.containers;
    const total = contentBefore[outline.blocks.count];
    for (let index = 0; index < count; index++) values[index] = this.purity(first[index], end[index]);
    table.addForAncestors(values, ancestors);
    let best = count - 1;
    let bestGain = 0;
    for (let index = 0; index < count; index++) {
      const content = contentBefore[end[index]] - contentBefore[first[index]];
      const gain = content / (total + (sizeBefore[end[index]] - sizeBefore[first[index]]) * CERTAIN);
      values[index] = share(content, total);
      if (gain <= bestGain) continue;
      best = index;
      bestGain = gain;
    }
    table.addForAncestors(values, ancestors);
    this.addPlaceIn(best);
    table.addConstant(share(bestGain * 2, 1));
    let middle = 0;
    while (contentBefore[middle + 1] * 2 < total) middle++;
    this.page.addSharedWith(middle);
  }

  /** For the container that would be the best answer if it had to be one: before it, after it, or how deep inside. */
  private addPlaceIn(best: number): void {
    const { table } = this;
    const { blocks, containers } = this.survey.outline;
    const [parents, grandparents, greatGrandparents] = this.survey.ancestors;
    const at = table.add();
    table.fill(at + containers.end[best], at + blocks.count, 1);
    for (let block = containers.first[best]; block < containers.end[best]; block++) {
      table.bytes[at + block] =
        parents[block] === best ? 5 : grandparents[block] === best ? 4 : greatGrandparents[block] === best ? 3 : 2;
    }
  }

  private addLikes(): void {
    const { table, values, sums, survey, content } = this;
    const { count, size } = survey.outline.blocks;
    const total = this.contentBefore[count];
    for (const leaders of [survey.kinLeader, survey.pathLeader]) {
      survey.totalByGroup(content, leaders, values);
      table.addShares(values, survey.totalByGroup(size, leaders, sums), 1 / CERTAIN);
      table.addSharesOf(values, total);
    }
    let typical = 0;
    for (let block = 1; block < count; block++) if (values[block] > values[typical]) typical = block;
    table.addConstant(share(values[typical], total));
    this.page.addDepthBelow(typical);
    survey.totalByGroup(content, survey.textLeader, values);
    for (let block = 0; block < count; block++) values[block] -= content[block];
    table.addShares(values, size, 1 / CERTAIN);
  }
}
