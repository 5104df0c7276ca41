/** Reads the few things in an element's `style` attribute that change its text. */

import { Byte, isAnyWord, isWord, Word, wordOf, words } from "../bytes/ascii.js";
import { Span } from "../bytes/span.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes, Watched } from "../html/attributes.js";
import { byteAt, findByte, findEither, wordAt } from "../target.js";
import { Effect } from "./element-table.js";
import { isInline, Kind } from "./writer.js";

export const STYLE = new AttributeName("style");

const WHITE_SPACE_ENDING = wordOf("pace");
const COLLAPSE_ENDING = wordOf("apse");
const DISPLAY_ENDING = wordOf("play");
const ALIGN_ENDING = wordOf("lign");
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

/** Rules most styles out, by the last four letters of each property's name. */
function mayMatter(start: i32, end: i32, isInlineElement: boolean): boolean {
  for (let colon = findByte(Byte.Colon, start + 4, end); colon < end; colon = findByte(Byte.Colon, colon + 1, end)) {
    const ending = wordAt(colon - 4) | Word.CaseBits;
    if (ending === WHITE_SPACE_ENDING || ending === COLLAPSE_ENDING || byteAt(colon - 1) <= Byte.Space) return true;
    if (isInlineElement && (ending === DISPLAY_ENDING || ending === ALIGN_ENDING)) return true;
  }
  return false;
}

/** An element's style from the table, with what its own `style` adds. A block that never wraps is a listing. */
export function withInlineStyle(tableStyle: i32, attributes: Attributes, isForeign: boolean): i32 {
  const entry = attributes.find(STYLE);
  if (entry === ABSENT) return tableStyle;
  const start = attributes.valueStart(entry);
  const end = attributes.valueEnd(entry);
  const kind: Kind = tableStyle & Effect.KindBits;
  const isInlineElement = isInline(kind) && !isForeign && !(tableStyle & Effect.Dropped);
  if (!mayMatter(start, end, isInlineElement)) return tableStyle;

  let style = tableStyle;
  if (findDeclaration(start, end, "white-space") || findDeclaration(start, end, "white-space-collapse")) {
    const isListing = kind === Kind.Block && isWord(winner.start, winner.end, "pre");
    if (isListing) style = (style & ~(Effect.KindBits | Effect.Detailed)) | Kind.CodeBlock;
    if (isAnyWord(winner.start, winner.end, EXACT)) style |= Effect.Code;
    if (isAnyWord(winner.start, winner.end, KEEPS_NEWLINES)) style |= Effect.KeepsNewlines;
  }
  if (!isInlineElement) return style;
  if (findDeclaration(start, end, "display") && isAnyWord(winner.start, winner.end, BLOCK_DISPLAY))
    style |= Effect.OwnLine;
  return declares(start, end, "vertical-align", "super") ? style | Effect.Superscript : style;
}
