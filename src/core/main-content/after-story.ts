/** Drops what follows a story and may be far longer than it: comments, and teasers of other stories. */

import { bit, min } from "../bytes/numbers.js";
import { isLinkedTitle } from "./boilerplate.js";
import { PageAnalysis } from "./page-analysis.js";
import { Trait } from "./traits.js";
import { Name } from "./vocabulary.js";

/** Less text than this before the comments is what starts a discussion, not a story. */
const SHORTEST_STORY: i32 = 300;
/** The least prose that a story must have for teasers to be no part of it, and the fewest teasers that make a list. */
const LEAST_PROSE: i32 = 120;
const FEWEST_TEASERS: i32 = 3;
const MOST_BLOCKS_IN_TEASER: i32 = 6;

/** Comments that follow a marked article go, however long they are. With no article before them they are a forum. */
export function dropComments(analysis: PageAnalysis, chosen: Uint8Array): void {
  const blocks = analysis.outline.blocks;
  const containers = analysis.outline.containers;
  let end = -1;
  for (let block = 0, size = 0; block < blocks.count && end < 0; block++) {
    if (chosen[block] !== 0) size += min(blocks.size[block], analysis.prose[block] * 2);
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
      chosen.fill(0, first, containers.end[container]);
    }
  }
}

/** A teaser is a few blocks with a link as their title, outside the container of the headline and the lead. */
export function dropTeasers(analysis: PageAnalysis, chosen: Uint8Array): void {
  const blocks = analysis.outline.blocks;
  const containers = analysis.outline.containers;
  let story = blocks.parent[analysis.lead];
  while (containers.first[story] > analysis.headline) story = containers.parent[story];
  const end = containers.end[story];
  let prose = 0;
  for (let block = analysis.lead; block < end; block++) prose += chosen[block] * analysis.prose[block];
  if (prose < LEAST_PROSE) return;
  let teasers = 0;
  for (let container = story + 1; container < containers.count; container++)
    teasers += bit(isTeaser(analysis, container, end));
  if (teasers < FEWEST_TEASERS) return;
  for (let container = story + 1; container < containers.count; container++) {
    if (isTeaser(analysis, container, end)) chosen.fill(0, containers.first[container], containers.end[container]);
  }
}

function isTeaser(analysis: PageAnalysis, container: i32, endOfStory: i32): boolean {
  const blocks = analysis.outline.blocks;
  const first = analysis.outline.containers.first[container];
  const count = analysis.outline.containers.end[container] - first;
  if (first < endOfStory || count > MOST_BLOCKS_IN_TEASER) return false;
  return isLinkedTitle(blocks, first) || (count > 2 && isLinkedTitle(blocks, first + 1));
}
