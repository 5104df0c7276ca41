/** Puts back what belongs with the chosen text: the model's labels care little for a small hole, and readers do. */

import { bit, max, min } from "../bytes/numbers.js";
import { isMostlyLinks } from "./boilerplate.js";
import { Blocks, ImageOwner } from "./outline.js";
import { PageAnalysis } from "./page-analysis.js";
import { Region } from "./region.js";
import { TOP } from "./scales.js";
import { INTRODUCING } from "./text-clues.js";
import { Trait } from "./traits.js";
import { LineWord, Name } from "./vocabulary.js";

/** Below these chances the model's word is evidence enough against a block: one of links, one at an edge, one in the site's chrome. */
const LEAST_CHANCE_OF_LINKS: i32 = 2;
const LEAST_CHANCE_AT_EDGE: i32 = 5;
const LEAST_CHANCE_IN_CHROME: i32 = 12;
/** Footnotes, the lists of a recipe and the first image are at most this many blocks from the rest of the text. */
const REACH: i32 = 12;
const ABOVE_HEADLINE: i32 = 3;
const LONGEST_LABEL: i32 = 24;
const SHORTEST_NOTE: i32 = 12;
const LONGEST_CAPTION: i32 = 600;
/** Neither a note nor a figure of the text is in one of these. */
const FOREIGN_TRAITS: i32 = Trait.Navigation | Trait.Control | Trait.Dialog;
const FOREIGN_NAMES: i32 = Name.Comment | Name.Related | Name.Advert;
/** The level of what is no heading. */
const BODY_TEXT: i32 = 5;

function levelOf(blocks: Blocks, block: i32): i32 {
  const traits = blocks.traits[block];
  return traits & Trait.TopHeading ? 1 : traits & Trait.MinorHeading ? 4 : traits & Trait.Subheading ? 3 : 2;
}

/** A heading's link to itself is as short as one. */
function noteMarksOf(blocks: Blocks, block: i32): i32 {
  return blocks.traits[block] & Trait.Heading ? 0 : blocks.noteMarks[block];
}

export class Repairs {
  private readonly balance: Int32Array;

  constructor(
    private readonly analysis: PageAnalysis,
    private readonly region: Region,
    private readonly chances: Int32Array,
    private readonly chosen: Uint8Array,
  ) {
    this.balance = new Int32Array(chosen.length);
  }

  /** In a manual, to drop a block needs evidence, and to keep one does not. */
  fillManual(): void {
    const blocks = this.analysis.outline.blocks;
    const region = this.region;
    const headline = this.analysis.headline;
    const isTitled = headline < region.first && headline + REACH > region.first && blocks.inTitle[headline] * 2 > TOP;
    if (isTitled && !isMostlyLinks(blocks, headline) && !region.isInChrome(headline)) this.chosen[headline] = 1;
    for (let block = region.first; block < region.last; block++) {
      const least = region.isInChrome(block)
        ? LEAST_CHANCE_IN_CHROME
        : isMostlyLinks(blocks, block)
          ? LEAST_CHANCE_OF_LINKS
          : 0;
      if (this.chances[block] >= least && !(blocks.traits[block] & Trait.Control)) this.chosen[block] = 1;
    }
    for (let block = region.first - 1; block >= 0 && this.extendsManual(block); block--) this.chosen[block] = 1;
    for (let block = region.last + 1; block < region.end && this.extendsManual(block); block++) this.chosen[block] = 1;
  }

  /** Code, headings, lists, tables and paragraphs that are next to chosen blocks. */
  fillHoles(): void {
    const analysis = this.analysis;
    const blocks = analysis.outline.blocks;
    const chosen = this.chosen;
    const traits = blocks.traits;
    const parent = blocks.parent;
    for (let block = 1; block < blocks.count; block++) {
      if (chosen[block] !== 0) continue;
      const follows = chosen[block - 1] !== 0;
      const precedes = block + 1 < blocks.count && chosen[block + 1] !== 0;
      if (!follows && !precedes) continue;
      const isWhole = (traits[block] & (Trait.List | Trait.Table)) !== 0 && parent[block] === parent[block - 1];
      if (
        isWhole &&
        follows &&
        blocks.ending[block - 1] === INTRODUCING &&
        !(blocks.words[block - 1] & LineWord.Related)
      ) {
        chosen[block] = 1;
      } else if (isMostlyLinks(blocks, block)) {
        // A heading may be a link to itself.
        chosen[block] = bit(precedes && (traits[block] & Trait.Heading) !== 0 && blocks.jumps[block] > 0);
      } else if (traits[block] & Trait.Code) {
        chosen[block] = bit(analysis.textLeader[block] === block);
      } else if (traits[block] & Trait.Heading) {
        chosen[block] = bit(
          precedes && block !== analysis.headline && (follows || parent[block] === parent[block + 1]),
        );
      } else if (follows && precedes) {
        const isLikeThem = blocks.path[block] === blocks.path[block - 1] && (traits[block] & Trait.Paragraph) !== 0;
        chosen[block] = bit(isLikeThem || (isWhole && parent[block] === parent[block + 1]));
      }
    }
  }

