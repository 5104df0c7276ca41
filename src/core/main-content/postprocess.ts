/**
 * Corrects the model's choice. Its labels care little for a stray line or a small hole, and readers do. Most of this is
 * for running text only: on a page of products, captions and links may be all there is.
 */

import { bit, min } from "../bytes/numbers.js";
import { isBoilerplate, isFrame, isMostlyLinks } from "./boilerplate.js";
import { Blocks } from "./outline.js";
import { TOP } from "./scales.js";
import { Survey } from "./survey.js";
import { Trait } from "./traits.js";
import { LineWord, Name, PageWord } from "./vocabulary.js";
import { INTRODUCING } from "./wording.js";

/** Content is running text if this much of it is prose. */
const LEAST_PROSE: f64 = 0.3;
/** More than this much of the content is no boilerplate, whatever it looks like. */
const MOST_BOILERPLATE: f64 = 0.3;
/** Less text than this before the comments is what starts a discussion, not a story. */
const SHORTEST_STORY: i32 = 300;
/** A price this few blocks below the headline makes it the name of a product. */
const PRICE_REACH: i32 = 3;

const enum Choice {
  Dropped,
  Kept,
  Doubted,
}

/** A story's text is without its headline, unless `keepsHeadline`. */
export function postprocess(survey: Survey, chosen: Uint8Array, keepsHeadline: boolean): void {
  const blocks = survey.outline.blocks;
  let size: f64 = 0;
  let prose: f64 = 0;
  let last = 0;
  dropComments(survey, chosen);
  for (let block = 0; block < blocks.count; block++) {
    if (chosen[block] === Choice.Dropped) continue;
    size += blocks.size[block];
    prose += survey.prose[block];
    last = block;
  }
  const isRunningText = prose >= size * LEAST_PROSE;
  if (isRunningText) {
    fillHoles(survey, chosen);
    for (let block = 0; block < blocks.count; block++) {
      if (chosen[block] === Choice.Kept && isBoilerplate(survey, block, last)) chosen[block] = Choice.Doubted;
    }
    dropDoubted(blocks, chosen, size * MOST_BOILERPLATE);
  }
  for (let block = 0; block < blocks.count; block++) {
    if (chosen[block] === Choice.Kept && isFrame(blocks, block)) chosen[block] = Choice.Doubted;
  }
  dropDoubted(blocks, chosen, Infinity);
  if (last > survey.headline && (keepsHeadline || !isRunningText || hasPrice(survey))) keepHeadline(survey, chosen);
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
  if (survey.outline.pageWords & PageWord.Forum) return;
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

function fillHoles(survey: Survey, chosen: Uint8Array): void {
  const blocks = survey.outline.blocks;
  const count = blocks.count;
  const traits = blocks.traits;
  const path = blocks.path;
  const parent = blocks.parent;
  const ending = blocks.ending;
  const words = blocks.words;
  for (let block = 1; block < count; block++) {
    if (chosen[block] === Choice.Kept) continue;
    const follows = chosen[block - 1] === Choice.Kept;
    const precedes = block + 1 < count && chosen[block + 1] === Choice.Kept;
    if (!follows && !precedes) continue;
    const isWhole = (traits[block] & (Trait.List | Trait.Table)) !== 0 && parent[block] === parent[block - 1];
    if (isWhole && follows && ending[block - 1] === INTRODUCING && !(words[block - 1] & LineWord.Related)) {
      chosen[block] = Choice.Kept;
    } else if (isMostlyLinks(blocks, block)) {
      chosen[block] = Choice.Dropped;
    } else if (traits[block] & Trait.Code) {
      chosen[block] = bit(survey.textLeader[block] === block);
    } else if (traits[block] & Trait.Heading) {
      chosen[block] = bit(precedes && block !== survey.headline && (follows || parent[block] === parent[block + 1]));
    } else if (follows && precedes) {
      const isLikeThem = path[block] === path[block - 1] && (traits[block] & Trait.Paragraph) !== 0;
      chosen[block] = bit(isLikeThem || (isWhole && parent[block] === parent[block + 1]));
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

/** Only an `h1`, and a linked one only if the title agrees: a site's name is often both. */
function keepHeadline(survey: Survey, chosen: Uint8Array): void {
  const blocks = survey.outline.blocks;
  const headline = survey.headline;
  const isSure = blocks.linkSize[headline] === 0 || blocks.inTitle[headline] * 2 > TOP;
  if (blocks.traits[headline] & Trait.TopHeading && isSure) chosen[headline] = Choice.Kept;
}
