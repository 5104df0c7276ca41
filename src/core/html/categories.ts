/** The HTML standard's categories of elements, which decide how tags open and close each other. */

import { FIXED_TAGS, tagsOf } from "./tag-names.js";

/** How the bytes after a start tag are read. */
export const enum Content {
  Markup,
  RawText,
  /** Raw text in which references count. */
  EscapableRawText,
  Script,
  /** Raw text with no end. */
  PlainText,
  CData,
}

export const enum Category {
  /** The lowest bits hold a `Content`. */
  ContentBits = 7,
  Void = 1 << 3,
  Special = 1 << 4,
  /** An end tag does not reach past this element. */
  Scope = 1 << 5,
  ClosesParagraph = 1 << 6,
  Formatting = 1 << 7,
  /** Formatting elements are not reopened inside this one. */
  Marker = 1 << 8,
  Heading = 1 << 9,
  /** May stand in the head. */
  Metadata = 1 << 10,
  LeavesForeignContent = 1 << 11,
  TablePart = 1 << 12,
  /** Holds rows or cells, not text. */
  TableFrame = 1 << 13,
  /** Special, yet a new list item looks past it for the item to close. */
  OpenToItems = 1 << 14,
  ImpliedEnd = 1 << 15,
  SkipsNewline = 1 << 16,
  /** Its start tag has a rule of its own. */
  OwnStart = 1 << 17,
  /** Its end tag has a rule of its own, even when it is the current element. */
  OwnEnd = 1 << 18,
  /** Its start tag may close an open element of the same name. */
  ClosesItsLike = 1 << 19,
  /** The rest belong to an open element, not to its name. */
  Svg = 1 << 20,
  MathMl = 1 << 21,
  Foreign = Svg | MathMl,
  /** A foreign element whose children are HTML. */
  IntegrationPoint = 1 << 22,
  /** The element below this one on the stack has ended, and leaves the stack with it. */
  EndsParent = 1 << 23,
}

const HEADINGS = "h1 h2 h3 h4 h5 h6";
const TABLE_PARTS = "caption col colgroup tbody td tfoot th thead tr";
const SECTIONS = `address article aside blockquote center dd details dir div dl dt fieldset figcaption figure footer form
  ${HEADINGS} header hgroup hr li listing main menu nav ol p plaintext pre search section summary ul xmp`;
const VOID = "area base basefont bgsound br col embed frame hr image img input keygen link meta param source track wbr";
const RAW_TEXT = "iframe noembed noframes noscript style xmp";
const MARKERS = "applet caption marquee object td template th";

const categories = new Int32Array(FIXED_TAGS);

function define(category: i32, names: string): void {
  const tags = tagsOf(names);
  for (let index = 0; index < tags.length; index++) categories[tags[index]] |= category;
}

define(Content.RawText, RAW_TEXT);
define(Content.EscapableRawText, "textarea title");
define(Content.Script, "script");
define(Content.PlainText, "plaintext");
define(Category.Void, VOID);
define(Category.Special, `${SECTIONS} ${TABLE_PARTS} ${MARKERS} ${RAW_TEXT} body button head html script select table`);
define(Category.Scope, `${MARKERS} html table`);
define(Category.ClosesParagraph, `${SECTIONS} dialog`);
define(Category.Formatting, "a b big code em font i nobr s small strike strong tt u");
define(Category.Marker, MARKERS);
define(Category.Heading, HEADINGS);
define(Category.Metadata, "base basefont bgsound link meta noframes noscript script style template title");
define(
  Category.LeavesForeignContent,
  `b big blockquote body br center code dd div dl dt em embed ${HEADINGS} head hr i img li listing menu meta nobr ol p
     pre ruby s small span strike strong sub sup table tt u ul var`,
);
define(Category.TablePart, TABLE_PARTS);
define(Category.TableFrame, "colgroup table tbody tfoot thead tr");
define(Category.OpenToItems, "address div p");
define(Category.ImpliedEnd, "dd dt li optgroup option p rb rp rt rtc");
define(Category.SkipsNewline, "listing pre textarea");
define(
  Category.OwnStart,
  `${TABLE_PARTS} ${HEADINGS} body dd dt form frameset head html input math optgroup rb rp rt rtc svg table textarea`,
);
define(Category.ClosesItsLike, "a button li nobr option select");
define(Category.OwnEnd, "body form html");

export function categoriesOf(tag: i32): i32 {
  return tag < categories.length ? categories[tag] : 0;
}
