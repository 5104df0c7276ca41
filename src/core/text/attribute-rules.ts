/** Reads the few things in an element's own attributes that change its text. */

import { Byte, isAnyWord, isDigit, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { bit, min } from "../bytes/numbers.js";
import { Span } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import { byteAt } from "../target.js";
import { ownLanguage, wrapperLanguage } from "./code-language.js";
import { Effect } from "./element-table.js";
import { imageSource } from "./image-source.js";
import { inputCheckbox, isTurnedOff, itemCheckbox, wordListLevel } from "./rich-details.js";
import {
  Checkbox,
  COUNTS_DOWN_TO_ONE,
  countsDownFrom,
  isCell,
  Kind,
  MOST_COLUMNS,
  MOST_ROWS,
  spans,
  Writer,
} from "./writer.js";

const COLSPAN = new AttributeName("colspan");
const ROWSPAN = new AttributeName("rowspan");
const ROLE = new AttributeName("role");
const START = new AttributeName("start");
const HREF = new AttributeName("href");
const SRCSET = new AttributeName("srcset");
const DATA_SRCSET = new AttributeName("data-srcset");
const REVERSED = new AttributeName("reversed");
const VALUE = new AttributeName("value");
const X = new AttributeName("x");
const Y = new AttributeName("y");
const DY = new AttributeName("dy");
const LAYOUT_ROLES = words("presentation none");
const LARGEST_INTEGER = 0x7fffffff;

/** A whole number as the HTML standard parses one: leading digits count, and the rest does not. */
function integer(attributes: Attributes, name: AttributeName, fallback: i32): i32 {
  const text = attributes.get(name);
  let at = trimmedStart(text.start, text.end);
  const sign = at < text.end ? byteAt(at) : Byte.Nul;
  if (sign === Byte.Plus || sign === Byte.Dash) at++;
  const firstDigit = at;
  let value = 0;
  for (; at < text.end && isDigit(byteAt(at)); at++) {
    value = value >= 200_000_000 ? LARGEST_INTEGER : value * 10 + byteAt(at) - Byte.Zero;
  }
  return at === firstDigit || (sign === Byte.Dash && value > 0) ? fallback : value;
}

function cellSpans(attributes: Attributes): i32 {
  if (attributes.hasOnlyClass) return spans(1, 1);
  const columns = integer(attributes, COLSPAN, 1);
  const rows = integer(attributes, ROWSPAN, 1);
  return spans(columns === 0 ? 1 : min(columns, MOST_COLUMNS), rows === 0 ? MOST_ROWS : min(rows, MOST_ROWS));
}

function listStart(attributes: Attributes): i32 {
  if (!attributes.has(REVERSED)) return integer(attributes, START, 1);
  const first = integer(attributes, START, ABSENT);
  return first === ABSENT ? COUNTS_DOWN_TO_ONE : countsDownFrom(min(first, LARGEST_INTEGER - 1));
}

function openItem(writer: Writer, attributes: Attributes): void {
  if (attributes.hasOnlyClass) {
    writer.open(Kind.Item, 0);
    return;
  }
  writer.open(Kind.Item, min(integer(attributes, VALUE, -1), LARGEST_INTEGER - 1) + 1);
  const checkbox = itemCheckbox(attributes);
  if (checkbox === Checkbox.None) return;
  writer.open(Kind.Checkbox, checkbox);
  writer.close(Kind.Checkbox);
}

function openWith(writer: Writer, kind: Kind, detail: Span): void {
  writer.openWith(kind, detail.start, detail.end);
}

/** Tells a writer of an element's start, with the detail that its style asks for. */
export function openElement(writer: Writer, style: i32, attributes: Attributes): void {
  const kind: Kind = style & Effect.KindBits;
  if (!(style & Effect.Detailed) || kind === Kind.Rule) {
    writer.open(kind, 0);
  } else if (isCell(kind)) {
    writer.open(kind, cellSpans(attributes));
  } else if (kind === Kind.Link) {
    openWith(writer, kind, attributes.get(HREF));
  } else if (kind === Kind.Item) {
    openItem(writer, attributes);
  } else if (kind === Kind.Strong || kind === Kind.Emphasis) {
    writer.open(kind, bit(isTurnedOff(kind, attributes)));
  } else if (kind === Kind.Image) {
    openWith(writer, kind, imageSource(attributes));
  } else if (kind === Kind.ImageSources) {
    openWith(writer, kind, attributes.get(attributes.find(DATA_SRCSET) === ABSENT ? SRCSET : DATA_SRCSET));
  } else if (kind === Kind.Paragraph) {
    writer.open(kind, wordListLevel(attributes));
  } else if (kind === Kind.Checkbox) {
    writer.open(kind, inputCheckbox(attributes));
  } else if (kind === Kind.Table) {
    const role = attributes.get(ROLE);
    writer.open(kind, isAnyWord(role.start, role.end, LAYOUT_ROLES) ? 1 : 0);
  } else if (kind === Kind.NumberedList) {
    writer.open(kind, listStart(attributes));
  } else if (kind === Kind.Block) {
    const language = wrapperLanguage(attributes);
    if (language.length > 0) openWith(writer, kind, language);
    else writer.open(kind, 0);
  } else {
    openWith(writer, kind, ownLanguage(attributes));
  }
}

/** Tells the lines of an SVG label from the pieces of one line, which drawing programs place letter by letter. */
export class SvgLines {
  private readonly lastY: ByteBuffer = new ByteBuffer();
  private hadY: boolean = false;

  begin(): void {
    this.lastY.clear();
    this.hadY = false;
  }

  startsLine(attributes: Attributes): boolean {
    if (!attributes.has(X)) return false;
    const lastY = this.lastY;
    const hasY = attributes.find(Y) !== ABSENT;
    const y = attributes.get(Y);
    const isLevel = hasY === this.hadY && y.length === lastY.length && y.isAt(lastY.start, lastY.end);
    this.hadY = hasY;
    lastY.assign(y.start, y.end);
    return !isLevel || attributes.has(DY);
  }
}
