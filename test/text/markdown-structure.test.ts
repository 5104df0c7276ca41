import { cases, FENCE } from "./markdown-cases.js";

const BLANK = "data:image/gif;base64,R0lGODlh";
const pier = (name, html) => [name, html, "![Pier](/pier.jpg)"];

cases(
  "images that load late",
  [
    pier("a lazy attribute wins", '<img alt=Pier src="/small.jpg" data-src="/pier.jpg">'),
    pier("in capitals", '<IMG ALT=Pier SRC="" DATA-ORIGINAL="/pier.jpg">'),
    pier("unless it is no URL", '<img alt=Pier src="/pier.jpg" data-lazy="true" data-src="{{url}}">'),
    pier("any name like a source", `<img alt=Pier src="${BLANK}" :src="a.b" data-img-url="/pier.jpg">`),
    pier("a placeholder by its name", '<img alt=Pier src="/i/Spacer.gif" data-hires-src="/pier.jpg">'),
    pier("a real src stays", '<img alt=Pier src="/pier.jpg" srcset="/big.jpg 2x" data-zoom-src="/zoom.jpg">'),
    pier("the widest candidate", '<img alt=Pier srcset="/a.jpg 400w,/pier.jpg 1200w, /b.jpg 800w">'),
    pier("the densest", `<img alt=Pier srcset="${BLANK}" data-srcset="/a.jpg, /pier.jpg 1.5x">`),
    ["commas in a candidate", '<img srcset="/w_1,h_2/a.jpg 1x">', "![](/w_1,h_2/a.jpg)"],
    pier(
      "the source of a picture",
      '<picture><source srcset="/pier.jpg"><source srcset=/b.jpg><img alt=Pier></picture>',
    ),
    pier("but not over its image", '<picture><source srcset="/a.webp"><img alt=Pier src=/pier.jpg></picture>'),
    pier("noscript after", `<img alt=Pier src="${BLANK}">\n<noscript><img src="/pier.jpg"></noscript>`),
    pier("noscript before", '<noscript><div><img alt="Pier" src="/pier.jpg"/></div></noscript><img src=/blank.png>'),
    pier("noscript and lazy", "<img alt=Pier data-src=/pier.jpg><noscript><img alt=Pier src=/pier.jpg></noscript>"),
    pier(
      "in another block",
      "<p><img alt=Pier data-src=/pier.jpg></p><noscript><img alt=Pier src=/pier.jpg></noscript>",
    ),
    pier(
      "a placeholder shown as a block",
      '<img alt=Pier style="display:block"><noscript><img alt=Pier src=/pier.jpg></noscript>',
    ),
    ["which may have no fallback", "<div><img alt=a></div><div><img alt=b></div>c<br>d", "a\n\nb\n\nc  \nd"],
    pier("noscript alone", "<figure><noscript><img alt=Pier src=/pier.jpg></noscript></figure>"),
    [
      "pairs in a row",
      "<img><noscript><img src=a.png></noscript> <img><noscript><img src=b.png></noscript>",
      "![](a.png) ![](b.png)",
    ],
    [
      "counters of visitors",
      "<noscript><img src=/t.gif></noscript>a<img><noscript><img alt=fb width=1 src=/tr></noscript>",
      "a",
    ],
    ["two images that differ", "<img alt=a src=a><noscript><img alt=b src=b.png></noscript>", "![a](a)![b](b.png)"],
    ["a counter with a description", "a<noscript><img alt=Statistics src=/count?id=1></noscript>", "a"],
    ["one image of a whole page", "a<noscript><p>b <img alt=c src=c.png></noscript>", "a"],
    ["an unsafe target", '<img alt=a data-src="javascript:a.b()"><noscript><img src="javascript:a"></noscript>', "a"],
  ],
  { links: true },
);

cases("dropped images", [["also in noscript", "a<noscript><img alt=b src=c.png></noscript>", "a"]], {
  links: true,
  drop: "img",
});

cases("monospace", [
  ["each element", "<tt>a</tt> <samp>b</samp> <kbd>*c*</kbd>", "`a` `b` `*c*`"],
  ["its whitespace is ordinary", "x<tt> make\n   clean&nbsp;</tt>y", "x `make clean`\u00a0y"],
  ["keys", "<kbd><kbd>Ctrl</kbd>+<kbd>C</kbd></kbd> <kbd>a</kbd>+<kbd>b</kbd>", "`Ctrl+C` `a`+`b`"],
  ["beside code", "<tt>a</tt><code>b  c</code>", "`ab  c`"],
  ["around blocks", "<tt>a<br>b<p>c</p></tt>", "`a`  \n`b`\n\n`c`"],
  ["in a pre", "<pre><samp>$ <kbd>ls</kbd>\n  a</samp></pre>", `${FENCE}\n$ ls\n  a\n${FENCE}`],
]);

cases("list numbers", [
  ["a value goes on", "<ol><li>a<li value=7>b<li>c</ol>", "1. a\n7. b\n8. c"],
  ["zero", "<ol><li value=0>a<li>b</ol>", "0. a\n1. b"],
  ["not in bullets", "<ul><li value=7>a</ul>", "- a"],
  ["reversed", "<ol reversed><li>a<ul><li>x</ul><li>b<li>c</ol>d", "3. a\n   - x\n2. b\n1. c\n\nd"],
  ["reversed from a start", "<ol start=10 reversed=reversed><li>a<li>b</ol>", "10. a\n9. b"],
  ["reversed twice", "<ol reversed><li>a<ol reversed><li>b<li>c</ol><li>d", "2. a\n\n   2. b\n   1. c\n1. d"],
  [
    "reversed around a table",
    "<ol reversed><li><table><th>a<th>b</table><li>c",
    "2. | a | b |\n   | --- | --- |\n1. c",
  ],
]);

