/** The features that come from the page alone: of each block, its neighbours, its containers and its likes. */

import { type FeatureTable, magnitude, share, TOP } from "./feature-table.js";
import { groupByKey } from "./hashing.js";
import { column, type Outline } from "./outline.js";
import { LINE_WORDS, NAME_WORDS, Trait } from "./vocabulary.js";

const NAME_GROUPS = Object.keys(NAME_WORDS).length;
const WORD_GROUPS = Object.keys(LINE_WORDS).length;
const INHERITED_TRAITS = (1 << Trait.Inherited) - 1;
/** A line's text counts as prose from this size on. */
const SHORTEST_PROSE = 40;

/** Sets `sums[block]` to the total of the blocks before it. */
export function accumulate(values: Int32Array, count: number, sums: Int32Array): void {
  for (let block = 0; block < count; block++) sums[block + 1] = sums[block] + values[block];
}

export class PageFeatures {
  /** Each block's parent, grandparent and great-grandparent. */
  readonly ancestors: Int32Array[];
  /** The first block with the same path, the first with the same text, and the last heading. */
  readonly pathLeader = column();
  readonly textLeader = column();
  readonly heading = column();
  readonly sizeBefore = column();
  /** The block that is most likely the page's headline. */
  headline = 0;
  private readonly prose = column();
  private readonly proseBefore = column();
  private readonly sums = column();
  private readonly values = column();
  private readonly leaders = column();
  private readonly totals = column();

  constructor(
    private readonly outline: Outline,
    private readonly table: FeatureTable,
  ) {
    this.ancestors = [outline.blocks.parent, column(), column()];
  }

  add(): void {
    this.survey();
    this.addOwn();
    this.addMarks();
    this.addPlace();
    this.addContainers();
    this.addLikes();
  }

  private survey(): void {
    const { blocks, containers } = this.outline;
    const { count, size, linkSize, lines, traits, inTitle } = blocks;
    const [parents, grandparents, greatGrandparents] = this.ancestors;
    let heading = 0;
    let best = -1;
    for (let block = 0; block < count; block++) {
      this.prose[block] = Math.max(0, size[block] - 2 * linkSize[block] - SHORTEST_PROSE * lines[block]);
      grandparents[block] = containers.parent[parents[block]];
      greatGrandparents[block] = containers.parent[grandparents[block]];
      if (traits[block] & Trait.Heading) heading = block;
      this.heading[block] = heading;
      const rank = (traits[block] & Trait.TopHeading ? 30 : 0) + (traits[block] & Trait.Heading ? 10 : 0);
      const claim = inTitle[block] + rank - (linkSize[block] > 0 ? 10 : 0);
      if (claim <= best) continue;
      best = claim;
      this.headline = block;
    }
    accumulate(size, count, this.sizeBefore);
    accumulate(this.prose, count, this.proseBefore);
    groupByKey(blocks.path, count, this.pathLeader);
    groupByKey(blocks.textHash, count, this.textLeader);
  }

  private addOwn(): void {
    const { table, values } = this;
    const { blocks } = this.outline;
    const size = table.addMagnitudes(blocks.size);
    const links = table.addShares(blocks.linkSize, blocks.size);
    const ending = table.addValues(blocks.ending);
    const images = table.addMagnitudes(blocks.images);
    table.addMagnitudes(blocks.lines);
    table.addMagnitudes(blocks.links);
    table.addMagnitudes(blocks.stops);
    table.addMagnitudes(blocks.controls);
    table.addShares(blocks.stops, blocks.size, 8);
    table.addValues(blocks.capitals);
    table.addValues(blocks.digits);
    table.addValues(blocks.inTitle);
    table.addValues(blocks.inDescription);
    for (let block = 0; block < blocks.count; block++) values[block] = blocks.size[block] / blocks.lines[block];
    table.addMagnitudes(values);
    for (const offset of [-2, -1, 1, 2]) table.addNeighbour(size, offset);
    for (const offset of [-1, 1]) table.addNeighbour(links, offset);
    table.addNeighbour(ending, -1);
    table.addNeighbour(ending, 1);
    table.addNeighbour(images, 1);
  }

