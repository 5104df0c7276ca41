/** Reads the few things in an element's `style` attribute that change its text. */

import { ABSENT, type Attributes } from "../html/attributes.js";
import { ByteCache } from "../html/byte-cache.js";
import * as searches from "../html/byte-search.js";
import { Byte, viewOfString, Word } from "../html/bytes.js";
import { Effect } from "./element-table.js";
import { isInline, Kind } from "./writer.js";

const { findEither } = searches;

const [WHITE_SPACE, COLLAPSE, DISPLAY, ALIGN] = ["pace", "apse", "play", "lign"].map((ending) =>
  viewOfString(ending).getInt32(0, true),
);
const EXACT = /^(?:pre|pre-wrap|break-spaces|preserve)$/;
const BLOCK_DISPLAY = /^(?:block|flex|grid|list-item|table|table-row)$/;

/** The value that wins for a property: the last important one, or else the last. */
export function declared(style: string, property: string): string | undefined {
  let winner: string | undefined;
  let isImportant = false;
  for (const declaration of style.toLowerCase().split(";")) {
    const [name, value, priority] = declaration.split(/[:!]/, 3);
    if (name.trim() !== property || value === undefined || (isImportant && priority === undefined)) continue;
    winner = value.trim();
    isImportant = priority !== undefined;
  }
  return winner;
}

/** `Effect` bits, and `Kind.CodeBlock` for text that never wraps. */
const effects = new ByteCache((style): number => {
  const whiteSpace = declared(style, "white-space") ?? declared(style, "white-space-collapse") ?? "";
  return (
    (whiteSpace === "pre" ? Kind.CodeBlock : 0) |
    (EXACT.test(whiteSpace) ? Effect.Code : 0) |
    (whiteSpace === "pre-line" || whiteSpace === "preserve-breaks" ? Effect.KeepsNewlines : 0) |
    (BLOCK_DISPLAY.test(declared(style, "display") ?? "") ? Effect.OwnLine : 0) |
    (declared(style, "vertical-align") === "super" ? Effect.Superscript : 0)
  );
});

/** Rules most styles out, by the last four letters of each property's name. */
function mayMatter(view: DataView, start: number, end: number, isInlineElement: boolean): boolean {
  for (let colon = start + 4; colon < end; colon++) {
    colon = findEither(view, Byte.Colon, Byte.Colon, colon, end);
    if (colon === end) break;
    const ending = view.getInt32(colon - 4, true) | Word.CaseBits;
    if (ending === WHITE_SPACE || ending === COLLAPSE || view.getUint8(colon - 1) <= Byte.Space) return true;
    if (isInlineElement && (ending === DISPLAY || ending === ALIGN)) return true;
  }
  return false;
}

/** An element's style from the table, with what its own `style` adds. A block that never wraps is a listing. */
export function withInlineStyle(style: number, attributes: Attributes, isForeign: boolean): number {
  const entry = attributes.find("style");
  if (entry === ABSENT) return style;
  const { view } = attributes;
  const start = attributes.valueStart(entry);
  const end = attributes.valueEnd(entry);
  const kind: Kind = style & Effect.KindBits;
  const isInlineElement = isInline(kind) && !isForeign && !(style & Effect.Dropped);
  if (!mayMatter(view, start, end, isInlineElement)) return style;
  const added = effects.get(view, start, end);
  const kept = added & ~Effect.KindBits & (isInlineElement ? ~0 : ~(Effect.OwnLine | Effect.Superscript));
  const isListing = kind === Kind.Block && (added & Effect.KindBits) === Kind.CodeBlock;
  return kept | (isListing ? (style & ~(Effect.KindBits | Effect.Detailed)) | Kind.CodeBlock : style);
}
