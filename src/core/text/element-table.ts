/** What each element does to the text: a row each, like a style sheet. An element with no row is inline. */

import { bit } from "../bytes/numbers.js";
import { FIXED_TAGS, keyOf, tagsOf } from "../html/tag-names.js";
import { isCell, isInline, Kind } from "./writer.js";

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
  /** Its class is always looked up among the renderer patterns. */
  Examined = 1 << 13,
  Selected = 1 << 14,
  /** A code viewer, in which every class is looked up. */
  Highlighter = 1 << 15,
  /** Goes if its content and place agree with its markup, as line numbers do. */
  Candidate = 1 << 16,
  /** Part of a formula. */
  Formula = 1 << 17,
  /** Started inside something that is dropped, so the writer has not heard of it. */
  Unseen = 1 << 18,
  /** Declares the page's language. */
  Root = 1 << 19,
  /** Its coordinates may put it on a new line of a label. */
  Placed = 1 << 20,
  /** An image, which may stand for text. */
  AltText = 1 << 21,
  /** Declares the URL that links are relative to. */
  Base = 1 << 22,
  /** An inline element that its style shows as a block. */
  OwnLine = 1 << 23,
  /** Its children may be lines of code. */
  Frame = 1 << 24,
  Subscript = 1 << 25,
  /** A browser puts it between quotation marks. */
  Quoted = 1 << 26,
  /** Stands in a table that is made of roles. */
  TablePart = 1 << 27,
  /** Each of its children is a line of code. */
  Lines = 1 << 28,
}

/** Styles by `keyOf`. */
const STYLES = new Int32Array(FIXED_TAGS * 2);

function define(style: i32, names: string, isForeign: boolean): void {
  const tags = tagsOf(names);
  for (let index = 0; index < tags.length; index++) STYLES[keyOf(tags[index], isForeign)] = style;
}

function html(style: i32, names: string): void {
  define(style, names, false);
}

function foreign(style: i32, names: string): void {
  define(style, names, true);
}

/** The renderer patterns know these by name, in any namespace. */
const NAMED_MARKUP = "math m:math mml:math mjx-container clipboard-copy mat-icon md-icon";

html(Effect.Root, "html");
html(Effect.Base, "base");
html(Effect.Dropped, "style noscript iframe object noembed noframes video audio rt rp ix:header");
html(Effect.Dropped | Effect.Examined, "script template");
html(Effect.Dropped | Effect.Title, "title");
html(
  Kind.Block,
  `address article aside center dd details dialog div dl fieldset figcaption figure footer form header hgroup legend
     main nav optgroup option search section summary`,
);
html(Kind.Paragraph, "p");
html(Kind.Heading1, "h1");
html(Kind.Heading2, "h2");
html(Kind.Heading3, "h3");
html(Kind.Heading4, "h4");
html(Kind.Heading5, "h5");
html(Kind.Heading6, "h6");
html(Kind.Quote, "blockquote");
html(Kind.Rule | Effect.Detailed, "hr");
html(Kind.Break, "br");
html(Kind.List, "ul menu dir");
html(Kind.NumberedList | Effect.Detailed, "ol");
html(Kind.Item | Effect.Detailed, "li");
html(Kind.Term, "dt");
html(Kind.Table | Effect.Detailed, "table");
html(Kind.Caption, "caption");
html(Kind.RowGroup, "thead tbody tfoot");
html(Kind.Row, "tr");
html(Kind.Cell | Effect.Detailed | Effect.Examined, "td");
html(Kind.HeaderCell | Effect.Detailed, "th");
html(Kind.CodeBlock | Effect.Code | Effect.Detailed, "listing xmp plaintext textarea");
html(Kind.CodeBlock | Effect.Code | Effect.Detailed | Effect.Examined, "pre");
html(Kind.InlineCode | Effect.Code | Effect.Detailed, "code");
html(Kind.Monospace, "tt samp kbd");
html(Kind.Emphasis | Effect.Detailed, "i em");
html(Kind.Strong | Effect.Detailed, "b strong");
html(Kind.Struck, "s del strike");
html(Kind.Link | Effect.Detailed, "a");
html(Kind.Image | Effect.Detailed | Effect.AltText, "img image");
html(Kind.ImageSources | Effect.Detailed, "source");
html(Kind.Checkbox | Effect.Detailed, "input");
html(Effect.Superscript, "sup");
html(Effect.Subscript, "sub");
html(Effect.Quoted, "q");
html(Kind.Apart | Effect.Button, "button");
html(Kind.Apart, "select marquee");
html(Effect.Examined, NAMED_MARKUP);

// SVG and MathML. What is inside a formula has its own rules.
foreign(Effect.Dropped, "title desc metadata style");
foreign(Effect.Dropped | Effect.Examined, "script");
foreign(Kind.Apart, "text foreignobject");
foreign(Effect.Placed, "tspan");
foreign(Effect.Examined, `${NAMED_MARKUP} td`);

/** Without rich output, a heading is just a block and emphasis is nothing, so that neither costs time. */
function plain(style: i32): i32 {
  const kind: Kind = style & Effect.KindBits;
  if (kind <= Kind.HeaderCell && kind !== Kind.Table) return style;
  const plainKind = kind <= Kind.CodeLine ? kind : isInline(kind) ? Kind.Inline : Kind.Block;
  return (style & ~(Effect.KindBits | Effect.Detailed)) | plainKind;
}

function withoutTarget(style: i32): i32 {
  const kind: Kind = style & Effect.KindBits;
  if (kind === Kind.ImageSources) return Kind.Inline;
  return kind === Kind.Link || kind === Kind.Image ? style & ~Effect.Detailed : style;
}

/** Each set of options has one table, which all its extractors share. */
const tables = new Map<i32, Int32Array>();

/** Styles by `keyOf`. */
export function stylesFor(isRich: boolean, cellsAreBlocks: boolean, keepsTargets: boolean): Int32Array {
  const options = bit(isRich) | (bit(cellsAreBlocks) << 1) | (bit(keepsTargets) << 2);
  if (tables.has(options)) return tables.get(options) as Int32Array;
  const styles = new Int32Array(STYLES.length);
  for (let key = 0; key < styles.length; key++) {
    const style = STYLES[key];
    const isBlockCell = cellsAreBlocks && isCell(style & Effect.KindBits);
    const chosen = isBlockCell ? Kind.Block | (style & Effect.Examined) : isRich ? style : plain(style);
    styles[key] = keepsTargets ? chosen : withoutTarget(chosen);
  }
  tables.set(options, styles);
  return styles;
}
