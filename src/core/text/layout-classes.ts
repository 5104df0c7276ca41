/** What an element's tag and classes say of whether a browser shows it apart from its neighbours. */

import { ByteMap, MISSING } from "../bytes/byte-map.js";
import { WordFinder, WordGroup } from "../bytes/word-finder.js";
import { FIXED_TAGS, tagsOf } from "../html/tag-names.js";

export const enum Layout {
  /** It stands apart from what is before and after it. */
  Apart = 1,
  /** Its children do: it is a flex or grid box. */
  Box = 2,
  /** It stands apart from another of its kind. */
  Time = 4,
  /** It belongs to the word beside it, even in a box. */
  Attached = 8,
  /** It is apart, unless a word goes on in small letters. Its class is a name that other things have too. */
  Likely = 16,
}

const BY_TAG = new Uint8Array(FIXED_TAGS);

function define(layout: Layout, names: string): void {
  const tags = tagsOf(names);
  for (let index = 0; index < tags.length; index++) BY_TAG[tags[index]] = layout;
}

define(Layout.Apart, "label input output meter progress");
define(Layout.Time, "time");
define(Layout.Attached, "sub sup wbr script style");

/** `_` is the edge of a class, or punctuation such as the colon of `md:flex`. A hyphen is no edge. */
function classWords(): WordGroup[] {
  return [
    // Tailwind, Bootstrap, Bulma, Foundation, WordPress, MUI, Chakra, and bars of tabs.
    new WordGroup(
      Layout.Box,
      `_flex_ -flex_ flexbox _flex-col _flex-row _flex-wrap _grid_ -grid_ _grid-cols- _grid-x_ _grid-y_ hstack vstack
        muistack- chakra-stack btn-group _tabs_ -tabs_ tablist tab-list tabbed-labels`,
    ),
    new WordGroup(Layout.Apart, "_block_ _d-block_ _is-block_"),
    new WordGroup(Layout.Likely, "label badge _btn_ -btn_ _button_ -button_ _chip_ _tab_ -tab_"),
    new WordGroup(Layout.Apart, "sidenote side-note marginnote margin-note"),
    // Text for screen readers.
    new WordGroup(
      Layout.Apart,
      `sr-only _sr_only sronly sr-text -sr_ screen-reader screen_reader screenreader screen-only visually-hidden
        visually_hidden visuallyhidden hidden-visually offscreen off-screen assistive element-invisible a11y`,
    ),
  ];
}

let finder: WordFinder | null = null;

/** Pages repeat their lists of classes, and a hash is quicker than a search. */
const seenLists = new ByteMap();
const MOST_REMEMBERED = 1 << 10;
const LONGEST_REMEMBERED = 512;

/** `Layout` bits. */
export function layoutOfClasses(start: i32, end: i32): i32 {
  const seen = seenLists.get(start, end);
  if (seen !== MISSING) return seen;
  if (finder === null) finder = new WordFinder(classWords());
  const layout = (finder as WordFinder).findInText(start, end);
  if (seenLists.size === MOST_REMEMBERED) seenLists.clear();
  if (end - start <= LONGEST_REMEMBERED) seenLists.set(start, end, layout);
  return layout;
}

export function layoutOfTag(tag: i32): i32 {
  return tag < FIXED_TAGS ? BY_TAG[tag] : 0;
}
