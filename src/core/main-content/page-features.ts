/** The features that come from the page's shape: of each block, its place, its containers and its groups. */

import { abs, bit, max, min } from "../bytes/numbers.js";
import { divide } from "../target.js";
import { isLinkedTitle, linkedLines } from "./boilerplate.js";
import { FeatureTable } from "./feature-table.js";
import { accumulate, PageAnalysis } from "./page-analysis.js";
import { magnitude, share, TOP } from "./scales.js";
import { TRAILING_OFF } from "./text-clues.js";
import { Trait } from "./traits.js";
import { LineWord } from "./vocabulary.js";

/** This many containers with one path are a series, such as posts or products. */
const SHORTEST_SERIES: i32 = 3;

export class PageFeatures {
  private readonly sums: Int32Array;
  private readonly values: Int32Array;
  private readonly leaders: Int32Array;

  constructor(
    capacity: i32,
    private readonly analysis: PageAnalysis,
    private readonly table: FeatureTable,
  ) {
    this.sums = new Int32Array(capacity);
    this.values = new Int32Array(capacity);
    this.leaders = new Int32Array(capacity);
  }

  add(): void {
    this.addOwn();
    this.addPlace();
    this.addContainers();
    this.addSeries();
    this.addGroups();
    this.addStory();
  }

  /**
   * How much of the page is in the smallest container that holds both a block and `anchor`, and how much of some amount
   * is in the largest around `anchor` that does not hold the block. `amountBefore` has running totals.
   */
  addSharedWith(anchor: i32, amountBefore: Int32Array, shift: i32): void {
    const table = this.table;
    const sizeBefore = this.analysis.sizeBefore;
    const outline = this.analysis.outline;
    const blocks = outline.blocks;
    const containers = outline.containers;
    const at = table.add();
    const inner = table.add();
    let from = anchor;
    let to = anchor + 1;
    for (let container = blocks.parent[anchor]; to - from < blocks.count; container = containers.parent[container]) {
      const first = containers.first[container];
      const end = containers.end[container];
      const value = share(sizeBefore[end] - sizeBefore[first], sizeBefore[blocks.count]);
      table.fill(at + first, at + from, value);
      table.fill(at + to, at + end, value);
      const amount = magnitude((amountBefore[to] - amountBefore[from]) >> shift);
      table.fill(inner + first, inner + from, amount);
      table.fill(inner + to, inner + end, amount);
      from = first;
      to = end;
    }
  }

  addDepthBelow(anchor: i32): void {
    const depth = this.analysis.outline.blocks.depth;
    const count = this.analysis.outline.blocks.count;
    const bytes = this.table.bytes;
    const at = this.table.add();
    const level = depth[anchor] - (TOP >> 1);
    for (let block = 0; block < count; block++) bytes[at + block] = max(0, min(TOP, depth[block] - level));
  }

  private addOwn(): void {
    const table = this.table;
    const values = this.values;
    const blocks = this.analysis.outline.blocks;
    const size = table.addMagnitudes(blocks.size);
    const links = table.addShares(blocks.linkSize, blocks.size);
    const ending = table.addValues(blocks.ending);
    table.addMagnitudes(blocks.images);
    table.addMagnitudes(blocks.links);
    table.addValues(blocks.capitals);
    table.addValues(blocks.digits);
    table.addValues(blocks.inTitle);
    table.addValues(blocks.inDescription);
    table.addValues(blocks.inLinkedData);
    table.addShares(blocks.jumps, blocks.links);
    for (let block = 0; block < blocks.count; block++) values[block] = divide(blocks.size[block], blocks.lines[block]);
    table.addMagnitudes(values);
    for (let block = 0; block < blocks.count; block++) values[block] = blocks.size[block] - blocks.linkSize[block];
    table.addMagnitudes(values);
    table.addNeighbours(size);
    table.addNeighbours(links);
    table.addNeighbours(ending);
  }

