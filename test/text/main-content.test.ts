import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chooserFor } from "../../src/core/main-content/model-chooser.js";
import { wordsOf } from "../conformance/word-f1.js";
import { coreAfter, extractInChunks, extractorFor, textOf, textsByFeeding } from "./feeding.js";
import { bareLayout, currentLayout, forumLayout, STORIES, tableLayout } from "./news-pages.js";
import { tagSoup } from "./tag-soup.js";

const MAIN = { mainContent: true };
const { English } = STORIES;
const mainOf = (html, options = {}) => textOf(html, { ...MAIN, ...options });
const bodyOf = (html, story) =>
  mainOf(html)
    .split("\n")
    .filter((line) => line !== story.headline);

describe.each(Object.entries(STORIES))("in %s", (_, story) => {
  test.each([currentLayout, tableLayout, bareLayout])("a story is all that is left of %o", (layout) => {
    expect(bodyOf(layout(story), story)).toEqual(story.paragraphs);
  });

  test("every post of a thread is content", () => {
    expect(bodyOf(forumLayout(story), story)).toEqual([...story.paragraphs, ...story.comments]);
  });
});

describe("what belongs together stays whole", () => {
  const code = "// Share on Facebook\n\nif (a) {\n\tb();\n}\n\n// © 2021 All rights reserved";
  test.each([
    ["code", `<pre>${code}</pre>`, code],
    ["a list", "<ul><li>New deck, in steel<li><a href=/p>Piers</a><li>Login</ul>", "New deck, in steel\nPiers\nLogin"],
    ["a table", "<table><tr><th>Year<th>Cost<tr><td>2019<td>4<tr><td><td>7</table>", "Year\tCost\n2019\t4\n\t7"],
    [
      "steps with code in them",
      "<ol><li><p>Fetch it.</p><pre>get  a</pre><p>Wait.</p><li><p>Share it.</p><pre>put  a</pre><p>Done.</p></ol>",
      "Fetch it.\nget  a\nWait.\nShare it.\nput  a\nDone.",
    ],
  ])("%s", (_, inset, text) => {
    expect(mainOf(currentLayout(English, inset))).toContain(`${English.paragraphs[1]}\n${text}\n`);
  });
});

describe("around a story", () => {
  const [first, second, ...rest] = English.paragraphs;
  const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join("");
  const pageWith = (inset, after = "") => `<nav><a href="/">Home</a></nav>
    <article>${paragraphs([first, second])}${inset}${paragraphs(rest)}</article>${after}`;

  test.each([
    ["a link to another story", '<p>Read more: <a href="/x">Tram fares will rise in the autumn</a></p>'],
    ["a label of an advertisement", "<div>Advertisement</div>"],
    ["a picture's credit", '<p><img src="a.jpg">Photo: city archive</p>'],
    ["an offer", '<div class="newsletter"><p>Sign up for our newsletter, and get the best stories daily.</p></div>'],
    ["a button", "<div><button>Listen</button></div>"],
  ])("%s goes", (_, inset) => {
    expect(mainOf(pageWith(inset))).toBe(English.paragraphs.join("\n"));
  });

  test("the date below the headline goes", () => {
    const page = `<article><h1>${English.headline}</h1><time>March 3, 2021</time>${paragraphs(English.paragraphs)}`;
    expect(bodyOf(page, English)).toEqual(English.paragraphs);
  });

  test("comments go, even if they are most of the page", () => {
    const comment = (number) => `<div class="comment"><p>${number}. ${English.comments.join(" ")}</p></div>`;
    const comments = Array.from({ length: 40 }, (_, number) => comment(number)).join("");
    expect(mainOf(pageWith("", `<div id="comments">${comments}</div>`))).toBe(English.paragraphs.join("\n"));
  });

  test("a list of links that the text introduces stays", () => {
    const inset =
      '<p>The inspectors have so far published two reports:</p><ul><li><a href="/1">Deck</a><li><a href="/2">Piers</a></ul>';
    expect(mainOf(pageWith(inset))).toContain("two reports:\nDeck\nPiers\n");
  });

  test.each([
    ["a form", `<form>${paragraphs(English.paragraphs)}</form>`],
    ["a hidden element", `<div hidden>${paragraphs(English.paragraphs)}</div>`],
    ["a menu that is never closed", `<nav><a href="/">Home</a>${paragraphs(English.paragraphs)}`],
  ])("%s does not hide it", (_, page) => {
    expect(mainOf(page)).toContain(English.paragraphs.join("\n"));
  });
});

test("a product keeps its name, and loses the recommendations", () => {
  const description = "A steel kettle that boils a full jug in three minutes, and switches itself off if it runs dry.";
  const cards = [1, 2, 3, 4].map((number) => `<div class="card"><a href="/p">Toaster ${number}</a> $9</div>`);
  const text = mainOf(`<nav><a href="/">Home</a></nav><main><h1>Blue kettle</h1><div class="price">$29.99</div>
    <div class="description"><p>${description}</p></div>
    <section class="related"><h2>You may also like</h2>${cards.join("")}</section></main>`);
  expect(text).toMatch(/^Blue kettle\n/);
  expect(text).toContain(description);
  expect(text).not.toContain("Toaster");
});

