import { expect, test } from "vitest";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";

test.each([
  ["p:first-child", ":first-child is not supported"],
  ["div:has(p)", ":has is not supported"],
  ["p::before", ":before is not supported"],
  ["h1 + p", "the adjacent combinator is not supported"],
  ["h1 ~ p", "the sibling combinator is not supported"],
  ["svg|text", "namespaces are not supported"],
  ["> p", "a combinator needs a selector on each side"],
  ["[a!=b]", "!= is not CSS"],
  ["", "it is empty"],
  ["p,", "Empty sub-selector"],
  ["[a", "didn't terminate"],
])("%j is refused with its cause", (select, cause) => {
  expect(() => new PageExtractor({ select })).toThrow(`Cannot use --select ${JSON.stringify(select)}: `);
  expect(() => new PageExtractor({ select })).toThrow(cause);
});

test("each page says whether the selection matched", () => {
  const extractor = new PageExtractor({ select: "main" });
  const matched = (html) => extractor.extract(Buffer.from(html)) && extractor.facts().selectMatched;
  expect(["<main>a", "<p>a", "<main></main>"].map(matched)).toEqual([true, false, true]);
});