  /**
   * For each trait and name, how near its nearest bearer is. A container is as far as its share of the page's prose is
   * large, so that `has-sidebar` around everything differs from a sidebar.
   */
  private addMarks(): void {
    const { table, proseBefore, sizeBefore } = this;
    const { blocks, containers } = this.outline;
    const traits = table.add(Trait.Count);
    const names = table.add(NAME_GROUPS);
    const words = table.add(WORD_GROUPS);
    const whole = proseBefore[blocks.count] * 8 + sizeBefore[blocks.count];
    for (let container = containers.count - 1; container >= 0; container--) {
      const first = containers.first[container];
      const end = containers.end[container];
      const part = (proseBefore[end] - proseBefore[first]) * 8 + sizeBefore[end] - sizeBefore[first];
      const nearness = TOP - 2 - ((share(part, whole) * 15) >> 4);
      table.mark(traits, containers.traits[container] & INHERITED_TRAITS, first, end, nearness);
      table.mark(names, containers.names[container], first, end, nearness);
    }
    for (let block = 0; block < blocks.count; block++) {
      const end = block + 1;
      const inner = blocks.size[block] < 2 * SHORTEST_PROSE * blocks.lines[block] ? TOP - 1 : 0;
      table.mark(traits, blocks.innerTraits[block] & ~INHERITED_TRAITS, block, end, inner || 1);
      if (inner > 0) table.mark(traits, blocks.innerTraits[block] & INHERITED_TRAITS, block, end, inner);
      if (inner > 0) table.mark(names, blocks.innerNames[block], block, end, inner);
      table.mark(traits, blocks.traits[block], block, end, TOP);
      table.mark(names, blocks.names[block], block, end, TOP);
      // A heading's words fade over the blocks below it.
      const heading = this.heading[block];
      table.mark(words, blocks.words[heading], block, end, Math.max(1, 32 - (block - heading)));
      table.mark(words, blocks.words[block], block, end, TOP - (magnitude(blocks.size[block]) >> 1));
    }
  }

  private addPlace(): void {
    const { table, proseBefore, sizeBefore, headline } = this;
    const { blocks, containers } = this.outline;
    const { count } = blocks;
    const { bytes, stride } = table;
    const at = table.add(8);
    for (let block = 0; block < count; block++) {
      const parent = blocks.parent[block];
      const fromHeadline = magnitude(Math.abs(block - headline)) >> 1;
      bytes[at + block] = share(sizeBefore[block], sizeBefore[count]);
      bytes[at + stride + block] = share(proseBefore[block], proseBefore[count]);
      bytes[at + 2 * stride + block] =
        block < headline ? 31 - fromHeadline : block === headline ? 32 : 32 + Math.max(1, fromHeadline);
      bytes[at + 3 * stride + block] = magnitude(block - this.heading[block]);
      bytes[at + 4 * stride + block] = magnitude(block - containers.first[parent]);
      bytes[at + 5 * stride + block] = magnitude(containers.end[parent] - block - 1);
      const from = Math.max(0, block - 4);
      const to = Math.min(count, block + 5);
      bytes[at + 6 * stride + block] = magnitude(proseBefore[block] - proseBefore[from]);
      bytes[at + 7 * stride + block] = magnitude(proseBefore[to] - proseBefore[block + 1]);
    }
    table.addConstant(magnitude(proseBefore[count] >> 2));
    table.addConstant(share(proseBefore[count], sizeBefore[count]));
    this.addSharedWith(headline);
  }

