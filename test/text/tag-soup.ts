/** Generates tag soup: every kind of token that the parser and the text rules treat specially, in any order. */

import fc from "fast-check";

const words = (list: string) => fc.constantFrom(...list.trim().split(/\s+/));

const tagName = fc.oneof(
  words("p div span b i a br pre code table tr td th li ul"),
  words(`html head body title script style noscript template textarea xmp listing iframe object video svg math mi mn msup
    annotation semantics foreignObject desc text tspan tbody thead caption colgroup col h1 h2 ol dl dd dt select option
    optgroup button form input img hr sup sub ruby rt rp blockquote em strong nobr font frameset mjx-container
    mrow mfrac msqrt m:math m:msup clipboard-copy mroot munder mfenced q label time mat-icon
    DIV Pre x-y a:b averyveryverylongname é h7 b9`),
);

const attribute = fc.constantFrom(
  ...`hidden|id=a|class=a|class="a b"|CLASS='b'|class=line|class="gutter"|class="linenos"|class=ln|class="blob-code"|
    class="cm-line"|class=syntaxhighlighter|class="copy"|class="katex-html"|class="katex-mathml"|class="katex-display"|
    class="MathJax"|class=" gutter"|class=&#97;|class|class=|class = "gutter"|data-line|data-line=1|colspan=2|rowspan="2"|rowspan=0|
    style="white-space:pre"|STYLE='white-space: pre-wrap'|style=white-space:pre-line|style="display:none"|
    class=fragment|class="de1"|class="math"|class="copy-btn"|class=token-line|style="display: block"|style=vertical-align:super|
    style="user-select:none"|aria-hidden=true|type="math/tex"|alttext="x^2"|encoding="application/x-tex"|encoding=text/html|
    display=block|href="/a?b=c&d"|alt="a > b"|title='"<p>'|a=b=c|=|=x|"|'|/|x/|x="y"z|x=y/|?|<|x=0 dy=1|color=red|
    href=#a|href=/edit|class="x flex"|style=display:grid|class="x sr-only"|class="x material-icons"|class=headerlink|
    role=table|role=row|role=cell|role=columnheader|role=tab|shadowrootmode=open|alt=😀|alt=$x$|class=whitespace-pre|
    class=code-block data-lang=c|class=code-snippet_x|class=enlighter|class=x-header|class=language-c|data-linenos|é=é`
    .split("|")
    .map((text) => text.trim()),
);

const startTag = fc
  .tuple(
    tagName,
    fc.array(fc.tuple(fc.constantFrom(" ", " ", " ", "\n", "\t", "/", "\f", "\r\n"), attribute), { maxLength: 2 }),
    fc.constantFrom(">", ">", ">", ">", ">", " >", "/>", " />"),
  )
  .map(([name, attributes, close]) => `<${name}${attributes.flat().join("")}${close}`);

const endTag = fc
  .tuple(tagName, fc.constantFrom(">", ">", ">", ">", " >", "/>", ' a=">">'))
  .map(([name, close]) => `</${name}${close}`);

export const text = fc.oneof(
  words("a bc word 1 23 10 -4 − Copy é 日本語 😀 x*y_z st log ¶ [edit] \u00ad \ue000 “ # | ` $ \\( \\)"),
  fc.constantFrom(
    " ",
    " ",
    "  ",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "\t",
    "\f",
    "\0",
    "\u00a0",
    "\u3000",
    "\u200b",
    "         ",
  ),
);

const syntax =
  words(`&amp; &lt; &nbsp; &amp &notit; &#65; &#x41 &#0; &#13; &#10; &#32; &#128; &#xD800; &#99999999999; &# &#x & &bogus;
  < > </ <! <? </> <!-- --> <!--> <!---> --!> <!--a--> <!--<script> <![CDATA[ ]]> <!DOCTYPE> <?xml?> <3 <a </a`);

export const tagSoup = fc
  .array(
    fc.oneof(
      { arbitrary: startTag, weight: 5 },
      { arbitrary: endTag, weight: 3 },
      { arbitrary: text, weight: 7 },
      { arbitrary: syntax, weight: 2 },
    ),
    { maxLength: 40, size: "max" },
  )
  .map((tokens) => tokens.join(""));

export const textOptions = fc.constantFrom(
  {},
  {},
  {},
  { sourceNewlines: "keep" },
  { cellSeparator: "newline", invalidReferences: "keep" },
  { dropHidden: true },
  { drop: "b, .a, div > span, [data-line]" },
  { select: "p, td, .a i, :not(div) > code" },
  { select: "div, a", drop: "#a, [class=b]", dropHidden: true },
);
