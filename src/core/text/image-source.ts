/** Finds where an image really is. Pages that load images late put a placeholder in `src`, or nothing. */

import { Byte, includes, isAnyWord, isDigit, isWhitespace, startsWith, words } from "../bytes/ascii.js";
import { ByteSet } from "../bytes/byte-set.js";
import { Span } from "../bytes/span.js";
import { WordFinder, WordGroup } from "../bytes/word-finder.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes, ENTRY_SIZE } from "../html/attributes.js";
import { byteAt, findByte, findEither, findUpTo, skipBlanks } from "../target.js";

const SRC = new AttributeName("src");
/** The attributes that lazy loaders copy into `src`. They win over whatever is there. */
const LAZY_NAMES = words(`data-src data-lazy-src data-original data-lazy data-lazyload data-actualsrc data-echo
  data-original-src nitro-lazy-src`);
const SHORTEST_LAZY_NAME = 8;
/** An attribute with one of these in its name may have the image, if `src` does not. */
const SOURCE_WORDS = words("src lazy original image img file url");
const SURE_SOURCE_WORDS = 2;
/** The signs of a script, a template or JSON. */
const NOT_IN_URL = new ByteSet('{<"');
const source = new Span();

function isUsable(start: i32, end: i32): boolean {
  const first = skipBlanks(start, end);
  if (first === end) return false;
  return !startsWith(first, end, "data:") && !startsWith(first, end, "about:") && !startsWith(first, end, "blob:");
}

function looksLikeUrl(start: i32, end: i32): boolean {
  return (
    isUsable(start, end) && findEither(Byte.Slash, Byte.Period, start, end) < end && NOT_IN_URL.find(start, end) === end
  );
}

const enum UrlWord {
  Placeholder = 1,
  PictureFormat = 2,
}

let finder: WordFinder | null = null;

function hasWord(word: UrlWord, start: i32, end: i32): boolean {
  if (finder === null) {
    finder = new WordFinder([
      new WordGroup(
        UrlWord.Placeholder,
        "placeholder spacer blank lazy loading loader pixel transparent dummy empty none. grey. gray. clear.",
      ),
      new WordGroup(UrlWord.PictureFormat, "jpg jpeg png webp avif svg"),
    ]);
  }
  return ((finder as WordFinder).findInText(start, end) & word) !== 0;
}

/** Whether the name of the file says that it only stands in for another. */
export function isPlaceholder(start: i32, end: i32): boolean {
  const pathEnd = findByte(Byte.Question, start, end);
  let name = pathEnd;
  while (name > start && byteAt(name - 1) !== Byte.Slash) name--;
  return hasWord(UrlWord.Placeholder, name, pathEnd) || startsWith(name, pathEnd, "1x1");
}

/** Whether the URL has a format of photographs or drawings in it. */
export function namesPicture(start: i32, end: i32): boolean {
  return hasWord(UrlWord.PictureFormat, start, end);
}

/** The number in a descriptor such as `800w` or `1.5x`. */
function sizeOf(start: i32, end: i32): f64 {
  let size: f64 = 0;
  let at = skipBlanks(start, end);
  for (; at < end && isDigit(byteAt(at)); at++) size = size * 10 + (byteAt(at) - Byte.Zero);
  if (at + 1 < end && byteAt(at) === Byte.Period) size += 0.1 * (byteAt(at + 1) - Byte.Zero);
  return size > 0 ? size : 1;
}

/** The URL of the largest candidate in a `srcset`, or nothing. A URL may have commas, but does not end with one. */
export function largestCandidate(start: i32, end: i32): Span {
  let largest: f64 = 0;
  source.set(start, start);
  for (let at = skipBlanks(start, end); at < end; at = skipBlanks(at + 1, end)) {
    const url = at;
    let urlEnd = findUpTo(Byte.Space, url, end);
    if (byteAt(urlEnd - 1) === Byte.Comma) urlEnd--;
    at = findByte(Byte.Comma, urlEnd, end);
    const size = sizeOf(urlEnd, at);
    if (size <= largest || !isUsable(url, urlEnd)) continue;
    largest = size;
    source.set(url, urlEnd);
  }
  return source;
}

function nameStart(attributes: Attributes, entry: i32): i32 {
  const first = attributes.namesStart(entry);
  let start = attributes.namesEnd(entry);
  while (start > first && !isWhitespace(byteAt(start - 1))) start--;
  return start;
}

function hasUrl(attributes: Attributes, entry: i32): boolean {
  return looksLikeUrl(attributes.valueStart(entry), attributes.valueEnd(entry));
}

function findLazySource(attributes: Attributes): i32 {
  for (let entry = 0; entry < attributes.end; entry += ENTRY_SIZE) {
    const nameEnd = attributes.namesEnd(entry);
    if (nameEnd - attributes.namesStart(entry) < SHORTEST_LAZY_NAME) continue;
    if (isAnyWord(nameStart(attributes, entry), nameEnd, LAZY_NAMES) && hasUrl(attributes, entry)) return entry;
  }
  return ABSENT;
}

/** The first attribute whose name has `word` and whose value gives an image that is no placeholder. */
function findSourceNamed(attributes: Attributes, word: string): Span | null {
  for (let entry = 0; entry < attributes.end; entry += ENTRY_SIZE) {
    const name = nameStart(attributes, entry);
    // In Vue and Alpine, `:src` is an expression.
    if (!includes(name, attributes.namesEnd(entry), word) || byteAt(name) === Byte.Colon) continue;
    if (attributes.valueStart(entry) === ABSENT) continue;
    const value = attributes.value(entry);
    const url = includes(name, attributes.namesEnd(entry), "srcset") ? largestCandidate(value.start, value.end) : value;
    if (looksLikeUrl(url.start, url.end) && !isPlaceholder(url.start, url.end)) return url;
  }
  return null;
}

/** Empty if it has none. */
export function imageSource(attributes: Attributes): Span {
  const lazy = findLazySource(attributes);
  if (lazy !== ABSENT) return attributes.value(lazy);
  const src = attributes.get(SRC);
  const hasSrc = isUsable(src.start, src.end);
  if (hasSrc && !isPlaceholder(src.start, src.end)) return src;
  // A name such as `blank-map.png` may be the real thing, so only the surest attributes win over it.
  const wordCount = hasSrc ? SURE_SOURCE_WORDS : SOURCE_WORDS.length;
  for (let index = 0; index < wordCount; index++) {
    const url = findSourceNamed(attributes, SOURCE_WORDS[index]);
    if (url !== null) return url;
  }
  return hasSrc ? attributes.get(SRC) : source.set(0, 0);
}