  /** How much of the page is in the smallest container that holds both a block and `anchor`. */
  addSharedWith(anchor: number): void {
    const { blocks, containers } = this.outline;
    const { sizeBefore, table } = this;
    const at = table.add();
    let from = anchor;
    let to = anchor + 1;
    for (let container = blocks.parent[anchor]; to - from < blocks.count; container = containers.parent[container]) {
      const first = containers.first[container];
      const end = containers.end[container];
      const value = share(sizeBefore[end] - sizeBefore[first], sizeBefore[blocks.count]);
      table.bytes.fill(value, at + first, at + from).fill(value, at + to, at + end);
      from = first;
      to = end;
    }
  }

  private addContainers(): void {
    const { sizeBefore, proseBefore, sums, values, leaders, totals } = this;
    const { blocks, containers } = this.outline;
    const { first, end, count } = containers;
    for (let index = 0; index < count; index++)
      values[index] = magnitude(sizeBefore[end[index]] - sizeBefore[first[index]]);
    this.addForAncestors(values);
    for (let index = 0; index < count; index++) values[index] = magnitude(containers.children[index]);
    this.addForAncestors(values);
    for (let index = 0; index < count; index++) {
      values[index] = share(proseBefore[end[index]] - proseBefore[first[index]], proseBefore[blocks.count]);
    }
    this.addForAncestors(values);
    this.addDensity(proseBefore, 1);
    accumulate(blocks.linkSize, blocks.count, sums);
    this.addDensity(sums, 1);
    accumulate(blocks.images, blocks.count, sums);
    this.addDensity(sums, 30);
    accumulate(blocks.controls, blocks.count, sums);
    this.addDensity(sums, 20);
    groupByKey(containers.path, count, leaders);
    totals.fill(0, 0, count);
    for (let index = 0; index < count; index++) totals[leaders[index]]++;
    for (let index = 0; index < count; index++) values[index] = magnitude(totals[leaders[index]]);
    this.addForAncestors(values);
  }

  /** How much of something each ancestor has for its size. `before` has running totals. */
  private addDensity(before: Int32Array, scale: number): void {
    const { sizeBefore, values } = this;
    const { first, end, count } = this.outline.containers;
    for (let index = 0; index < count; index++) {
      const size = sizeBefore[end[index]] - sizeBefore[first[index]];
      values[index] = share((before[end[index]] - before[first[index]]) * scale, size);
    }
    this.addForAncestors(values);
  }

  addForAncestors(values: Int32Array): void {
    for (const level of this.ancestors) this.table.addLookedUp(values, level);
  }

  /** Of the blocks that have the same path, and of those that have the same text. */
  private addLikes(): void {
    const { table, values, sums, pathLeader, textLeader } = this;
    const { blocks } = this.outline;
    const { count } = blocks;
    this.totalByGroup(blocks.size, pathLeader, sums);
    table.addMagnitudes(sums);
    table.addShares(this.totalByGroup(blocks.linkSize, pathLeader, values), sums);
    this.totalByGroup(blocks.lines, pathLeader, values);
    table.addMagnitudes(values);
    for (let block = 0; block < count; block++) values[block] = sums[block] / values[block];
    table.addMagnitudes(values);
    this.totalByGroup(this.prose, pathLeader, values);
    for (let block = 0; block < count; block++) values[block] = share(values[block], this.proseBefore[count]);
    table.addValues(values);
    table.addMagnitudes(this.totalByGroup(values.fill(1, 0, count), textLeader, values));
    for (let block = 0; block < count; block++) values[block] = block - textLeader[block];
    table.addMagnitudes(values);
    for (let block = 0; block < count; block++) values[block] = textLeader[block] < block ? blocks.size[block] : 0;
    table.addShares(this.totalByGroup(values, pathLeader, values), sums);
  }

  /** Gives each block the total of its group. `result` may be `amounts`. */
  totalByGroup(amounts: Int32Array, leaders: Int32Array, result: Int32Array): Int32Array {
    const { totals } = this;
    const { count } = this.outline.blocks;
    totals.fill(0, 0, count);
    for (let block = 0; block < count; block++) totals[leaders[block]] += amounts[block];
    for (let block = 0; block < count; block++) result[block] = totals[leaders[block]];
    return result;
  }
}
