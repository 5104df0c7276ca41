/** What each element does to the text: a row each, like a style sheet. An element with no row is inline. */

import { FIXED_TAGS, tagsOf } from "../html/tag-names.js";
import { isInline, Kind } from "./writer.js";

/** A style is a `Kind` in its lowest bits and any of these. It is also the token that the parser hands back. */
export const enum Effect {
  KindBits = 63,
  /** Goes with its content. */
  Dropped = 1 << 6,
  /** Its text is kept exactly. */
  Code = 1 << 7,
  /** A newline in its source is a line break. */
  KeepsNewlines = 1 << 8,
  Superscript = 1 << 9,
  Button = 1 << 10,
  Title = 1 << 11,
  /** The writer needs some of its attributes. */
  Detailed = 1 << 12,
  /** Its class is always looked up among the published markups. */
  Examined = 1 << 13,
  Selected = 1 << 14,
  /** A code viewer, in which every class is looked up. */
  Highlighter = 1 << 15,
  /** Holds line numbers, if its content and place agree. */
  Gutter = 1 << 16,
  /** Part of a formula. */
  Formula = 1 << 17,
  /** Started inside something that is dropped, so the writer has not heard of it. */
  Unseen = 1 << 18,
  /** Declares the page's language. */
  Root = 1 << 19,
  /** Its coordinates may put it on a new line of a label. */
  Placed = 1 << 20,
  /** Its text is in its `alt`. */
  Described = 1 << 21,
  /** Declares the URL that links are relative to. */
  Base = 1 << 22,
  /** An inline element that its style shows as a block. */
  OwnLine = 1 << 23,
  /** Its children may be lines of code. */
  Frame = 1 << 24,
}

type Row = [style: number, names: string];

/** Published markup knows these by name, in any namespace. */
const NAMED_MARKUP = "math m:math mml:math mjx-container clipboard-copy";

const HTML_ROWS: Row[] = [
  [Effect.Root, "html"],
  [Effect.Base, "base"],
  [Effect.Dropped, "style noscript template iframe object noembed noframes video audio rt rp"],
  [Effect.Dropped | Effect.Examined, "script"],
  [Effect.Dropped | Effect.Title, "title"],
  [
    Kind.Block,
    `address article aside center dd details dialog div dl dt fieldset figcaption figure footer form header hgroup legend
     main nav optgroup option search section summary`,
  ],
  [Kind.Paragraph, "p"],
  [Kind.Heading1, "h1"],
  [Kind.Heading2, "h2"],
  [Kind.Heading3, "h3"],
  [Kind.Heading4, "h4"],
  [Kind.Heading5, "h5"],
  [Kind.Heading6, "h6"],
  [Kind.Quote, "blockquote"],
  [Kind.Rule | Effect.Detailed, "hr"],
  [Kind.Break, "br"],
  [Kind.List, "ul menu dir"],
  [Kind.NumberedList | Effect.Detailed, "ol"],
  [Kind.Item, "li"],
  [Kind.Table | Effect.Detailed, "table"],
  [Kind.Caption, "caption"],
  [Kind.RowGroup, "thead tbody tfoot"],
  [Kind.Row, "tr"],
  [Kind.Cell | Effect.Detailed | Effect.Examined, "td"],
  [Kind.HeaderCell | Effect.Detailed, "th"],
  [Kind.CodeBlock | Effect.Code | Effect.Detailed, "pre listing xmp plaintext textarea"],
  [Kind.InlineCode | Effect.Code | Effect.Detailed, "code"],
  [Kind.Emphasis, "i em"],
  [Kind.Strong, "b strong"],
  [Kind.Struck, "s del strike"],
  [Kind.Link | Effect.Detailed, "a"],
  [Kind.Image | Effect.Detailed | Effect.Described, "img image"],
  [Effect.Superscript, "sup"],
  [Kind.Apart | Effect.Button, "button"],
  [Kind.Apart, "select marquee"],
  [Effect.Examined, NAMED_MARKUP],
];

/** SVG and MathML. What is inside a formula has its own rules. */
const FOREIGN_ROWS: Row[] = [
  [Effect.Dropped, "title desc metadata style"],
  [Effect.Dropped | Effect.Examined, "script"],
  [Kind.Apart, "text foreignobject"],
  [Effect.Placed, "tspan"],
  [Effect.Examined, `${NAMED_MARKUP} td`],
];

/** Without rich output, a heading is just a block and emphasis is nothing, so that neither costs time. */
function plain(style: number): number {
  const kind: Kind = style & Effect.KindBits;
  if (kind <= Kind.HeaderCell && kind !== Kind.Table) return style;
  const plainKind = kind <= Kind.CodeLine ? kind : isInline(kind) ? Kind.Inline : Kind.Block;
  return (style & ~(Effect.KindBits | Effect.Detailed | Effect.Described)) | plainKind;
}

function withoutTarget(style: number): number {
  const kind: Kind = style & Effect.KindBits;
  return kind === Kind.Link || kind === Kind.Image ? style & ~Effect.Detailed : style;
}

const TAGGED_ROWS = [HTML_ROWS, FOREIGN_ROWS].flatMap((rows, isForeign) =>
  rows.map(([style, names]) => ({ style, indexes: tagsOf(names).map((tag) => tag * 2 + isForeign) })),
);

/** Styles by tag, doubled, plus one for a foreign element. */
export function buildStyles(isRich: boolean, cellsAreBlocks: boolean, keepsTargets: boolean): Int32Array {
  const styles = new Int32Array(FIXED_TAGS * 2);
  for (const { style, indexes } of TAGGED_ROWS) {
    const kind: Kind = style & Effect.KindBits;
    const isBlockCell = cellsAreBlocks && (kind === Kind.Cell || kind === Kind.HeaderCell);
    const chosen = isBlockCell ? Kind.Block | (style & Effect.Examined) : isRich ? style : plain(style);
    for (const index of indexes) styles[index] = keepsTargets ? chosen : withoutTarget(chosen);
  }
  return styles;
}
