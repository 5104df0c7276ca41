/** Reads the attributes that only a rich writer needs: of lists, tasks, bold and italics. */

import { Byte, isAnyWord, isDigit, isWord, startsWith, words } from "../bytes/ascii.js";
import { bit } from "../bytes/numbers.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes, Watched } from "../html/attributes.js";
import { watchClass } from "../html/class-filter.js";
import { byteAt, findUpTo } from "../target.js";
import { Effect } from "./element-table.js";
import { declaredValue, STYLE } from "./inline-style.js";
import { Checkbox, Kind } from "./writer.js";

const CLASS = new AttributeName("class");
const TYPE = new AttributeName("type");
const NAME = new AttributeName("name");
const ID = new AttributeName("id");
const CHECKED = new AttributeName("checked");
const DISABLED = new AttributeName("disabled");
const DATA_LIST = new AttributeName("data-list");
const DATA_CHECKED = new AttributeName("data-checked");
const LIGHT_WEIGHTS = words("normal lighter initial 100 200 300 400");
const BOLD_WEIGHTS = words("bold bolder 600 700 800 900");
/** In Tailwind and Bootstrap. */
const LIGHT_CLASSES = words("font-normal font-light fw-normal fw-light font-weight-normal font-weight-light");
const UPRIGHT_CLASSES = words("not-italic fst-normal");

watchClass("msolist", true);

function mentions(attributes: Attributes, name: AttributeName, lowerCase: string): boolean {
  const entry = attributes.find(name);
  return entry !== ABSENT && attributes.mentions(entry, lowerCase);
}

function hasAnyClass(attributes: Attributes, names: string[]): boolean {
  const classes = attributes.get(CLASS);
  for (let start = classes.start, end = start; start < classes.end; start = ++end) {
    end = findUpTo(Byte.Space, start, classes.end);
    if (isAnyWord(start, end, names)) return true;
  }
  return false;
}

/** The detail of `Strong` and `Emphasis`. */
export function isTurnedOff(kind: Kind, attributes: Attributes): boolean {
  if (attributes.isEmpty) return false;
  const value = declaredValue(attributes, kind === Kind.Strong ? "font-weight" : "font-style");
  if (value.length > 0) return isAnyWord(value.start, value.end, LIGHT_WEIGHTS);
  return hasAnyClass(attributes, kind === Kind.Strong ? LIGHT_CLASSES : UPRIGHT_CLASSES);
}

/** Word writes an item as a paragraph that starts with its marker. Returns its level from 1, or 0 if it is no item. */
export function wordListLevel(attributes: Attributes): i32 {
  const list = declaredValue(attributes, "mso-list");
  for (let at = list.start; at + "level".length < list.end; at++) {
    const digit = byteAt(at + "level".length);
    if (startsWith(at, list.end, "level") && isDigit(digit)) return digit - Byte.Zero;
  }
  return bit(list.length === 0 && mentions(attributes, CLASS, "msolist"));
}

/** A checkbox that a form sends, or that a label uses to open a menu, has a name or an id, and marks no task. */
export function inputCheckbox(attributes: Attributes): Checkbox {
  const type = attributes.get(TYPE);
  if (!isWord(type.start, type.end, "checkbox")) return Checkbox.None;
  const isControl = attributes.has(NAME) || (attributes.has(ID) && !attributes.has(DISABLED));
  const isTask = !isControl || mentions(attributes, CLASS, "task") || mentions(attributes, CLASS, "todo");
  if (!isTask) return Checkbox.None;
  return attributes.has(CHECKED) ? Checkbox.Checked : Checkbox.Empty;
}

/** Editors such as Quill and Tiptap keep the state of a task on its item. */
export function itemCheckbox(attributes: Attributes): Checkbox {
  let state = attributes.get(DATA_CHECKED);
  if (state.length === 0) state = attributes.get(DATA_LIST);
  if (isWord(state.start, state.end, "true") || isWord(state.start, state.end, "checked")) return Checkbox.Checked;
  const isEmpty = isWord(state.start, state.end, "false") || isWord(state.start, state.end, "unchecked");
  return isEmpty ? Checkbox.Empty : Checkbox.None;
}

/** An element's style, with what its class and its `style` add for a rich writer. */
export function withRichStyle(style: i32, attributes: Attributes): i32 {
  if (style === Kind.Paragraph || (style === Kind.Block && (attributes.watched & Watched.Class) !== 0)) {
    return style | Effect.Detailed;
  }
  if (style !== Kind.Inline || !(attributes.watched & Watched.Style) || !mentions(attributes, STYLE, "weight"))
    return style;
  const weight = declaredValue(attributes, "font-weight");
  const isKnown =
    isAnyWord(weight.start, weight.end, BOLD_WEIGHTS) || isAnyWord(weight.start, weight.end, LIGHT_WEIGHTS);
  return isKnown ? Kind.Strong | Effect.Detailed : style;
}
