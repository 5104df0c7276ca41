/**
 * Corrects the model's choice. Its labels care little for a stray line or a small hole, and readers do. Most of this is
 * for running text only: on a page of products, captions and links may be all there is.
 */

import { isFrame, isFurniture, isMostlyLinks } from "./furniture.js";
import { TOP } from "./scales.js";
import type { Survey } from "./survey.js";
import { bitsOf, LINE_WORDS, NAME_WORDS, PAGE_WORDS, Trait } from "./vocabulary.js";
import { INTRODUCING } from "./wording.js";

const COMMENT_NAMES = bitsOf(NAME_WORDS, "comment");
const FORUM_NAMES = bitsOf(NAME_WORDS, "forum");
const BODY_NAMES = bitsOf(NAME_WORDS, "body");
const FORUM_PAGE = bitsOf(PAGE_WORDS, "forum");
const RELATED_WORDS = bitsOf(LINE_WORDS, "related");
const PRICE_WORDS = bitsOf(LINE_WORDS, "price");

/** Content is running text if this much of it is prose. */
const LEAST_PROSE = 0.3;
/** More than this much of the content is no furniture, whatever it looks like. */
const MOST_FURNITURE = 0.3;
/** Less text than this before the comments is what starts a discussion, not a story. */
const SHORTEST_STORY = 300;
/** A price this few blocks below the headline makes it the name of a product. */
const PRICE_REACH = 3;

const enum Choice {
  Dropped,
  Kept,
  Doomed,
}

/** A story's text is without its headline, unless `keepsHeadline`. */
export function tidy(survey: Survey, chosen: Uint8Array, keepsHeadline: boolean): void {
  const { blocks } = survey.outline;
  let size = 0;
  let prose = 0;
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
    dropUpTo(survey, chosen, size * MOST_FURNITURE, (block) => isFurniture(survey, block, last));
  }
  dropUpTo(survey, chosen, Number.POSITIVE_INFINITY, (block) => isFrame(blocks, block));
  if (last > survey.headline && (keepsHeadline || !isRunningText || hasPrice(survey))) keepHeadline(survey, chosen);
}

/** Drops the chosen blocks that are unwanted, unless they are larger than `most` together or are all there is. */
function dropUpTo({ outline }: Survey, chosen: Uint8Array, most: number, isUnwanted: (block: number) => boolean): void {
  const { count, size } = outline.blocks;
  let unwanted = 0;
  let wanted = 0;
  for (let block = 0; block < count; block++) {
    if (chosen[block] === Choice.Dropped) continue;
    if (isUnwanted(block)) {
      chosen[block] = Choice.Doomed;
      unwanted += size[block];
    } else {
      wanted++;
    }
  }
  if (unwanted === 0) return;
  const verdict = unwanted > most || wanted === 0 ? Choice.Kept : Choice.Dropped;
  for (let block = 0; block < count; block++) if (chosen[block] === Choice.Doomed) chosen[block] = verdict;
}

/** Comments that follow a marked article go, however long they are. With no article before them they are a forum. */
function dropComments({ outline, prose }: Survey, chosen: Uint8Array): void {
  const { blocks, containers, pageWords } = outline;
  if (pageWords & FORUM_PAGE) return;
  let end = -1;
  for (let block = 0, size = 0; block < blocks.count && end < 0; block++) {
    size += chosen[block] * Math.min(blocks.size[block], prose[block] * 2);
    if (size >= SHORTEST_STORY) end = block;
  }
  if (end < 0) return;
  let traits = 0;
  let names = 0;
  for (let around = blocks.parent[end]; around !== containers.parent[around]; around = containers.parent[around]) {
    traits |= containers.traits[around];
    names |= containers.names[around];
  }
  if (names & (COMMENT_NAMES | FORUM_NAMES) || !(traits & Trait.Article || names & BODY_NAMES)) return;
  for (let container = 0; container < containers.count; container++) {
    const first = containers.first[container];
    if (containers.names[container] & COMMENT_NAMES && first > end) {
      chosen.fill(Choice.Dropped, first, containers.end[container]);
    }
  }
}

function fillHoles({ outline: { blocks }, textLeader, headline }: Survey, chosen: Uint8Array): void {
  const { count, traits, path, parent, ending, words } = blocks;
  for (let block = 1; block < count; block++) {
    if (chosen[block] === Choice.Kept) continue;
    const follows = chosen[block - 1] === Choice.Kept;
    const precedes = block + 1 < count && chosen[block + 1] === Choice.Kept;
    if (!follows && !precedes) continue;
    const isWhole = (traits[block] & (Trait.List | Trait.Table)) !== 0 && parent[block] === parent[block - 1];
    if (isWhole && follows && ending[block - 1] === INTRODUCING && !(words[block - 1] & RELATED_WORDS)) {
      chosen[block] = Choice.Kept;
    } else if (isMostlyLinks(blocks, block)) {
      chosen[block] = Choice.Dropped;
    } else if (traits[block] & Trait.Code) {
      chosen[block] = +(textLeader[block] === block);
    } else if (traits[block] & Trait.Heading) {
      chosen[block] = +(precedes && block !== headline && (follows || parent[block] === parent[block + 1]));
    } else if (follows && precedes) {
      const isLikeThem = path[block] === path[block - 1] && (traits[block] & Trait.Paragraph) !== 0;
      chosen[block] = +(isLikeThem || (isWhole && parent[block] === parent[block + 1]));
    }
  }
}

function hasPrice({ outline: { blocks }, headline, prose }: Survey): boolean {
  for (let block = headline + 1; block < blocks.count && block <= headline + PRICE_REACH; block++) {
    if (blocks.words[block] & PRICE_WORDS && prose[block] === 0) return true;
  }
  return false;
}

/** Only an `h1`, and a linked one only if the title agrees: a site's name is often both. */
function keepHeadline({ outline: { blocks }, headline }: Survey, chosen: Uint8Array): void {
  const isSure = blocks.linkSize[headline] === 0 || blocks.inTitle[headline] > TOP / 2;
  if (blocks.traits[headline] & Trait.TopHeading && isSure) chosen[headline] = Choice.Kept;
}
