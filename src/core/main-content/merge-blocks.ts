/** Makes one block of a paragraph, list or table that is a unit of text, and leaves one that lays a page out in its parts. */

import { bit, min } from "../bytes/numbers.js";
import { Blocks, Containers, Outline } from "./outline.js";
import { Trait } from "./traits.js";

/** A longer item is plain if all its blocks but one are of these kinds, as in a step of a guide. */
const RUNNING_TEXT: i32 = Trait.Paragraph | Trait.Code | Trait.List | Trait.Table | Trait.Quote | Trait.Broken;
const MOST_BLOCKS_IN_ANY_ITEM: i32 = 2;
const MOST_BLOCKS_IN_ITEM: i32 = 24;
/** In a table with no header cells, a cell beyond these is a part of the page. */
const MOST_LINES_IN_CELL: i32 = 4;
const LARGEST_CELL: i32 = 400;
const MOST_LINES_IN_HEADED_CELL: i32 = 24;
const LONGEST_MENU_LINE: i32 = 150;
const MOST_LINKED_LINES: i32 = 4;

/** A list or table has ended, which holds the blocks from `first` on and the containers from `firstContainer` on. */
export function mergeIfPlain(outline: Outline, first: i32, firstContainer: i32, traits: i32, path: i32): void {
  // One that holds another in parts is in parts too, and is not searched, so that nesting costs no more than linear time.
  if (outline.lastInParts >= first) return;
  const blocks = outline.blocks;
  const containers = outline.containers;
  if (
    traits & Trait.Table
      ? isDataTable(blocks, containers, first, firstContainer)
      : isPlainList(blocks, containers, firstContainer)
  ) {
    merge(outline, first, firstContainer, path);
  } else {
    outline.lastInParts = first;
  }
}

/** A `p` has ended. It is one block whatever breaks it has, unless it lays out a control, or long text and links. */
export function mergeParagraph(outline: Outline, first: i32, firstContainer: i32, path: i32): void {
  const blocks = outline.blocks;
  if (blocks.count - first < 2 || outline.lastInParts >= first) return;
  let linkedLines = 0;
  let hasLongLine = false;
  for (let block = first; block < blocks.count; block++) {
    if (blocks.traits[block] & (Trait.Control | Trait.Hidden)) return;
    linkedLines += bit(blocks.linkSize[block] === blocks.size[block]) * blocks.lines[block];
    if (blocks.size[block] > LONGEST_MENU_LINE) hasLongLine = true;
  }
  if (hasLongLine && linkedLines > MOST_LINKED_LINES) outline.lastInParts = first;
  else merge(outline, first, firstContainer, path);
}

/** A navigation bar, footer or control has ended. Judging it as one block is quicker, and as good unless it holds prose. */
export function mergeMenu(outline: Outline, first: i32, firstContainer: i32, path: i32): void {
  const blocks = outline.blocks;
  if (blocks.count - first < 2) return;
  for (let block = first; block < blocks.count; block++)
    if (blocks.size[block] > LONGEST_MENU_LINE * blocks.lines[block]) return;
  merge(outline, first, firstContainer, path);
  outline.lastInParts = min(outline.lastInParts, first);
}

function merge(outline: Outline, first: i32, firstContainer: i32, path: i32): void {
  outline.containers.count = firstContainer;
  outline.blocks.mergeFrom(first);
  outline.blocks.path[first] = path;
}

function isPlainList(blocks: Blocks, containers: Containers, firstContainer: i32): boolean {
  for (let item = firstContainer; item < containers.count; item++) {
    if (!(containers.traits[item] & Trait.Item)) continue;
    if (!isPlainItem(blocks, containers.first[item], containers.end[item])) return false;
  }
  return true;
}

function isPlainItem(blocks: Blocks, first: i32, end: i32): boolean {
  if (end - first <= MOST_BLOCKS_IN_ANY_ITEM) return true;
  if (end - first > MOST_BLOCKS_IN_ITEM) return false;
  let others = 0;
  for (let block = first; block < end; block++) others += bit((blocks.traits[block] & RUNNING_TEXT) === 0);
  return others <= 1;
}

function isDataTable(blocks: Blocks, containers: Containers, first: i32, firstContainer: i32): boolean {
  let isHeaded = false;
  let isRoomy = false;
  for (let block = first; block < blocks.count; block++) {
    const traits = blocks.traits[block];
    if (traits & Trait.HeaderCell) isHeaded = true;
    if (traits & Trait.Table || blocks.lines[block] > MOST_LINES_IN_CELL || blocks.size[block] > LARGEST_CELL)
      isRoomy = true;
  }
  const mostLines = isHeaded ? MOST_LINES_IN_HEADED_CELL : MOST_LINES_IN_CELL;
  for (let cell = firstContainer; cell < containers.count; cell++) {
    if (containers.traits[cell] & Trait.Cell && containers.end[cell] - containers.first[cell] > mostLines) return false;
  }
  return isHeaded || !isRoomy;
}
