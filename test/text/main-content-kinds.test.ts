import { describe, expect, test } from "vitest";
import { textOf, textsByFeeding } from "./feeding.js";
import { currentLayout, STORIES } from "./news-pages.js";

const { English } = STORIES;
const MARKDOWN = { markdown: true };
const LINKS = { markdown: true, links: true };
const mainOf = (html, options = {}) => textOf(html, { mainContent: true, ...options });
const each = (items, markup) => items.map(markup).join("\n");
const paragraphs = (texts) => each(texts, (text) => `<p>${text}</p>`);
const MENU = '<nav><a href="/">Home</a> <a href="/news">News</a></nav>';
const FOOTER = `<footer><p>${English.legal}</p></footer>`;
const [first, second, ...rest] = English.paragraphs;
const article = (inset, ending = "", opening = "") => `<title>${English.headline}</title>${MENU}<main><article>
  <h1>${English.headline}</h1>${opening}${paragraphs([first, second])}${inset}${paragraphs(rest)}${ending}</article></main>${FOOTER}`;

describe("a manual", () => {
  const options = ["all", "append", "depth", "prune", "quiet", "tags"];
  const body = `<h1>tool-fetch</h1>
    <div class="section"><h2>Description</h2>
    <p>Copies the changes of another repository into this one. Run <code>tool fetch</code> before you merge, so that
    the names of the remote branches are up to date.</p><pre>tool fetch origin</pre>
    <p>With no arguments, the remote named in <a href="config.html"><code>remote.default</code></a> is used.</p></div>
    <div class="section"><h2>Options related to fetching</h2>
    ${each(options, (name) => `<div class="member"><h3>--${name}</h3><div class="summary">Sets ${name}.</div></div>`)}</div>
    <div class="section"><h2>Packages</h2><table>
    ${each(options, (name) => `<tr><td><a href="${name}.html">lib${name}</a><td><a href="size.html">412</a>`)}</table></div>
    <div class="section"><h2>Files</h2><p>The settings are read from <code>.tool/config</code> at the start of each run.</p></div>`;
  const links = each(["index", "install", "push", "merge"], (name) => `<li><a href="${name}.html">Go to ${name}</a>`);
  const page = `<title>tool-fetch</title><div class="navheader"><ul>${links}</ul></div><div class="body">${body}</div>
    <div class="footer">© 2024 The authors</div>`;

  test.each([{}, MARKDOWN])("is whole, without its menus, with %o", (format) => {
    expect(mainOf(page, format)).toBe(textOf(body, format));
  });

  test.each([
    ["plain", "<h1>Fetching</h1>"],
    ["a link to itself", '<h1 id="top"><a href="#top">Fetching</a></h1>'],
  ])("keeps an h1 that is %s and unlike the title", (_, heading) => {
    const other = page.replace("<h1>tool-fetch</h1>", heading).replace("<ul>", '<h1><a href="/">The tool</a></h1><ul>');
    expect(mainOf(other, MARKDOWN)).toMatch(/^# Fetching\n\n## Description\n/);
  });
});

describe.each(Object.entries(STORIES))("a short story in %s", (_, story) => {
  test("is not outweighed by teasers", () => {
    const teaser = (title, index) =>
      `<div><a href="/story/${index}">${title}</a><p>${story.comments[index % 2]} ${index}</p></div>`;
    const teasers = each([...story.related, ...story.related, ...story.related], teaser);
    const short = story.paragraphs.slice(0, 2);
    const page = `<title>${story.headline}</title><meta property="og:type" content="article">
      <div>${each(story.menu, (name) => `<a href="/x">${name}</a>`)}</div>
      <div><h1>${story.headline}</h1><div>${paragraphs(short)}</div></div><div>${teasers}</div><div>${story.legal}</div>`;
    expect(mainOf(page).replace(`${story.headline}\n`, "")).toBe(short.join("\n"));
  });
});

test("a long thread keeps every reply, even where they are called comments", () => {
  const replies = Array.from({ length: 120 }, (_, index) => `${English.comments[index % 2]} That makes ${index}.`);
  const reply = (text) =>
    `<div class="comment"><a class="user" href="/u">member</a><div class="text"><p>${text}</p></div></div>`;
  const page = `<title>${English.headline}</title><link rel="canonical" href="https://example.test/forum/thread/12">${MENU}
    <article><h1>${English.headline}</h1>${paragraphs(English.paragraphs)}</article><div>${each(replies, reply)}</div>`;
  expect(mainOf(page).split("\n")).toEqual(expect.arrayContaining(replies));
});

describe("a story keeps", () => {
  const items = "<li>2 eggs<li>1 cup of flour<li>Salt";
  test.each([
    ["a class", `<div class="recipe-card"><ul class="recipe-ingredients">${items}</ul></div>`],
    ["microdata", `<div><ul>${items.replaceAll("<li>", '<li itemprop="recipeIngredient">')}</ul></div>`],
    ["a heading", `<div><h3>Ingredients</h3><ul>${items}</ul></div>`],
    ["a heading in German", `<aside><h3>Zutaten</h3><ul>${items}</ul></aside>`],
  ])("ingredients that are known by %s", (_, list) => {
    for (const page of [article(list), article("", list), article("", "", list)]) {
      expect(mainOf(page)).toContain("2 eggs\n1 cup of flour\nSalt");
    }
  });

  const note = "Annual report of the harbour board, page 12.";
  test.each([
    ["a class", `<div class="footnotes"><ol><li>${note}</ol></div>`],
    ["a role", `<section role="doc-endnotes"><ol><li>${note}</ol></section>`],
    ["a class on a footer", `<footer class="footnotes"><p>1. ${note}</p></footer>`],
    ["a link back", `<hr><div><p id="n1"><a href="#r1">[1]</a> ${note}</p></div>`],
  ])("footnotes that are known by %s", (_, notes) => {
    const text = mainOf(article('<p>The board has met only twice since then.<a id="r1" href="#n1">[1]</a></p>', notes));
    expect(text).toContain(note);
    expect(text).not.toContain(English.legal);
  });

  const routes = ["North quay", "Seal rock", "Ness", "Voe", "Home", "Sound"];
  test.each(["p", "div"])("every line of a %s", (tag) => {
    const inset = `<${tag}>The busiest routes of the last year were as follows:<br>${routes.join("<br>")}</${tag}>`;
    expect(mainOf(article(inset))).toContain(`follows:\n${routes.join("\n")}\n`);
  });

  test("no heading whose section has gone", () => {
    const ending = `<h2>What the council does next</h2><div class="share"><a href="/a">Facebook</a> <a href="/b">Email</a></div>`;
    expect(mainOf(article("", ending), MARKDOWN)).toBe([`# ${English.headline}`, ...English.paragraphs].join("\n\n"));
  });
});

describe("with links", () => {
  const image = '<img src="https://example.test/a.jpg" alt="A slip">';
  const markdown = "![A slip](https://example.test/a.jpg)";
  const figures = [
    ["a figure", `<figure>${image}<figcaption>At low tide.</figcaption></figure>`],
    [
      "a figure with a button",
      `<figure><div>${image}<div><button>Enlarge</button></div></div><figcaption>At low tide.</figcaption></figure>`,
    ],
    ["a class", `<div class="wp-caption">${image}<p class="wp-caption-text">At low tide.</p></div>`],
    [
      "a figure with a button beside its image",
      `<figure>${image}<button>Enlarge</button><figcaption>At low tide.</figcaption></figure>`,
    ],
    [
      "a class, below a label",
      `<div><div>${image}<div class="zoom"><button>Enlarge</button></div></div><div class="photo-caption">At low tide.</div></div>`,
    ],
    [
      "a figure whose image loads late",
      `<figure><img src="data:," alt="A slip"><noscript>${image}</noscript><figcaption>At low tide.</figcaption></figure>`,
    ],
  ];

  test.each(figures)("an image stays with a caption that is known by %s", (_, figure) => {
    for (const page of [article(figure), article("", figure), article("", "", figure)]) {
      expect(mainOf(page, LINKS)).toContain(`${markdown}\n\nAt low tide.`);
      expect(mainOf(page)).not.toContain("low tide");
    }
  });

  test("an image stays beside a line that goes, and at the end of the text", () => {
    expect(mainOf(article(`${image}<div>Advertisement</div>`), LINKS)).toContain(markdown);
    expect(mainOf(article("", `<p>${image}</p>`), LINKS)).toContain(markdown);
  });

  test("an image that is only in a noscript stays", () => {
    const figure = `<figure><picture><noscript>${image}</noscript></picture><figcaption>At low tide.</figcaption></figure>`;
    for (const page of [article(figure), article("", figure), article("", "", figure)]) {
      expect(mainOf(page, LINKS)).toContain(`${markdown}\n\nAt low tide.`);
    }
    expect(mainOf(article(`<div><noscript>${image}</noscript></div>`), LINKS)).toContain(markdown);
  });

  test("the images around the content go", () => {
    const page = `<header>${image}</header>${article("").replace(MENU, "").replace("</main>", `</main><aside>${figures[0][1]}</aside>`)}`;
    expect(mainOf(page, LINKS)).toBe([`# ${English.headline}`, ...English.paragraphs].join("\n\n"));
  });
});

describe("an article in JSON-LD", () => {
  const script = (data) =>
    `<script type="application/ld+json">${JSON.stringify(data).replaceAll("</", "<\\/")}</script>`;
  const story = { "@type": "NewsArticle", headline: English.headline, articleBody: English.paragraphs.join("\n") };
  const shell = (data) => `${script({ "@type": "WebSite" })}${script(data)}${MENU}<div id="app">Loading</div>${FOOTER}`;

  test.each([
    ["as lines", story],
    ["in a graph", { "@graph": [{ "@type": "WebPage", mainEntity: story }] }],
    ["as a list", { ...story, articleBody: English.paragraphs }],
    ["as HTML", { ...story, articleBody: paragraphs(English.paragraphs) }],
  ])("is a shell's content, %s", (_, data) => {
    const texts = Object.values(textsByFeeding(Buffer.from(shell(data)), { mainContent: true }));
    expect(new Set(texts)).toEqual(new Set([English.paragraphs.join("\n")]));
    expect(mainOf(shell(data), MARKDOWN)).toBe([`# ${English.headline}`, ...English.paragraphs].join("\n\n"));
  });

  test("stays text where it is not HTML", () => {
    expect(mainOf(shell({ articleBody: `${first} If a <b and c > d.` }))).toBe(`${first} If a <b and c > d.`);
  });

  test("is not used by a page that shows a story, with selectors, or when it is broken", () => {
    expect(mainOf(script(story) + currentLayout(STORIES.Russian))).not.toContain("bridge");
    expect(mainOf(shell(story), { drop: "footer" })).not.toContain("bridge");
    expect(mainOf(shell(story).replace('"headline"', "headline"))).not.toContain("bridge");
  });
});
