/** The measures that main content is scored by. */

import { sharedCount, wordsOf } from "../test/conformance/word-f1.js";
import type { LabelledPage } from "./labelled-pages.js";

/** Words, but each Han character or kana is one, because those scripts have no spaces. */
export function tokensOf(text: string): string[] {
  return wordsOf(text.replace(/[\u3040-\u30ff\u3400-\u9fff]/g, " $& "));
}

/** The sizes of two bags of words, and of what they share. */
export interface Overlap {
  actual: number;
  expected: number;
  shared: number;
}

/** WCXB is scored by its own measure, which does not part characters. */
export function overlapOf(page: LabelledPage, text: string): Overlap {
  const [actual, expected] = [text, page.mainContent ?? ""].map(page.set === "wcxb" ? wordsOf : tokensOf);
  return { actual: actual.length, expected: expected.length, shared: sharedCount(actual, expected) };
}

/** Two texts with no words agree. */
export function f1({ actual, expected, shared }: Overlap): number {
  return actual + expected === 0 ? 1 : (2 * shared) / (actual + expected);
}

export function withPlainSpaces(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function snippetOverlapOf(page: LabelledPage, text: string): Overlap {
  const line = withPlainSpaces(text);
  const found = (snippets: string[] = []): number =>
    snippets.filter((one) => line.includes(withPlainSpaces(one))).length;
  const shared = found(page.with);
  return { actual: shared + found(page.without), expected: page.with?.length ?? 0, shared };
}

export function sum<Item>(items: Item[], measure: (item: Item) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

export function pooled(overlaps: Overlap[]): Overlap {
  const total = (name: keyof Overlap): number => sum(overlaps, (overlap) => overlap[name]);
  return { actual: total("actual"), expected: total("expected"), shared: total("shared") };
}
