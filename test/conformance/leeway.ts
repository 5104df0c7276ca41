/**
 * Where the reference leaves room. It knows no highlighter, formula renderer or framework in detail, so it knows their
 * markup roughly and says what may become of each element. All other text must come out as it is.
 */

import { attribute, classesOf, holds, lineage, shownText, styleOf, subtree, textIn } from "./tree.js";

/** What may stand in our text in place of an element's own. */
export interface Choice {
  kind: string;
  /** The offsets at which that may end, given where it starts. */
  ends(ours: string, start: number): number[];
  /** The element's own text will not do. */
  isRequired?: boolean;
}

const FORMULA_TAG = /^((m:|mml:)?math|mjx-container)$/;
const FORMULA_CLASS = /katex|mathjax|mwe-math|ztext-math|arithmatex|ql-img-|(^|\s)((la)?tex|math|mjxc?)(\b|center)/i;
const VIEWER_CLASS =
  /codemirror|cm-(editor|line)|(syntax|dp-)highlighter|\b(de[12]|fragment)\b|ql-code|react-(code|file)|code-toolbar|crayon|urvanov|monaco|ace_editor|blob-code|hljs-ln|enlighter|code-?block|white-?space-(pre|break)/i;
const GUTTER =
  /line|gutter|(^|\s)(ln[tr]?|lnum|gl|number)\b|-ln\b|numbering|-nums?\b|select|padding|margin|aria-hidden|nosnippet|paste/i;
const CODE_LABEL = /button|btn|copy|toolbar|tools|head|title|lang|justify-between/i;
const CODE_TOOL =
  /tooltip|popup|\bttc\b|thecode|toolbar|-(gutters|measure|plain|raw|origin)\b|copy-button-pre|react-code-file-contents/i;
const LONGEST_LABEL = 60;
const APART_TAG = /^(label|input|output|meter|progress|time)$/;
const APART_CLASS =
  /block|btn|button|badge|chip|label|tab|note|(\b|_)sr(\b|_|only)|screen|hidden|assistive|invisible|a11y/i;
const BOX_CLASS = /flex|grid|stack|btn-group|tab/i;

const isCode = (node) => /^(pre|code|textarea)$/.test(node.nodeName) || VIEWER_CLASS.test(classesOf(node));
const isTexScript = (node) => node.nodeName === "script" && /math\/tex/i.test(attribute(node, "type") ?? "");
const withoutBlanks = (text: string) => text.replace(/[\s\u200b]+/g, "");

/** Any of these, where it starts. */
export function oneOf(kind: string, texts: string[]): Choice {
  return {
    kind,
    ends: (ours, start) => texts.filter((text) => ours.startsWith(text, start)).map(({ length }) => start + length),
  };
}

/** What is left out may leave a space or a break. */
export const leftOut = (kind: string) => oneOf(kind, ["", " ", "\n"]);

/** Whether its whitespace may be laid out anew: a line for each of its elements, or a table made of roles. */
export function mayBeLaidOut(node): boolean {
  if (/^(table|grid|treegrid)$/.test(attribute(node, "role") ?? "") && node.nodeName !== "table") return true;
  if (VIEWER_CLASS.test(classesOf(node)) || attribute(node, "data-lang") !== undefined) return true;
  return isCode(node) && holds(node, (inner) => inner.attrs !== undefined);
}

export function mayStandApart(node): boolean {
  if (APART_TAG.test(node.nodeName) || attribute(node, "role") !== undefined) return true;
  if (APART_CLASS.test(classesOf(node)) || /block|table-cell/.test(styleOf(node, "display"))) return true;
  if (styleOf(node, "clip") !== "") return true;
  return BOX_CLASS.test(classesOf(node.parentNode)) || /flex|grid|box/.test(styleOf(node.parentNode, "display"));
}

function texSources(formula): string[] {
  return subtree(formula).flatMap((node) => {
    const inQuery = URL.parse(attribute(node, "src") ?? "", "http://a")?.search.replaceAll("+", " ") ?? "";
    const inText = /annotation$/.test(node.nodeName) || isTexScript(node) || node === formula ? textIn(node) : "";
    const inAttributes = ["alttext", "alt", "data-tex", "data-math"].map((name) => attribute(node, name) ?? "");
    return [inText, unescape(inQuery), ...inAttributes].map(withoutBlanks).filter((source) => source !== "");
  });
}

/** TeX that the element has, with nothing missing but its delimiters. */
function texEnds(sources: string[], ours: string, start: number): number[] {
  const opening = /\s?(\$\$?)/y;
  opening.lastIndex = start;
  const delimiter = opening.exec(ours)?.[1];
  if (delimiter === undefined) return [];
  const isWhole = (tex: string, source: string) =>
    source.includes(tex) &&
    /^(\?(\w+=)?|[$\\()[\]{}]|displaystyle|textstyle|%?<!\[CDATA\[|%?]]>|&.*)*$/.test(source.replace(tex, ""));
  const longest = Math.max(0, ...sources.map(({ length }) => length));
  for (let at = opening.lastIndex; ; ) {
    at = ours.indexOf(delimiter, at + 1);
    const tex = withoutBlanks(ours.slice(opening.lastIndex, at));
    if (at < 0 || tex.length > longest) return [];
    const end = at + delimiter.length;
    if (sources.some((source) => isWhole(tex, source))) return /\s/.test(ours[end]) ? [end, end + 1] : [end];
  }
}

