/** Finds the first quality rule that a text breaks. */

import { scratchFor } from "../scratch.js";
import { Script } from "./characters.js";
import { Measures } from "./measures.js";
import { NGrams } from "./n-grams.js";
import type { Rule, Scope } from "./rules.js";
import { Tokenizer } from "./tokenizer.js";

/** The last of the groups of scripts that each scope takes in. */
const WIDEST_SCRIPT: Record<Scope, Script> = {
  any: Script.Unpunctuated,
  punctuated: Script.Unspaced,
  spaced: Script.Spaced,
  alphabet: Script.Alphabet,
  english: Script.Alphabet,
};

const tablesFor = scratchFor((capacity) => {
  const tokenizer = new Tokenizer(capacity);
  return { tokenizer, nGrams: new NGrams(tokenizer.tokens) };
});

/** `rules` are in the table's order. `mayBeEnglish` is asked only about a text that breaks a rule for English. */
export function brokenRule(text: Uint8Array, rules: readonly Rule[], mayBeEnglish: () => boolean): Rule | undefined {
  const { tokenizer, nGrams } = tablesFor(text.length);
  tokenizer.read(text);
  const measures = new Measures(tokenizer, nGrams);
  const { script } = tokenizer;
  return rules.find(({ scope, measure, dropsWhen, threshold }) => {
    if (script > WIDEST_SCRIPT[scope]) return false;
    const isBroken = dropsWhen === "over" ? measure(measures) > threshold : measure(measures) < threshold;
    return isBroken && (scope !== "english" || mayBeEnglish());
  });
}
