/** What `extractDocument` makes of the ways in which pages state their metadata. */

import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { extractDocument } from "../../dist/src/index.js";

const read = (html, options) => extractDocument(html, { metadata: true, ...options });
const linked = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const meta = (name, content) => `<meta property="${name}" content="${content}">`;
const H1 = "<h1>Tides return to the old harbour</h1>";

describe("headline", () => {
  test.each([
    ["<title>Tides return | Harbour Post</title>", "Tides return"],
    ["<title>Tides return - Harbour Post</title><h1>Harbour Post</h1>", "Tides return"],
    [`<title>Harbour Post: Tides return</title>${meta("og:site_name", "Harbour Post")}`, "Tides return"],
    [`<title>Harbour Post » Tides</title>${meta("og:site_name", "Harbour Post")}`, "Tides"],
    ["<title>Tides - and why - Harbour Post</title><h1>Tides - and why</h1>", "Tides - and why"],
    ["<title>Tides return | Post</title><h1>Menu</h1><h1>Tides return</h1>", "Tides return"],
    ["<title>Tides return | Post</title><h1><span>Coast</span> <span>Tides return</span></h1>", "Tides return"],
    ["<title>Tides return</title><h1>TIDES RETURN</h1>", "Tides return"],
    ["<title>潮が戻る_港新聞</title>", "潮が戻る"],
    ["<h1>Tides <em>re</em>turn<a href=#t>¶</a></h1>", "Tides return"],
    [linked({ "@type": "NewsArticle", headline: "Tides &amp; currents" }), "Tides & currents"],
    ["<title>Home</title><h1>Tides return</h1>", "Tides return"],
    [`<title>Post - All the news</title>${meta("og:site_name", "Post")}<h1>Tides return</h1>`, "Tides return"],
    [`<title>Tides | Post</title>${meta("og:site_name", "Post")}<h1>Tides | Post</h1>`, "Tides"],
    [`<title>Tides | Harbour Pilots Guild</title>${meta("og:site_name", "HPG")}<h2>Harbour Pilots Guild</h2>`, "Tides"],
    [
      `<title>Post Weekend Edition: Tides</title>${meta("og:site_name", "Post")}${meta("og:title", "Tides")}<h1>Post Weekend Edition</h1>`,
      "Tides",
    ],
    [
      `<title>Tide news 2024</title>${meta("og:title", "Tides return")}<h1 class=breadcrumb-title>Tide news 2024</h1><h2>Tides return</h2>`,
      "Tides return",
    ],
    [
      "<title>Coast: Tides return to the harbour</title><h1><b>At sea</b> <b>Tides return to the harbour</b></h1>",
      "Tides return to the harbour",
    ],
    ["<p>No title", undefined],
  ])("%s", (html, headline) => expect(read(html).headline).toBe(headline));
});

describe("author", () => {
  const person = { "@type": "Person", "@id": "#ann", name: "Ann Lee" };
  test.each([
    [linked({ "@type": "Article", author: [{ name: "Ann Lee" }, "Bo Park"] }), "Ann Lee; Bo Park"],
    [linked({ "@graph": [person, { "@type": "BlogPosting", author: { "@id": "#ann" } }] }), "Ann Lee"],
    [linked({ "@type": "Product", review: { "@type": "Review", author: "Ann Lee" } }), undefined],
    ['<script type="application/ld+json">{"@type":"Article","author":"Ann\nLee",}</script>', "Ann Lee"],
    ['<META NAME="Author" CONTENT="Ann Lee">', "Ann Lee"],
    [
      '<meta name="citation_author" content="Lee, Ann"><meta name="citation_author" content="Park, Bo">',
      "Ann Lee; Bo Park",
    ],
    [meta("article:author", "https://social.example/ann"), undefined],
    [`${H1}<p class=byline>By <a>Ann Lee</a> and <a>Bo Park</a>, Staff Writers | May 3, 2024`, "Ann Lee; Bo Park"],
    [`${H1}<div itemprop=author><span itemprop=name>Ann Lee</span></div>`, "Ann Lee"],
    [`${H1}<p>3. Mai 2024 · Von Jörg van der Berg`, "Jörg van der Berg"],
    [`${H1}<p>作者：王小明`, "王小明"],
    [`${H1}<p>By the time the tide turned, we had left.`, undefined],
    [`${H1}<div class=comments><b class=author>Troll</b></div>`, undefined],
    [`${H1}<a href="/authors/ann/">Ann Lee</a>`, "Ann Lee"],
    [`${H1}<a href="/autorin/a">Ann Lee</a>`, "Ann Lee"],
    [`${H1}<a href="/oauth/authorize?next=tides">Connect</a>`, undefined],
    [`${H1}<a href="/autorennen/monaco">Formel Eins</a>`, undefined],
    [`${H1}<a\n  href="/ann"\n  rel="author">Ann Lee</a>`, "Ann Lee"],
    [`${H1}<span\n  id="byline">Ann Lee</span>`, "Ann Lee"],
    ['<meta itemprop="author" name="author" content="Ann Lee">', "Ann Lee"],
    ['<link rel="author" href="/humans.txt">', undefined],
    [`<div class=has-sidebar>${H1}<b class=author>Ann Lee</b></div>`, "Ann Lee"],
  ])("%s", (html, author) => expect(read(html).author).toBe(author));
});

