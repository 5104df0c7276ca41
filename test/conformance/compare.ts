/** Compares our text of one page with the reference's, and names the kinds of difference. */

import { matchReference } from "./reference-match.js";
import { DEPARTURES, type Departure, parseTree } from "./reference-parser.js";
import { expectedText, type Reference, referenceOf } from "./reference-text.js";
import { wordF1 } from "./word-f1.js";

export interface Comparison {
  /** Against a browser's tree, with no departure allowed for. */
  f1: number;
  /** Empty if the texts are the same. */
  kinds: string[];
  /** The first difference that no kind explains, as lines of a diff. */
  unexplained: string[];
}

export function compare(html: string, ours: string): Comparison {
  const textFor = (departures: readonly Departure[]) => expectedText(referenceOf(parseTree(html, departures)));
  const isExpected = (reference: Reference, text: string) =>
    text === ours && !reference.choices.some(({ isRequired }) => isRequired);
  const browser = referenceOf(parseTree(html, []));
  const strict = expectedText(browser);
  if (isExpected(browser, strict)) return { f1: 1, kinds: [], unexplained: [] };
  const f1 = wordF1(ours, strict);
  const reference = referenceOf(parseTree(html, DEPARTURES));
  const expected = expectedText(reference);
  const departures = DEPARTURES.filter(
    (departure) => expected !== strict && textFor(DEPARTURES.filter((other) => other !== departure)) !== expected,
  );
  const match = isExpected(reference, expected) ? { kinds: [] } : matchReference(reference, ours);
  if ("kinds" in match) return { f1, kinds: [...departures, ...match.kinds], unexplained: [] };
  return {
    f1,
    kinds: departures,
    unexplained: [`- ${JSON.stringify(match.expected)}`, `+ ${JSON.stringify(match.actual)}`],
  };
}
