/** Pages as the product's own code outlines them, with a label for each block. */

import { bufferOf } from "../../dist/src/extractor/bytes.js";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { BlockFilter } from "../../dist/src/text/main-content/block-filter.js";
import type { MainContentWriter } from "../../dist/src/text/main-content/main-content-writer.js";
import type { Writer } from "../../dist/src/text/writer.js";
import { isInline } from "../../dist/src/text/writer.js";
import { wordsOf } from "../../test/conformance/word-f1.js";
import { matchedWords } from "./alignment.js";
import type { Disguise } from "./disguises.js";
import type { LabelledPage } from "./labelled-pages.js";

/** The filled part of each column, and their `count`. */
type Columns = Record<string, Int32Array | number>;

export interface Example {
  siteHash: number;
  pageWords: number;
  blocks: Columns;
  containers: Columns;
  /** The share of each block that is main content, and its number of words: 0 if it is to teach nothing. */
  labels: Float32Array;
  words: Int32Array;
  /** How much the page counts. */
  importance: number;
}

export const extractor = new PageExtractor({ mainContent: true });
const { chooser, log } = extractor.mainContent as MainContentWriter;

export { chooser };

export function filledPart(columns: { count: number }): Columns {
  const entries = Object.entries(columns).filter(([, value]) => !(value instanceof DataView)) as [
    string,
    Columns[string],
  ][];
  return Object.fromEntries(
    entries.map(([name, value]) => [name, typeof value === "number" ? value : value.slice(0, columns.count)]),
  );
}

function copyInto(columns: object, copy: Columns): void {
  const target = columns as Columns;
  for (const [name, value] of Object.entries(copy)) {
    if (typeof value === "number") target[name] = value;
    else (target[name] as Int32Array).set(value);
  }
}

/** Makes an example the chooser's current page. */
export function restore(example: Example): void {
  chooser.outline.pageWords = example.pageWords;
  copyInto(chooser.outline.blocks, example.blocks);
  copyInto(chooser.outline.containers, example.containers);
}

/** Makes a page the chooser's current one, and returns the text of each of its blocks. */
export function outlinePage(html: Buffer, disguise: Disguise): string[] {
  extractor.extract(disguise.markup ? Buffer.from(disguise.markup(html.toString("latin1")), "latin1") : html);
  const { blocks } = chooser.outline;
  disguise.blocks?.(blocks);
  const texts: string[] = new Array(blocks.count).fill("");
  const add = (text: string): void => {
    if (filter.block < blocks.count) texts[filter.block] += text;
  };
  const addBytes = (view: DataView, start: number, end: number): void => add(bufferOf(view, start, end).toString());
  const part = (kind: number): void => add(isInline(kind) ? "" : " ");
  const collector: Writer = { open: part, close: part, text: addBytes, code: addBytes, formula: add, exponent() {} };
  const filter = new BlockFilter(collector, blocks, new Uint8Array(blocks.count).fill(1), false);
  log.replay(filter);
  return texts;
}

/** A page whose true text is mostly not in its HTML teaches nothing. */
const LEAST_FOUND = 0.3;

export function exampleOf(page: LabelledPage, disguise: Disguise): Example {
  const words = outlinePage(page.html(), disguise).map(wordsOf);
  const truth = wordsOf(page.mainContent);
  const matched = matchedWords(words, truth);
  const found = matched.reduce((sum, count) => sum + count, 0);
  return {
    siteHash: page.siteHash,
    pageWords: chooser.outline.pageWords,
    blocks: filledPart(chooser.outline.blocks),
    containers: filledPart(chooser.outline.containers),
    labels: Float32Array.from(words, ({ length }, block) => matched[block] / Math.max(1, length)),
    words: Int32Array.from(words, ({ length }) => length),
    importance: +(found > truth.length * LEAST_FOUND),
  };
}