describe("published", () => {
  test.each([
    ["en", "May 3rd, 2024", "2024-05-03"],
    ["en", "Friday 3 Sept. 2024", "2024-09-03"],
    ["de", "3. März 2024", "2024-03-03"],
    ["de-AT", "3. Jänner 2024", "2024-01-03"],
    ["de", "03.04.24", "2024-04-03"],
    ["fr", "le 1er février 2024", "2024-02-01"],
    ["es", "3 de mayo de 2024", "2024-05-03"],
    ["", "3 de março de 2024", "2024-03-03"],
    ["ru", "3 мая 2024 г.", "2024-05-03"],
    ["pl", "3 listopada 2024", "2024-11-03"],
    ["hr", "3. listopada 2024.", "2024-10-03"],
    ["", "3 listopada 2024", undefined],
    ["tr", "3 Ağustos 2024", "2024-08-03"],
    ["hu", "2024. május 3.", "2024-05-03"],
    ["ja", "２０２４年５月３日", "2024-05-03"],
    ["ko", "2024년 5월 3일", "2024-05-03"],
    ["ar", "٣ مايو ٢٠٢٤", "2024-05-03"],
    ["hi", "३ मई २०२४", "2024-05-03"],
    ["th", "3 พฤษภาคม 2567", "2024-05-03"],
    ["vi", "ngày 3 tháng 5 năm 2024", "2024-05-03"],
    ["en", "25/04/2024", "2024-04-25"],
    ["en", "04/25/2024", "2024-04-25"],
    ["en", "03/04/2024", undefined],
    ["", "03/04/2024", undefined],
    ["en-US", "03/04/2024", undefined],
    ["en-GB", "03/04/2024", "2024-04-03"],
    ["de", `Berlin, 3. Mai 2024 – ${"Das Meer ist zurück. ".repeat(9)}`, "2024-05-03"],
    ["en", `On 3 May 1999, ${"the sea went out and ".repeat(9)}`, undefined],
    ["en", `${"The sea came back. ".repeat(70)}<p>Last updated: Nov. 13, 2025`, "2025-11-13"],
    ["fr", "03/04/2024", "2024-04-03"],
    ["en", "February 30, 2024", undefined],
    ["de", "Version 1.2.24", undefined],
    ["en", "Updated May 9, 2024. Published May 3, 2024", "2024-05-03"],
  ])("%s: %s", (lang, line, published) => {
    expect(read(`<html lang="${lang}">${H1}<p>${line}`).published).toBe(published);
  });

  test.each([
    [
      linked({ "@type": "Article", dateModified: "2025-01-01", datePublished: "2024-05-03T23:30:00-07:00" }),
      "2024-05-03",
    ],
    [meta("article:modified_time", "2025-01-01") + meta("article:published_time", "2024-05-03"), "2024-05-03"],
    [meta("article:modified_time", "2025-01-01"), undefined],
    [meta("last_published", "2025-01-01"), undefined],
    [`${meta("article:published_time", "2025-01-01")}${H1}<time>May 3, 2024</time>`, "2024-05-03"],
    [`${meta("article:published_time", "2024-05-03")}${H1}<time>June 9, 2024</time>`, "2024-05-03"],
    [`${meta("date", "2024-01-01")}${H1}<time>May 3, 2024</time>`, "2024-05-03"],
    [meta("article:published_time", "0001-01-01T00:00:00Z"), undefined],
    [`${meta("article:published_time", "2024-05-04T02:10:00Z")}${H1}May 3, 2024`, "2024-05-03"],
    ['<meta name="DC.date.issued" content="Fri, 03 May 2024 10:00:00 GMT">', "2024-05-03"],
    [`<aside><time datetime=2020-01-01></time></aside>${H1}<time datetime=2024-05-03>Friday</time>`, "2024-05-03"],
    ['<link rel=canonical href="https://post.example/2024/05/03/tides">', "2024-05-03"],
  ])("%s", (html, published) => expect(read(html).published).toBe(published));
});

