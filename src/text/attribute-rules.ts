/** Reads the few things in an element's own attributes that change its text. */

import { ABSENT, type Attributes, Watched } from "../html/attributes.js";
import { ownLanguage, wrapperLanguage } from "./code-language.js";
import { Effect } from "./element-table.js";
import { declared } from "./inline-style.js";
import { type Detail, isInline, Kind, MOST_COLUMNS, MOST_ROWS, spans } from "./writer.js";

/** The style of an element that `dropHidden` drops, or `undefined` if it is shown. Only an invisible one keeps its place. */
export function hiddenStyle(style: number, attributes: Attributes): number | undefined {
  if (attributes.has("hidden")) return Effect.Dropped;
  const entry = attributes.watched & Watched.Style ? attributes.find("style") : ABSENT;
  if (entry === ABSENT || !(attributes.mentions(entry, "none") || attributes.mentions(entry, "visibility")))
    return undefined;
  const declarations = attributes.value(entry);
  if (declared(declarations, "display") === "none") return Effect.Dropped;
  return declared(declarations, "visibility") === "hidden" ? droppedStyle(style) : undefined;
}

/** A dropped block still parts the text around it, and a dropped cell keeps its column. */
export function droppedStyle(style: number): number {
  const kind: Kind = style & Effect.KindBits;
  if (kind === Kind.Break || kind === Kind.Apart) return Kind.Apart | Effect.Dropped;
  if (kind === Kind.Cell || kind === Kind.HeaderCell) return kind | Effect.Detailed | Effect.Dropped;
  return (isInline(kind) ? Kind.Inline : Kind.Block) | Effect.Dropped;
}

/** A whole number as the HTML standard parses one: leading digits count, and the rest does not. */
function integer(attributes: Attributes, name: string, fallback: number): number {
  const value = Number.parseInt(attributes.get(name) ?? "", 10);
  return value >= 0 ? value : fallback;
}

export function detailOf(kind: Kind, attributes: Attributes): Detail {
  switch (kind) {
    case Kind.Cell:
    case Kind.HeaderCell: {
      if (attributes.isEmpty) return spans(1, 1);
      const columns = Math.min(integer(attributes, "colspan", 1) || 1, MOST_COLUMNS);
      return spans(columns, Math.min(integer(attributes, "rowspan", 1) || MOST_ROWS, MOST_ROWS));
    }
    case Kind.Table:
      return +/^(presentation|none)$/i.test(attributes.get("role") ?? "");
    case Kind.NumberedList:
      return integer(attributes, "start", 1);
    case Kind.Link:
      return attributes.get("href") ?? "";
    case Kind.Image:
      return attributes.get("src") ?? "";
    case Kind.Block:
      return wrapperLanguage(attributes) ?? 0;
    default:
      return ownLanguage(attributes);
  }
}

/** Tells the lines of an SVG label from the pieces of one line, which drawing programs place letter by letter. */
export class SvgLines {
  private lastY: string | undefined;

  begin(): void {
    this.lastY = undefined;
  }

  startsLine(attributes: Attributes): boolean {
    if (!attributes.has("x")) return false;
    const { lastY } = this;
    this.lastY = attributes.get("y");
    return attributes.has("dy") || this.lastY !== lastY;
  }
}
