/** The features that come from the vocabulary: how near each block is to each trait, name and word. */

import { bit, max } from "../bytes/numbers.js";
import { FeatureTable } from "./feature-table.js";
import { Fact } from "./outline.js";
import { PageAnalysis, SHORTEST_PROSE } from "./page-analysis.js";
import { magnitude, share, TOP } from "./scales.js";
import { Trait } from "./traits.js";
import { LineWord, Name, PageWord } from "./vocabulary.js";

const INHERITED_TRAITS: i32 = (1 << Trait.Inherited) - 1;
/** Lines and containers that tell a page's kind by how much of it they are. */
const TELLING_WORDS: i32[] = [LineWord.Price, LineWord.Date, LineWord.Shop];
const TELLING_NAMES: i32[] = [Name.Comment, Name.Forum, Name.Body];

export class VocabularyFeatures {
  /** Where the columns of names start. */
  private names: i32 = 0;

  constructor(
    private readonly analysis: PageAnalysis,
    private readonly table: FeatureTable,
  ) {}

  add(): void {
    const table = this.table;
    const traits = table.add(Trait.Count);
    this.names = table.add(Name.Count);
    this.markContainers(traits, table.add(LineWord.Count));
    this.markBlocks(traits, table.add(LineWord.Count));
    this.addKind();
    this.addBodyBefore();
  }

  /**
   * A container is as far as its share of the page's prose is large, so that `has-sidebar` around everything differs
   * from a sidebar. A short first line, such as "Related stories", names its container too.
   */
  private markContainers(traits: i32, openings: i32): void {
    const table = this.table;
    const proseBefore = this.analysis.proseBefore;
    const sizeBefore = this.analysis.sizeBefore;
    const outline = this.analysis.outline;
    const blocks = outline.blocks;
    const containers = outline.containers;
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

  private markBlocks(traits: i32, words: i32): void {
    const table = this.table;
    const names = this.names;
    const blocks = this.analysis.outline.blocks;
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
      const heading = this.analysis.heading[block];
      table.markOne(words, blocks.words[heading], block, max(1, 32 - (block - heading)));
      table.markOne(words, blocks.words[block], block, TOP - (magnitude(blocks.size[block]) >> 1));
    }
  }

  private addKind(): void {
    const table = this.table;
    const prose = this.analysis.prose;
    const proseBefore = this.analysis.proseBefore;
    const outline = this.analysis.outline;
    const count = outline.blocks.count;
    const words = outline.blocks.words;
    const facts = outline.facts;
    for (let kind = 1; kind < 1 << PageWord.Count; kind <<= 1) {
      const claims = bit((facts[Fact.NamedKind] & kind) !== 0) + bit((facts[Fact.AddressedKind] & kind) !== 0);
      table.addConstant(8 * claims + (facts[Fact.DeclaredKind] & kind ? 16 : 0));
    }
    table.addConstant(share(facts[Fact.FileLinks], facts[Fact.OutwardLinks]));
    let code = 0;
    for (let block = 0; block < count; block++) {
      code += bit(((outline.blocks.traits[block] | outline.blocks.innerTraits[block]) & Trait.Code) !== 0);
    }
    table.addConstant(share(code * 4, count));
    for (let group = 0; group < TELLING_WORDS.length; group++) {
      let lines = 0;
      for (let block = 0; block < count; block++) lines += bit((words[block] & TELLING_WORDS[group]) !== 0);
      table.addConstant(magnitude(lines));
    }
    for (let group = 0; group < TELLING_NAMES.length; group++) {
      const at = table.columnOf(this.names, TELLING_NAMES[group]);
      let marked = 0;
      for (let block = 0; block < count; block++) if (table.bytes[at + block] > 0) marked += prose[block];
      table.addConstant(share(marked, proseBefore[count]));
    }
  }

  /** For a block outside anything named as a text's body, how much such text has gone before. */
  private addBodyBefore(): void {
    const bytes = this.table.bytes;
    const prose = this.analysis.prose;
    const outline = this.analysis.outline;
    const body = this.table.columnOf(this.names, Name.Body);
    const at = this.table.add();
    let before = 0;
    for (let block = 0; block < outline.blocks.count; block++) {
      if (bytes[body + block] > 0) before += prose[block];
      else bytes[at + block] = magnitude(before >> 3);
    }
  }
}
