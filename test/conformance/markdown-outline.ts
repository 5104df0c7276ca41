/** Walks a browser's tree, of a page or of its rendered Markdown, and lists each word with the elements around it. */

import { attribute, classesOf, isEmoji, isHtml, lineage, names, shownChildren, styleOf, textIn } from "./tree.js";

const PARTING = names(`address article aside blockquote caption center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p search
  section summary table tr td th ul pre listing xmp plaintext textarea br button select marquee text foreignObject
  stray-cell stray-row`);
const ROLES = Object.entries({
  strong: "b strong",
  emphasis: "i em",
  struck: "s del strike",
  code: "code",
  monospace: "tt samp kbd",
  term: "dt",
  listing: "pre listing xmp plaintext textarea",
  heading: "h1 h2 h3 h4 h5 h6",
  quote: "blockquote",
  list: "ul ol menu dir",
  item: "li",
  row: "tr",
  cell: "td th",
  link: "a",
  formula: "var",
}).flatMap(([role, tags]) => tags.split(" ").map((tag) => [tag, role] as const));
const ROLE_OF = new Map(ROLES);

/** The innermost element in each role, and what follows from them. */
export interface Place {
  [role: string]: unknown;
  /** The quotes and items around it, as `>`, `-` and `1`. */
  path: string;
}

export interface Word {
  text: string;
  /** For each UTF-16 unit. */
  places: Place[];
  touchesImage?: boolean;
}

export const BLANKS = /[\0- \p{White_Space}\ufeff]+/u;

/** Whether its style turns bold or italics on or off, if it says. */
function styledAs(node, role: string): boolean | undefined {
  const value = styleOf(node, role === "strong" ? "font-weight" : "font-style");
  if (/^(normal|lighter|initial|[1-4]00)$/.test(value)) return false;
  if (/^(bold|bolder|[6-9]00)$/.test(value)) return true;
  const offClass = role === "strong" ? /(^|\s)(font|fw|font-weight)-(normal|light)(\s|$)/ : /not-italic|fst-normal/;
  return value === "" && ROLE_OF.get(node.nodeName) === role && offClass.test(classesOf(node)) ? false : undefined;
}

/** The one word of an icon font's element is left out, even where it is the description of an image. */
function namesIcon(image): boolean {
  const isIcon = (node) => /material-(icon|symbol)|(mat|md)-icon/.test(classesOf(node)) && textIn(node).trim() === "";
  return /^[a-z\d_]+$/.test(attribute(image, "alt") ?? "") && lineage(image.parentNode, 2).some(isIcon);
}

function startNumbering(list): void {
  const isReversed = attribute(list, "reversed") !== undefined;
  list.step = isReversed ? -1 : 1;
  list.next = Number.parseInt(attribute(list, "start"), 10);
  if (!(list.next >= 0))
    list.next = isReversed ? list.childNodes.filter(({ nodeName }) => nodeName === "li").length : 1;
}

function numberItem(item, list): void {
  const value = Number.parseInt(attribute(item, "value"), 10);
  item.number = value >= 0 ? value : list.next;
  list.next = item.number + list.step;
}

function placeCells(row, spanned: number[]): void {
  let column = 0;
  for (const cell of row.childNodes.filter(({ nodeName }) => /^t[dh]$/.test(nodeName))) {
    while (spanned[column] > 0) column++;
    cell.column = column;
    const rows = Number.parseInt(attribute(cell, "rowspan"), 10);
    const columns = Math.min(Math.max(Number.parseInt(attribute(cell, "colspan"), 10) || 1, 1), 1000);
    for (let count = 0; count < columns; count++) spanned[column++] = rows === 0 ? Infinity : rows || 1;
  }
  spanned.forEach((rows, index) => {
    spanned[index] = rows - 1;
  });
}

class Outline {
  readonly words: Word[] = [];
  readonly elements = [];
  private word: Word | undefined;
  private followsImage = false;
  /** A browser's copy of an element that was left open shares the attributes of the original. */
  private readonly seenAttributes = new Set();

  constructor(private readonly hasTargets: boolean) {}

  walk(node, outer: Place): void {
    if (node.nodeName === "#text") this.add(node.value, outer);
    const name = node.nodeName;
    const children = name === "math" ? undefined : shownChildren(node);
    if (children === undefined) return;
    this.elements.push(node);
    const place = isHtml(node) ? this.placeIn(node, outer) : outer;
    if (name === "img" && isEmoji(attribute(node, "alt"))) {
      this.add(attribute(node, "alt"), place);
    } else if (name === "img" && !outer.listing && !outer.code) {
      const text = namesIcon(node) ? "" : (attribute(node, "alt") ?? "");
      const standsApart =
        text.split(BLANKS).join("") !== "" || (this.hasTargets && node.attrs.some(({ name }) => /src/.test(name)));
      if (standsApart) {
        if (outer.heading) outer.heading.hasImage = true;
        if (this.word) this.word.touchesImage = true;
        this.add(` ${text} `, { ...place, image: node });
        this.followsImage = true;
      }
    }
    if (PARTING.has(name)) this.word = undefined;
    for (const child of children) this.walk(child, place);
    if (PARTING.has(name)) this.word = undefined;
  }

  private placeIn(node, outer: Place): Place {
    const name = node.nodeName;
    const role = ROLE_OF.get(name);
    const style = attribute(node, "style") ?? "";
    const place: Place = /white-space[\w-]*\s*:\s*(pre|break)/i.test(style) ? { ...outer, styled: node } : { ...outer };
    if (/^t(head|body|foot)$/.test(name)) place.spanned = [];
    if (/white-?space-(pre|break)/.test(classesOf(node))) place.styled = node;
    if (/^(table|grid|treegrid)$/.test(attribute(node, "role") ?? "")) place.ariaTable = node;
    if (/mso-?list/i.test(style + classesOf(node))) place.wordItem = node;
    if (role !== undefined) place[role] = node;
    if (role === "strong" || (role === undefined && !PARTING.has(name))) {
      const isBold = styledAs(node, "strong");
      if (isBold !== undefined) place.strong = isBold ? node : undefined;
    }
    if (role === "emphasis" && styledAs(node, role) === false) place.emphasis = undefined;
    if (role === undefined) return place;
    if (this.seenAttributes.has(node.attrs)) place.isReopened = true;
    this.seenAttributes.add(node.attrs);
    if (role === "row") placeCells(node, place.spanned as number[]);
    if (role === "list") {
      startNumbering(node);
      place.isLoose ||= outer.isBetweenItems;
      place.isBetweenItems = true;
    } else if (role === "quote") {
      place.path += ">";
      place.isLoose ||= outer.isBetweenItems;
    } else if (role === "item") {
      place.isLoose ||= !outer.isBetweenItems;
      place.isBetweenItems = false;
      place.path += outer.list?.nodeName === "ol" ? "1" : "-";
      if (outer.list?.nodeName === "ol") numberItem(node, outer.list);
    }
    return place;
  }

  private add(text: string, place: Place): void {
    text.split(BLANKS).forEach((part, index) => {
      if (index > 0) this.word = undefined;
      if (part === "") return;
      if (this.word === undefined) {
        this.word = { text: "", places: [], touchesImage: this.followsImage && index === 0 };
        this.words.push(this.word);
      }
      this.word.text += part;
      for (let count = 0; count < part.length; count++) this.word.places.push(place);
    });
    this.followsImage = false;
  }
}

export function outlineOf(tree, hasTargets: boolean): { words: Word[]; elements } {
  const outline = new Outline(hasTargets);
  outline.walk(tree, { path: "", spanned: [] });
  return outline;
}
