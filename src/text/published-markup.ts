/** How highlighters and formula renderers mark up their output. Knowing one more is adding a row. */

import { ABSENT, type Attributes } from "../html/attributes.js";
import { ByteCache } from "../html/byte-cache.js";
import { tagOf, tagsOf } from "../html/tag-names.js";

export const enum Role {
  /** Wraps a listing that is not a `pre`, or a `pre` and its toolbar. */
  Highlighter,
  /** A line of code, shown as a block. */
  Line,
  /** A line of code that may be followed by its own newline. */
  InlineLine,
  /** Line numbers. They go only if they are just numbers and stand in or beside code. */
  Gutter,
  /** A toolbar, a measuring aid or a second copy of the code. */
  Tool,
  /** A whole formula, which may hold several of its forms. */
  Formula,
  /** A form that the next two may follow, and improve on. */
  FormulaPreview,
  FormulaRendering,
  FormulaSource,
}

export interface Markup {
  role: Role;
  /** Element names, separated by spaces. */
  tags: string;
  /** Any one of these classes, in any letter case. A final `*` stands for any ending. */
  classes?: string;
  /** It has this attribute, whose value matches. */
  attribute?: [name: string, value: RegExp];
  /** Its name says nothing except inside code or a highlighter, or except inside a highlighter. */
  within?: "code" | "highlighter";
  /** A formula on a line of its own. */
  isDisplayed?: boolean;
  /** The attribute that has a formula's TeX. */
  source?: string;
}

const ANY = /^/;

/** The first row that fits decides. */
const MARKUPS: Markup[] = [
  // SyntaxHighlighter, CodeMirror 5 and 6, Prism's toolbar, Crayon, Monaco and Ace.
  {
    role: Role.Highlighter,
    tags: "div table",
    classes:
      "syntaxhighlighter codemirror cm-editor code-toolbar crayon-syntax urvanov-syntax* monaco-editor ace_editor",
  },
  // GitHub, old and new, CodeMirror, and highlight.js with line numbers.
  { role: Role.Line, tags: "td", classes: "blob-code hljs-ln-code" },
  { role: Role.Line, tags: "div pre", classes: "react-file-line cm-line codemirror-line" },
  { role: Role.Line, tags: "div", classes: "line crayon-line view-line ace_line", within: "highlighter" },
  // Shiki, Chroma, Prism for React, Expressive Code, rehype plug-ins and Gatsby.
  { role: Role.Line, tags: "div", classes: "line token-line ec-line code-line", within: "code" },
  { role: Role.Line, tags: "div", attribute: ["data-line", ANY], within: "code" },
  { role: Role.Line, tags: "span", classes: "gatsby-highlight-code-line", within: "code" },
  { role: Role.InlineLine, tags: "span", classes: "line token-line code-line codeline", within: "code" },
  { role: Role.InlineLine, tags: "span", attribute: ["data-line", ANY], within: "code" },

  // Pygments, Rouge, Chroma, GitHub, highlight.js, CodeMirror, Hexo, VuePress, Crayon and CodeRay.
  {
    role: Role.Gutter,
    tags: "td th div span pre a code ul",
    classes: `gutter lineno* linenum* line-no* line-num* line_num* rouge-gutter blob-num hljs-ln-numbers pre-numbering
      codemirror-linenumber cm-gutterelement react-line-number* crayon-nums`,
  },
  {
    role: Role.Gutter,
    tags: "td div span a",
    classes:
      "ln lnt lnr lnum gl no-select code-line-number codelinenumber* codeeditorlinenumbers react-syntax-highlighter-line-number",
    within: "code",
  },
  { role: Role.Gutter, tags: "td div", classes: "number line-numbers ace_gutter", within: "highlighter" },
  { role: Role.Tool, tags: "div", classes: "cm-gutters codemirror-measure" },
  { role: Role.Tool, tags: "div textarea", classes: "toolbar crayon-toolbar crayon-plain", within: "highlighter" },
  {
    role: Role.Tool,
    tags: "div span a",
    classes: "copy copy-btn copy-button copybtn copy-code* copy-to-clipboard* hljs-button",
    within: "code",
  },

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
    attribute: ["type", /^\s*math\/tex\s*;\s*mode\s*=\s*display/i],
    isDisplayed: true,
  },
  { role: Role.FormulaSource, tags: "script", attribute: ["type", /^\s*math\/tex/i] },
  { role: Role.Formula, tags: "mjx-container", attribute: ["display", /^(true|block)$/], isDisplayed: true },
  { role: Role.Formula, tags: "mjx-container" },
  // MediaWiki, and formulas as images in older MediaWiki and WordPress.
  { role: Role.Formula, tags: "span div", classes: "mwe-math-element" },
  { role: Role.Formula, tags: "img", classes: "mwe-math-fallback-image-display", source: "alt", isDisplayed: true },
  { role: Role.Formula, tags: "img", classes: "latex tex mwe-math-fallback-image-inline", source: "alt" },
  // MathML.
  { role: Role.Formula, tags: "math", attribute: ["display", /^block$/i], source: "alttext", isDisplayed: true },
  { role: Role.Formula, tags: "math", source: "alttext" },
];

