/** How highlighters, formula renderers and frameworks mark up their output. Knowing one more is adding a row. */

import { tagsOf } from "../html/tag-names.js";
import { Context, Pattern, Role } from "./pattern.js";

const MATHML = "math m:math mml:math";
const BARE_LISTINGS = "code-block codeblock code";
const ICON_TAGS = "span i em a button div";
const STYLED_TAGS = "div span p section li dd td blockquote";

/** The first row that fits decides. */
export const RENDERER_PATTERNS: Pattern[] = [];

function row(role: Role, tags: string): Pattern {
  const pattern = new Pattern(RENDERER_PATTERNS.length, role, tagsOf(tags));
  RENDERER_PATTERNS.push(pattern);
  return pattern;
}

// SyntaxHighlighter, CodeMirror 5 and 6, Prism's toolbar, Crayon, Monaco, Ace and Rouge.
row(
  Role.Highlighter,
  "div table",
).withClass(`syntaxhighlighter dp-highlighter codemirror cm-editor code-toolbar crayon-syntax urvanov-syntax*
      monaco-editor ace_editor rouge-line-table`);
// GitHub, old and new, CodeMirror, Quill, and highlight.js with line numbers.
row(Role.Highlighter, "td").withClass("blob-code-context blob-code-addition blob-code-deletion");
row(Role.Line, "td div span").withClass("blob-code blob-code-inner hljs-ln-code");
row(Role.Line, "div pre").withClass("react-file-line cm-line cm-activeline codemirror-line ql-code-block");
row(Role.Line, "div").withClass("line crayon-line view-line ace_line").within(Context.Highlighter);
row(Role.Line, "ol").withClass("dp-*").within(Context.Highlighter);
row(Role.Original, "textarea").withClass("react-blob-textarea");
row(Role.Duplicate, "div").withClass("react-code-file-contents");
// Shiki, Chroma, Prism for React, Expressive Code, Rouge, rehype plug-ins, Gatsby, Prettify and WeChat.
row(Role.Line, "li").withClass("l0 l1 l2 l3 l4 l5 l6 l7 l8 l9").within(Context.Code);
row(Role.Line, "div td").withClass("line token-line ec-line code-line rouge-code table-row").within(Context.Code);
row(Role.Line, "div").withAttribute("data-line", []).within(Context.Code);
row(Role.Line, "span").withClass("gatsby-highlight-code-line").within(Context.Code);
row(Role.InlineLine, "span code")
  .withClass("line token-line code-line codeline giallo-l table-row code-snippet_outer")
  .within(Context.Code);
row(Role.InlineLine, "span").withAttribute("data-line", []).within(Context.Code);
// WeChat, Enlighter with its two copies, Zola and Writerside.
row(Role.Lines, "pre").withClass("code-snippet_*");
row(Role.Lines, "div ol").withClass("enlighter enlighterjs");
row(Role.Original, "div").withClass("enlighter-default");
row(Role.Duplicate, "pre code").withClass("enlighter-origin");
row(Role.Tool, "div").withClass("enlighter-raw enlighter-toolbar*");
row(Role.Numbered, "pre").withAttribute("data-linenos", []);
row(Role.BareListing, "div").withClass(BARE_LISTINGS).withAttribute("data-lang", []);
row(Role.BareListing, "div").withClass(BARE_LISTINGS).withAttribute("data-language", []);
// Doxygen and GeSHi.
row(Role.Frame, "div li").withClass("fragment li1 li2");
row(Role.Line, "div").withClass("line de1 de2").within(Context.Frame);

// Pygments, Rouge, Chroma, GitHub, highlight.js, CodeMirror, Hexo, VuePress, Crayon and CodeRay.
row(
  Role.Gutter,
  "td th div span a ul",
).withClass(`gutter lineno* linenum* line-no* line-num* line_num* rouge-gutter blob-num hljs-ln-numbers pre-numbering
      codemirror-linenumber cm-gutterelement react-line-number* crayon-nums`);
// On a listing itself, `line-numbers` and `linenums` only turn numbering on.
row(Role.Gutter, "pre code").withClass("lineno linenos gutter src-line-numbers");
row(Role.Gutter, "td div span a")
  .withClass(
    `ln lnt lnr lnum gl giallo-ln no-select select-none code-line-number codelinenumber* codeeditorlinenumbers`,
  )
  .within(Context.Code);
// Javadoc, React Syntax Highlighter, and the names that CSS modules make.
row(Role.Gutter, "td span a").withClass("*lineno *line-no *linenumber* *line-number*").within(Context.Code);
// rustdoc, Twilio's Paste, and Pygments with styles in place of classes.
row(Role.Gutter, "a").withAttribute("data-nosnippet", []).within(Context.Code);
row(Role.Gutter, "span").withAttribute("data-paste-element", ["box"]).within(Context.Code);
row(Role.LeadingGutter, "span").withAttribute("style", ["padding"]).within(Context.Code);
row(Role.LeadingGutter, "span").withAttribute("style", ["margin-right"]).within(Context.Code);
// Chroma with styles in place of classes, and components that sites write themselves.
row(Role.Gutter, "td div span").withAttribute("style", ["user-select", "none"]).within(Context.Code);
row(Role.Gutter, "td div span").withAttribute("aria-hidden", ["true"]).within(Context.Code);
row(Role.Gutter, "td div").withClass("number line-numbers ace_gutter").within(Context.Highlighter);
row(Role.Tool, "div").withClass("cm-gutters codemirror-measure");
// The copies that WP-Syntax and Code Block Pro keep for the clipboard.
row(Role.Tool, "p").withClass("thecode").withAttribute("style", ["none"]);
row(Role.Tool, "pre").withClass("code-block-pro-copy-button-pre");
row(Role.Tool, "div textarea").withClass("toolbar tools crayon-toolbar crayon-plain").within(Context.Highlighter);
row(Role.Tool, "button").withClass("copy*").within(Context.Code);
row(Role.Button, "div span a").withClass("copy hljs-button").within(Context.Code);
row(Role.Button, "div span a").withClass(
  "copy-btn copy-button copybtn copybutton copy-code* copy-to-clipboard* code-copy* btn-copy btn-clipboard",
);
row(Role.Button, "clipboard-copy");
// The tooltips of Doxygen, Twoslash and others, and bars with a language's name.
row(Role.Tool, "div").withClass("ttc").within(Context.Frame);
row(Role.Tool, "div span")
  .withClass("tooltiptext tooltip-text tooltip-content twoslash-popup-container")
  .within(Context.Code);