  private addPlace(): void {
    const table = this.table;
    const proseBefore = this.analysis.proseBefore;
    const sizeBefore = this.analysis.sizeBefore;
    const headline = this.analysis.headline;
    const heading = this.analysis.heading;
    const densest = this.analysis.densest;
    const densestShare = this.analysis.densestShare;
    const outline = this.analysis.outline;
    const count = outline.blocks.count;
    const parent = outline.blocks.parent;
    const bytes = table.bytes;
    const stride = table.stride;
    const at = table.add(8);
    for (let block = 0; block < count; block++) {
      const fromHeadline = magnitude(abs(block - headline)) >> 1;
      bytes[at + block] = share(sizeBefore[block], sizeBefore[count]);
      bytes[at + stride + block] = share(proseBefore[block], proseBefore[count]);
      bytes[at + 2 * stride + block] =
        block < headline ? 31 - fromHeadline : block === headline ? 32 : 32 + max(1, fromHeadline);
      bytes[at + 3 * stride + block] = magnitude(block - heading[block]);
      bytes[at + 4 * stride + block] = magnitude(outline.containers.end[parent[block]] - block - 1);
      bytes[at + 5 * stride + block] = magnitude(proseBefore[block] - proseBefore[max(0, block - 4)]);
      bytes[at + 6 * stride + block] = magnitude(proseBefore[min(count, block + 5)] - proseBefore[block + 1]);
      if (block > headline)
        bytes[at + 7 * stride + block] = magnitude(1 + ((proseBefore[block] - proseBefore[headline]) >> 3));
    }
    table.addConstant(magnitude(proseBefore[count] >> 2));
    table.addConstant(share(proseBefore[count], sizeBefore[count]));
    table.addConstant(densestShare);
    this.addSharedWith(headline, proseBefore, 2);
    this.addSharedWith(densest, proseBefore, 2);
    this.addDepthBelow(densest);
  }

  /** How each block stands to the lead. A short story is outweighed by what is around it, and is known only so. */
  private addStory(): void {
    const table = this.table;
    const analysis = this.analysis;
    const blocks = analysis.outline.blocks;
    const values = this.values;
    const lead = analysis.lead;
    const count = blocks.count;
    this.addSharedWith(lead, analysis.proseBefore, 2);
    for (let block = 0; block < count; block++) {
      const isNear = blocks.parent[block] === blocks.parent[lead];
      const likeness =
        blocks.path[block] === blocks.path[lead] ? 2 : bit(blocks.localPath[block] === blocks.localPath[lead]);
      values[block] = block === lead ? 6 : 2 * likeness + bit(isNear);
    }
    table.addValues(values);
    // The lines of links on the way from the lead.
    values[lead] = 0;
    for (let block = lead + 1; block < count; block++)
      values[block] = values[block - 1] + linkedLines(blocks, block - 1);
    for (let block = lead - 1; block >= 0; block--) values[block] = values[block + 1] + linkedLines(blocks, block + 1);
    table.addMagnitudes(values);
    table.addConstant(blocks.inTitle[analysis.headline]);
    for (let block = 0; block < count; block++) {
      const described = max(blocks.inDescription[block], blocks.inLinkedData[block]);
      values[block] = described > TOP >> 1 ? blocks.size[block] : 0;
    }
    table.addMagnitudes(analysis.totalByGroup(values, analysis.pathLeader, values));
    // Whether the blocks with its path come after links, as the summaries of teasers do.
    for (let block = 0; block < count; block++) {
      const first = analysis.outline.containers.first[blocks.parent[block]];
      const isLed =
        block > 0 && (isLinkedTitle(blocks, block - 1) || (block - first < 4 && isLinkedTitle(blocks, first)));
      values[block] = isLed ? blocks.size[block] : 0;
    }
    analysis.totalByGroup(values, analysis.pathLeader, values);
    table.addShares(values, analysis.pathSize);
  }

  private addContainers(): void {
    const table = this.table;
    const sums = this.sums;
    const values = this.values;
    const sizeBefore = this.analysis.sizeBefore;
    const proseBefore = this.analysis.proseBefore;
    const ancestors = this.analysis.ancestors;
    const outline = this.analysis.outline;
    const blocks = outline.blocks;
    const containers = outline.containers;
    const first = containers.first;
    const end = containers.end;
    const count = containers.count;
    for (let index = 0; index < count; index++) {
      values[index] = magnitude(sizeBefore[end[index]] - sizeBefore[first[index]]);
    }
    table.addForAncestors(values, ancestors);
    for (let index = 0; index < count; index++) values[index] = magnitude(containers.children[index]);
    table.addForAncestors(values, ancestors);
    for (let index = 0; index < count; index++) {
      values[index] = share(proseBefore[end[index]] - proseBefore[first[index]], proseBefore[blocks.count]);
    }
    table.addForAncestors(values, ancestors);
    this.addDensity(proseBefore, 1);
    accumulate(blocks.linkSize, blocks.count, sums);
    this.addDensity(sums, 1);
    accumulate(blocks.images, blocks.count, sums);
    this.addDensity(sums, 30);
    accumulate(blocks.controls, blocks.count, sums);
    this.addDensity(sums, 20);
  }

