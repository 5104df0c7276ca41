/** Knows what stands in and around a story but is no part of it, where the markup leaves no doubt. */

import type { Blocks } from "./outline.js";
import type { Survey } from "./survey.js";
import { bitsOf, LINE_WORDS, NAME_WORDS, Trait } from "./vocabulary.js";

const LINK_BOX_NAMES = bitsOf(NAME_WORDS, "share", "related");
const BYLINE_NAMES = bitsOf(NAME_WORDS, "byline");
const CAPTION_NAMES = bitsOf(NAME_WORDS, "caption");
const SIGNUP_NAMES = bitsOf(NAME_WORDS, "signup");
const LINK_BOX_WORDS = bitsOf(LINE_WORDS, "share", "related", "more");
const CREDIT_WORDS = bitsOf(LINE_WORDS, "credit");
const DATE_WORDS = bitsOf(LINE_WORDS, "date");
const SIGNUP_WORDS = bitsOf(LINE_WORDS, "signup");
const COPYRIGHT_WORDS = bitsOf(LINE_WORDS, "copyright");
const ADVERT_WORDS = bitsOf(LINE_WORDS, "advert");

/** The sizes of a label such as "Advertisement", of a date and time, of a line, and of a box. */
const LABEL = 16;
const DATE = 45;
const LINE = 100;
const BOX = 400;
/** A byline is this near the headline or the end, in blocks. Elsewhere it is who wrote a post or said a quote. */
const BYLINE_REACH = 4;

export function isMostlyLinks({ size, linkSize }: Blocks, block: number): boolean {
  return linkSize[block] * 2 > size[block];
}

/** A short menu, or a copyright line in a footer. No kind of page wants these. */
export function isFrame({ traits, words, size }: Blocks, block: number): boolean {
  const isNotice = (traits[block] & Trait.Footer) !== 0 && (words[block] & COPYRIGHT_WORDS) !== 0;
  return size[block] <= BOX && (isNotice || (traits[block] & Trait.Navigation) !== 0);
}

/** Captions, bylines, dates, share bars, related links, offers of newsletters, copyright lines, buttons and labels of ads. */
export function isFurniture(survey: Survey, block: number, lastOfStory: number): boolean {
  const { outline, sizeBefore, headline } = survey;
  const { blocks, containers } = outline;
  const size = blocks.size[block];
  const traits = blocks.traits[block];
  if (size > BOX || traits & (Trait.Code | Trait.Table | Trait.Heading)) return false;
  const parent = blocks.parent[block];
  const isInBox = sizeBefore[containers.end[parent]] - sizeBefore[containers.first[parent]] <= BOX;
  const names = blocks.names[block] | (isInBox ? containers.names[parent] : 0);
  const words = traits & Trait.List ? 0 : blocks.words[block];
  const lineWords = size <= LINE ? words : 0;
  if (blocks.images[block] > 0 && (traits & Trait.Caption || names & CAPTION_NAMES || lineWords & CREDIT_WORDS)) {
    return true;
  }
  if (isMostlyLinks(blocks, block) && (names & LINK_BOX_NAMES || lineWords & LINK_BOX_WORDS)) return true;
  if (names & BYLINE_NAMES && Math.min(Math.abs(block - headline), lastOfStory - block) <= BYLINE_REACH) return true;
  const isDate = (lineWords & DATE_WORDS) !== 0 && size <= DATE && blocks.ending[block] === 0;
  if (isDate && Math.abs(block - headline) <= BYLINE_REACH) return true;
  if (lineWords & COPYRIGHT_WORDS || (names & SIGNUP_NAMES && words & SIGNUP_WORDS)) return true;
  return size <= LABEL && ((traits & Trait.Control) | (words & ADVERT_WORDS)) !== 0;
}
