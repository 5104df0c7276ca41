/**
 * Corrects the model's choice by what readers expect of each kind of page. Most of this is for running text only: on a
 * page of products, captions and links may be all there is.
 */

import { min } from "../bytes/numbers.js";
import { isBoilerplate, isFrame, isMostlyLinks } from "./boilerplate.js";
import { Blocks, Fact } from "./outline.js";
import { Region } from "./region.js";
import { Repairs } from "./repairs.js";
import { TOP } from "./scales.js";
import { Survey } from "./survey.js";
import { Trait } from "./traits.js";
import { LineWord, Name, PageWord } from "./vocabulary.js";

/** What the text is written as. A story's plain text is without its headline and captions. */
export const enum Output {
  Plain,
  Markdown,
  MarkdownWithImages,
}

/** More than this much of the content is no boilerplate, whatever it looks like. */
const MOST_BOILERPLATE: f64 = 0.3;
/** Less text than this before the comments is what starts a discussion, not a story. */
const SHORTEST_STORY: i32 = 300;
/** A price this few blocks below the headline makes it the name of a product. */
const PRICE_REACH: i32 = 3;

/** An `h1` this few blocks above the text is its own. */
const HEADLINE_REACH: i32 = 8;

const enum Choice {
  Dropped,
  Kept,
  Doubted,
}

export class Postprocessor {
  private readonly region: Region;
  private readonly repairs: Repairs;

  constructor(
    capacity: i32,
    private readonly survey: Survey,
    chances: Int32Array,
    private readonly chosen: Uint8Array,
  ) {
    const region = new Region(capacity, survey);
    this.region = region;
    this.repairs = new Repairs(survey, region, chances, chosen);
  }

  run(isManual: boolean, output: Output): void {
    const survey = this.survey;
    const chosen = this.chosen;
    const region = this.region;
    const repairs = this.repairs;
    const blocks = survey.outline.blocks;
    const facts = survey.outline.facts;
    const isThread =
      ((facts[Fact.NamedKind] | facts[Fact.DeclaredKind] | facts[Fact.AddressedKind]) & PageWord.Forum) !== 0;
    if (isThread) repairs.fillThread();
    else if (!isManual) dropComments(survey, chosen);
    region.find(chosen);
    const isText = isManual || region.isRunningText;
    if (isManual) repairs.fillManual();
    if (isText) {
      repairs.fillHoles();
      repairs.fillBrokenLines();
      if (!isManual) this.dropBoilerplate();
    }
    repairs.keepSupplements();
    for (let block = 0; block < blocks.count; block++) {
      if (chosen[block] !== Choice.Kept) continue;
      const isUnwanted =
        isFrame(blocks, block) || (isText && this.isMenu(block)) || (!isManual && this.isRecommendation(block));
      if (isUnwanted) chosen[block] = Choice.Doubted;
    }
    dropDoubted(blocks, chosen, Infinity);
    if (isText) repairs.settleHeadings();
    if (output === Output.MarkdownWithImages) repairs.keepCaptions();
    if (output !== Output.Plain || isManual || !region.isRunningText || hasPrice(survey)) this.keepHeadline();
  }

  /** Links in something that is called navigation, or many lines of them in a header. */
  private isMenu(block: i32): boolean {
    const blocks = this.survey.outline.blocks;
    if (!isMostlyLinks(blocks, block) || blocks.traits[block] & Trait.Heading) return false;
    return this.region.isMarked(block, blocks.lines[block] > 2 ? Trait.Header : 0, Name.Navigation);
  }

  /** Its class and its heading both say so. */
  private isRecommendation(block: i32): boolean {
    const words = this.survey.outline.blocks.words[this.survey.heading[block]];
    return (words & LineWord.Related) !== 0 && this.region.isMarked(block, 0, Name.Related);
  }

  private dropBoilerplate(): void {
    const chosen = this.chosen;
    const blocks = this.survey.outline.blocks;
    let last = blocks.count - 1;
    while (last > 0 && chosen[last] === Choice.Dropped) last--;
    for (let block = 0; block <= last; block++) {
      if (chosen[block] === Choice.Kept && isBoilerplate(this.survey, block, last)) chosen[block] = Choice.Doubted;
    }
    dropDoubted(blocks, chosen, MOST_BOILERPLATE * this.region.size);
  }

  /**
   * Keeps the likeliest headline, and the `h1` that the text starts with or is nearest below. A linked one counts only if
   * it leads to itself or the title agrees: a site's name is often an `h1` and a link.
   */
  private keepHeadline(): void {
    const blocks = this.survey.outline.blocks;
    const first = this.region.first;
    const headline = this.survey.headline;
    if (headline < this.region.last && this.isSureHeadline(headline)) this.chosen[headline] = Choice.Kept;
    for (let block = first; block >= 0 && block >= first - HEADLINE_REACH; block--) {
      if (!(blocks.traits[block] & Trait.TopHeading)) continue;
      if (block >= this.region.start && this.isSureHeadline(block)) this.chosen[block] = Choice.Kept;
      return;
    }
  }

  private isSureHeadline(block: i32): boolean {
    const blocks = this.survey.outline.blocks;
    const isOwn =
      blocks.links[block] === blocks.jumps[block] && (blocks.links[block] > 0 || blocks.linkSize[block] === 0);
    return (blocks.traits[block] & Trait.TopHeading) !== 0 && (isOwn || blocks.inTitle[block] * 2 > TOP);
  }
}

/** Drops the doubted blocks, unless they are larger than `most` together or are all there is. */
function dropDoubted(blocks: Blocks, chosen: Uint8Array, most: f64): void {
  let doubted: f64 = 0;
  let hasOthers = false;
  for (let block = 0; block < blocks.count; block++) {
    if (chosen[block] === Choice.Doubted) doubted += blocks.size[block];
    else if (chosen[block] === Choice.Kept) hasOthers = true;
  }
  if (doubted === 0) return;
  const verdict = doubted > most || !hasOthers ? Choice.Kept : Choice.Dropped;
  for (let block = 0; block < blocks.count; block++) if (chosen[block] === Choice.Doubted) chosen[block] = verdict;
}

/** Comments that follow a marked article go, however long they are. With no article before them they are a forum. */
function dropComments(survey: Survey, chosen: Uint8Array): void {
  const blocks = survey.outline.blocks;
  const containers = survey.outline.containers;
  let end = -1;
  for (let block = 0, size = 0; block < blocks.count && end < 0; block++) {
    if (chosen[block] === Choice.Kept) size += min(blocks.size[block], survey.prose[block] * 2);
    if (size >= SHORTEST_STORY) end = block;
  }
  if (end < 0) return;
  let traits = 0;
  let names = 0;
  for (let around = blocks.parent[end]; around !== containers.parent[around]; around = containers.parent[around]) {
    traits |= containers.traits[around];
    names |= containers.names[around];
  }
  if (names & (Name.Comment | Name.Forum) || !(traits & Trait.Article || names & Name.Body)) return;
  for (let container = 0; container < containers.count; container++) {
    const first = containers.first[container];
    if (containers.names[container] & Name.Comment && first > end) {
      chosen.fill(Choice.Dropped, first, containers.end[container]);
    }
  }
}

function hasPrice(survey: Survey): boolean {
  const blocks = survey.outline.blocks;
  const headline = survey.headline;
  for (let block = headline + 1; block < blocks.count && block <= headline + PRICE_REACH; block++) {
    if (blocks.words[block] & LineWord.Price && survey.prose[block] === 0) return true;
  }
  return false;
}