  /** How much of something each ancestor has for its size. `before` has running totals. */
  private addDensity(before: Int32Array, scale: f64): void {
    const values = this.values;
    const sizeBefore = this.analysis.sizeBefore;
    const ancestors = this.analysis.ancestors;
    const outline = this.analysis.outline;
    const first = outline.containers.first;
    const end = outline.containers.end;
    const count = outline.containers.count;
    for (let index = 0; index < count; index++) {
      const size = sizeBefore[end[index]] - sizeBefore[first[index]];
      values[index] = share(scale * (before[end[index]] - before[first[index]]), size);
    }
    this.table.addForAncestors(values, ancestors);
  }

  /** How often a block's parent is repeated, and of the outermost member of a series around it: how often, and what it is. */
  private addSeries(): void {
    const table = this.table;
    const values = this.values;
    const members = this.leaders;
    const repeats = this.sums;
    const sizeBefore = this.analysis.sizeBefore;
    const outline = this.analysis.outline;
    const blocks = outline.blocks;
    const containers = outline.containers;
    const first = containers.first;
    const end = containers.end;
    const parent = containers.parent;
    const count = containers.count;
    const root = count - 1;
    this.analysis.grouper.group(containers.path, count, members);
    repeats.fill(0, 0, count);
    for (let index = 0; index < count; index++) repeats[members[index]]++;
    for (let index = 0; index < count; index++) repeats[index] = repeats[members[index]];
    members[root] = root;
    for (let index = root - 1; index >= 0; index--) {
      const outer = members[parent[index]];
      members[index] = outer === root && repeats[index] >= SHORTEST_SERIES ? index : outer;
    }
    values.fill(0, 0, count);
    for (let block = 0; block < blocks.count; block++) {
      const isLinkedHeading = (blocks.traits[block] & Trait.Heading) !== 0 && blocks.linkSize[block] > 0;
      const isTeaser =
        isLinkedHeading || (blocks.words[block] & LineWord.More) !== 0 || blocks.ending[block] === TRAILING_OFF;
      values[members[blocks.parent[block]]] += bit(isTeaser);
    }
    const bytes = table.bytes;
    const stride = table.stride;
    const at = table.add(4);
    for (let block = 0; block < blocks.count; block++) {
      const member = members[blocks.parent[block]];
      bytes[at + block] = magnitude(repeats[blocks.parent[block]]);
      if (member === root) continue;
      bytes[at + stride + block] = magnitude(repeats[member]);
      bytes[at + 2 * stride + block] = magnitude(sizeBefore[end[member]] - sizeBefore[first[member]]);
      bytes[at + 3 * stride + block] = share(values[member], end[member] - first[member]);
    }
  }

  /** Of the blocks that have the same path, the same local path, or the same text. */
  private addGroups(): void {
    const table = this.table;
    const values = this.values;
    const analysis = this.analysis;
    const pathSize = analysis.pathSize;
    const pathLeader = analysis.pathLeader;
    const localPathLeader = analysis.localPathLeader;
    const textLeader = analysis.textLeader;
    const prose = analysis.prose;
    const proseBefore = analysis.proseBefore;
    const count = analysis.outline.blocks.count;
    const size = analysis.outline.blocks.size;
    const linkSize = analysis.outline.blocks.linkSize;
    const lines = analysis.outline.blocks.lines;
    table.addMagnitudes(pathSize);
    table.addShares(analysis.totalByGroup(linkSize, pathLeader, values), pathSize);
    table.addMagnitudes(analysis.totalByGroup(lines, pathLeader, values));
    for (let block = 0; block < count; block++) values[block] = divide(pathSize[block], values[block]);
    table.addMagnitudes(values);
    for (let block = 0; block < count; block++) values[block] = textLeader[block] < block ? size[block] : 0;
    table.addShares(analysis.totalByGroup(values, pathLeader, values), pathSize);
    table.addSharesOf(analysis.totalByGroup(prose, pathLeader, values), proseBefore[count]);
    table.addSharesOf(analysis.totalByGroup(prose, localPathLeader, values), proseBefore[count]);
    table.addMagnitudes(analysis.totalByGroup(values.fill(1, 0, count), textLeader, values));
    for (let block = 0; block < count; block++) values[block] = block - textLeader[block];
    table.addMagnitudes(values);
  }
}
