/** How highlighters and formula renderers mark up their output. Knowing one more is adding a row. */

import { ABSENT, type Attributes } from "../html/attributes.js";
import { ByteCache } from "../html/byte-cache.js";
import { findUpTo } from "../html/byte-search.js";
import { Byte } from "../html/bytes.js";
import { FIXED_TAGS, tagOf, tagsOf } from "../html/tag-names.js";

export const enum Role {
  /** Wraps a listing that is not a `pre`, or a `pre` and its toolbar. */
  Highlighter,
  /** Has a name that other pages use too, so it vouches only for its own children. */
  Frame,
  /** A line of code, shown as a block. */
  Line,
  /** A line of code that may be followed by its own newline. */
  InlineLine,
  /** Line numbers. They go only if they are just numbers and stand in or beside code. */
  Gutter,
  /** A toolbar, a measuring aid or a second copy of the code. */
  Tool,
  /** Works as a button. It goes only if it says "copy" and stands beside code. */
  Button,
  /** All of the code, and a second form that may follow it and then goes. */
  Original,
  Duplicate,
  /** A whole formula, which may hold several of its forms. */
  Formula,
  /** Holds one formula as TeX between delimiters, or else ordinary text and other formulas. */
  FormulaWrapper,
  /** A form that the next two may follow, and improve on. */
  FormulaPreview,
  FormulaRendering,
  FormulaSource,
}

export interface Markup {
  role: Role;
  /** Element names, separated by spaces. */
  tags: string;
  /** Any one of these classes, in any letter case. A `*` stands for any text, but only inside code can it come first. */
  classes?: string;
  /** It has this attribute, whose value holds each of these lower-case words. */
  attribute?: [name: string, ...words: string[]];
  /** Its name says nothing except in this place, or one after it in `Place`. */
  within?: keyof typeof PLACES;
  /** A formula on a line of its own. */
  isDisplayed?: boolean;
  /** The attribute that has a formula's TeX. */
  source?: string;
}

const MATHML = "math m:math mml:math";

