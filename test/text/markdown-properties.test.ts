import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { parse } from "parse5";
import { expect, test } from "vitest";
import { compareMarkdown } from "../conformance/markdown-compare.js";
import { BLANKS, outlineOf } from "../conformance/markdown-outline.js";
import { render } from "../conformance/markdown-reader.js";
import { textIn } from "../conformance/tree.js";
import { extractorFor, textOf, textsByFeeding } from "./feeding.js";
import { code, emphasisSoup, escaped, lookalikeText, page, phrase } from "./markdown-pages.js";
import { tagSoup, textOptions } from "./tag-soup.js";

// A long fuzz: FUZZ_RUNS=100000 FUZZ_SEED=7 npx vitest run test/text/markdown-properties
const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
const timeout = settings.numRuns * 400;
const LINKS = { markdown: true, links: true };

const rendered = (html, options = LINKS, readsFormulas = false) =>
  outlineOf(parse(render(textOf(html, options), readsFormulas)), false);
const named = ({ elements }, name) => elements.filter(({ nodeName }) => nodeName === name);

function expectRoundTrip(html, allowedKinds) {
  const { kinds, unexplained } = compareMarkdown(html);
  const differences = [...unexplained, ...[...kinds.keys()].filter((kind) => !allowedKinds.includes(kind))];
  expect(differences, textOf(html, LINKS)).toEqual([]);
}

const IN_A_LINE = ["bare URL", "emphasis with no room", "emphasis in code or a description"];

test("text that looks like Markdown stays text, on any line", { timeout }, () => {
  const lines = fc.array(lookalikeText.map(escaped), { minLength: 1, maxLength: 4 }).map((all) => all.join("<br>"));
  const place = fc.constantFrom(
    "<p>",
    "<li>",
    "<ul><li>a<ol><li>",
    "<blockquote>",
    "<h2>",
    "<table><th>a<th>b<tr><td>",
  );
  fc.assert(
    fc.property(place, lines, (start, text) => expectRoundTrip(start + text, ["bare URL", "list without items"])),
    settings,
  );
});

test("emphasis parses as meant beside any character", { timeout }, () => {
  fc.assert(
    fc.property(emphasisSoup, (html) => expectRoundTrip(html, ["emphasis with no room"])),
    settings,
  );
});

test("so do links, images and code among it", { timeout }, () => {
  fc.assert(
    fc.property(phrase, (html) => expectRoundTrip(html, [...IN_A_LINE, "code that cannot be a span"])),
    settings,
  );
});

test("nested blocks keep their structure", { timeout }, () => {
  const allowed = [...IN_A_LINE, "code that cannot be a span", "layout table", "empty item"];
  fc.assert(
    fc.property(page, (html) => expectRoundTrip(html, allowed)),
    { ...settings, numRuns: settings.numRuns / 4 },
  );
});

test.each([
  ["links that touch and start alike", '<a href="/s">Switch</a><a href="/s-2">Switch 2</a><a href="/x">Xbox</a>', []],
  [
    "an image as the name of an icon",
    '<button class="md-icon"><img alt="en" src="/a.svg"></button><ul><li>en</ul>',
    [],
  ],
  [
    "a line of code in a cell",
    "<table><tr><th>Syntax<td>log on<tr><th>Default<td><pre>log off;</pre></table>",
    ["blocks in a cell"],
  ],
  [
    "a list that is a row by its role",
    '<ul><li>a<div role="table"><ul role="row"><li>Cart<li role="columnheader">b<li role="columnheader">c</ul></div></ul>',
    ["table made of roles", "blocks in a cell"],
  ],
])("the round trip explains %s", (_, html, kinds) => expectRoundTrip(html, kinds));

test("a pre comes back exact, in any container", { timeout }, () => {
  const start = fc.constantFrom("", "<li>", "<ol start=99><li>x", "<blockquote><ul><li>", "<li><blockquote>", "<h1>x");
  fc.assert(
    fc.property(start, code, (before, text) => {
      fc.pre(text.trim() !== "");
      const blocks = named(rendered(`${before}<pre>\n${escaped(text)}\n</pre>y`), "pre");
      expect(blocks.map(textIn)).toEqual([`${text}\n`]);
    }),
    settings,
  );
});

test("a formula stays one formula, and is no tag, link or code to a parser without formulas", { timeout }, () => {
  const start = fc.constantFrom("<p>", "<table><th>a<th>", "<h1>");
  fc.assert(
    fc.property(start, lookalikeText, lookalikeText, lookalikeText, (place, before, tex, after) => {
      fc.pre(!/http|www|@/.test(before + tex + after));
      const html = `${place}${escaped(before)}<math alttext="x${escaped(tex)}"></math>${escaped(after)}`;
      expect(named(rendered(html, LINKS, true), "var").map(textIn)).toEqual([expect.stringMatching(/^\$x.*\$$/s)]);
      const plain = render(textOf(html, LINKS));
      expect(plain.replace(/<\/?(p|h1|em|strong|del|table|thead|tr|th)>/g, "")).not.toContain("<");
    }),
    settings,
  );
});

test("a target resolves as the URL standard says", { timeout }, () => {
  const piece = fc.constantFrom(
    ..."/ / // ../ ./ .. . %2e %2E ? # : @ a B 1 0x1 xn--a - _ ~ ; = [ ' ^ é :80 .com".split(" "),
  );
  const start = fc.constantFrom("", "", "//", "http://", "https:", "HTTP://");
  const url = fc.constantFrom("https://a.b", "https://a.b/c/d/e.html?f/g#h/i", "http://a.b:81/c/", "ftp://a.b/c#d?e");
  fc.assert(
    fc.property(start, fc.array(piece, { minLength: 1, maxLength: 5 }), url, (scheme, pieces, base) => {
      const target = scheme + pieces.join("");
      const page = Buffer.from(`<a href="${target}">a</a>`);
      const written = /\((.*)\)/.exec(extractorFor(LINKS).extract(page, { url: base }).toString())?.[1];
      const href = URL.parse(target, base)?.href;
      // A whole URL that needs no escape is left as the page has it.
      if (!(written === target && scheme === "http://"))
        expect(written).toBe(/^(http|ftp)/.test(href) ? href : undefined);
    }),
    { ...settings, numRuns: settings.numRuns * 5 },
  );
});

test("tag soup keeps the words of its plain text", { timeout }, () => {
  fc.assert(
    fc.property(tagSoup, textOptions, (html, options) => {
      fc.pre(!/<im|alttext|tex"/i.test(html));
      const words = rendered(html, { ...options, markdown: true }).words.map(({ text }) => text);
      // Lines of code outside any pre become a block, which parts them from the text straight after.
      const separator = textOf(html, { ...options, markdown: true }).includes("```") ? "" : " ";
      expect(words.join(separator)).toBe(textOf(html, options).split(BLANKS).filter(Boolean).join(separator));
    }),
    settings,
  );
});

test("any chunks give the same valid UTF-8, on both targets", { timeout }, () => {
  fc.assert(
    fc.property(
      fc.oneof(tagSoup, tagSoup, phrase, page),
      textOptions,
      fc.boolean(),
      fc.nat(),
      (html, others, links, seed) => {
        const options = { ...others, markdown: true, links };
        const texts = textsByFeeding(Buffer.from(html), options, seed);
        for (const [feeding, actual] of Object.entries(texts))
          expect(actual, feeding).toBe(texts["whole, webassembly"]);
        expect(isUtf8(extractorFor(options).extract(Buffer.from(html)))).toBe(true);
      },
    ),
    settings,
  );
});
