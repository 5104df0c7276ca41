/** Makes one block of a list or table that is a unit of text, and leaves one that lays a page out in its parts. */

import type { Blocks, Outline } from "./outline.js";
import { Trait } from "./vocabulary.js";

/** A longer item is plain if all its blocks but one are of these kinds, as in a step of a guide. */
const RUNNING_TEXT = Trait.Paragraph | Trait.Code | Trait.List | Trait.Table | Trait.Quote | Trait.Broken;
const MOST_BLOCKS_IN_ANY_ITEM = 2;
const MOST_BLOCKS_IN_ITEM = 24;
/** In a table with no header cells, a cell beyond these is a part of the page. */
const MOST_LINES_IN_CELL = 4;
const LARGEST_CELL = 400;
const MOST_LINES_IN_HEADED_CELL = 24;
const LONGEST_MENU_LINE = 150;

/** A list or table has ended, which holds the blocks from `first` on and the containers from `firstContainer` on. */
export function keepWhole(outline: Outline, first: number, firstContainer: number, traits: number, path: number): void {
  // One that holds another in parts is in parts too, and is not searched, so that nesting costs no more than linear time.
  if (outline.lastInParts >= first) return;
  if (traits & Trait.Table ? isDataTable(outline, first, firstContainer) : isPlainList(outline, firstContainer)) {
    merge(outline, first, firstContainer, path);
  } else {
    outline.lastInParts = first;
  }
}

/** A navigation bar, footer or control has ended. Judging it as one block is quicker, and as good unless it holds prose. */
export function lumpMenu(outline: Outline, first: number, firstContainer: number, path: number): void {
  const { count, size, lines } = outline.blocks;
  if (count - first < 2) return;
  for (let block = first; block < count; block++) if (size[block] > LONGEST_MENU_LINE * lines[block]) return;
  merge(outline, first, firstContainer, path);
  outline.lastInParts = Math.min(outline.lastInParts, first);
}

function merge({ blocks, containers }: Outline, first: number, firstContainer: number, path: number): void {
  containers.count = firstContainer;
  blocks.mergeFrom(first);
  blocks.path[first] = path;
}

function isPlainList({ blocks, containers }: Outline, firstContainer: number): boolean {
  for (let item = firstContainer; item < containers.count; item++) {
    if (!(containers.traits[item] & Trait.Item)) continue;
    if (!isPlainItem(blocks, containers.first[item], containers.end[item])) return false;
  }
  return true;
}

function isPlainItem({ traits }: Blocks, first: number, end: number): boolean {
  if (end - first <= MOST_BLOCKS_IN_ANY_ITEM) return true;
  if (end - first > MOST_BLOCKS_IN_ITEM) return false;
  let others = 0;
  for (let block = first; block < end; block++) others += +!(traits[block] & RUNNING_TEXT);
  return others <= 1;
}

function isDataTable({ blocks, containers }: Outline, first: number, firstContainer: number): boolean {
  let isHeaded = false;
  let isRoomy = false;
  for (let block = first; block < blocks.count; block++) {
    const traits = blocks.traits[block];
    isHeaded ||= (traits & Trait.HeaderCell) !== 0;
    isRoomy ||= (traits & Trait.Table) !== 0 || blocks.lines[block] > MOST_LINES_IN_CELL;
    isRoomy ||= blocks.size[block] > LARGEST_CELL;
  }
  const mostLines = isHeaded ? MOST_LINES_IN_HEADED_CELL : MOST_LINES_IN_CELL;
  for (let cell = firstContainer; cell < containers.count; cell++) {
    if (containers.traits[cell] & Trait.Cell && containers.end[cell] - containers.first[cell] > mostLines) return false;
  }
  return isHeaded || !isRoomy;
}
