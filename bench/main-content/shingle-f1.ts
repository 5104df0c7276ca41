/** Scores texts by their runs of four words, as news benchmarks do: precision and recall are means over pages. */

import { sharedCount, wordsOf } from "../../test/conformance/word-f1.js";

const SHINGLE_WORDS = 4;

function shinglesOf(text: string): string[] {
  const words = wordsOf(text);
  const length = words.length === 0 ? 0 : Math.max(1, words.length - SHINGLE_WORDS + 1);
  return Array.from({ length }, (_, start) => words.slice(start, start + SHINGLE_WORDS).join(" "));
}

export function shingleScores(pairs: [actual: string, expected: string][]): number[] {
  let precision = 0;
  let recall = 0;
  for (const pair of pairs) {
    const [actual, expected] = pair.map(shinglesOf);
    const shared = sharedCount(actual, expected);
    precision += shared / Math.max(1, actual.length) / pairs.length;
    recall += shared / Math.max(1, expected.length) / pairs.length;
  }
  return [precision, recall, (2 * precision * recall) / (precision + recall)];
}
