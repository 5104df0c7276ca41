/** The F1 score between the bags of lower-cased words of two texts. */

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** The size of the intersection of two bags. */
export function sharedCount(one: string[], other: string[]): number {
  const unmatched = new Map<string, number>();
  for (const word of other) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of one) {
    const count = unmatched.get(word) ?? 0;
    if (count > 0) shared++;
    unmatched.set(word, count - 1);
  }
  return shared;
}

/** Two texts with no words agree. */
export function wordF1(actual: string, expected: string): number {
  const actualWords = wordsOf(actual);
  const expectedWords = wordsOf(expected);
  const total = actualWords.length + expectedWords.length;
  return total === 0 ? 1 : (2 * sharedCount(actualWords, expectedWords)) / total;
}
