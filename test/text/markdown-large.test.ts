import { describe, expect, test } from "vitest";
import { seededRandom } from "../seeded-random.js";
import { extractInChunks, extractorFor } from "./feeding.js";

const MEGABYTE = 1 << 20;
const FENCE = "```";
const options = { timeout: 120_000 };

/** Also checks that chunks give the same, and that no more than a few megabytes are ever held back. */
function markdownOf(html) {
  const extractor = extractorFor({ markdown: true, links: true });
  const page = Buffer.from(html);
  const whole = Buffer.from(extractor.extract(page));
  const random = seededRandom(1);
  expect(extractInChunks(extractor, page, () => 1 + Math.floor(random() * 70_000)).equals(whole)).toBe(true);
  extractor.begin();
  extractor.write(page);
  expect(extractor.end().length).toBeLessThan(3 * MEGABYTE);
  return whole.toString();
}

/** A failure shows where the two part, not megabytes of both. */
function expectSame(actual, expected) {
  let at = 0;
  while (at < expected.length && actual[at] === expected[at]) at++;
  expect(actual.slice(Math.max(0, at - 30), at + 30)).toBe(expected.slice(Math.max(0, at - 30), at + 30));
}

describe("a block larger than what is held", options, () => {
  test.each([
    ["words", "some  words\n", "some words "],
    ["no spaces", "日本語", "日本語"],
    ["lookalikes", "*a* &lt;b> ", "\\*a\\* \\<b> "],
    ["code spans", "<code>a_b</code> ", "`a_b` "],
    ["links", '<a href="/b">a</a>', "[a](/b)"],
  ])("stays one paragraph: %s", (_, html, markdown) => {
    const count = Math.ceil((1.2 * MEGABYTE) / markdown.length);
    expectSame(markdownOf(`<p>${html.repeat(count)}`), markdown.repeat(count).trimEnd());
  });

  test("emphasis stops short of each cut", () => {
    const markdown = markdownOf(`<b>${"a".repeat(4 * MEGABYTE + 9)}`);
    expect(markdown.replace(/a{3,}/g, "…")).toBe(`**…**${"aa**…**".repeat(4)}`);
  });

  test("code stays one exact block", () => {
    const code = "  a `b`\n\n".repeat(600_000);
    expectSame(markdownOf(`<pre>${code}x`), `${FENCE}\n${code}x\n${FENCE}`);
    expectSame(markdownOf(`<code>${code}x`), `${FENCE}\n${code}x\n${FENCE}`);
  });

  test("a late fence in the code starts a second block, and ends none", () => {
    const markdown = markdownOf(`<pre>${"a\n".repeat(MEGABYTE + 9)}${FENCE}\nb`);
    expect(markdown.replace(/(a\n)+/g, "…")).toBe(`${FENCE}\n…${FENCE}\n\n\`${FENCE}\n…${FENCE}\nb\n\`${FENCE}`);
  });

  test("a table streams, and keeps what its first rows did not foretell", () => {
    const late = "<tr><td>a<td>b<td>c<tr><td><table><td>d<td>e</table><td><pre>f\ng</pre></table>h";
    expectSame(
      markdownOf(`<table><th>a<th>b${"<tr><td>one<td>two".repeat(30_000)}${late}`),
      `| a | b |\n| --- | --- |${"\n| one | two |".repeat(30_000)}\n| a | b c |\n| d e | \`f\` \`g\` |\n\nh`,
    );
  });
});

test.each([
  ["nested quotes", "<blockquote>x", 132],
  ["nested lists", "<ul><li>x", 70],
  ["nested numbered lists", "<ol start=999999999><li>x", 80],
  ["nested tables", "<table><td>x", 3],
  ["nested styles", "<b>x<i>y<s>z", 4],
  ["wide spans", "<table><th colspan=1000>x<th>x</table>", 6],
  ["a link that is never closed", "<p>x", 4],
])("output stays in proportion: %s", options, (name, html, bytesEach) => {
  const start = name.startsWith("a link") ? `<a href="${"a".repeat(1000)}">` : "";
  const markdown = markdownOf(start + html.repeat(20_000));
  expect(markdown.replace(/[^x]/g, "").length).toBe((html.split("x").length - 1) * 20_000);
  expect(markdown.length).toBeLessThanOrEqual(bytesEach * 20_000);
});
