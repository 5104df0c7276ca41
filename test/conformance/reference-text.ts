/**
 * The text rules as a plain walk over a tree. It shares nothing with the product. It knows no highlighter and no
 * formula renderer, and marks the lines where one may have been at work.
 */

const names = (list: string) => new Set(list.split(/\s+/));
const DROPPED = names("script style title noscript template iframe object noembed noframes video audio rt rp");
const DROPPED_FOREIGN = names("script style title desc metadata");
const BLOCKS =
  names(`address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p search section
  summary table tbody tfoot thead ul`);
const CODE_BLOCKS = names("pre listing xmp plaintext textarea");
const APART = names("button select marquee");
const BLOCK_DISPLAY = /^(block|flex|grid|list-item|table|table-row)$/;
const FORMULA_CLASS = /katex|mathjax|mwe-math|ztext-math|arithmatex|ql-img-|^((la)?tex|math)\b/i;
const VIEWER_CLASS =
  /codemirror|cm-editor|(syntax|dp-)highlighter|^(de[12]|fragment|thecode)$|ql-code|react-code|code-toolbar|crayon|monaco|ace_editor|blob-(num|code)/i;
const TRIMMING_CLASS = /line|gutter|copy|\bln|no-select/i;

// The walk gives a string in which noncharacters stand for what must not be normalised.
const [CODE_NEWLINE, TAB, CODE_START, CODE_END, EXPONENT] = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4";
export const MARKS = { "published code": "\ufdd5", formula: "\ufdd6" };
const CODE_BYTE_ORDER_MARK = "\ufdd7";
const SPACES = /[\0- \p{White_Space}]/gu;
const SHIELD = 0x10c000;
const BLANK = "[\\0- \\p{White_Space}\\ufeff]";
const EDGES = new RegExp(`^${BLANK}+|(?<!${BLANK})${BLANK}+$`, "gu");

const attribute = (node, name) => node.attrs?.find((candidate) => candidate.name === name)?.value;
const isHtml = (node) => node.namespaceURI === "http://www.w3.org/1999/xhtml";
const holds = (node, test) => node.childNodes?.some((child) => test(child) || holds(child, test)) ?? false;
const ancestor = (node, steps) => (steps === 0 ? node : ancestor(node.parentNode ?? node, steps - 1));
const trimmed = (text) => text.replace(EDGES, "");

function shielded(code) {
  return code
    .replace(/\r\n?|\n/g, CODE_NEWLINE)
    .replaceAll("\ufeff", CODE_BYTE_ORDER_MARK)
    .replace(SPACES, (space) => String.fromCodePoint(SHIELD + space.charCodeAt(0)));
}

function unshielded(text) {
  return text
    .replaceAll(CODE_BYTE_ORDER_MARK, "\ufeff")
    .replace(/[\u{10c000}-\u{10f000}]/gu, (shield) => String.fromCharCode(shield.codePointAt(0) - SHIELD));
}

function styleOf(node, property) {
  const style = (attribute(node, "style") ?? "").toLowerCase();
  const declarations = [...style.matchAll(new RegExp(`(?:^|;)\\s*${property}\\s*:([^;:!]*)(!)?`, "g"))];
  return (declarations.findLast((declaration) => declaration[2]) ?? declarations.at(-1))?.[1].trim() ?? "";
}

function markOf(node) {
  const classes = attribute(node, "class") ?? "";
  const isTex = node.nodeName === "script" && /math\/tex/i.test(attribute(node, "type") ?? "");
  if (isTex || /^((m:|mml:)?math|mjx-container)$/.test(node.nodeName) || FORMULA_CLASS.test(classes))
    return MARKS.formula;
  const isTrimming = (inner) =>
    /^(div|button|table)$/.test(inner.nodeName) ||
    TRIMMING_CLASS.test(attribute(inner, "class") ?? "") ||
    attribute(inner, "data-line") !== undefined;
  const isCode = (inner) => /^(pre|code|textarea)$/.test(inner.nodeName);
  const isBesideCode = () => [1, 2, 3, 4].some((steps) => holds(ancestor(node, steps), isCode));
  if (VIEWER_CLASS.test(classes) || (isCode(node) && holds(node, isTrimming))) return MARKS["published code"];
  return (node.nodeName === "button" || /gutter|line-?n|copy/i.test(classes)) && isBesideCode()
    ? MARKS["published code"]
    : "";
}

function walk(node, context) {
  if (node.nodeName === "#text") {
    const isShown = context.isCode && !/^(table|tbody|thead|tfoot|tr|colgroup)$/.test(node.parentNode.nodeName);
    if (isShown) return shielded(node.value);
    return node.value.replace(context.keepsNewlines ? /[ \t\f]+/g : /[ \t\n\f\r]+/g, " ");
  }
  if (node.childNodes === undefined) return "";
  const mark = node.attrs ? markOf(node) : "";
  const text = elementText(node, context);
  return mark === "" ? text : mark + text.replace(/[\n\ufdd0]/g, `$&${mark}`);
}

