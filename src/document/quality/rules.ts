/** FineWeb's document filters, in their order, with the names and thresholds that datatrove 0.10 gives them. */

import type { QualityGroup } from "../../options/options.js";
import type { Measures } from "./measures.js";

/** The texts for which a rule makes sense. Each scope lies within the one before it. */
export type Scope = "any" | "punctuated" | "spaced" | "alphabet" | "english";

export interface Rule {
  group: QualityGroup;
  /** With its group, as in `gopher:gopher_short_doc`. */
  name: string;
  scope: Scope;
  /** A measure that has no value, such as a share of nothing, breaks no rule. */
  measure: (text: Measures) => number;
  dropsWhen: "over" | "under";
  threshold: number;
}

type Row = [name: string, Scope, Rule["measure"], Rule["dropsWhen"], threshold: number];

const FEWEST_STOP_WORDS = 2;

const commonest = (n: number, threshold: number): Row => [
  `top_${n}_gram`,
  "spaced",
  ({ nGrams, text }) => nGrams.commonest(n) / text.length,
  "over",
  threshold,
];

const repeated = (n: number, threshold: number): Row => [
  `duplicated_${n}_n_grams`,
  "spaced",
  ({ nGrams, text }) => nGrams.repeated(n) / text.length,
  "over",
  threshold,
];

const TABLE: Record<QualityGroup, Row[]> = {
  repetition: [
    ["empty", "any", ({ text }) => text.length, "under", 1],
    ["dup_para_frac", "any", (m) => m.repeatedParagraphs.count / m.repeatedParagraphs.total, "over", 0.3],
    ["dup_para_char_frac", "any", (m) => m.repeatedParagraphs.characters / m.text.length, "over", 0.2],
    ["dup_line_frac", "any", (m) => m.repeatedLines.count / m.repeatedLines.total, "over", 0.3],
    ["dup_line_char_frac", "any", (m) => m.repeatedLines.characters / m.text.length, "over", 0.2],
    commonest(2, 0.2),
    commonest(3, 0.18),
    commonest(4, 0.16),
    repeated(5, 0.15),
    repeated(6, 0.14),
    repeated(7, 0.13),
    repeated(8, 0.12),
    repeated(9, 0.11),
    repeated(10, 0.1),
  ],
  gopher: [
    ["gopher_short_doc", "spaced", (m) => m.words, "under", 50],
    ["gopher_long_doc", "spaced", (m) => m.words, "over", 100_000],
    ["gopher_below_avg_threshold", "alphabet", (m) => m.meanWordLength, "under", 3],
    ["gopher_above_avg_threshold", "alphabet", (m) => m.meanWordLength, "over", 10],
    ["gopher_too_many_hashes", "spaced", (m) => m.text.numberSigns / m.tokens, "over", 0.1],
    ["gopher_too_many_ellipsis", "spaced", (m) => m.text.ellipses / m.tokens, "over", 0.1],
    ["gopher_too_many_bullets", "any", (m) => m.bulletLines / m.text.lineCount, "over", 0.9],
    ["gopher_too_many_end_ellipsis", "any", (m) => m.ellipsisLines / m.text.lineCount, "over", 0.3],
    [
      "gopher_below_alpha_threshold",
      "spaced",
      (m) => (m.tokens - m.text.tokens.withoutLetter) / m.tokens,
      "under",
      0.8,
    ],
    ["gopher_enough_stop_words", "english", (m) => m.stopWords(FEWEST_STOP_WORDS), "under", FEWEST_STOP_WORDS],
  ],
  c4: [
    ["lorem_ipsum", "any", (m) => Number(m.c4Fault === "lorem ipsum"), "over", 0],
    ["curly_bracket", "any", (m) => Number(m.c4Fault === "{"), "over", 0],
    ["too_few_sentences", "punctuated", (m) => m.sentences, "under", 5],
  ],
  fineweb: [
    ["empty", "any", (m) => m.lines.length, "under", 1],
    ["line_punct_ratio", "punctuated", (m) => m.punctuatedLines / m.lines.length, "under", 0.12],
    ["short_line_ratio", "alphabet", (m) => m.shortLines / m.lines.length, "over", 0.67],
    ["char_dup_ratio", "any", (m) => m.repeatedLines.characters / m.lineCharacters, "over", 0.01],
    ["list_ratio", "spaced", (m) => m.newlines / m.lineTokens, "over", 0.3],
  ],
};

export const RULES: readonly Rule[] = (Object.keys(TABLE) as QualityGroup[]).flatMap((group) =>
  TABLE[group].map(([name, scope, measure, dropsWhen, threshold]) => ({
    group,
    name: `${group}:${name}`,
    scope,
    measure,
    dropsWhen,
    threshold,
  })),
);