/** The first row that fits decides. */
const MARKUPS: Markup[] = [
  // SyntaxHighlighter, CodeMirror 5 and 6, Prism's toolbar, Crayon, Monaco, Ace and Rouge.
  {
    role: Role.Highlighter,
    tags: "div table",
    classes: `syntaxhighlighter dp-highlighter codemirror cm-editor code-toolbar crayon-syntax urvanov-syntax*
      monaco-editor ace_editor rouge-line-table`,
  },
  // GitHub, old and new, CodeMirror, Quill, and highlight.js with line numbers.
  { role: Role.Highlighter, tags: "td", classes: "blob-code-context blob-code-addition blob-code-deletion" },
  { role: Role.Line, tags: "td div span", classes: "blob-code blob-code-inner hljs-ln-code" },
  { role: Role.Line, tags: "div pre", classes: "react-file-line cm-line cm-activeline codemirror-line ql-code-block" },
  { role: Role.Line, tags: "div", classes: "line crayon-line view-line ace_line", within: "highlighter" },
  { role: Role.Line, tags: "ol", classes: "dp-*", within: "highlighter" },
  { role: Role.Original, tags: "textarea", classes: "react-blob-textarea" },
  { role: Role.Duplicate, tags: "div", classes: "react-code-file-contents" },
  // Shiki, Chroma, Prism for React, Expressive Code, Rouge, rehype plug-ins, Gatsby, Prettify and WeChat.
  { role: Role.Line, tags: "li", classes: "l0 l1 l2 l3 l4 l5 l6 l7 l8 l9", within: "code" },
  {
    role: Role.Line,
    tags: "div td",
    classes: "line token-line ec-line code-line rouge-code table-row",
    within: "code",
  },
  { role: Role.Line, tags: "div", attribute: ["data-line"], within: "code" },
  { role: Role.Line, tags: "span", classes: "gatsby-highlight-code-line", within: "code" },
  {
    role: Role.InlineLine,
    tags: "span",
    classes: "line token-line code-line codeline table-row code-snippet_outer",
    within: "code",
  },
  { role: Role.InlineLine, tags: "span", attribute: ["data-line"], within: "code" },
  // Doxygen and GeSHi.
  { role: Role.Frame, tags: "div li", classes: "fragment li1 li2" },
  { role: Role.Line, tags: "div", classes: "line de1 de2", within: "frame" },

  // Pygments, Rouge, Chroma, GitHub, highlight.js, CodeMirror, Hexo, VuePress, Crayon and CodeRay.
  {
    role: Role.Gutter,
    tags: "td th div span a ul",
    classes: `gutter lineno* linenum* line-no* line-num* line_num* rouge-gutter blob-num hljs-ln-numbers pre-numbering
      codemirror-linenumber cm-gutterelement react-line-number* crayon-nums`,
  },
  // On a listing itself, `line-numbers` and `linenums` only turn numbering on.
  { role: Role.Gutter, tags: "pre code", classes: "lineno linenos gutter src-line-numbers" },
  {
    role: Role.Gutter,
    tags: "td div span a",
    classes: `ln lnt lnr lnum gl no-select select-none code-line-number codelinenumber* codeeditorlinenumbers`,
    within: "code",
  },
  // Javadoc, React Syntax Highlighter, and the names that CSS modules make.
  { role: Role.Gutter, tags: "td span a", classes: "*lineno *line-no *linenumber* *line-number*", within: "code" },
  // rustdoc, Twilio's Paste, and Pygments with styles in place of classes.
  { role: Role.Gutter, tags: "a", attribute: ["data-nosnippet"], within: "code" },
  { role: Role.Gutter, tags: "span", attribute: ["data-paste-element", "box"], within: "code" },
  { role: Role.Gutter, tags: "span", attribute: ["style", "padding-left: 5px; padding-right: 5px"], within: "code" },
  // Chroma with styles in place of classes, and components that sites write themselves.
  { role: Role.Gutter, tags: "td div span", attribute: ["style", "user-select", "none"], within: "code" },
  { role: Role.Gutter, tags: "td div span", attribute: ["aria-hidden", "true"], within: "code" },
  { role: Role.Gutter, tags: "td div", classes: "number line-numbers ace_gutter", within: "highlighter" },
  { role: Role.Tool, tags: "div", classes: "cm-gutters codemirror-measure" },
  // The copies that WP-Syntax and Code Block Pro keep for the clipboard.
  { role: Role.Tool, tags: "p", classes: "thecode", attribute: ["style", "none"] },
  { role: Role.Tool, tags: "pre", classes: "code-block-pro-copy-button-pre" },
  {
    role: Role.Tool,
    tags: "div textarea",
    classes: "toolbar tools crayon-toolbar crayon-plain",
    within: "highlighter",
  },
  { role: Role.Tool, tags: "button", classes: "copy*", within: "code" },
  { role: Role.Button, tags: "div span a", classes: "copy hljs-button", within: "code" },
  {
    role: Role.Button,
    tags: "div span a",
    classes: "copy-btn copy-button copybtn copybutton copy-code* copy-to-clipboard* code-copy* btn-copy btn-clipboard",
  },
  { role: Role.Button, tags: "clipboard-copy" },

  // KaTeX.
  { role: Role.Formula, tags: "span div", classes: "katex-display", isDisplayed: true },
  { role: Role.FormulaPreview, tags: "span", classes: "katex-mathml" },
  { role: Role.FormulaRendering, tags: "span", classes: "katex-html" },
  // MathJax 2, whose source comes last, and MathJax 3 and 4.
  { role: Role.FormulaPreview, tags: "span", classes: "mathjax_preview" },
  {
    role: Role.FormulaRendering,
    tags: "span div",
    classes: "mathjax_display mathjax_svg_display mjxc-display",
    isDisplayed: true,
  },
  { role: Role.FormulaRendering, tags: "span", classes: "mathjax mathjax_svg mathjax_chtml mathjax_mathml mjx-chtml" },
  {
    role: Role.FormulaSource,
    tags: "script",
    attribute: ["type", "math/tex", "display"],
    isDisplayed: true,
  },
  { role: Role.FormulaSource, tags: "script", attribute: ["type", "math/tex"] },
  { role: Role.Formula, tags: "mjx-container", attribute: ["display", "true"], isDisplayed: true },
  { role: Role.Formula, tags: "mjx-container" },
  // Wrappers with the source in an attribute or between delimiters: Zhihu, Pandoc, Sphinx, MkDocs, CKEditor and others.
  { role: Role.Formula, tags: "span", classes: "ztext-math", source: "data-tex" },
  { role: Role.Formula, tags: "span", classes: "math-inline", attribute: ["data-math"], source: "data-math" },
  {
    role: Role.Formula,
    tags: "div",
    classes: "math-block",
    attribute: ["data-math"],
    source: "data-math",
    isDisplayed: true,
  },
  { role: Role.FormulaWrapper, tags: "span", classes: "math arithmatex math-tex math-container mathjax-tex" },
  { role: Role.FormulaWrapper, tags: "div", classes: "math", attribute: ["class", "nohighlight"], isDisplayed: true },
  { role: Role.FormulaWrapper, tags: "div", classes: "arithmatex", isDisplayed: true },
  // MediaWiki, and formulas as images in older MediaWiki, WordPress, QuickLaTeX and Sphinx.
  { role: Role.Formula, tags: "span div", classes: "mwe-math-element" },
  {
    role: Role.Formula,
    tags: "img",
    classes: "mwe-math-fallback-image-display latexcenter ql-img-displayed-equation",
    source: "alt",
    isDisplayed: true,
  },
  {
    role: Role.Formula,
    tags: "img",
    classes: "latex tex mwe-math-fallback-image-inline ql-img-inline-formula",
    source: "alt",
  },
  { role: Role.Formula, tags: "img", classes: "math", attribute: ["src", "images/math/"], source: "alt" },
  // MathML.
  { role: Role.Formula, tags: MATHML, attribute: ["display", "block"], source: "alttext", isDisplayed: true },
  { role: Role.Formula, tags: MATHML, attribute: ["mode", "display"], source: "alttext", isDisplayed: true },
  { role: Role.Formula, tags: MATHML, source: "alttext" },
];