cases("tasks", [
  ["in a label", "<ul><li><label><input type=CHECKBOX checked></label><div><p>a</div><li>b</ul>", "- [x] a\n- b"],
  ["numbered", "<ol><li><p><input type=checkbox disabled id=a> a</ol>", "1. [ ] a"],
  ["on the item", "<ul><li data-checked=true>a<li data-list=unchecked>b</ul>", "- [x] a\n- [ ] b"],
  ["not after text", "<ul><li>a <input type=checkbox> b</ul>", "- a b"],
  [
    "not a menu's switch or a form's field",
    "<li><input type=checkbox id=m>a<li><input type=checkbox name=n>b",
    "- a\n- b",
  ],
  ["not outside a list", "<input type=checkbox checked> a", "a"],
]);

const word = (level, marker, text) =>
  `<p class=MsoNormal style="mso-list:l0 level${level} lfo1"><![if !supportLists]><span style="mso-list:Ignore">${marker}<span>&nbsp;&nbsp; </span></span><![endif]>${text}<o:p></o:p></p>\n`;

cases("Word's lists", [
  [
    "levels",
    `${word(1, "·", "a") + word(2, "o", "b") + word(3, "§", "c") + word(1, "·", "d")}e`,
    "- a\n  - b\n    - c\n- d\n\ne",
  ],
  ["numbers", `${word(1, "4.", "a") + word(2, "a)", "b") + word(2, "b)", "c")}<p>d`, "4. a\n   1. b\n   2. c\n\nd"],
  ["a bullet that is a letter", word(1, "v", "<b>a</b> b"), "- **a** b"],
  ["by class alone", "<p class=MsoListParagraph><span>1.<span>&nbsp; </span></span>a</p>", "1. a"],
  ["with no marker", "<p class=MsoListParagraph>A word</p>", "A word"],
  ["an outline number stays", word(1, "2.1", "a"), "2.1\u00a0\u00a0 a"],
]);

cases("styles that change bold", [
  ["off on the element", '<strong style="FONT-WEIGHT: 400">a</strong> <b class="x font-normal">b</b>', "a b"],
  ["off inside it", '<b>a <span style="font-weight:normal">b <b>c</b></span> d</b>', "**a** b **c d**"],
  ["on inside that", '<b style="font-weight:normal">a <span style="font-weight:700">b</span></b>', "a **b**"],
  ["italics", '<em style="font-style:normal">a</em> <i style="font-weight:normal">b</i>', "a *b*"],
]);

cases("terms", [
  ["are bold", "<dl><dt>a<dt><code>b</code><dd>c</dl>", "**a**\n\n**`b`**\n\nc"],
  ["once", "<dl><dt><b>a</b> b<dt><h2>c</h2><dd>d</dl>", "**a b**\n\n## c\n\nd"],
]);

const headed = (cell) => `<table><tr><th>a<th>b<tr><td>c<td>${cell}</table>`;
const ICON = '<td rowspan=2><img alt="[Note]" src=n.png>';

cases("tables", [
  [
    "a line of code in a cell",
    headed("<div><pre>\nx | y\n</pre></div>"),
    "| a | b |\n| --- | --- |\n| c | `x \\| y` |",
  ],
  ["two lines", headed("<pre>x\ny</pre>"), `a\n\nb\n\nc\n\n${FENCE}\nx\ny\n${FENCE}`],
  ["a small table", headed("<table><tr><td>1<td>2<tr><td>3<td>4</table>"), "| a | b |\n| --- | --- |\n| c | 1 2 3 4 |"],
  [
    "a large one keeps its own shape",
    headed(`<table><tr><th>x<th>y${"<tr><td>1<td>2".repeat(20)}</table>`),
    `a\n\nb\n\nc\n\n| x | y |\n| --- | --- |${"\n| 1 | 2 |".repeat(20)}`,
  ],
  ["a note", `<table><tr>${ICON}<th>Note<tr><td><p>a<p>b</table>`, "Note\n\na\n\nb"],
  ["a note whose icon is its only title", `<table><tr>${ICON}<td>a</table>`, "[Note]\n\na"],
  [
    "a signature",
    "<table><tr><td>int f<td>(<td>int<td><em>a</em>,<tr><td><td><td>int<td>b<tr><td><td>)</table>c",
    "int f ( int *a*, int b )\n\nc",
  ],
  ["a note with no icon", "<table><tr><th>Tip<tr><td>a</table>", "Tip\n\na"],
]);

const TEX = String.raw`$a_{i} * b_{j}*c$, \(x_1 \, y\) and \[ \{ a \\ b \} \] or $$\left[ *a* \right]$$`;
const MATHJAX = '<script src="/MathJax.js?config=TeX"></script>';

cases("raw TeX", [
  ["with MathJax", `${MATHJAX}<p>${TEX}`, TEX],
  ["with KaTeX at the end", `<p>${TEX}<p>*a*<script defer src="/katex/auto-render.js"></script>`, `${TEX}\n\n\\*a\\*`],
  ["with settings alone", `<script>window.MathJax = {}</script>${TEX}`, TEX],
  ["an environment", `${MATHJAX}\\begin{a} x \\\\ y \\end{a}`, "\\begin{a} x \\\\ y \\end{a}"],
  ["with no renderer", "$x{a}_{i} {b}_{j}$", "$x{a}\\_{i} {b}\\_{j}$"],
  ["prices", `${MATHJAX}From $5 to *not* $9.`, "From $5 to \\*not\\* $9."],
  ["no tag or link gets through", `${MATHJAX}$\\&lt;b> [a](b)$`, "$\\\\\\<b> [a\\](b)$"],
]);
