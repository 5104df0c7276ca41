/**
 * The text rules as a plain walk over a tree. It shares nothing with the product. It gives a string with the marks of
 * `marks.ts`, which is both the text that it expects and the pattern of all that it allows.
 */

import { type Choice, choiceFor, leftOut, mayBeLaidOut, mayStandApart, oneOf } from "./leeway.js";
import * as Mark from "./marks.js";
import { attribute, holds, isEmoji, isHtml, lineage, names, shownChildren, styleOf, textIn } from "./tree.js";

const BLOCKS =
  names(`address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p search section
  summary table tbody tfoot thead ul`);
const CODE_BLOCKS = names("pre listing xmp plaintext textarea");
const APART = names("button select marquee");
const BLOCK_DISPLAY = /^(block|flex|grid|list-item|table|table-row)$/;
const LEEWAY = new RegExp(`[${Mark.LEEWAY}]`, "gu");
const BLANKS = new RegExp(`[${Mark.BLANK}]`, "gu");
const EDGE = `[${Mark.BLANK}${Mark.LEEWAY}]`;
const EDGES = new RegExp(`^${EDGE}+|(?<!${EDGE})${EDGE}+$`, "gu");
const UNREAD_LINE = new RegExp(`^[${Mark.BLANK}${Mark.INVISIBLE}]*$`, "u");
const LINKS_TOUCH = new RegExp(`${Mark.LINK_END}(?=[${Mark.LEEWAY}]*${Mark.LINK_START})`, "gu");
const EXPONENTS = new RegExp(`(?<=\\d[${Mark.LEEWAY}]*)${Mark.EXPONENT}+`, "gu");

export interface Reference {
  marked: string;
  choices: Choice[];
}

const trimmed = (text: string) => text.replace(EDGES, (edge) => edge.replace(BLANKS, ""));
const bare = (text: string) => text.replace(LEEWAY, "");
const hasText = (text: string) => !UNREAD_LINE.test(bare(text).replace(/[\ufdd2-\ufdd4]/g, ""));

function withChoice(choice: Choice | undefined, text: string, { choices }): string {
  if (choice === undefined) return text;
  return String.fromCodePoint(Mark.FIRST_CHOICE + choices.push(choice) - 1) + text + Mark.CHOICE_END;
}

function walk(node, outer): string {
  if (node.nodeName === "#text") return textOf(node, outer);
  if (node.childNodes === undefined) return "";
  if (node.attrs === undefined) return elementText(node, outer);
  const startsLayout = !outer.isLaidOut && mayBeLaidOut(node);
  const context = startsLayout ? { ...outer, isLaidOut: true } : outer;
  let text = withChoice(choiceFor(node, outer.isCode || outer.isLaidOut), elementText(node, context), context);
  if (context.isLaidOut) text = Mark.MAY_BREAK + text + Mark.MAY_BREAK;
  if (startsLayout) text = Mark.LAYOUT_START + text + Mark.LAYOUT_END;
  if (outer.isCode) return text;
  if (isLink(node)) text = Mark.LINK_START + text + Mark.LINK_END;
  return mayStandApart(node) || (isLink(node) && outer.isInLink) ? Mark.MAY_SPACE + text + Mark.MAY_SPACE : text;
}

function textOf(node, context): string {
  const isShown = context.isCode && !/^(table|tbody|thead|tfoot|tr|colgroup)$/.test(node.parentNode.nodeName);
  if (isShown) return Mark.shielded(node.value);
  return node.value
    .replace(/\u00ad/g, (hyphen) =>
      context.isLaidOut ? withChoice(oneOf("published code", [hyphen]), "", context) : "",
    )
    .replace(context.keepsNewlines ? /[ \t\f]+/g : /[ \t\n\f\r]+/g, " ")
    .replace(/(?<=^[\s\p{Co}]*)\p{Co}[\p{Co}\p{Cf}\p{VS}]*(?=\s|$)/gu, (icon) =>
      withChoice(leftOut("not read"), icon, context),
    );
}

const isLink = (node) => node?.nodeName === "a" && attribute(node, "href") !== undefined;

