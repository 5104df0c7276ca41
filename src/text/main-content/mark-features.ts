/** The features that come from the vocabulary: how near each block is to each trait, name and word. */

import type { FeatureTable } from "./feature-table.js";
import * as scales from "./scales.js";
import { SHORTEST_PROSE, type Survey } from "./survey.js";
import { bitsOf, LINE_WORDS, NAME_WORDS, PAGE_WORDS, Trait } from "./vocabulary.js";

const { magnitude, share, TOP } = scales;
const [NAME_GROUPS, WORD_GROUPS, PAGE_GROUPS] = [NAME_WORDS, LINE_WORDS, PAGE_WORDS].map(
  (all) => Object.keys(all).length,
);
const INHERITED_TRAITS = (1 << Trait.Inherited) - 1;
/** Lines and containers that tell a page's kind by how much of it they are. */
const TELLING_WORDS = (["price", "date", "shop"] as const).map((group) => bitsOf(LINE_WORDS, group));
const TELLING_NAMES = (["comment", "forum", "body"] as const).map((group) => bitsOf(NAME_WORDS, group));
const BODY = bitsOf(NAME_WORDS, "body");

export class MarkFeatures {
  /** Where the columns of names start. */
  private names = 0;

  constructor(
    private readonly survey: Survey,
    private readonly table: FeatureTable,
  ) {}

  add(): void {
    const { table } = this;
    const traits = table.add(Trait.Count);
    this.names = table.add(NAME_GROUPS);
    this.markContainers(traits, table.add(WORD_GROUPS));
    this.markBlocks(traits, table.add(WORD_GROUPS));
    this.addKind();
    this.addBodyBefore();
  }

  /**
   * A container is as far as its share of the page's prose is large, so that `has-sidebar` around everything differs
   * from a sidebar. A short first line, such as "Related stories", names its container too.
   */
  private markContainers(traits: number, openings: number): void {
    const { table } = this;
    const { proseBefore, sizeBefore, outline } = this.survey;
    const { blocks, containers } = outline;
    const whole = proseBefore[blocks.count] * 8 + sizeBefore[blocks.count];
    for (let container = containers.count - 1; container >= 0; container--) {
      const first = containers.first[container];
      const end = containers.end[container];
      const part = (proseBefore[end] - proseBefore[first]) * 8 + sizeBefore[end] - sizeBefore[first];
      const nearness = TOP - 2 - ((share(part, whole) * 15) >> 4);
      table.mark(traits, containers.traits[container] & INHERITED_TRAITS, first, end, nearness);
      table.mark(this.names, containers.names[container], first, end, nearness);
      if (blocks.size[first] < SHORTEST_PROSE) table.mark(openings, blocks.words[first], first, end, nearness);
    }
  }

  private markBlocks(traits: number, words: number): void {
    const { table, names } = this;
    const { blocks } = this.survey.outline;
    for (let block = 0; block < blocks.count; block++) {
      if (blocks.size[block] < 2 * SHORTEST_PROSE * blocks.lines[block]) {
        table.markOne(traits, blocks.innerTraits[block], block, TOP - 1);
        table.markOne(names, blocks.innerNames[block], block, TOP - 1);
      } else {
        table.markOne(traits, blocks.innerTraits[block] & ~INHERITED_TRAITS, block, 1);
      }
      table.markOne(traits, blocks.traits[block], block, TOP);
      table.markOne(names, blocks.names[block], block, TOP);
      // A heading's words fade over the blocks below it.
      const heading = this.survey.heading[block];
      table.markOne(words, blocks.words[heading], block, Math.max(1, 32 - (block - heading)));
      table.markOne(words, blocks.words[block], block, TOP - (magnitude(blocks.size[block]) >> 1));
    }
  }

  private addKind(): void {
    const { table } = this;
    const { prose, proseBefore, outline } = this.survey;
    const { count, words } = outline.blocks;
    table.mark(table.add(PAGE_GROUPS), outline.pageWords, 0, count, TOP);
    for (const group of TELLING_WORDS) {
      let lines = 0;
      for (let block = 0; block < count; block++) lines += +((words[block] & group) !== 0);
      table.addConstant(magnitude(lines));
    }
    for (const group of TELLING_NAMES) {
      const at = table.columnOf(this.names, group);
      let marked = 0;
      for (let block = 0; block < count; block++) if (table.bytes[at + block] > 0) marked += prose[block];
      table.addConstant(share(marked, proseBefore[count]));
    }
  }

  /** For a block outside anything named as a text's body, how much such text has gone before. */
  private addBodyBefore(): void {
    const { bytes } = this.table;
    const { prose, outline } = this.survey;
    const body = this.table.columnOf(this.names, BODY);
    const at = this.table.add();
    let before = 0;
    for (let block = 0; block < outline.blocks.count; block++) {
      if (bytes[body + block] > 0) before += prose[block];
      else bytes[at + block] = magnitude(before >> 3);
    }
  }
}
