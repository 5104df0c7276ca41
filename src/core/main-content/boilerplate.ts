/** Knows what stands in and around a story but is no part of it, where the markup leaves no doubt. */

import { abs, max, min } from "../bytes/numbers.js";
import { Blocks } from "./outline.js";
import { PageAnalysis } from "./page-analysis.js";
import { Trait } from "./traits.js";
import { LineWord, Name } from "./vocabulary.js";

const LINK_BOX_NAMES: i32 = Name.Share | Name.Related;
const LINK_BOX_WORDS: i32 = LineWord.Share | LineWord.Related | LineWord.More;

/** The sizes of a label such as "Advertisement", of a date and time, of a line, and of a box. */
const LABEL: i32 = 16;
const DATE: i32 = 45;
const LINE: i32 = 100;
const BOX: i32 = 400;
/** A byline is this near the headline or the end, in blocks. Elsewhere it is who wrote a post or said a quote. */
const BYLINE_REACH: i32 = 4;
const SHORTEST_TITLE: i32 = 20;

export function isMostlyLinks(blocks: Blocks, block: i32): boolean {
  return blocks.linkSize[block] * 2 > blocks.size[block];
}

export function linkedLines(blocks: Blocks, block: i32): i32 {
  return isMostlyLinks(blocks, block) ? blocks.lines[block] : 0;
}

export function isLinkedTitle(blocks: Blocks, block: i32): boolean {
  return linkedLines(blocks, block) === 1 && blocks.linkSize[block] >= SHORTEST_TITLE * max(1, blocks.links[block]);
}

/** The site's chrome, which no kind of page wants: a short menu, a pager in a header, or a footer's copyright line. */
export function isChrome(blocks: Blocks, block: i32): boolean {
  const traits = blocks.traits[block];
  const isNotice = (traits & Trait.Footer) !== 0 && (blocks.words[block] & LineWord.Copyright) !== 0;
  const isPager =
    (blocks.names[block] & Name.Header) !== 0 &&
    (blocks.words[block] & LineWord.Related) !== 0 &&
    blocks.links[block] > 1;
  return blocks.size[block] <= BOX && (isNotice || isPager || (traits & Trait.Navigation) !== 0);
}

/** Captions, bylines, dates, share bars, related links, offers of newsletters, copyright lines, buttons and labels of ads. */
export function isBoilerplate(analysis: PageAnalysis, block: i32, lastOfStory: i32): boolean {
  const outline = analysis.outline;
  const sizeBefore = analysis.sizeBefore;
  const headline = analysis.headline;
  const blocks = outline.blocks;
  const containers = outline.containers;
  const size = blocks.size[block];
  const traits = blocks.traits[block];
  if (size > BOX || traits & (Trait.Code | Trait.Table | Trait.Heading)) return false;
  const parent = blocks.parent[block];
  const isInBox = sizeBefore[containers.end[parent]] - sizeBefore[containers.first[parent]] <= BOX;
  const names = blocks.names[block] | (isInBox ? containers.names[parent] : 0);
  const words = traits & Trait.List ? 0 : blocks.words[block];
  const lineWords = size <= LINE ? words : 0;
  if (blocks.images[block] > 0 && (traits & Trait.Caption || names & Name.Caption || lineWords & LineWord.Credit)) {
    return true;
  }
  if (isMostlyLinks(blocks, block) && (names & LINK_BOX_NAMES || lineWords & LINK_BOX_WORDS)) return true;
  if (names & Name.Byline && min(abs(block - headline), lastOfStory - block) <= BYLINE_REACH) return true;
  const isDate = (lineWords & LineWord.Date) !== 0 && size <= DATE && blocks.ending[block] === 0;
  if (isDate && abs(block - headline) <= BYLINE_REACH) return true;
  if (lineWords & LineWord.Copyright || (names & Name.Signup && words & LineWord.Signup)) return true;
  return size <= LABEL && ((traits & Trait.Control) | (words & LineWord.Advert)) !== 0;
}