function isBetweenRoles(node): boolean {
  const roles = lineage(node, 99).map((outer) => attribute(outer, "role") ?? "");
  return (
    roles.findIndex((role) => /^(row|(grid)?cell|\w+header)$/.test(role)) > 0 &&
    roles.some((role) => /^(table|(tree)?grid)$/.test(role))
  );
}

/** Neighbours that every browser sets apart: links to two places, and the items of a box. */
function mustPart(before, after, beforeText: string, afterText: string): boolean {
  const areLinks = isLink(before) && isLink(after) && attribute(before, "href") !== attribute(after, "href");
  const areItems =
    before?.nodeName === "span" && after.nodeName === "span" && /flex|grid/.test(styleOf(after.parentNode, "display"));
  return (
    (areLinks || areItems) &&
    /\w\w$/.test(beforeText.replace(/[\ufde0-\ufde5]/g, "")) &&
    /^[a-z\d]/i.test(afterText.replace(/[\ufde0-\ufde5]/g, ""))
  );
}

function innerText(children, context): string {
  const texts = children.map((child) => walk(child, context));
  const isParted = (index: number) =>
    !context.isCode &&
    !context.isLaidOut &&
    mustPart(children[index - 1], children[index], texts[index - 1], texts[index]);
  return texts.map((text, index) => (isParted(index) ? ` ${text}` : text)).join("");
}

function elementText(node, outer): string {
  const name = node.nodeName;
  const children = shownChildren(node);
  if (children === undefined) return "";
  const whiteSpace = styleOf(node, "white-space(?:-collapse)?");
  const isCodeBlock = isHtml(node) && (CODE_BLOCKS.has(name) || (whiteSpace === "pre" && BLOCKS.has(name)));
  const context = {
    ...outer,
    isCode: outer.isCode || isCodeBlock || name === "code" || /^(pre|pre-wrap|break-spaces|preserve)$/.test(whiteSpace),
    keepsNewlines: outer.keepsNewlines || /^(pre-line|preserve-breaks)$/.test(whiteSpace),
    isInLink: outer.isInLink || isLink(node),
    isQuoted: outer.isQuoted || name === "q",
  };
  if (isHtml(node) && name === "table") context.table = { hasHeader: false, spanned: [] };
  if (isHtml(node) && /^t(head|body|foot)$/.test(name) && context.table) context.table.spanned = [];
  if (isHtml(node) && name === "tr" && context.table) return `\n${rowText(node, context)}\n`;
  const inner = innerText(children, context);
  if (name === "tspan" && attribute(node, "x") !== undefined) {
    const isOnNewLine = attribute(node, "dy") !== undefined || attribute(node, "y") !== context.label.y;
    context.label.y = attribute(node, "y");
    if (isOnNewLine) return ` ${inner}`;
  }
  if (!isHtml(node)) return name === "text" || name === "foreignObject" ? ` ${inner} ` : inner;
  if (name === "br") return context.isCode ? Mark.CODE_NEWLINE : "\n";
  if (/^stray-/.test(name)) return context.isCode ? "" : name === "stray-cell" ? " " : "\n";
  if (isCodeBlock) return inner === "" ? "\n" : `\n${Mark.CODE_START}${inner}${Mark.CODE_END}\n`;
  // Between the rows and the cells of a table made of roles, a block may only part its text.
  if (name === "div" && context.isLaidOut && isBetweenRoles(node)) return ` ${inner} `;
  if (BLOCKS.has(name)) return `\n${inner}\n`;
  if (BLOCK_DISPLAY.test(styleOf(node, "display"))) return outer.isCode ? `\n${inner}` : `\n${inner}\n`;
  return APART.has(name) ? ` ${inner} ` : phraseText(node, inner, outer);
}