/** The letters and digits of MathML in any order, with any signs between them. */
function mathmlEnds(math, ours: string, start: number): number[] {
  const isShown = (node) => !lineage(node, 99).some(({ nodeName }) => /annotation|phantom/.test(nodeName));
  const tokens = subtree(math).filter((node) => node.value !== undefined && isShown(node));
  const left = tokens.flatMap(({ value }) => value.match(/[\p{L}\p{N}]/gu) ?? []);
  // A root is written as a power, such as `^(1/3)`.
  for (const node of subtree(math)) if (/mroot$/.test(node.nodeName)) left.push("1");
  const ends: number[] = [];
  for (let at = start; ; ) {
    if (left.length === 0) ends.push(at);
    if (at === ours.length) return ends;
    const character = String.fromCodePoint(ours.codePointAt(at));
    if (left.includes(character)) left.splice(left.indexOf(character), 1);
    else if (/[\p{L}\p{N}]/u.test(character)) return ends;
    at += character.length;
  }
}

function formulaChoice(node): Choice | undefined {
  const isMathml = /math$/.test(node.nodeName) && FORMULA_TAG.test(node.nodeName);
  const isDrawn =
    node.nodeName === "img" && /[\\$]|tex|math/.test(`${attribute(node, "alt")}${attribute(node, "src")}`);
  if (!(FORMULA_TAG.test(node.nodeName) || FORMULA_CLASS.test(classesOf(node)) || isTexScript(node) || isDrawn)) return;
  const sources = texSources(node);
  const math = subtree(node).find(({ nodeName }) => /math$/.test(nodeName));
  // MathJax puts a preview and a drawing before the source.
  const siblings = node.parentNode.childNodes;
  const next = siblings.slice(siblings.indexOf(node) + 1).filter(({ attrs }) => attrs);
  const hasOtherForm = /mathjax|mjx/i.test(classesOf(node)) && next.slice(0, 2).some(isTexScript);
  const isRequired = isMathml && attribute(node, "alttext")?.trim().length > 0;
  return {
    kind: "formula",
    isRequired,
    ends: (ours, start) => [
      ...texEnds(sources, ours, start),
      ...(math && !isRequired ? mathmlEnds(math, ours, start) : []),
      ...(hasOtherForm ? [start] : []),
    ],
  };
}

function isTrimmedFromCode(node, isInCode: boolean): boolean {
  const markup = `${node.nodeName} ${node.attrs.map(({ name, value }) => (/^(class|style|role)$/.test(name) ? value : name)).join(" ")}`;
  if (!(GUTTER.test(markup) || CODE_LABEL.test(markup) || CODE_TOOL.test(markup) || /^t[dh] /.test(markup)))
    return false;
  if (isInCode && CODE_TOOL.test(markup)) return true;
  const text = shownText(node).trim();
  const isGutter = /^[\d\s.:|│]+$/.test(text) && (GUTTER.test(markup) || (isInCode && /^t[dh] /.test(markup)));
  const isLabel = CODE_LABEL.test(markup) && text.length <= LONGEST_LABEL && (isInCode || /copy|button/i.test(markup));
  if (!isGutter && !isLabel && !/thecode|copy-button-pre|enlighter-origin|react-code-file/i.test(markup)) return false;
  return isInCode || lineage(node, 6).some((outer) => holds(outer, isCode));
}

function isUnread(node): boolean {
  const classes = classesOf(node);
  if (/editsection|secedit|sl-anchor-link/.test(classes)) return true;
  if (/icon|symbols/i.test(classes + node.nodeName) && /^\s*[a-z\d_]+\s*$/.test(shownText(node))) return true;
  if (node.nodeName !== "a") return false;
  const isAtHeading = /link|anchor/.test(classes) || lineage(node, 3).some(({ nodeName }) => /^h\d$/.test(nodeName));
  const label =
    /^[^\p{L}\p{N}]*($|permalink|permanent link|(direct|anchor|copy) link|link to|edit\W*$|bearbeiten|modifi|править|[编編])/iu;
  return isAtHeading && label.test(shownText(node));
}

export function choiceFor(node, isInCode: boolean): Choice | undefined {
  const formula = formulaChoice(node);
  if (formula) return formula;
  if (node.nodeName === "img") {
    const alt = attribute(node, "alt") ?? "";
    const isEmoji = /emoji|emoticon|smil/i.test(classesOf(node)) || /^[^\0-\x7f]|\u20e3/.test(alt);
    return isEmoji && !/^\p{L}/u.test(alt) ? oneOf("emoji", [alt, ` ${alt}`]) : undefined;
  }
  if (isTrimmedFromCode(node, isInCode)) return leftOut("published code");
  return !isInCode && isUnread(node) ? leftOut("not read") : undefined;
}
