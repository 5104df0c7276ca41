/** Finds the first quality rule that a text breaks. The core does the counting. */

import { Script } from "../../core/quality/traits.js";
import { wholeCharacters } from "../../extractor/page-decoder.js";
import type { Target } from "../../extractor/target.js";
import { readInCore } from "../core-text.js";
import type { Rule, Scope } from "./rules.js";

/** Of a longer text only this much is judged, which is over a million words: each token takes memory. */
const MOST_BYTES_JUDGED = 8 << 20;

/** The last of the groups of scripts that each scope takes in. */
const WIDEST_SCRIPT: Record<Scope, Script> = {
  any: Script.Unpunctuated,
  punctuated: Script.Unspaced,
  spaced: Script.Spaced,
  alphabet: Script.Alphabet,
  english: Script.Alphabet,
};

/** `rules` are in the table's order. `isEnglish` is asked only about a text that breaks a rule for English. */
export function brokenRule(
  text: Buffer,
  rules: readonly Rule[],
  isEnglish: () => boolean,
  target: Target = "webassembly",
): Rule | undefined {
  const judged = text.subarray(0, wholeCharacters(text.subarray(0, MOST_BYTES_JUDGED)));
  return readInCore(judged, target, ({ tokenizeText, countInText }) => {
    const script = tokenizeText();
    return rules.find(({ scope, count, per, dropsWhen, threshold, runLength }) => {
      if (script > WIDEST_SCRIPT[scope]) return false;
      const value = countInText(count, runLength) / countInText(per, 0);
      return (dropsWhen === "over" ? value > threshold : value < threshold) && (scope !== "english" || isEnglish());
    });
  });
}
