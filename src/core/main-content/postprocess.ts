/**
 * Corrects the model's choice by what readers expect of each kind of page. Most of this is for running text only: on a
 * page of products, captions and links may be all there is.
 */

import { dropComments, dropTeasers } from "./after-story.js";
import { isBoilerplate, isChrome, isMostlyLinks } from "./boilerplate.js";
import { Blocks, Fact } from "./outline.js";
import { PageAnalysis } from "./page-analysis.js";
import { CERTAIN } from "./predictor.js";
import { Region } from "./region.js";
import { Repairs } from "./repairs.js";
import { TOP } from "./scales.js";
import { Trait } from "./traits.js";
import { LineWord, Name, PageWord } from "./vocabulary.js";

/** What the text is written as. A story's plain text is without its headline and captions. */
export const enum OutputFormat {
  Plain,
  Markdown,
  MarkdownWithImages,
}

/** More than this much of the content is no boilerplate, whatever it looks like. */
const MOST_BOILERPLATE: f64 = 0.3;
/** A longer one that the model doubts is a list to choose from. */
const LONGEST_CONTROL: i32 = 400;
/** A head or foot has no more prose than this in a block. */
const LONGEST_NOTICE: i32 = 300;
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
    private readonly analysis: PageAnalysis,
    private readonly chances: Int32Array,
    private readonly chosen: Uint8Array,
  ) {
    const region = new Region(capacity, analysis);
    this.region = region;
    this.repairs = new Repairs(analysis, region, chances, chosen);
  }

  run(isManual: boolean, output: OutputFormat): void {
    const analysis = this.analysis;
    const chosen = this.chosen;
    const region = this.region;
    const repairs = this.repairs;
    const blocks = analysis.outline.blocks;
    const facts = analysis.outline.facts;
    const kinds = facts[Fact.NamedKind] | facts[Fact.DeclaredKind] | facts[Fact.AddressedKind];
    if (kinds & PageWord.Forum) {
      repairs.fillThread();
    } else if (!isManual) {
      dropComments(analysis, chosen);
      if (kinds & PageWord.Article && !(kinds & PageWord.Index)) dropTeasers(analysis, chosen);
    }
    region.find(chosen);
    const isText = isManual || region.isRunningText;
    if (isManual) {
      region.widenToMain();
      repairs.fillManual();
    }
    if (isText) {
      repairs.fillHoles();
      repairs.fillBrokenLines();
      if (!isManual) this.dropBoilerplate();
    }
    repairs.keepSupplements();
    for (let block = 0; block < blocks.count; block++) {
      if (chosen[block] === Choice.Kept && this.isUnwanted(block, isText, isManual)) chosen[block] = Choice.Doubted;
    }
    dropDoubted(blocks, chosen, Infinity);
    if (isText) repairs.settleHeadings();
    if (output === OutputFormat.MarkdownWithImages) repairs.keepCaptions();
    if (output !== OutputFormat.Plain || isManual || !region.isRunningText || hasPrice(analysis)) this.keepHeadline();
  }

  private isUnwanted(block: i32, isText: boolean, isManual: boolean): boolean {
    const blocks = this.analysis.outline.blocks;
    if (isChrome(blocks, block) || (isText && this.isMenu(block))) return true;
    const isControl = (blocks.traits[block] & Trait.Control) !== 0;
    if (isControl && blocks.size[block] > LONGEST_CONTROL && this.chances[block] * 2 < CERTAIN) return true;
    if (isControl && this.region.isMarked(block, isText ? Trait.Hidden | Trait.Form : Trait.Hidden, 0)) return true;
    return isManual ? this.isHeadOrFoot(block) : this.isRecommendation(block);
  }

  /** Links in something that is called navigation, or many lines of them in a header. */
  private isMenu(block: i32): boolean {
    const blocks = this.analysis.outline.blocks;
    if (!isMostlyLinks(blocks, block) || blocks.traits[block] & Trait.Heading) return false;
    return this.region.isMarked(block, blocks.lines[block] > 2 ? Trait.Header : 0, Name.Navigation);
  }

  /** Further in, such a class is more likely made from the title of a section. */
  private isHeadOrFoot(block: i32): boolean {
    const isAtEdge = block <= this.region.first || block >= this.region.last;
    const isTitle = (this.analysis.outline.blocks.traits[block] & Trait.TopHeading) !== 0;
    if (!isAtEdge || isTitle || this.analysis.prose[block] > LONGEST_NOTICE) return false;
    if (this.analysis.outline.blocks.words[block] & LineWord.Copyright) return true;
    return (
      this.region.isMarked(block, 0, Name.Navigation | Name.Footer) && !this.region.isMarked(block, 0, Name.Supplement)
    );
  }

  /** Its class and its heading both say so. */
  private isRecommendation(block: i32): boolean {
    const words = this.analysis.outline.blocks.words[this.analysis.heading[block]];
    return (words & LineWord.Related) !== 0 && this.region.isMarked(block, 0, Name.Related);
  }

  private dropBoilerplate(): void {
    const chosen = this.chosen;
    const blocks = this.analysis.outline.blocks;
    let last = blocks.count - 1;
    while (last > 0 && chosen[last] === Choice.Dropped) last--;
    for (let block = 0; block <= last; block++) {
      if (chosen[block] === Choice.Kept && isBoilerplate(this.analysis, block, last)) chosen[block] = Choice.Doubted;
    }
    dropDoubted(blocks, chosen, MOST_BOILERPLATE * this.region.size);
  }

  /**
   * Keeps the likeliest headline, and the `h1` that the text starts with or is nearest below. A linked one counts only if
   * it leads to itself or the title agrees: a site's name is often an `h1` and a link.
   */
  private keepHeadline(): void {
    const blocks = this.analysis.outline.blocks;
    const first = this.region.first;
    const headline = this.analysis.headline;
    if (headline < this.region.last && this.isSureHeadline(headline)) this.chosen[headline] = Choice.Kept;
    for (let block = first; block >= 0 && block >= first - HEADLINE_REACH; block--) {
      if (!(blocks.traits[block] & Trait.TopHeading)) continue;
      if (block >= this.region.start && this.isSureHeadline(block)) this.chosen[block] = Choice.Kept;
      return;
    }
  }

  private isSureHeadline(block: i32): boolean {
    const blocks = this.analysis.outline.blocks;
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

function hasPrice(analysis: PageAnalysis): boolean {
  const blocks = analysis.outline.blocks;
  const headline = analysis.headline;
  for (let block = headline + 1; block < blocks.count && block <= headline + PRICE_REACH; block++) {
    if (blocks.words[block] & LineWord.Price && analysis.prose[block] === 0) return true;
  }
  return false;
}