  /** Lines that only a `br` parts from chosen ones on both sides are of the same text. */
  fillBrokenLines(): void {
    const blocks = this.analysis.outline.blocks;
    let lastChosen = -1;
    for (let block = 0; block < blocks.count; block++) {
      const isLine = (blocks.traits[block] & Trait.Broken) !== 0;
      if (this.chosen[block] !== 0) {
        if (lastChosen >= 0) this.chosen.fill(1, lastChosen, block);
        lastChosen = block;
      } else if (!isLine || isMostlyLinks(blocks, block) || this.region.isInChromeOrAside(block)) {
        lastChosen = -1;
      } else if (lastChosen >= 0 && !this.sharesParent(lastChosen, block)) {
        lastChosen = -1;
      }
    }
  }

  /** Where a quarter of the text that one template made is chosen, the rest of it is posts too. */
  fillThread(): void {
    const analysis = this.analysis;
    const blocks = analysis.outline.blocks;
    const balance = this.balance;
    for (let block = 0; block < blocks.count; block++)
      balance[block] = (this.chosen[block] === 0 ? -1 : 3) * blocks.size[block];
    analysis.totalByGroup(balance, analysis.pathLeader, balance);
    for (let block = 0; block < blocks.count; block++) {
      if (balance[block] > 0 && this.chances[block] >= LEAST_CHANCE_AT_EDGE && !isMostlyLinks(blocks, block))
        this.chosen[block] = 1;
    }
  }

  /** Footnotes, and the lists of a recipe. */
  keepSupplements(): void {
    const blocks = this.analysis.outline.blocks;
    let hasNotes = false;
    let last = this.region.last;
    for (let block = max(0, this.region.first - REACH); block < min(blocks.count, last + REACH); block++) {
      if (this.chosen[block] !== 0) {
        if (noteMarksOf(blocks, block) > 0) hasNotes = true;
      } else if (this.isSupplement(block, hasNotes)) {
        this.chosen[block] = 1;
        const isTitled =
          block > 0 && (blocks.traits[block - 1] & Trait.Heading) !== 0 && block - 1 !== this.analysis.headline;
        if (isTitled || this.isLabelled(block)) this.chosen[block - 1] = 1;
        last = max(last, block);
      }
    }
  }

  /** Keeps the captions from just above the headline to the end of the text. Any caption that is kept has its images. */
  keepCaptions(): void {
    const blocks = this.analysis.outline.blocks;
    const owners = blocks.imageOwners;
    const region = this.region;
    const headline = this.analysis.headline;
    const top = headline < region.first && headline + 2 * REACH > region.first ? headline : region.first;
    // The last block at which a figure may start. One that follows the text may have others straight after it.
    let last = region.last + 1;
    // The block of this figure that the image stands before.
    let pictured = -1;
    for (let block = 0; block < blocks.count; block++) {
      if (!region.isMarked(block, Trait.Figure | Trait.Caption, Name.Caption)) {
        pictured = -1;
        continue;
      }
      if (owners[block] !== 0) pictured = block;
      else if (pictured < 0) pictured = this.picturedBeside(block);
      if (pictured < 0) continue;
      if (block >= top - ABOVE_HEADLINE && min(block, pictured) <= last) {
        last = max(last, block + 1);
        if (this.isCaption(block)) this.chosen[block] = 1;
      }
      if (this.chosen[block] !== 0) owners[pictured] |= ImageOwner.Caption;
    }
  }

