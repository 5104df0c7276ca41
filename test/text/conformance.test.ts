import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compare } from "../conformance/compare.js";
import { textOf } from "./feeding.js";

const LISTING =
  '<p>Run it:<table class="highlighttable"><td class="linenos"><pre>1\n2</pre><td><pre><span class="k">if</span> x:\n    y = <span class="mi">42</span></pre></table><p>Done.';
const LINES = '<pre><code><span class="line">a = 1</span><span class="line">b = 2</span></code></pre>';
const FORMULA = '<p>Then <math alttext="x^{2}+1"><mi>x</mi></math> holds.';
const MATHML = "<p>So <math><msqrt><mn>27</mn></msqrt><mi>y</mi></math> it is.";
const LINKS = '<a href="/a">Privacy</a><a href="/b">Terms</a> un<a href="/c">even</a>';

describe("the check of the text against the reference", () => {
  test.each([
    ["a listing replaced", LISTING, /if.*42/s, "GARBAGE"],
    ["a listing lost", LISTING, /if.*42\n/s, ""],
    ["a number lost from a listing", LISTING, "42", ""],
    ["an indent lost", LISTING, "    ", ""],
    ["lines of code joined", LISTING, ":\n ", ": "],
    ["a word added to a listing", LINES, "b", "GARBAGE b"],
    ["a formula replaced", FORMULA, /\$.*\$/, "$$GARBAGE$$"],
    ["a formula cut short", FORMULA, "+1", ""],
    ["a formula without its source", FORMULA, /\$.*\$/, "x"],
    ["a word lost beside a formula", FORMULA, " holds", ""],
    ["a number lost from MathML", MATHML, "27", "2"],
    ["links glued", LINKS, "y T", "yT"],
    ["a word split", LINKS, "uneven", "un even"],
    ["a power glued", "2<sup>n</sup>", "^", ""],
    ["a heading lost with its permalink", '<h2>Setup<a class="headerlink" href="#a">¶</a></h2>a', "Setup\n", ""],
    ["quotation marks lost", "He said <q>no</q>", /[“”]/g, ""],
  ])("fails on %s", (_, html, from, to) => {
    const text = textOf(html);
    expect(compare(html, text).unexplained).toEqual([]);
    expect(text.replace(from, to)).not.toBe(text);
    expect(compare(html, text.replace(from, to)).unexplained).not.toEqual([]);
  });

  test("passes the reported cases", () => {
    const cases = readFileSync(new URL("../fixtures/reported.jsonl", import.meta.url), "utf8")
      .trim()
      .split("\n");
    for (const { name, html } of cases.map(JSON.parse)) {
      if (html !== undefined) expect(compare(html, textOf(html)).unexplained, name).toEqual([]);
    }
  });
});
