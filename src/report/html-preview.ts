/** The preview page: a sample's texts with what was left out struck through, and what the filters made of each. */

import { percent, whole } from "./figures.js";
import { bar } from "./html-charts.js";
import { funnel } from "./html-funnel.js";
import { type Content, html, type Markup, preformatted } from "./html-markup.js";
import { htmlPage, section, tiles } from "./html-page.js";
import { emptyStatistics, increment } from "./statistics.js";

/** A stretch of a page's text. */
export interface Passage {
  text: string;
  isKept: boolean;
}

export interface PreviewedPage {
  id: string;
  outcome: "written" | "empty" | "filtered" | "skipped" | "failed";
  /** The rule that dropped it, or why it was not read. */
  reason?: string;
  passages: Passage[];
  metadata: Record<string, string | undefined>;
}

export interface Preview {
  /** The options that decide the text, as they were given. */
  flags: string;
  filesFound: number;
  /** What the sample could not reach. */
  notices: string[];
  pages: PreviewedPage[];
}

/** So that one huge page does not make the whole preview too slow to open. */
const MOST_CHARACTERS_SHOWN = 200_000;

const STYLE = html`<style>
nav { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 6px 22px; align-items: center;
  margin-top: 14px; padding: 10px 0; background: var(--page); }
select { font: inherit; }
article { display: grid; grid-template-columns: 380px minmax(0, 1fr); gap: 18px; width: 100%; padding: 14px 16px;
  background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
article[hidden], body:has(#hide:checked) del { display: none; }
article h2 { font: 600 13px/1.45 ui-monospace, monospace; overflow-wrap: anywhere; }
article dl { grid-template-columns: max-content minmax(0, 1fr); gap: 2px 10px; margin: 12px 0 0; }
article dd { font-size: 13px; font-weight: 400; overflow-wrap: anywhere; }
.text { position: relative; max-height: 480px; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere;
  unicode-bidi: plaintext; font-size: 14px; padding: 6px 10px; border: 1px solid var(--line); border-radius: 4px; }
del { color: var(--bad); background: color-mix(in srgb, var(--bad) 7%, transparent); text-decoration-thickness: 1px; }
@media (max-width: 760px) { article { grid-template-columns: minmax(0, 1fr); } }
</style>`;

const SCRIPT = `
const [list, order, verdict] = ["main", "#order", "#verdict"].map((selector) => document.querySelector(selector));
const pages = [...list.children];
const share = (page) => Number(page.dataset.share);
function arrange() {
  list.append(...pages.slice().sort((one, other) => order.value * (share(one) - share(other))));
  for (const page of pages) page.hidden = verdict.value !== "" && page.dataset.verdict !== verdict.value;
  // Menus often fill the box, so it opens a little above the first text that is kept.
  const boxes = [...list.querySelectorAll(".text")];
  const tops = boxes.map((box) => box.querySelector("span")?.offsetTop ?? 0);
  boxes.forEach((box, index) => (box.scrollTop = tops[index] - 100));
}
document.querySelector("nav").addEventListener("change", arrange);
arrange();`;

/** Without whitespace, which is not the same in the two texts. */
const lengthOf = (passages: Passage[]): number =>
  passages.reduce((sum, { text }) => sum + text.replace(/\s+/g, "").length, 0);

function shareKept(passages: Passage[]): number {
  return lengthOf(passages.filter(({ isKept }) => isKept)) / lengthOf(passages) || 0;
}

function verdictOf({ outcome, reason }: PreviewedPage): string {
  return { written: "Kept", empty: "No text", filtered: `Filtered: ${reason}`, skipped: "Skipped", failed: "Failed" }[
    outcome
  ];
}

function shown(passages: Passage[]): Content {
  let room = MOST_CHARACTERS_SHOWN;
  const marked = passages.map(({ text, isKept }) => {
    const part = room > 0 && preformatted(text.slice(0, room));
    room -= text.length;
    return part && (isKept ? html`<span>${part}</span>` : html`<del>${part}</del>`);
  });
  return [marked, room < 0 && html`<p>${whole(-room)} more characters are not shown.</p>`];
}

function article(page: PreviewedPage): Markup {
  const share = shareKept(page.passages);
  const fields = Object.entries(page.metadata).filter(([, value]) => value !== undefined && value !== "");
  return html`<article data-share="${share.toFixed(4)}" data-verdict="${verdictOf(page)}"><div>
<h2>${page.id}</h2>
<p class="${page.outcome === "written" ? "good" : "bad"}">${verdictOf(page)}</p>
${page.outcome === "failed" || page.outcome === "skipped" ? html`<p>${page.reason}</p>` : [html`<p>Share of the text kept: ${percent(share)}</p>`, bar(share)]}
<dl>${fields.map(([name, value]) => html`<dt>${name}</dt><dd dir="auto">${value}</dd>`)}</dl>
</div><div class="text" tabindex="0">${shown(page.passages)}</div></article>\n`;
}

function controls(pages: PreviewedPage[]): Markup {
  const verdicts = [...new Set(pages.map(verdictOf))].sort();
  return html`<nav>
<label>Order <select id="order"><option value="0">As in the inputs</option>
<option value="1">Least kept first</option><option value="-1">Most kept first</option></select></label>
<label>Verdict <select id="verdict"><option value="">Any</option>${verdicts.map((name) => html`<option>${name}</option>`)}</select></label>
<label><input type="checkbox" id="hide"> Hide dropped text</label>
</nav>`;
}

export function renderPreview({ flags, filesFound, notices, pages }: Preview): string {
  const statistics = emptyStatistics();
  statistics.documents.found = pages.length;
  for (const { outcome, reason } of pages) {
    statistics.documents[outcome]++;
    if (outcome === "filtered") increment(statistics.filteredByRule, reason as string);
  }
  const body = html`${STYLE}
<header>
<p>corpus-extract ${flags}</p>
<h1><strong>${whole(statistics.documents.written)}</strong> of ${whole(pages.length)} sampled pages would be written</h1>
${notices.map((notice) => html`<p>${notice}</p>`)}
${tiles({
  "Files found": whole(filesFound),
  "Pages sampled": whole(pages.length),
  Filtered: whole(statistics.documents.filtered),
  "Share of the text kept": percent(shareKept(pages.flatMap(({ passages }) => passages))),
})}
${section("From sampled to written", funnel(statistics))}
</header>
${controls(pages)}
<main>${pages.map(article)}</main>`;
  return htmlPage(`corpus-extract: preview of ${whole(pages.length)} pages`, body, SCRIPT);
}