row(Role.Tool, "div span").withAttribute("role", ["tooltip"]).within(Context.Code);
row(Role.Toolbar, "div header")
  .withClass("*header *toolbar *-head *titlebar *title-bar *_title code-title justify-between")
  .within(Context.Code);
row(Role.Toolbar, "div span")
  .withClass("*code-lang *code-language *lang-label *language-label *-toolbar")
  .within(Context.Code);

// KaTeX.
row(Role.Formula, "span div").withClass("katex-display").displayed();
row(Role.FormulaPreview, "span").withClass("katex-mathml");
row(Role.FormulaRendering, "span").withClass("katex-html");
// MathJax 2, whose source comes last, and MathJax 3 and 4.
row(Role.FormulaPreview, "span").withClass("mathjax_preview");
row(Role.FormulaRendering, "span div").withClass("mathjax_display mathjax_svg_display mjxc-display").displayed();
row(Role.FormulaRendering, "span").withClass("mathjax mathjax_svg mathjax_chtml mathjax_mathml mjx-chtml");
row(Role.FormulaSource, "script").withAttribute("type", ["math/tex", "display"]).displayed();
row(Role.FormulaSource, "script").withAttribute("type", ["math/tex"]);
row(Role.Formula, "mjx-container").withAttribute("display", ["true"]).displayed();
row(Role.Formula, "mjx-container");
// Wrappers with the source in an attribute or between delimiters: Zhihu, Pandoc, Sphinx, MkDocs, CKEditor and others.
row(Role.Formula, "span").withClass("ztext-math").sourceIn("data-tex");
row(Role.Formula, "span").withClass("math-inline").withAttribute("data-math", []).sourceIn("data-math");
row(Role.Formula, "div").withClass("math-block").withAttribute("data-math", []).sourceIn("data-math").displayed();
row(Role.FormulaWrapper, "span").withClass("math arithmatex math-tex math-container mathjax-tex");
row(Role.FormulaWrapper, "div").withClass("math").withAttribute("class", ["nohighlight"]).displayed();
row(Role.FormulaWrapper, "div").withClass("arithmatex").displayed();
// MediaWiki, and formulas as images in older MediaWiki, WordPress, QuickLaTeX and Sphinx.
row(Role.Formula, "span div").withClass("mwe-math-element");
row(Role.Formula, "img")
  .withClass("mwe-math-fallback-image-display latexcenter ql-img-displayed-equation")
  .sourceIn("alt")
  .displayed();
row(Role.Formula, "img").withClass("latex tex mwe-math-fallback-image-inline ql-img-inline-formula").sourceIn("alt");
row(Role.Formula, "img").withClass("math").withAttribute("src", ["images/math/"]).sourceIn("alt");
// MathML.
row(Role.Formula, MATHML).withAttribute("display", ["block"]).sourceIn("alttext").displayed();
row(Role.Formula, MATHML).withAttribute("mode", ["display"]).sourceIn("alttext").displayed();
row(Role.Formula, MATHML).sourceIn("alttext");

// Sphinx, MkDocs, Texinfo, Docusaurus, VuePress, AnchorJS and others. In a heading, a link needs no class for this.
row(
  Role.Permalink,
  "a",
).withClass(`headerlink header-link header-anchor heading-link heading-anchor hash-link anchor anchor-link
  anchorjs-link copiable-anchor copiable-link doc-anchor permalink toc-anchor`);
// Starlight's permalinks, and the edit links of MediaWiki, DokuWiki and Trac.
row(Role.Tool, "a").withClass("sl-anchor-link");
row(Role.Tool, "span div").withClass("mw-editsection editsection secedit");
row(Role.Icon, ICON_TAGS).withClass(
  "material-icon* material-symbol* google-material-icons google-symbols mat-icon md-icon",
);
row(Role.Icon, "mat-icon md-icon");
row(Role.MayBeIcon, "span i").withClass("icon");
row(Role.Emoji, "img").withClass("emoji emojione twemoji emoticon smiley smilie smilies wp-smiley");
// Declarative shadow DOM, under its present name and its first.
row(Role.Shown, "template").withAttribute("shadowrootmode", []);
row(Role.Shown, "template").withAttribute("shadowroot", []);
// Tailwind, and the utilities that copy it.
row(Role.Pre, STYLED_TAGS).withClass("whitespace-pre white-space-pre");
row(Role.PreWrap, STYLED_TAGS).withClass("whitespace-pre-wrap whitespace-break-spaces white-space-pre-wrap");
row(Role.PreLine, STYLED_TAGS).withClass("whitespace-pre-line white-space-pre-line");