function elementText(node, outer) {
  const name = node.nodeName;
  if ((isHtml(node) ? DROPPED : DROPPED_FOREIGN).has(name)) return "";
  const whiteSpace = styleOf(node, "white-space(?:-collapse)?");
  const isCodeBlock = isHtml(node) && (CODE_BLOCKS.has(name) || (whiteSpace === "pre" && BLOCKS.has(name)));
  const context = {
    ...outer,
    isCode: outer.isCode || isCodeBlock || name === "code" || /^(pre|pre-wrap|break-spaces|preserve)$/.test(whiteSpace),
    keepsNewlines: outer.keepsNewlines || /^(pre-line|preserve-breaks)$/.test(whiteSpace),
  };
  if (isHtml(node) && name === "table") context.table = { hasHeader: false, spanned: [] };
  if (isHtml(node) && /^t(head|body|foot)$/.test(name) && context.table) context.table.spanned = [];
  if (isHtml(node) && name === "tr" && context.table) return `\n${rowText(node, context)}\n`;
  const inner = node.childNodes.map((child) => walk(child, context)).join("");
  if (name === "tspan" && attribute(node, "x") !== undefined) {
    const isOnNewLine = attribute(node, "dy") !== undefined || attribute(node, "y") !== context.label.y;
    context.label.y = attribute(node, "y");
    if (isOnNewLine) return ` ${inner}`;
  }
  if (!isHtml(node)) return name === "text" || name === "foreignObject" ? ` ${inner} ` : inner;
  if (name === "br") return context.isCode ? CODE_NEWLINE : "\n";
  if (/^stray-/.test(name)) return context.isCode ? "" : name === "stray-cell" ? " " : "\n";
  if (isCodeBlock) return inner === "" ? "\n" : `\n${CODE_START}${inner}${CODE_END}\n`;
  if (BLOCKS.has(name)) return `\n${inner}\n`;
  if (BLOCK_DISPLAY.test(styleOf(node, "display"))) return outer.isCode ? `\n${inner}` : `\n${inner}\n`;
  const isRaised = name === "sup" || styleOf(node, "vertical-align") === "super";
  return APART.has(name) ? ` ${inner} ` : isRaised && /^[-+−–]?\d/.test(inner) ? EXPONENT + inner : inner;
}

function rowText(row, context) {
  const { table } = context;
  let text = "";
  let column = 0;
  let filled: number | undefined;
  for (const cell of row.childNodes) {
    if (!/^t[dh]$/.test(cell.nodeName)) {
      const loose = walk(cell, context);
      if (trimmed(loose) !== "") text += `\n${loose}`;
      continue;
    }
    while (table.spanned[column] > 0) column++;
    table.hasHeader ||= cell.nodeName === "th";
    const content = trimmed(walk(cell, context));
    if (content.replace(/[\ufdd2-\ufdd6]/g, "").trim() !== "") {
      const startsLine = content.startsWith(CODE_START) || text.endsWith(CODE_END);
      const tabs = column - (filled ?? (table.hasHeader ? 0 : column));
      text += (startsLine ? "\n" : TAB.repeat(tabs)) + content;
      filled = column;
    } else {
      text += content;
    }
    const rows = Number.parseInt(attribute(cell, "rowspan"), 10);
    const columns = Math.min(Math.max(Number.parseInt(attribute(cell, "colspan"), 10) || 1, 1), 1000);
    for (let count = 0; count < columns; count++) table.spanned[column++] = rows === 0 ? Infinity : rows || 1;
  }
  table.spanned = table.spanned.map((rows) => rows - 1);
  return text;
}

function lineText(line) {
  return trimmed(line.replace(/[\ufdd2\ufdd3\ufdd5\ufdd6]/g, "").replace(/ +/g, " "));
}

/** The lines of the text, each with the marks that stand on it or on the blank lines next to it. */
export function referenceLines(tree): { text: string; marks: string }[] {
  const lines = [];
  let marks = "";
  const pieces = walk(tree, { label: {} }).split(/([\n\r\ufdd0])/);
  for (let index = 0; index < pieces.length; index += 2) {
    const text = lineText(pieces[index]);
    marks += pieces[index].replace(/[^\ufdd5\ufdd6]/g, "");
    if (text === "" && pieces[index + 1] !== CODE_NEWLINE) continue;
    const finished = text
      .replace(/(?<=\d)\ufdd4+/g, "^")
      .replaceAll(EXPONENT, "")
      .replaceAll(TAB, "\t");
    lines.push({ text: unshielded(finished), marks });
    marks = "";
  }
  if (marks !== "" && lines.length > 0) lines.at(-1).marks += marks;
  return lines;
}
