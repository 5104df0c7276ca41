/** Finds the renderer pattern that an element fits, without trying the many that it cannot. */

import { Byte } from "../bytes/ascii.js";
import { ByteMap, MISSING } from "../bytes/byte-map.js";
import { Attributes } from "../html/attributes.js";
import { mayBeWatched, watchClass } from "../html/class-filter.js";
import { FIXED_TAGS } from "../html/tag-names.js";
import { findUpTo } from "../target.js";
import { Context, Pattern } from "./pattern.js";
import { RENDERER_PATTERNS } from "./renderer-patterns.js";

const LONGEST_REMEMBERED = 128;
const MOST_REMEMBERED = 1 << 13;
const NONE: Pattern[] = [];

/** By tag: the patterns that ask for no class, whether any other does, and whether any asks for nothing at all. */
const classless: Pattern[][] = [];
const hasClassPatterns = new Uint8Array(FIXED_TAGS);
const hasBarePattern = new Uint8Array(FIXED_TAGS);
for (let tag = 0; tag < FIXED_TAGS; tag++) classless.push(NONE);
for (let rank = 0; rank < RENDERER_PATTERNS.length; rank++) index(RENDERER_PATTERNS[rank]);

function index(pattern: Pattern): void {
  for (let at = 0; at < pattern.tags.length; at++) {
    const tag = pattern.tags[at];
    if (pattern.classes.length > 0) hasClassPatterns[tag] = 1;
    else classless[tag] = classless[tag].concat([pattern]);
    if (pattern.classes.length === 0 && pattern.attribute === null) hasBarePattern[tag] = 1;
  }
  if (pattern.context >= Context.Code) return;
  for (let at = 0; at < pattern.classes.length; at++)
    watchClass(pattern.classes[at].stem, pattern.classes[at].isOpenAtEnd);
}

/** The classes that pages have used, each with the number of its list of patterns. */
const seenClasses = new ByteMap();
const seenLists: Pattern[][] = [];

function patternsWithClass(start: i32, end: i32): Pattern[] {
  const seen = seenClasses.get(start, end);
  if (seen !== MISSING) return seenLists[seen];
  let found = NONE;
  for (let rank = 0; rank < RENDERER_PATTERNS.length; rank++) {
    if (RENDERER_PATTERNS[rank].hasClass(start, end)) found = found.concat([RENDERER_PATTERNS[rank]]);
  }
  if (end - start > LONGEST_REMEMBERED) return found;
  if (seenLists.length === MOST_REMEMBERED) {
    seenClasses.clear();
    seenLists.length = 0;
  }
  seenClasses.set(start, end, seenLists.push(found) - 1);
  return found;
}

/** Of `known` and the patterns that fit, the one from the first row. */
function first(
  known: Pattern | null,
  list: Pattern[],
  tag: i32,
  attributes: Attributes,
  context: Context,
): Pattern | null {
  for (let at = 0; at < list.length && (known === null || list[at].rank < known.rank); at++) {
    if (list[at].fits(tag, attributes, context)) return list[at];
  }
  return known;
}

export function findPattern(tag: i32, attributes: Attributes, context: Context): Pattern | null {
  if (tag >= FIXED_TAGS) return null;
  let best: Pattern | null =
    attributes.hasOnlyClass && hasBarePattern[tag] === 0 ? null : first(null, classless[tag], tag, attributes, context);
  const end = hasClassPatterns[tag] === 1 ? attributes.classEnd : 0;
  for (let start = attributes.classStart; start < end; start++) {
    const stop = findUpTo(Byte.Space, start, end);
    if (context >= Context.Code ? stop > start : mayBeWatched(start, end)) {
      best = first(best, patternsWithClass(start, stop), tag, attributes, context);
    }
    start = stop;
  }
  return best;
}