function phraseText(node, inner: string, context): string {
  const name = node.nodeName;
  const alt = attribute(node, "alt") ?? "";
  if (name === "img" && isEmoji(alt)) return alt;
  if (context.isLaidOut && /cell|header/.test(attribute(node, "role") ?? "")) return ` ${inner} `;
  if (name === "q" && !context.isCode) return quoted(node, inner, context);
  const place = /^su[bp]$/.test(name) ? name : styleOf(node, "vertical-align");
  if (!/^(sub|sup|super)$/.test(place)) return inner;
  const sign = place === "sub" ? "_" : "^";
  const isPower = sign === "^" && (context.isCode ? /^[-+−–]?\d/ : /^([-+−–]?\d|[kmnx]$)/).test(bare(inner));
  const opening = withChoice(oneOf("script", [sign, `${sign}(`, "("]), "", context);
  const closing = withChoice(oneOf("script", [")", " "]), "", context);
  return (isPower ? Mark.EXPONENT : "") + opening + inner + closing;
}

/** It may do without marks only if it may have some of its own, or they would stand alone. */
function quoted(node, inner: string, context): string {
  const siblings = node.parentNode.childNodes;
  const edges = textIn(siblings[siblings.indexOf(node) - 1] ?? {}).slice(-1) + textIn(node).trim().slice(0, 1);
  const mayLack =
    /[\p{Pi}\p{Pf}\p{Ps}"']/u.test(edges) || !hasText(inner) || holds(node, ({ nodeName }) => BLOCKS.has(nodeName));
  const [opening, closing] = [...(context.isQuoted ? "‘’" : "“”")].map((mark) =>
    withChoice(mayLack ? oneOf("quotation", [""]) : undefined, mark, context),
  );
  return inner.replace(/^(\s*)(.*?)(\s*)$/s, (_, before, text, after) => {
    const space = withChoice(oneOf("quotation", [" "]), "", context);
    return before + opening + text + space + closing + after;
  });
}

function rowText(row, context): string {
  const { table } = context;
  let text = "";
  let column = 0;
  let filled: number | undefined;
  for (const cell of row.childNodes) {
    if (!/^t[dh]$/.test(cell.nodeName)) {
      const loose = walk(cell, context);
      text += hasText(loose) ? `\n${loose}` : trimmed(loose);
      continue;
    }
    while (table.spanned[column] > 0) column++;
    table.hasHeader ||= cell.nodeName === "th";
    const content = trimmed(walk(cell, context));
    if (hasText(content)) {
      const startsLine = bare(content).startsWith(Mark.CODE_START) || bare(text).endsWith(Mark.CODE_END);
      const tabs = column - (filled ?? (table.hasHeader ? 0 : column));
      text += (startsLine ? "\n" : Mark.TAB.repeat(tabs)) + content;
      filled = column;
    } else {
      text += content;
    }
    const rows = Number.parseInt(attribute(cell, "rowspan"), 10);
    const columns = Math.min(Math.max(Number.parseInt(attribute(cell, "colspan"), 10) || 1, 1), 1000);
    for (let count = 0; count < columns; count++) table.spanned[column++] = rows === 0 ? Infinity : rows || 1;
  }
  table.spanned = table.spanned.map((rows) => rows - 1);
  // A choice may fill a cell or empty it, and the tabs follow from that.
  const edged = text
    .replaceAll(Mark.CHOICE_END, `$&${Mark.MAY_BREAK}`)
    .replace(/[\u{100000}-\u{10bfff}]/gu, `${Mark.MAY_BREAK}$&`);
  return edged === text ? text : Mark.LAYOUT_START + edged + Mark.LAYOUT_END;
}

export function referenceOf(tree): Reference {
  const choices: Choice[] = [];
  const marked = walk(tree, { label: {}, choices })
    .replace(EXPONENTS, "^")
    .replace(/[\ufdd2-\ufdd4]/g, "")
    .replace(LINKS_TOUCH, Mark.MAY_SPACE)
    .replace(/[\ufde2\ufde3]/g, "");
  return { marked, choices };
}

/** The text with no choice taken. */
export function expectedText({ marked }: Reference): string {
  const lines: string[] = [];
  const pieces = bare(marked).split(/([\n\r\ufdd0])/);
  for (let index = 0; index < pieces.length; index += 2) {
    const line = UNREAD_LINE.test(pieces[index]) ? "" : trimmed(pieces[index].replace(/ +/g, " "));
    if (line !== "" || pieces[index + 1] === Mark.CODE_NEWLINE) lines.push(line);
  }
  return Mark.unshielded(lines.join("\n").replaceAll(Mark.TAB, "\t"));
}
