/**
 * Corrects the model where markup leaves no doubt. Its labels care little for a stray line or a small hole, and readers
 * do. This applies to running text only: on a page of products, captions and links may be all there is.
 */

import type { Blocks } from "./outline.js";
import type { Survey } from "./survey.js";
import { bitsOf, LINE_WORDS, NAME_WORDS, Trait } from "./vocabulary.js";

const LINK_BOX_NAMES = bitsOf(NAME_WORDS, "share", "related");
const BYLINE_NAMES = bitsOf(NAME_WORDS, "byline");
const CAPTION_NAMES = bitsOf(NAME_WORDS, "caption");
const LINK_BOX_WORDS = bitsOf(LINE_WORDS, "share", "related");
const CREDIT_WORDS = bitsOf(LINE_WORDS, "credit");
const COPYRIGHT_WORDS = bitsOf(LINE_WORDS, "copyright");
const ADVERT_WORDS = bitsOf(LINE_WORDS, "advert");

/** Content is running text if this much of it is prose. */
const LEAST_PROSE = 0.3;
/** More than this much of the content is no furniture, whatever it looks like. */
const MOST_FURNITURE = 0.25;
/** The sizes of a label such as "Advertisement", of a line, and of a box. */
const LABEL = 16;
const LINE = 100;
const BOX = 400;
/** A byline is this near the headline, in blocks. Further on, it is who wrote a post or said a quote. */
const BYLINE_REACH = 4;

const enum Choice {
  Dropped,
  Kept,
  Furniture,
}

export function tidy(survey: Survey, chosen: Uint8Array): void {
  const { blocks } = survey.outline;
  let size = 0;
  let prose = 0;
  for (let block = 0; block < blocks.count; block++) {
    size += chosen[block] * blocks.size[block];
    prose += chosen[block] * survey.prose[block];
  }
  if (prose < size * LEAST_PROSE) return;
  fillHoles(survey, chosen);
  let furniture = 0;
  for (let block = 0; block < blocks.count; block++) {
    if (chosen[block] === Choice.Dropped || !isFurniture(survey, block)) continue;
    chosen[block] = Choice.Furniture;
    furniture += blocks.size[block];
  }
  const verdict = furniture > size * MOST_FURNITURE ? Choice.Kept : Choice.Dropped;
  for (let block = 0; block < blocks.count; block++) if (chosen[block] === Choice.Furniture) chosen[block] = verdict;
}

function fillHoles({ outline: { blocks }, textLeader, headline }: Survey, chosen: Uint8Array): void {
  const { count, traits, path, parent } = blocks;
  for (let block = 1; block < count; block++) {
    if (chosen[block] === Choice.Kept || isMostlyLinks(blocks, block)) continue;
    const follows = chosen[block - 1] === Choice.Kept;
    const precedes = block + 1 < count && chosen[block + 1] === Choice.Kept;
    if (traits[block] & Trait.Code) {
      chosen[block] = +((follows || precedes) && textLeader[block] === block);
    } else if (traits[block] & Trait.Heading) {
      chosen[block] = +(precedes && block !== headline && (follows || parent[block] === parent[block + 1]));
    } else if (follows && precedes) {
      const isAmongThem = parent[block] === parent[block - 1] && parent[block] === parent[block + 1];
      const isLikeThem = path[block] === path[block - 1] && (traits[block] & Trait.Paragraph) !== 0;
      chosen[block] = +(isLikeThem || (isAmongThem && (traits[block] & (Trait.List | Trait.Table)) !== 0));
    }
  }
}

function isMostlyLinks({ size, linkSize }: Blocks, block: number): boolean {
  return linkSize[block] * 2 > size[block];
}

/** Captions, bylines, share bars, related links, copyright lines, buttons and the labels of advertisements. */
function isFurniture({ outline: { blocks, containers }, sizeBefore, headline }: Survey, block: number): boolean {
  const size = blocks.size[block];
  const traits = blocks.traits[block];
  if (size > BOX || traits & (Trait.Code | Trait.Table | Trait.Heading)) return false;
  const parent = blocks.parent[block];
  const isInBox = sizeBefore[containers.end[parent]] - sizeBefore[containers.first[parent]] <= BOX;
  const names = blocks.names[block] | (isInBox ? containers.names[parent] : 0);
  const words = traits & Trait.List ? 0 : blocks.words[block];
  if (blocks.images[block] > 0) {
    const isCaption = (traits & Trait.Caption) !== 0 || (names & CAPTION_NAMES) !== 0;
    if (isCaption || (size <= LINE && words & CREDIT_WORDS)) return true;
  }
  if (isMostlyLinks(blocks, block) && (names & LINK_BOX_NAMES || (size <= LINE && words & LINK_BOX_WORDS))) return true;
  if (size <= LINE && names & BYLINE_NAMES && Math.abs(block - headline) <= BYLINE_REACH) return true;
  if (size <= LINE && words & COPYRIGHT_WORDS) return true;
  return size <= LABEL && ((traits & Trait.Control) | (words & ADVERT_WORDS)) !== 0;
}
