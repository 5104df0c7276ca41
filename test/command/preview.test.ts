/** `--preview`: its sample, how it lays the kept text over the whole, and its page in headless Chromium. */

import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { passagesOf } from "../../src/preview/passages.js";
import { sampleEqually } from "../../src/preview/spread.js";
import { concat, gzipEach, response, tarOf } from "../archive-builders.js";
import { CHROMIUM, expectToFit, openBrowser } from "../browser.js";
import { paragraphs, prose } from "../near-copies.js";
import { Project } from "./project.js";

const range = (count) => [...Array(count).keys()];
const marked = (passages) => passages.map(({ text, isKept }) => (isKept ? text : `[${text}]`)).join("");

async function sampled(project, args, options?) {
  const { status, stderr } = await project.run([...args, "--preview", "p.html"], options);
  expect(status, stderr).toBe(0);
  const boxes = DomUtils.findAll(
    ({ attribs }) => attribs.class === "text",
    parseDocument(project.read("p.html")).children,
  );
  return boxes.map((box) => DomUtils.textContent(box).trim().split(" "));
}

test("dropped lines and words are marked where they stood", () => {
  expect(marked(passagesOf("Home\nNews\nShop\nNews\nStory\nEnd", "News\nStory"))).toBe(
    "[Home\nNews\nShop\n]News\nStory\n[End\n]",
  );
  expect(marked(passagesOf("a\nOne (an ad) two\n港の広告記事", "One two\n港の記事"))).toBe(
    "[a\n]One [(an ad) ]two\n港の[広告]記事\n",
  );
  expect(marked(passagesOf("b\na\nc", "a\nb\nc"))).toBe("[b\n]a\nb\nc\n");
});

test("what is not marked is always the kept text", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab \n\t字"), maxLength: 40, size: "max" });
  const holds = (whole, kept) =>
    passagesOf(whole, kept).reduce((sum, { text, isKept }) => sum + (isKept ? text : ""), "") === (kept && `${kept}\n`);
  fc.assert(fc.property(text, text, holds), { seed: 1, numRuns: 1000 });
});

test("a sample is full whenever its parts hold enough, and even among those that do", async () => {
  const check = async (sizes, count) => {
    const items = await sampleEqually(
      sizes.map((size, part) => async (wanted) => range(Math.min(size, wanted)).map(() => part)),
      count,
    );
    expect(items).toHaveLength(
      Math.min(
        count,
        sizes.reduce((sum, size) => sum + size, 0),
      ),
    );
    if (count >= sizes.length) expect(new Set(items).size).toBe(sizes.filter(Boolean).length);
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.nat(30)), fc.integer({ min: 1, max: 60 }), check), { seed: 1 });
});

test("the sample reaches every input, and the far end of each folder and archive", async () => {
  const pages = (name, count, padding = 0) =>
    range(count).map((at) => `<p>${name} ${at / count}<!--${"x".repeat(padding)}-->`);
  const project = new Project({
    ...Object.fromEntries(pages("loose", 300).map((html, at) => [`in/${1000 + at}.html`, html])),
    "in/a.warc.gz": gzipEach(pages("small", 200).map((html) => response(html))),
    "in/b.warc": concat(pages("large", 800, 50_000).map((html) => response(html))),
    "more/1.html": "<p>lone 0",
    "c.tar.gz": gzipSync(await tarOf(pages("tar", 100).map((html, at) => [`${at}.html`, html]))),
  });
  const texts = await sampled(project, [
    "in",
    "more",
    "c.tar.gz",
    "--limit",
    "37",
    "--out",
    "out",
    "--format",
    "parquet",
  ]);
  expect(new Set(texts.map(String)).size).toBe(37);
  const placesIn = (name) => texts.filter(([first]) => first === name).map(([, place]) => Number(place));
  expect(["loose", "small", "large", "lone", "tar"].map((name) => placesIn(name).length)).toEqual([12, 6, 6, 1, 12]);
  for (const name of ["loose", "small", "large", "tar"]) {
    expect(Math.min(...placesIn(name)), name).toBeLessThan(0.3);
    expect(Math.max(...placesIn(name)), name).toBeGreaterThan(0.7);
  }
  expect(project.has("out")).toBe(false);

  const piped = await sampled(project, ["-", "--limit", "4"], {
    input: concat(pages("pipe", 99).map((html) => response(html))),
  });
  expect(piped).toHaveLength(4);
  expect(Number(piped[3][1])).toBeGreaterThan(0.7);
});

test("the preview is no input, replaces only a preview, and shows what could not be read", async () => {
  const project = new Project({ "a.html": "<p>a", "bad.warc": "no archive" });
  for (const _ of range(2)) expect(await sampled(project, [".", "--exclude", "bad.*"])).toEqual([["a"]]);
  expect(await project.run([".", "--preview", "a.html"])).toMatchObject({ status: 2 });
  expect(await project.run(["a.html", "--preview", "."])).toMatchObject({ status: 2 });
  expect(project.read("a.html")).toBe("<p>a");
  expect(await project.run([".", "--preview", "p.html"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("bad.warc: "),
  });
  expect(project.read("p.html")).toContain('data-verdict="Failed"');
});

test.skipIf(!CHROMIUM)(
  "in Chromium, page text stays text, dropped text is struck through, and pages sort",
  async () => {
    const hostile = `</div></del></script><img src=//localhost/x onerror="console.log(1)"><script>console.log(2)</script> &amp;`;
    const escaped = hostile.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
    const project = new Project({
      "in/1.html": `<title>${escaped}</title><meta name=author content="Ada Berg"><nav>${escaped}</nav><p>${escaped}`,
      "in/2.html": `<nav>Menu</nav>${paragraphs(prose(1))}`,
      [`in/3"><b>${"x".repeat(150)}.html`]: `<nav>${prose(2)}</nav><pre>a\n\tb</pre>`,
    });
    await sampled(project, ["in", "--drop", "nav", "--quality", "gopher"]);
    const { page, events } = await openBrowser();
    const url = pathToFileURL(project.path("p.html")).href;
    await page.goto(url);
    const first = page.locator("article").first();
    expect(await first.locator("del, .text span").allTextContents()).toEqual([`${hostile}\n`, `${hostile}\n`]);
    expect(await first.locator("dd").allTextContents()).toEqual(expect.arrayContaining([hostile, "Ada Berg"]));
    expect(await first.locator("del").evaluate((del) => getComputedStyle(del).textDecorationLine)).toBe("line-through");
    expect(await first.locator("p").allTextContents()).toEqual([
      "Filtered: gopher:gopher_short_doc",
      "Share of the text kept: 50.0%",
    ]);
    expect(await page.locator(".text span").last().innerText()).toBe("a\n\tb\n");

    const order = async () => (await page.locator("article:visible h2").allTextContents()).map((id) => id[3]).join("");
    expect(await order()).toBe("123");
    await page.getByLabel("Order").selectOption("Least kept first");
    expect(await order()).toBe("312");
    await page.getByLabel("Order").selectOption("Most kept first");
    expect(await order()).toBe("213");
    await expectToFit(page);
    await page.getByLabel("Verdict").selectOption("Kept");
    expect(await order()).toBe("2");
    await page.getByLabel("Hide dropped text").check();
    expect(await page.locator("del:visible").count()).toBe(0);
    expect(events).toEqual([url]);
  },
);