/** Where an element stands. Each is also inside the ones before it. */
export const enum Place {
  Prose,
  Code,
  Highlighter,
}

interface Candidate {
  markup: Markup;
  tags: number[];
  place: Place;
  classes: string[];
}

const CANDIDATES: Candidate[] = MARKUPS.map((markup) => ({
  markup,
  tags: tagsOf(markup.tags),
  place: markup.within === "highlighter" ? Place.Highlighter : markup.within === "code" ? Place.Code : Place.Prose,
  classes: markup.classes?.split(/\s+/) ?? [],
}));
const CLASSLESS = CANDIDATES.filter(({ classes }) => classes.length === 0);
const TD = tagOf("td");

function candidatesFor(words: string[]): Candidate[] {
  const isAmongWords = (name: string): boolean =>
    name.endsWith("*") ? words.some((word) => word.startsWith(name.slice(0, -1))) : words.includes(name);
  const found = CANDIDATES.filter(({ classes }) => classes.length === 0 || classes.some(isAmongWords));
  return found.length === CLASSLESS.length ? CLASSLESS : found;
}

export class PublishedMarkup {
  private readonly byAnyClass = new ByteCache((value) => candidatesFor(value.toLowerCase().split(/\s+/)));
  private readonly byFirstClass = new ByteCache((value) => candidatesFor(value.toLowerCase().split(/\s/, 1)));

  /** Has `attributes.watched` set for every element whose first class may matter outside code. */
  constructor(attributes: Attributes) {
    for (const { classes, place } of CANDIDATES) {
      if (place === Place.Prose) for (const name of classes) attributes.watch("class", name.replace("*", ""));
    }
  }

  /**
   * Outside code and table cells only the first class counts. Every renderer puts its own there, and reading all the
   * classes of all elements would cost a sixth of the speed.
   */
  find(tag: number, attributes: Attributes, place: Place): Markup | undefined {
    const entry = attributes.find("class");
    const cache = place === Place.Prose && tag !== TD ? this.byFirstClass : this.byAnyClass;
    const candidates =
      entry === ABSENT
        ? CLASSLESS
        : cache.get(attributes.view, attributes.valueStart(entry), attributes.valueEnd(entry));
    for (const { markup, tags, place: needed } of candidates) {
      if (place >= needed && tags.includes(tag) && hasAttribute(markup, attributes)) return markup;
    }
    return undefined;
  }
}

function hasAttribute({ attribute }: Markup, attributes: Attributes): boolean {
  return (
    attribute === undefined || (attributes.has(attribute[0]) && attribute[1].test(attributes.get(attribute[0]) ?? ""))
  );
}
