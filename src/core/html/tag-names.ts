/** Turns tag names into small integers, called tags. All the pages of an instance share one numbering. */

import { toLowerCase, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ByteMap, MISSING } from "../bytes/byte-map.js";
import { bit } from "../bytes/numbers.js";
import { failLimit } from "../reply.js";
import { byteAt } from "../target.js";

/** Names that the code knows have tags below this number, which index the tables of element behaviour. */
export const FIXED_TAGS: i32 = 512;

const MOST_NAMES = 4_000_000;

const tags = new ByteMap();
const lowerCase = new ByteBuffer();
let fixedCount = 0;

/** The tag of a lower-case name that the code knows. Call it only while the module starts. */
export function tagOf(name: string): i32 {
  lowerCase.clear();
  lowerCase.appendString(name);
  const known = tags.get(lowerCase.start, lowerCase.end);
  if (known !== MISSING) return known;
  if (++fixedCount === FIXED_TAGS) failLimit("too many fixed tags");
  tags.set(lowerCase.start, lowerCase.end, fixedCount);
  return fixedCount;
}

/** The tags of names that are separated by whitespace. */
export function tagsOf(list: string): i32[] {
  const names = words(list);
  const found: i32[] = [];
  for (let index = 0; index < names.length; index++) found.push(tagOf(names[index]));
  return found;
}

/** The tag of a name as a page writes it. */
export function readTag(start: i32, end: i32): i32 {
  lowerCase.clear();
  for (let position = start; position < end; position++) lowerCase.push(toLowerCase(byteAt(position)));
  const known = tags.get(lowerCase.start, lowerCase.end);
  if (known !== MISSING) return known;
  if (madeUpNames() >= MOST_NAMES) failLimit(`more than ${MOST_NAMES} different tag names`);
  const tag = FIXED_TAGS + madeUpNames();
  tags.set(lowerCase.start, lowerCase.end, tag);
  return tag;
}

/** How many names pages have brought. They are never forgotten, so the host replaces an instance that has many. */
export function madeUpNames(): i32 {
  return tags.size - fixedCount;
}

/** A tag with its namespace: SVG's `a` is not HTML's. */
export function keyOf(tag: i32, isForeign: boolean): i32 {
  return tag * 2 + bit(isForeign);
}

// The main-content model hashes tags, so these keep their numbers whichever module names them first.
tagsOf(`p a nobr button template li dd dt ol ul dialog select option optgroup input textarea ruby rb rp rt rtc h1 h2 h3
  h4 h5 h6 iframe noembed noframes noscript style xmp title script plaintext area base basefont bgsound br col embed
  frame hr image img keygen link meta param source track wbr address article aside blockquote center details dir div dl
  fieldset figcaption figure footer form header hgroup listing main menu nav pre search section summary caption colgroup
  tbody td tfoot th thead tr applet marquee object body head html table b big code em font i s small strike strong tt u
  span sub sup var frameset math svg annotation-xml foreignobject desc mi mo mn ms mtext video audio legend del m:math
  mml:math mjx-container clipboard-copy metadata text tspan mrow msup msub msubsup mfrac msqrt mtr mtd mspace annotation
  mphantom mjx-math m:annotation mml:annotation m:annotation-xml mml:annotation-xml m:mphantom mml:mphantom m:mspace
  mml:mspace m:mrow mml:mrow m:msup mml:msup m:msub mml:msub m:msubsup mml:msubsup m:mfrac mml:mfrac m:msqrt mml:msqrt
  m:mtext mml:mtext m:mtr mml:mtr m:mtd mml:mtd label kbd samp time cite`);