describe("with other options", () => {
  test("Markdown has the structure of the content, and none of the rest", () => {
    const page = currentLayout(
      English,
      "<h2>Costs</h2><ol><li>The <b>deck</b> cost the most.<li>Piers came next.</ol>",
    );
    const [first, second, ...rest] = English.paragraphs;
    const inset = ["## Costs", "1. The **deck** cost the most.\n2. Piers came next."];
    expect(mainOf(page, { markdown: true })).toBe(
      [`# ${English.headline}`, first, second, ...inset, ...rest].join("\n\n"),
    );
  });

  test("an image's text, which only Markdown has, is not judged", () => {
    const page = '<p><img alt="A bridge">&nbsp; Text<p><img alt="A ferry">&nbsp;<p>More';
    const sizes = [MAIN, { ...MAIN, markdown: true }].map((options) => {
      const { count, size } = coreAfter(page, options).mainContent.outliner.outline.blocks;
      return [...size.subarray(0, count)];
    });
    expect(sizes).toEqual([
      [4, 4],
      [4, 4],
    ]);
  });

  test("a page of links alone does not take its headline from the page before", () => {
    const links = "<p><a href=a>one</a><p><a href=b>two</a>";
    const headlineAfter = (before) => {
      const { outline } = coreAfter(before, MAIN).mainContent.outliner;
      chooserFor(outline).analysis.compute();
      const { analysis } = chooserFor(coreAfter(links, MAIN).mainContent.outliner.outline);
      analysis.compute();
      return analysis.headline;
    };
    expect(["<h1>a</h1><p>b", "<p>a<p>b<p>c<h1>d"].map(headlineAfter)).toEqual([0, 0]);
  });

  test("selectors apply first", () => {
    const page = currentLayout(English, '<p class="extra">The mayor cut the ribbon at noon, in heavy rain.</p>');
    expect(mainOf(page)).toContain("ribbon");
    expect(mainOf(page, { drop: ".extra" })).toBe(mainOf(currentLayout(English)));
    expect(mainOf(page, { select: "footer" })).toBe(English.legal);
    expect(mainOf(page, { select: "video" })).toBe("");
  });
});

describe("a page that scripts draw", () => {
  const shell = `<div id="app">Loading</div><noscript>${currentLayout(English)}</noscript>`;

  test("gives the content of its noscript", () => {
    expect(mainOf(shell)).toContain(English.paragraphs.join("\n"));
    expect(new Set(Object.values(textsByFeeding(Buffer.from(shell), MAIN))).size).toBe(1);
  });

  test("unless that is dropped, or the page has text of its own", () => {
    expect(mainOf(shell, { drop: "noscript" })).toBe("Loading");
    expect(mainOf(currentLayout(STORIES.Russian) + shell)).not.toContain("bridge");
  });
});

describe("on tag soup", () => {
  const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 500) };
  const timeout = settings.numRuns * 60;
  const page = fc.oneof(
    tagSoup,
    tagSoup.map((soup) => currentLayout(English, soup)),
  );

  test("the choice does not depend on chunks or on the target", { timeout }, () => {
    fc.assert(
      fc.property(page, fc.boolean(), fc.nat(), (html, markdown, seed) => {
        const texts = textsByFeeding(Buffer.from(html), { ...MAIN, markdown }, seed);
        for (const [feeding, text] of Object.entries(texts)) expect(text, feeding).toBe(texts["whole, webassembly"]);
      }),
      { ...settings, numRuns: Math.ceil(settings.numRuns / 4) },
    );
  });

  test("the result is part of the full text, and is empty only if that is", { timeout }, () => {
    fc.assert(
      fc.property(
        page.filter((html) => !/<noscript/i.test(html)),
        (html) => {
          const [full, main] = [textOf(html), mainOf(html)];
          let place = 0;
          const fullWords = wordsOf(full);
          for (const word of wordsOf(main)) {
            place = fullWords.indexOf(word, place) + 1;
            expect(place, word).toBeGreaterThan(0);
          }
          expect(main.trim() === "").toBe(full.trim() === "");
        },
      ),
      settings,
    );
  });
});

describe("a page too long to hold", () => {
  test.each([
    ["blocks", `<p>${English.paragraphs[0]}`.repeat(70_000)],
    ["bytes", `<p>${English.paragraphs[0].repeat(130_000)}`],
  ])("in %s streams, and keeps all its end", { timeout: 60_000 }, (_, body) => {
    const page = Buffer.from(`<nav><a href="/">Home</a></nav>${body}<footer>The end</footer>`);
    const extractor = extractorFor(MAIN);
    extractor.begin();
    expect(extractor.write(page).length).toBeGreaterThan(body.length / 2);
    const whole = Buffer.from(extractor.extract(page));
    expect(whole.toString().endsWith("traffic.\nThe end")).toBe(true);
    expect(extractInChunks(extractor, page, () => 65_521).equals(whole)).toBe(true);
  });
});

test("text at any depth is found", () => {
  expect(mainOf(`${"<div>".repeat(100_000)}${English.paragraphs[0]}`)).toBe(English.paragraphs[0]);
});
