import { cases, FENCE } from "./markdown-cases.js";

const same = (text) => [text, text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"), text];
const changed = (text, markdown) => [text, same(text)[1].replaceAll("\n", "<br>"), markdown];

cases("blocks", [
  ["no text", "<p> </p><ul><li></ul><hr><pre>\n\n</pre><h1></h1><table><td></table>", ""],
  ["paragraphs", "<p>a\n b</p><div>c</div>d", "a b\n\nc\n\nd"],
  ["breaks", "<br>a <br> b<br>&nbsp;<br>c<br>", "a  \nb\n\nc"],
  ["headings", "<h1>a</h1><h6><i>b</i></h6>", "# a\n\n###### *b*"],
  ["a heading is one line", "<h2><div>a</div>b<br>c</h2>", "## a b c"],
  ["a paragraph in a heading", "<h2><p>a</p></h2>b", "## a\n\nb"],
  ["a heading that is never closed", "<h1>a<p>b<p>c", "# a\n\nb\n\nc"],
  ["a heading that ends in a hash", "<h1>C#</h1><h1>a ##</h1>", "# C#\n\n# a \\##"],
  ["rules stand between text", "<hr>a<hr><hr>b<hr>", "a\n\n---\n\nb"],
  ["quotes", "<blockquote>a<p>b<blockquote>c</blockquote></blockquote><blockquote>d", "> a\n>\n> b\n>\n> > c\n\n> d"],
]);

cases("lists", [
  ["nested", "<ul><li>a<ol><li>b<li>c</ol><li>d</ul>", "- a\n  1. b\n  2. c\n- d"],
  ["numbers widen the indent", "<ol start=9><li>a<br>b<li>c<br>d", "9. a  \n   b\n10. c  \n    d"],
  ["a later start cannot interrupt", "<ul><li>a<ol start=3><li>b", "- a\n\n  3. b"],
  ["a start that Markdown cannot spell", "<ol start=99999999999><li>a<li>b", "999999999. a\n999999999. b"],
  ["paragraphs in an item", "<ul><li><p>a<p>b<li>c</ul>d", "- a\n\n  b\n- c\n\nd"],
  ["two lists stay two", "<ul><li>a</ul><ul><li>b</ul><ol><li>c</ol><ol><li>d</ol>", "- a\n\n* b\n\n1. c\n\n1) d"],
  ["a list straight in a list", "<ul><li>a</li><ul><li>b</ul><li>c</ul>", "- a\n  - b\n- c"],
  ["items with no list", "<li>a<li>b", "- a\n- b"],
  ["text before the first item", "<ul>a<li>b", "a\n\n- b"],
  ["an empty item", "<ol><li><li>a<li><li>b", "2. a\n4. b"],
  [
    "code in an item in a quote",
    "<blockquote><li><pre>a\n\n\tb</pre>",
    `> - ${FENCE}\n>   a\n>\n>   \tb\n>   ${FENCE}`,
  ],
]);

cases("emphasis", [
  ["each style", "<b>a</b> <em>b</em> <del>c</del> <b><i>d</i></b>", "**a** *b* ~~c~~ ***d***"],
  ["spaces stay outside", "a<b> b&nbsp;</b>c<i> </i>d", "a **b**\u00a0c d"],
  ["inside a word", "un<i>believ</i>able", "un*believ*able"],
  ["neighbours and repeats merge", "<b>a</b><strong>b<b>c</b></strong>", "**abc**"],
  ["punctuation with room stays inside", "<b>Note:</b> a", "**Note:** a"],
  ["punctuation with no room moves out", "<b>Note:</b>a", "**Note**:a"],
  [
    "Japanese brackets",
    "これは<b>「重要」</b>です<p><b>「重要」</b>です",
    "これは「**重要**」です\n\n「**重要**」です",
  ],
  ["a Chinese full stop", "<b>注意。</b>然后", "**注意**。然后"],
  ["across blocks and breaks", "<b><p>a<br>b<p>c</b>d", "**a  \nb**\n\n**c**d"],
]);

cases("code", [
  ["exact", "<pre>\n\n  a *b*\t&lt;c>\n\n</pre>", `${FENCE}\n\n  a *b*\t<c>\n\n${FENCE}`],
  ["a longer fence", `<pre>${FENCE}\na</pre>`, `\`${FENCE}\n${FENCE}\na\n\`${FENCE}`],
  ...[
    '<pre><code class="hljs language-c++">',
    '<pre class="brush: c++; gutter: true">',
    '<pre data-lang="c++">',
    '<pre lang="c++">',
    '<pre class="sourceCode c++">',
    '<div class="language-c++ highlighter-rouge"><div class="highlight"><pre>',
    '<div class="highlight highlight-source-c++"><pre>',
    '<div class="highlight-c++ notranslate"><div class="highlight"><pre>',
    '<div class="language-text"><pre class="lang-c++">',
  ].map((start) => [`the language in ${start}`, `${start}a`, `${FENCE}c++\na\n${FENCE}`]),
  ...['<pre lang="en">', '<pre data-lang="`&#10;<b>">', '<div class="language-c"></div><pre>'].map((start) => [
    `no language in ${start}`,
    `${start}a`,
    `${FENCE}\na\n${FENCE}`,
  ]),
  [
    "lines in a table make one block",
    "<table><tr><td class=blob-num>1<td class=blob-code>a<tr><td class=blob-num>2<td class=blob-code>  b</table>c",
    `${FENCE}\na\n  b\n${FENCE}\n\nc`,
  ],
  ["inline", "a <code>*b*  &lt;c></code>.", "a `*b*  <c>`."],
  ["backticks and spaces at its edges", "<code>`a</code> <code> b </code>", "`` `a `` `  b  `"],
  ["neighbours merge", "<code>a</code><code><b>b</b></code>", "`ab`"],
  ["lines with no pre", "<p><code>a<br>  b</code>", `${FENCE}\na\n  b\n${FENCE}`],
  ["lines in a sentence", "x <code>a\nb</code> y", "x `a`  \n`b` y"],
  ["styled prose", '<p style="white-space:pre-wrap">*a*\nb\n\nc', "\\*a\\*  \nb\n\nc"],
  [
    "an image in styled prose",
    '<div class="whitespace-pre-wrap"><p>a<p><img alt="A chart" src="c.png"></div>',
    "a\n\nA chart",
  ],
  ["styled text with an indent", '<p style="white-space:pre-wrap">a:\n  b', `${FENCE}\na:\n  b\n${FENCE}`],
  ["a label that never wraps", '<div style="white-space:pre">Buy now</div>', "Buy now"],
]);

cases("tables", [
  ["data", "<table><tr><th>a<th>b<tr><td>1<td><b>2</b></table>", "| a | b |\n| --- | --- |\n| 1 | **2** |"],
  ["no header", "<table><tr><th>a<td>1<tr><th>b<td>2</table>", "| | |\n| --- | --- |\n| a | 1 |\n| b | 2 |"],
  ["a head of plain cells", "<table><thead><td>a<td>b<tbody><td>1<td>2", "| a | b |\n| --- | --- |\n| 1 | 2 |"],
  ["a bold first row", "<table><td><b>a</b><td><b>b</b><tr><td>1<td>2", "| **a** | **b** |\n| --- | --- |\n| 1 | 2 |"],
  [
    "spans, and rows that are short, empty or wide",
    "<table><tr><th colspan=2>a<tr><td rowspan=2>1<td>2<td>3<tr><td>4<tr><td> </table>",
    "| a | | |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| | 4 | |",
  ],
  [
    "a caption, and pipes and blocks in cells",
    "<table><caption>c</caption><th>a|<th><code>b|</code><tr><td><p>1<p>2<td>3<br>- 4</table>",
    "c\n\n| a\\| | `b\\|` |\n| --- | --- |\n| 1 2 | 3 - 4 |",
  ],
  [
    "text between rows",
    "<table><tr><th>a<th>b</tr>x<tr><td>1<td>2</table>",
    "| a | b |\n| --- | --- |\n\nx\n\n| | |\n| --- | --- |\n| 1 | 2 |",
  ],
  ["in an item", "<li><table><th>a<th>b<tr><td>1</table>c", "- | a | b |\n  | --- | --- |\n  | 1 | |\n\n  c"],
  ["one row is layout", "<table><td>a<td>b</table>", "a\n\nb"],
  ["one column is layout", "<table><td>a<tr><td>b</table>", "a\n\nb"],
  ["so is a table that says so", "<table role=presentation><td>a<td>b<tr><td>c<td>d", "a\n\nb\n\nc\n\nd"],
  ["so is one with a page in it", "<table><td>a<td>b<tr><td>c<td><h1>d</h1>e", "a\n\nb\n\nc\n\n# d\n\ne"],
  ["so is one around another", "<table><td>x<td><table><th>a<th>b</table></table>", "x\n\n| a | b |\n| --- | --- |"],
  ["code keeps its block", "<table><th>a<th><pre>b\n c</pre>", `a\n\n${FENCE}\nb\n c\n${FENCE}`],
]);

const formula = (tex, display = "inline") => `<math display=${display} alttext="${tex}"></math>`;
cases("formulas", [
  [
    "inline and displayed",
    `a ${formula("x_1 * \\{y_2\\}")}${formula("z", "block")}b`,
    "a $x_1 * \\{y_2\\}$\n\n$$z$$\n\nb",
  ],
  ["a price beside one", `$5 ${formula("x")}`, "\\$5 $x$"],
  ["no tag and no link", formula("<img src=x> [a](b)"), "$< img src=x> [a] (b)$"],
  ["bars in a cell", `<table><th>a<th>${formula("|x|")}`, "| a | $\\vert x\\vert$ |\n| --- | --- |"],
  ["an exponent", "10<sup>3</sup> <b>2</b><sup>8</sup>", "10^3 **2**^8"],
]);

cases("text that needs no escape", [
  ...["snake_case_name", "2 * 3 * 4", "a < b > c", "a<b", "AT&T &x;", "[1] and [2]", "C# #1", "#tag", "1.5", "-5"].map(
    same,
  ),
  ...["$5 or $10", "~5 or ~6", "price*", "a | b", "C:\\dir", "it`s", "Hi!", "http://a.b/c_d_e?f=g&h", "= a"].map(same),
]);

cases("text that looks like markup", [
  changed("*a* _b_ `c` ~~d~~", "\\*a\\* \\_b\\_ \\`c\\` \\~\\~d\\~\\~"),
  changed("<script>a</script> &amp; \\*", "\\<script>a\\</script> \\&amp; \\\\*"),
  changed("![a](b)", "![a\\](b)"),
  changed("[a]: b", "\\[a]: b"),
  changed("1999. a\n2000. b\n1) c", "1999\\. a  \n2000. b  \n1\\) c"),
  changed("# a\n> b\n- c\n+ d\n===\n<div", "\\# a  \n\\> b  \n\\- c  \n\\+ d  \n\\===  \n\\<div"),
  changed("a|b\n-|-", "a|b  \n\\-|-"),
  changed("http://a.b/*c*", "http\\://a.b/\\*c\\*"),
  ["a task's box", "<li>[x] a", "- \\[x] a"],
  ["after a byte order mark", "<p>&#xfeff;# a", "\\# a"],
]);

cases("links and images as text", [
  ["a link", 'a <a href="/b">c</a>.', "a c."],
  ["an image", 'a<img src="b" alt=" c &amp; *d* ">e<img src="f">g', "a c & \\*d\\* eg"],
]);

const link = (target) => `<a href="${target}">a</a>`;
cases(
  "targets with no URL",
  [
    ["stay relative", `${link("../b")} <img src="c" alt="[d]">`, "[a](../b) ![\\[d\\]](c)"],
    ["resolve against base", `<base href="http://h/x/"><base href="http://i/">${link("b")}`, "[a](http://h/x/b)"],
    ["are escaped", link("b c(<d>&amp;copy;"), "[a](b%20c\\(%3Cd%3E\\&copy;)"],
    ["keep balanced brackets", link("/b_(c)"), "[a](/b_(c))"],
    ["an image in a link", '<a href="a"> <img src="b"> </a>', "[![](b)](a)"],
    ["spaces stay outside", 'a<a href="b"> c </a>d<a href="e"> </a>', "a [c](b) d"],
    ["no image by accident", `Hi!${link("b")}`, "Hi\\![a](b)"],
    ["around blocks", '<a href="a"><h2>b</h2>c</a>', "## [b](a)\n\n[c](a)"],
    ["in emphasis", `<i>b ${link("c")} d</i> 看<b>${link("c")}</b>了`, "*b [a](c) d* 看[**a**](c)了"],
    ["in inline code", `<code>b::${link("c")};</code>`, "`b::`[`a`](c)`;`"],
    ["none in a code block", `<pre>${link("b")}</pre>`, `${FENCE}\na\n${FENCE}`],
    ...["javascript:b", " \u0001JaVa&#9;Script&colon;b", "vbscript:b", "data:text/html,b", "file:///b", ""].map(
      (target) => [`not ${JSON.stringify(target)}`, `${link(target)} <img src="${target}" alt="c">`, "a c"],
    ),
    ["no script by way of a reference", link("javascript&amp;colon;b"), "[a](javascript\\&colon;b)"],
  ],
  { links: true },
);

cases(
  "targets on a page with a URL",
  [
    [
      "relative",
      ["b", "/b", "/b/../c", "//i/b", "#b"].map(link).join(""),
      "https://h/x/b https://h/b https://h/c https://i/b https://h/x/y?z#b",
    ],
    ["a relative base", `<base href="/w/">${link("b")}`, "https://h/w/b"],
    ["a base that is a script", `<base href="javascript:b//">${link("b")}`, "https://h/x/b"],
    ["mail", link("mailto:b@c.d"), "mailto:b@c.d"],
  ].map(([name, html, urls]) => [name, html, urls.replace(/(\S+)/g, "[a]($1)")]),
  { links: true },
  { url: "https://user:password@h/x/y?z" },
);

cases("with selectors", [["structure around the choice stays", "<ol><li>a<li><p>b<i>c</i></ol>d", "2. b"]], {
  select: "p",
  drop: "i",
});
cases("with a cell a line", [["no table", "<table><th>a<th>b<tr><td>1<td>2", "a\n\nb\n\n1\n\n2"]], {
  cellSeparator: "newline",
});
cases("with source newlines", [["each is a break", "<p>a\nb", "a  \nb"]], { sourceNewlines: "keep" });

const SENTENCES = "Green tea is steeped in water that is well short of boiling, and for a short time only. "
  .repeat(5)
  .trim();
const MENU = `<ul>${["Home", "Shop", "About", "Contact"].map((name) => `<li><a href="/${name}">${name}</a>`).join("")}</ul>`;
cases(
  "with main content",
  [
    [
      "an article keeps its structure, and loses its menus",
      `<nav>${MENU}</nav><article><p>${SENTENCES}<h2>How to brew it</h2><ol><li>Warm <b>the pot</b> with hot water.<li>Add the leaves.</ol>
       <pre class="language-js">brew();</pre><p>${SENTENCES} <a href="/more">More</a>.</article><footer>${MENU}</footer>`,
      `${SENTENCES}\n\n## How to brew it\n\n1. Warm **the pot** with hot water.\n2. Add the leaves.\n\n${FENCE}js\nbrew();\n${FENCE}\n\n${SENTENCES} [More](/more).`,
    ],
  ],
  { mainContent: true, links: true },
);