describe("the language of Markdown", () => {
  const german =
    "<p>Das Meer ist heute Morgen in den alten Hafen zurückgekehrt, nachdem der Rat die Tore geöffnet hatte.";
  const english = "this is the one that you have to call when there are more of them and it will not be for us to say ";
  const languageOf = (html) => read(html, { markdown: true, links: true }).language;

  test.each([
    ["a block of code", `<pre>${`run(); // ${english}\n`.repeat(40)}</pre>`],
    ["a block in a quotation", `<blockquote><pre class=language-sh>${`${english}\n`.repeat(40)}</pre></blockquote>`],
    ["code spans", `<p>Und <code>${english}</code>`.repeat(9)],
    ["link targets", `<p><a href="https://post.example/${english.replaceAll(" ", "-")}">hier</a>`.repeat(9)],
  ])("is not that of %s", (_, html) => expect(languageOf(german + html)).toBe("de"));

  test("is that of prose in `pre`", () => {
    expect(languageOf(`<pre>${`${english}\n`.repeat(40)}</pre>`)).toBe("en");
  });
});

test("a whole record, from parts that the text leaves out", () => {
  const text = "The sea came back to the old harbour this morning, after the council had opened the gates.";
  const html = `<title>Tides return | Post</title><link rel=canonical href=/tides>${meta("og:site_name", "Post")}
    <meta name=description content="What the\n sea did"><header><h1>Tides return</h1>By Ann Lee, 3 May 2024</header><p>${text}`;
  expect(read(html, { drop: "header", url: "https://post.example/tides?from=feed" })).toEqual({
    text,
    url: "https://post.example/tides?from=feed",
    title: "Tides return | Post",
    encoding: "utf-8",
    headline: "Tides return",
    author: "Ann Lee",
    published: "2024-05-03",
    site: "Post",
    description: "What the sea did",
    canonical: "https://post.example/tides",
    language: "en",
    language_score: expect.closeTo(0.8, 1),
    hash: createHash("sha256").update(text).digest("hex"),
  });
});

test("a canonical address is a web address, resolved as a browser would", () => {
  expect(read('<link rel=canonical href="javascript:alert(1)">').canonical).toBeUndefined();
  expect(read("<link rel=canonical href=tides>").canonical).toBeUndefined();
  expect(read('<base href="https://post.example/news/"><link rel=canonical href=tides>').canonical).toBe(
    "https://post.example/news/tides",
  );
});

test("neither the layout of a tag nor its other attributes hide what it states", () => {
  const html = `<link
      rel="canonical"
      href="https://post.example/tides"
    ><meta id="ctl00_summary" name="description" content="What the sea did">
    <meta itemprop="name" property="og:site_name" content="Post">`;
  expect(read(html)).toMatchObject({
    canonical: "https://post.example/tides",
    description: "What the sea did",
    site: "Post",
  });
});

test("JSON-LD of any shape gives strings or nothing", () => {
  const member = fc.jsonValue({ maxDepth: 2 });
  const members = Object.fromEntries(
    ["headline", "author", "datePublished", "publisher", "description", "@graph", "@id"].map((name) => [name, member]),
  );
  fc.assert(
    fc.property(fc.record({ "@type": fc.oneof(fc.constant("Article"), member), ...members }), (data) => {
      const { headline, author, published, site, description } = read(linked(data));
      for (const value of [headline, author, published, site, description]) expect(value ?? "none").toMatch(/^\S/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe("what the core collects", () => {
  const collect = (html, size, target) => {
    const extractor = new PageExtractor({ metadata: true }, { target });
    const bytes = Buffer.from(html);
    extractor.begin();
    for (let at = 0; at < bytes.length; at += size) extractor.write(bytes.subarray(at, at + size));
    extractor.end();
    return Object.values(extractor.facts().collected).map((part) => part.toString("latin1"));
  };

  test("is the same in any chunks and on both targets", () => {
    const html = `${linked({ a: "b  c" })}${H1} <p class=byline> By  <b>Ann\n Lée </b> <i> </i><time datetime=2024>x</time>`;
    const whole = collect(html, html.length * 2, "webassembly");
    expect(whole[0]).toContain("Ann L");
    for (const size of [1, 2, 7]) expect(collect(html, size, "webassembly")).toEqual(whole);
    expect(collect(html, 3, "javascript")).toEqual(whole);
  });

  test("is bounded", () => {
    const html = `<div class=author title="${"x".repeat(200)}"><h1>Ann Lee</h1><time>May</time></div>${linked({ a: "y".repeat(200) })}`;
    expect(collect(html.repeat(20_000), 1 << 16, "webassembly").join("").length).toBeLessThan(300_000);
  });
});
