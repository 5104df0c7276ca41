/** Reads the few things in an element's `style` attribute that change its text. */

import { Byte, isAnyWord, isWord, startsWith, Word, wordOf, words } from "../bytes/ascii.js";
import { Span } from "../bytes/span.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes, Watched } from "../html/attributes.js";
import { byteAt, findByte, findEither, skipBlanks, wordAt } from "../target.js";
import { Effect } from "./element-table.js";
import { Layout } from "./layout-classes.js";
import { WordBoundary } from "./word-boundary.js";
import { isInline, Kind } from "./writer.js";

export const STYLE = new AttributeName("style");

const WHITE_SPACE_ENDING = wordOf("pace");
const COLLAPSE_ENDING = wordOf("apse");
const DISPLAY_ENDING = wordOf("play");
const ALIGN_ENDING = wordOf("lign");
const CLIP = wordOf("clip");
const BOX_DISPLAY = words("flex grid inline-flex inline-grid -webkit-flex -ms-flexbox table-row");
const EXACT = words("pre pre-wrap break-spaces preserve");
const KEEPS_NEWLINES = words("pre-line preserve-breaks");
const BLOCK_DISPLAY = words("block flex grid list-item table table-row");

/** The value that wins for a property: the last important one, or else the last. */
const winner = new Span();

/** Returns whether the property is declared, and leaves its value in `winner`, which is otherwise empty. */
function findDeclaration(start: i32, end: i32, property: string): boolean {
  let isDeclared = false;
  let isImportant = false;
  winner.set(start, start);
  for (let at = start, stop = start; at < end; at = stop + 1) {
    stop = findByte(Byte.Semicolon, at, end);
    const nameEnd = findEither(Byte.Colon, Byte.Exclamation, at, stop);
    const nameStart = trimmedStart(at, nameEnd);
    if (nameEnd === stop || !isWord(nameStart, trimmedEnd(nameStart, nameEnd), property)) continue;
    const valueEnd = findEither(Byte.Colon, Byte.Exclamation, nameEnd + 1, stop);
    if (isImportant && valueEnd === stop) continue;
    const valueStart = trimmedStart(nameEnd + 1, valueEnd);
    winner.set(valueStart, trimmedEnd(valueStart, valueEnd));
    isDeclared = true;
    isImportant = valueEnd < stop;
  }
  return isDeclared;
}

/** Whether the declarations give the property this value. */
export function declares(start: i32, end: i32, property: string, value: string): boolean {
  return findDeclaration(start, end, property) && isWord(winner.start, winner.end, value);
}

/** The value that an element's `style` gives a property, or nothing. */
export function declaredValue(attributes: Attributes, property: string): Span {
  const entry = attributes.watched & Watched.Style ? attributes.find(STYLE) : ABSENT;
  if (entry === ABSENT) return winner.set(0, 0);
  findDeclaration(attributes.valueStart(entry), attributes.valueEnd(entry), property);
  return winner;
}

function mayBeBox(valueStart: i32, end: i32): boolean {
  const start = skipBlanks(valueStart, end);
  return !startsWith(start, end, "none") && !startsWith(start, end, "block");
}

/** A block that never wraps is a listing. */
export function asListing(style: i32): i32 {
  if ((style & Effect.KindBits) !== Kind.Block) return style;
  return (style & ~(Effect.KindBits | Effect.Detailed)) | Kind.CodeBlock;
}

/** Rules most styles out, by the last four letters of each property's name. */
function mayMatter(start: i32, end: i32, isInlineElement: boolean): boolean {
  for (let colon = findByte(Byte.Colon, start + 4, end); colon < end; colon = findByte(Byte.Colon, colon + 1, end)) {
    const ending = wordAt(colon - 4) | Word.CaseBits;
    if (ending === WHITE_SPACE_ENDING || ending === COLLAPSE_ENDING || byteAt(colon - 1) <= Byte.Space) return true;
    if (ending === DISPLAY_ENDING && (isInlineElement || mayBeBox(colon + 1, end))) return true;
    if (isInlineElement && (ending === ALIGN_ENDING || ending === CLIP)) return true;
  }
  return false;
}

/** An element's style from the table, with what its own `style` adds. The boundary hears of its layout. */
export function withInlineStyle(
  tableStyle: i32,
  attributes: Attributes,
  isForeign: boolean,
  boundary: WordBoundary,
): i32 {
  const entry = attributes.find(STYLE);
  if (entry === ABSENT) return tableStyle;
  const start = attributes.valueStart(entry);
  const end = attributes.valueEnd(entry);
  const kind: Kind = tableStyle & Effect.KindBits;
  const isInlineElement = isInline(kind) && !isForeign && !(tableStyle & Effect.Dropped);
  if (!mayMatter(start, end, isInlineElement)) return tableStyle;

  let style = tableStyle;
  if (findDeclaration(start, end, "white-space") || findDeclaration(start, end, "white-space-collapse")) {
    if (isWord(winner.start, winner.end, "pre")) style = asListing(style);
    if (isAnyWord(winner.start, winner.end, EXACT)) style |= Effect.Code;
    if (isAnyWord(winner.start, winner.end, KEEPS_NEWLINES)) style |= Effect.KeepsNewlines;
  }
  findDeclaration(start, end, "display");
  if (isAnyWord(winner.start, winner.end, BOX_DISPLAY)) boundary.addLayout(Layout.Box);
  if (!isInlineElement) return style;
  if (isAnyWord(winner.start, winner.end, BLOCK_DISPLAY)) style |= Effect.OwnLine;
  // Clipping is how text is kept for screen readers alone.
  if (isWord(winner.start, winner.end, "table-cell") || findDeclaration(start, end, "clip"))
    boundary.addLayout(Layout.Apart);
  findDeclaration(start, end, "vertical-align");
  if (isWord(winner.start, winner.end, "sub")) return style | Effect.Subscript;
  return isWord(winner.start, winner.end, "super") ? style | Effect.Superscript : style;
}
