/**
 * Renders a page's Markdown and compares the result with the page: its words and code with our plain text, which has a
 * check of its own, and the place of every character with a browser's tree.
 */

import { diffArrays } from "diff";
import { parse } from "parse5";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { BLANKS, outlineOf, type Place, type Word } from "./markdown-outline.js";
import { Findings, isText, type MarkdownComparison, PAGE_URL, PlaceCheck } from "./markdown-places.js";
import { render } from "./markdown-reader.js";
import { DEPARTURES, parseTree } from "./reference-parser.js";
import { attribute, subtree, textIn } from "./tree.js";

const FORMULA_MARKUP =
  /<math|<mjx-|math\/tex|class=["']?(katex|mwe-math|ztext-math|arithmatex|ql-img-|((la)?tex|math)\b)/i;
const CODE_VIEWER = /blob-code|hljs-ln-code|react-file-line|cm-line|codemirror-line|syntaxhighlighter|crayon|ace_line/i;
const WRITTEN_TAGS =
  /^(#document|html|head|body|p|br|hr|h[1-6]|blockquote|[uo]l|li|pre|code|em|strong|del|a|img|input|var|t(able|head|body|r|h|d))$/;

// Plain text has no words for images, so the two are compared without them.
const plainText = new PageExtractor({ drop: "img, image" });
const withoutImages = [false, true].map((links) => new PageExtractor({ drop: "img, image", markdown: true, links }));
const withoutTargets = new PageExtractor({ markdown: true });
const withTargets = new PageExtractor({ markdown: true, links: true });

/** Each run of words that the two share, or that differs between them. */
function* aligned(expected: Word[], actual: Word[]) {
  const changes = diffArrays(expected, actual, { comparator: (one, other) => one.text === other.text });
  let [left, right] = [0, 0];
  for (let index = 0; index < changes.length; ) {
    const [leftStart, rightStart] = [left, right];
    const isSame = !changes[index].added && !changes[index].removed;
    do {
      const { added, removed, count } = changes[index++];
      if (!added) left += count;
      if (!removed) right += count;
    } while (!isSame && (changes[index]?.added || changes[index]?.removed));
    yield { isSame, expected: expected.slice(leftStart, left), actual: actual.slice(rightStart, right) };
  }
}

/** Cuts the words of the tree at the tags where our text has a space. The check of the text judges those spaces. */
function setApart(words: Word[], ours: Word[]): Word[] {
  const known = new Set(ours.map(({ text }) => text));
  const cut = (word: Word): Word[] => {
    const { text, places } = word;
    const isCut = (place: Place, at: number) =>
      at > 0 && place !== places[at - 1] && (known.has(text.slice(0, at)) || known.has(text.slice(at)));
    const at = known.has(text) ? -1 : places.findLastIndex(isCut);
    if (at < 0) return [word];
    const part = (start: number, end?: number) => ({
      ...word,
      text: text.slice(start, end),
      places: places.slice(start, end),
    });
    return [part(0, at), part(at)].flatMap(cut);
  };
  return words.flatMap(cut);
}

const spelled = (words: Word[]) => words.map(({ text }) => text).join(" ");

function compareWords(text: string, { words, elements }, html: string, findings: Findings): void {
  const withoutSigns = (run: Word[]) => spelled(run).replace(/[\\*_~ ]/g, "");
  const plainWords = text.split(BLANKS).flatMap((word) => (word === "" ? [] : [{ text: word, places: [] }]));
  for (const { isSame, expected, actual } of aligned(plainWords, words)) {
    if (isSame) continue;
    findings.add(`words ${JSON.stringify(spelled(expected))} became ${JSON.stringify(spelled(actual))}`, {
      "respelled formula": actual.some(({ places }) => places.some(({ formula }) => formula)),
      "raw TeX": /mathjax|katex/i.test(html) && withoutSigns(expected) === withoutSigns(actual),
      "marker of a Word list":
        /mso-?list/i.test(html) && actual.length === 0 && /^(.|\(?\w+[.)])$/u.test(spelled(expected)),
    });
  }
  for (const element of elements) {
    if (!WRITTEN_TAGS.test(element.nodeName)) findings.add(`raw ${element.nodeName}`);
    if (element.nodeName === "input" && attribute(element, "type") !== "checkbox") findings.add("raw input");
    if (element.nodeName !== "code") continue;
    const code = element.parentNode.nodeName === "pre" ? textIn(element).slice(0, -1) : textIn(element);
    if (!text.includes(code)) findings.add(`code ${JSON.stringify(code)} is not exact`);
  }
}

/** Leaves out the descriptions that the page has only in a `noscript`, where the tree has no elements. */
function withoutFallbacks(words: Word[], page): Word[] {
  const descriptions = (nodes) => new Set(nodes.map((node) => attribute(node, "alt")?.split(BLANKS).join("")));
  const shown = descriptions(page.elements);
  const noscripts = subtree(page.elements[0]).filter(({ nodeName }) => nodeName === "noscript");
  const unshown = descriptions(noscripts.flatMap((node) => subtree(parse(textIn(node)))));
  return words.filter(({ places: [{ image }] }) => {
    const [description] = descriptions([image]);
    return !image || shown.has(description) || !unshown.has(description);
  });
}

function comparePlaces(html: string, markdown: string, hasTargets: boolean, findings: Findings): void {
  const page = outlineOf(parseTree(html, DEPARTURES), hasTargets);
  const ours = outlineOf(parse(render(markdown, FORMULA_MARKUP.test(html))), hasTargets);
  const declared = page.elements.find((node) => node.nodeName === "base" && attribute(node, "href") !== undefined);
  const base = URL.parse(attribute(declared, "href") ?? "", PAGE_URL)?.href ?? PAGE_URL;
  const check = new PlaceCheck(findings, hasTargets ? base : undefined, CODE_VIEWER.test(html));
  const words = withoutFallbacks(ours.words, page);
  for (const { isSame, expected, actual } of aligned(setApart(page.words, words), words)) {
    if (isSame) {
      for (const [index, word] of expected.entries()) check.word(word, actual[index]);
      continue;
    }
    // The tree has the gutters and drawn formulas that the text rules take out, and lacks the carets that they add.
    check.skip();
    const lost = expected.filter(
      ({ places: [place] }) => place.image && !isText(place.image) && !FORMULA_MARKUP.test(html),
    );
    if (lost.length > 0)
      findings.add(`description ${spelled(lost)} became ${spelled(actual)}`, {
        "icon of a note": lost.every(
          ({ places: [place] }) =>
            place.cell?.column === 0 && subtree(place.row).some(({ nodeName }) => nodeName === "th"),
        ),
      });
  }
}

export function compareMarkdown(html: string): MarkdownComparison {
  const findings = new Findings();
  const bytes = Buffer.from(html);
  const extract = (extractor: PageExtractor) => extractor.extract(bytes, { decoded: true, url: PAGE_URL }).toString();
  for (const markdown of withoutImages.map(extract)) {
    compareWords(
      extract(plainText),
      outlineOf(parse(render(markdown, FORMULA_MARKUP.test(html))), false),
      html,
      findings,
    );
  }
  comparePlaces(html, extract(withoutTargets), false, findings);
  comparePlaces(html, extract(withTargets), true, findings);
  return findings;
}
