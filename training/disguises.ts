/** Makes a current English page look like the kinds that the corpus lacks. Its true text stays the same. */

import type { Outline } from "../dist/src/core/main-content/outline.js";

export interface Disguise {
  name: string;
  markup?(html: string): string;
  /** Changes what was measured of the text. */
  measures?(outline: Outline): void;
}

function withoutAttributes(html: string, names: string): string {
  return html.replace(new RegExp(`\\s(${names})=("[^"]*"|'[^']*'|[^\\s>]+)`, "gi"), "");
}

function withoutLinkedData(html: string): string {
  return html.replaceAll("ld+json", "json");
}

function withoutSections(html: string): string {
  const plain = withoutLinkedData(html).replace(
    /<(\/?)(main|article|section|nav|aside|header|footer|figure|figcaption)(?=[\s>])/gi,
    "<$1div",
  );
  return withoutAttributes(plain, "role|aria-hidden|itemprop").replace(/<(\/?)time(?=[\s>])/gi, "<$1span");
}

function withoutParagraphs(html: string): string {
  return html
    .replace(/<p(\s[^>]*)?>|<\/(p|li)>/gi, "<br>")
    .replace(/<li(\s[^>]*)?>/gi, "")
    .replace(/<(\/?)[uo]l(?=[\s>])/gi, "<$1div")
    .replace(/<h[1-6](\s[^>]*)?>/gi, "<div><b>")
    .replace(/<\/h[1-6]>/gi, "</b></div>");
}

function withoutHead(html: string): string {
  return withoutLinkedData(html).replace(/<(meta|link)\s[^>]*>|<title>[^<]*<\/title>/gi, "");
}

function inUnknownLanguage({ blocks }: Outline): void {
  blocks.words.fill(0, 0, blocks.count);
  blocks.capitals.fill(0, 0, blocks.count);
}

export const UNDISGUISED: Disguise = { name: "as published" };

export const DISGUISES: Disguise[] = [
  { name: "no known words, no capitals", measures: inUnknownLanguage },
  { name: "no classes, ids, styles or head", markup: (html) => withoutHead(withoutAttributes(html, "class|id|style")) },
  { name: "no HTML5 elements, roles or JSON-LD", markup: withoutSections },
  {
    name: "no HTML5, classes, paragraphs, lists, headings or known words",
    markup: (html) => withoutParagraphs(withoutSections(withoutAttributes(html, "class|id"))),
    measures: inUnknownLanguage,
  },
];
