/** Pages as the product's own code outlines them, with a label for each block. */

import { chooserFor, type ModelChooser } from "../dist/src/core/main-content/model-chooser.js";
import { Outline } from "../dist/src/core/main-content/outline.js";
import { matchedWords } from "./alignment.js";
import type { Disguise } from "./disguises.js";
import type { LabelledPage } from "./labelled-pages.js";
import { tokensOf, withPlainSpaces } from "./metrics.js";
import { outlinePage } from "./product.js";

/** The filled part of each column. */
type Columns = Record<string, Int32Array>;

export interface Example {
  groups: number[];
  facts: Int32Array;
  blocks: Columns;
  containers: Columns;
  /** The share of each block that is main content, and its number of words: 0 if it is to teach nothing. */
  labels: Float32Array;
  words: Int32Array;
  /** Whether enough of its true text was found. */
  isUsable: boolean;
  isManual: boolean;
}

function filledPart(table: { count: number }): Columns {
  const columns = Object.entries(table).filter(([, value]) => value instanceof Int32Array) as unknown as [
    string,
    Int32Array,
  ][];
  return Object.fromEntries(columns.map(([name, values]) => [name, values.slice(0, table.count)]));
}

function fill(table: { count: number; reserve(rows: number): void }, columns: Columns): void {
  for (const [name, values] of Object.entries(columns)) {
    table.reserve(values.length + 1);
    (table as unknown as Columns)[name].set(values);
    table.count = values.length;
  }
}

export function snapshot({ facts, blocks, containers }: Outline): Pick<Example, "facts" | "blocks" | "containers"> {
  return { facts: facts.slice(), blocks: filledPart(blocks), containers: filledPart(containers) };
}

const outline = new Outline();

/** The outline of an example, which is valid until the next call. */
export function restore(example: Example): Outline {
  outline.facts.set(example.facts);
  fill(outline.blocks, example.blocks);
  fill(outline.containers, example.containers);
  return outline;
}

export function chooserOf(example: Example): ModelChooser {
  return chooserFor(restore(example));
}

type Labels = Pick<Example, "labels" | "words" | "isUsable">;

/** A page whose true text is mostly not in its HTML teaches nothing. */
const LEAST_FOUND = 0.3;

function labelsFromText(texts: string[], mainContent: string): Labels {
  const words = texts.map(tokensOf);
  const truth = tokensOf(mainContent);
  const matched = matchedWords(words, truth);
  const found = matched.reduce((sum, count) => sum + count, 0);
  return {
    labels: Float32Array.from(words, ({ length }, block) => matched[block] / Math.max(1, length)),
    words: Int32Array.from(words, ({ length }) => length),
    isUsable: found > truth.length * LEAST_FOUND && matched.some((count, block) => count * 2 > words[block].length),
  };
}

/** A snippet speaks for its block alone, which counts as this many words whatever its size. */
const WORDS_FOR_SNIPPET = 20;

function labelsFromSnippets(texts: string[], page: LabelledPage): Labels {
  const lines = texts.map(withPlainSpaces);
  const labels = new Float32Array(lines.length);
  const words = new Int32Array(lines.length);
  for (const [label, snippets = []] of [page.without, page.with].entries()) {
    for (const snippet of snippets.map(withPlainSpaces)) {
      const blocks = [...lines.keys()].filter((block) => lines[block].includes(snippet));
      // Of a wanted snippet that stands twice, there is no knowing which is meant.
      if (label === 1 && blocks.length > 1) continue;
      for (const block of blocks) {
        labels[block] = label;
        words[block] = Math.ceil(WORDS_FOR_SNIPPET / blocks.length);
      }
    }
  }
  return { labels, words, isUsable: labels.includes(1) };
}

export function exampleOf(page: LabelledPage, { markup, measures }: Disguise): Example {
  const html = page.html();
  const { outline, texts } = outlinePage(markup ? Buffer.from(markup(html.toString("latin1")), "latin1") : html);
  measures?.(outline);
  const labels =
    page.mainContent === undefined ? labelsFromSnippets(texts, page) : labelsFromText(texts, page.mainContent);
  const isManual = page.set === "manuals" || page.type === "documentation";
  return { groups: page.groups, ...snapshot(outline), ...labels, isManual };
}