/** Where an element stands. Each counts as the ones before it too. */
export const enum Place {
  Prose,
  Frame,
  Code,
  Highlighter,
}

const PLACES = { frame: Place.Frame, code: Place.Code, highlighter: Place.Highlighter };

/** A row as it applies to one element name. All have one shape, which keeps the search quick. */
interface Candidate {
  markup: Markup;
  row: number;
  tag: number;
  place: Place;
  attribute: string | undefined;
  words: string[];
}

/** Rows that ask for nothing but an element's name, in any place. They come after any other row for that name. */
const BY_NAME: (Markup | undefined)[] = new Array(FIXED_TAGS).fill(undefined);
const BY_ATTRIBUTE: Candidate[][] = Array.from({ length: FIXED_TAGS }, () => []);
const BY_CLASS = new Map<string, Candidate[]>();
const HAS_CLASSES = new Uint8Array(FIXED_TAGS);
for (const [row, markup] of MARKUPS.entries()) {
  const place = markup.within === undefined ? Place.Prose : PLACES[markup.within];
  const [attribute, ...words] = markup.attribute ?? [undefined];
  for (const tag of tagsOf(markup.tags)) {
    const candidate = { markup, row, tag, place, attribute, words };
    if (markup.classes !== undefined) HAS_CLASSES[tag] = 1;
    else if (attribute !== undefined) BY_ATTRIBUTE[tag].push(candidate);
    else BY_NAME[tag] = markup;
    for (const name of markup.classes?.split(/\s+/) ?? [])
      BY_CLASS.set(name, [...(BY_CLASS.get(name) ?? []), candidate]);
  }
}
const PATTERNS = [...BY_CLASS]
  .filter(([name]) => name.includes("*"))
  .map(([name, candidates]) => ({
    pattern: new RegExp(name.replace(/^\b/, "^").replace(/\b$/, "$").replaceAll("*", "")),
    candidates,
  }));
const NONE: Candidate[] = [];
const TD = tagOf("td");

function candidatesFor(written: string): Candidate[] {
  const name = written.toLowerCase();
  let found = BY_CLASS.get(name) ?? NONE;
  for (const { pattern, candidates } of PATTERNS) if (pattern.test(name)) found = found.concat(candidates);
  return found;
}

export class PublishedMarkup {
  private readonly byClass = new ByteCache(candidatesFor);

  /** Has `attributes.watched` set for every element whose first class may matter outside code. */
  constructor(attributes: Attributes) {
    for (const [name, candidates] of BY_CLASS) {
      if (candidates.some(({ place }) => place < Place.Code)) attributes.watch("class", name.replace("*", ""));
    }
  }

  /**
   * Outside code and table cells only the first class counts. Every renderer puts its own there, and reading all the
   * classes of all elements would cost a sixth of the speed.
   */
  find(tag: number, attributes: Attributes, place: Place): Markup | undefined {
    if (tag >= FIXED_TAGS) return undefined;
    const byName = BY_NAME[tag];
    if (attributes.isEmpty) return byName;
    const entry = HAS_CLASSES[tag] ? attributes.find("class") : ABSENT;
    const hasOnlyClass = entry !== ABSENT && attributes.hasOnly(entry, "class");
    let best = hasOnlyClass ? undefined : earliest(undefined, BY_ATTRIBUTE[tag], tag, attributes, place);
    if (entry === ABSENT) return best?.markup ?? byName;
    const end = attributes.valueEnd(entry);
    for (let start = attributes.valueStart(entry); start < end; start++) {
      const stop = findUpTo(attributes.view, Byte.Space, start, end);
      if (stop > start) best = earliest(best, this.byClass.get(attributes.view, start, stop), tag, attributes, place);
      if (place < Place.Code && tag !== TD) break;
      start = stop;
    }
    return best?.markup ?? byName;
  }
}

/** Of `known` and the candidates that fit, the one from the first row. */
function earliest(
  known: Candidate | undefined,
  candidates: Candidate[],
  tag: number,
  attributes: Attributes,
  place: Place,
): Candidate | undefined {
  let best = known;
  for (let index = 0; index < candidates.length; index++) {
    const candidate = candidates[index];
    const isBetter = candidate.tag === tag && candidate.place <= place && !(best && best.row <= candidate.row);
    if (isBetter && hasAttribute(candidate, attributes)) best = candidate;
  }
  return best;
}

function hasAttribute({ attribute, words }: Candidate, attributes: Attributes): boolean {
  if (attribute === undefined) return true;
  if (words.length === 0) return attributes.has(attribute);
  const entry = attributes.find(attribute);
  if (entry === ABSENT) return false;
  for (const word of words) if (!attributes.mentions(entry, word)) return false;
  return true;
}