  /** A heading whose section was dropped gets it back, or goes too. */
  settleHeadings(): void {
    const blocks = this.analysis.outline.blocks;
    const chosen = this.chosen;
    let end = blocks.count;
    // The level of the next chosen block.
    let nextLevel = 0;
    for (let block = blocks.count - 1; block >= 0; block--) {
      if (!(blocks.traits[block] & Trait.Heading)) {
        if (chosen[block] !== 0) nextLevel = BODY_TEXT;
        continue;
      }
      const level = levelOf(blocks, block);
      const isBare = nextLevel <= level && !(end === block + 1 && end < blocks.count && chosen[end] !== 0);
      if (chosen[block] !== 0 && isBare && block > this.region.first && !this.restoreSection(block, end))
        chosen[block] = 0;
      if (chosen[block] !== 0) nextLevel = level;
      end = block;
    }
  }

  /** Keeps what is beside a heading, up to `end`, and has nothing against it. Says whether there is any. */
  private restoreSection(heading: i32, end: i32): boolean {
    const blocks = this.analysis.outline.blocks;
    let block = heading + 1;
    for (; block < end && this.sharesParent(heading, block); block++) {
      if (this.chances[block] < LEAST_CHANCE_AT_EDGE || this.region.isInChromeOrAside(block)) break;
      if (isMostlyLinks(blocks, block) && blocks.words[heading] & LineWord.Related) break;
      this.chosen[block] = 1;
    }
    return block > heading + 1;
  }

  private extendsManual(block: i32): boolean {
    if (this.chosen[block] !== 0) return true;
    if (this.chances[block] < LEAST_CHANCE_AT_EDGE || this.region.isInChrome(block)) return false;
    return block >= min(this.region.start, this.analysis.headline);
  }

  /** It is known by its class, by the line above it, or by a link back to a text that `hasNotes`. */
  private isSupplement(block: i32, hasNotes: boolean): boolean {
    const blocks = this.analysis.outline.blocks;
    const region = this.region;
    if (this.analysis.textLeader[block] !== block || region.isMarked(block, FOREIGN_TRAITS, FOREIGN_NAMES))
      return false;
    if (region.isMarked(block, 0, Name.Supplement) || this.isLabelled(block)) return true;
    if (blocks.traits[block] & Trait.List && blocks.innerNames[block] & Name.Supplement) return true;
    const marks = noteMarksOf(blocks, block);
    const linksBack = marks * 2 >= blocks.lines[block] && blocks.size[block] >= SHORTEST_NOTE * marks;
    return hasNotes && linksBack && !region.isInChrome(block);
  }

  /** Whether it is a list below a line such as "Ingredients". */
  private isLabelled(block: i32): boolean {
    const blocks = this.analysis.outline.blocks;
    if (block === 0 || !(blocks.traits[block] & (Trait.List | Trait.Table)) || isMostlyLinks(blocks, block))
      return false;
    return (blocks.words[block - 1] & LineWord.Supplement) !== 0 && blocks.size[block - 1] <= LONGEST_LABEL;
  }

  /** For a caption with no image before it: the block after it or a label above it, if that has the image. Or -1. */
  private picturedBeside(block: i32): i32 {
    const blocks = this.analysis.outline.blocks;
    if (blocks.imageOwners[block + 1] === (ImageOwner.Any | ImageOwner.Previous)) return block + 1;
    const label = block - 1;
    if (label < 0 || this.chosen[label] !== 0 || blocks.size[label] > LONGEST_LABEL) return -1;
    return blocks.imageOwners[label] & ImageOwner.Next && this.sharesParent(label, block) ? label : -1;
  }

  /** Takes a block of a figure. */
  private isCaption(block: i32): boolean {
    const blocks = this.analysis.outline.blocks;
    const traits = blocks.traits[block];
    const isTeaser = (traits & Trait.Heading) !== 0 || (isMostlyLinks(blocks, block) && !(traits & Trait.Caption));
    const isButton = (blocks.innerTraits[block] & Trait.Control) !== 0 && blocks.size[block] <= LONGEST_LABEL;
    if (isTeaser || isButton || blocks.size[block] > LONGEST_CAPTION) return false;
    return !this.region.isMarked(block, FOREIGN_TRAITS | Trait.Aside, FOREIGN_NAMES);
  }

  /** Whether a later block is inside an earlier one's parent. */
  private sharesParent(earlier: i32, later: i32): boolean {
    const outline = this.analysis.outline;
    return later < outline.containers.end[outline.blocks.parent[earlier]];
  }
}
