/** Applies the user's choice of elements, `drop`, `select` and `dropHidden`, to an element's style. */

import { isDigit, wordOf } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { bit } from "../bytes/numbers.js";
import { isOneOf } from "../bytes/utf8.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes, Watched } from "../html/attributes.js";
import { Step } from "../html/selector.js";
import { SelectorMatcher } from "../html/selector-matcher.js";
import { Token } from "../html/tree-handler.js";
import { byteAt, pairAt } from "../target.js";
import { Effect } from "./element-table.js";
import { declares, STYLE } from "./inline-style.js";
import { isCell, isInline, Kind } from "./writer.js";

/** In place of the style of an element that is not dropped. */
export const SHOWN: i32 = -1;

const HIDDEN = new AttributeName("hidden");
const ID = new AttributeName("id");
const SEGMENT_MARK = wordOf("S:");

export class Selection {
  /** Whether the user has made any choice. */
  isOn: boolean;
  /** Whether text outside the selected elements is left out. */
  isExclusive: boolean = false;
  hasSelectors: boolean = false;
  private readonly matcher: SelectorMatcher = new SelectorMatcher();
  private readonly drops: Step[] = [];

  constructor(private readonly dropsHidden: boolean) {
    this.isOn = dropsHidden;
  }

  /** Adds a selector of `select`, or else of `drop`. */
  add(lastStep: Step, selects: boolean): void {
    this.hasSelectors = true;
    this.isOn = true;
    if (selects) this.isExclusive = true;
    else this.drops.push(lastStep);
    this.matcher.add(lastStep, selects ? Effect.Selected : Effect.Dropped);
  }

  begin(): void {
    for (let index = 0; index < this.drops.length; index++) this.drops[index].hasMatched = false;
  }

  /** Appends a byte for each selector of `drop`: 1 if it has matched on this page. */
  appendDropMatches(to: ByteBuffer): void {
    for (let index = 0; index < this.drops.length; index++) to.push(bit(this.drops[index].hasMatched));
  }

  /** Returns `Effect.Dropped`, `Effect.Selected`, both or neither. Call for every element that is not dropped already. */
  match(tag: i32, attributes: Attributes, depth: i32): i32 {
    return this.matcher.match(tag, attributes, depth);
  }

  /** The style of an element that is dropped, or `SHOWN`. */
  dropped(style: i32, match: i32, attributes: Attributes): i32 {
    const hidden = this.dropsHidden ? hiddenStyle(style, attributes) : SHOWN;
    if (hidden !== SHOWN) return hidden | Token.Reopens;
    return match & Effect.Dropped ? droppedStyle(style) | Token.Reopens : SHOWN;
  }
}

/** Of the hidden elements, only an invisible one keeps its place. */
function hiddenStyle(style: i32, attributes: Attributes): i32 {
  if (attributes.has(HIDDEN)) return isStreamedSegment(attributes) ? SHOWN : Effect.Dropped;
  const entry = attributes.watched & Watched.Style ? attributes.find(STYLE) : ABSENT;
  if (entry === ABSENT || !(attributes.mentions(entry, "none") || attributes.mentions(entry, "visibility")))
    return SHOWN;
  const declarations = attributes.value(entry);
  if (declares(declarations.start, declarations.end, "display", "none")) return Effect.Dropped;
  return declares(declarations.start, declarations.end, "visibility", "hidden") ? droppedStyle(style) : SHOWN;
}

/** React sends late parts of a page hidden, with an id such as `S:1f`, and a script moves them into place. */
function isStreamedSegment(attributes: Attributes): boolean {
  const id = attributes.get(ID);
  let at = id.end;
  while (at > id.start && (isDigit(byteAt(at - 1)) || isOneOf(byteAt(at - 1), "abcdef"))) at--;
  return at < id.end && at - id.start >= 2 && pairAt(at - 2) === SEGMENT_MARK;
}

/** A dropped block still parts the text around it, and a dropped cell keeps its column. */
function droppedStyle(style: i32): i32 {
  const kind: Kind = style & Effect.KindBits;
  if (kind === Kind.Break || kind === Kind.Apart) return Kind.Apart | Effect.Dropped;
  if (isCell(kind)) return kind | Effect.Detailed | Effect.Dropped;
  return (isInline(kind) ? Kind.Inline : Kind.Block) | Effect.Dropped;
}
