/** FineWeb's document filters, in their order, with the names and thresholds that datatrove 0.10 gives them. */

import { Count } from "../../core/quality/count.js";
import type { QualityGroup } from "../../options/options.js";

/** The texts for which a rule makes sense. Each scope lies within the one before it. */
export type Scope = "any" | "punctuated" | "spaced" | "alphabet" | "english";

/** Drops a text in which `count`, divided by `per`, is over or under the threshold. A share of nothing is neither. */
export interface Rule {
  group: QualityGroup;
  /** With its group, as in `gopher:gopher_short_doc`. */
  name: string;
  scope: Scope;
  count: Count;
  per: Count;
  dropsWhen: "over" | "under";
  threshold: number;
  /** For a count of runs: how many tokens make one. */
  runLength: number;
}

type Row = [name: string, Scope, count: Count, per: Count, Rule["dropsWhen"], threshold: number, runLength?: number];

const TABLE: Record<QualityGroup, Row[]> = {
  repetition: [
    ["empty", "any", Count.Characters, Count.One, "under", 1],
    ["dup_para_frac", "any", Count.RepeatedParagraphs, Count.Paragraphs, "over", 0.3],
    ["dup_para_char_frac", "any", Count.RepeatedParagraphCharacters, Count.Characters, "over", 0.2],
    ["dup_line_frac", "any", Count.RepeatedLines, Count.Lines, "over", 0.3],
    ["dup_line_char_frac", "any", Count.RepeatedLineCharacters, Count.Characters, "over", 0.2],
    ["top_2_gram", "spaced", Count.CommonestRunCharacters, Count.Characters, "over", 0.2, 2],
    ["top_3_gram", "spaced", Count.CommonestRunCharacters, Count.Characters, "over", 0.18, 3],
    ["top_4_gram", "spaced", Count.CommonestRunCharacters, Count.Characters, "over", 0.16, 4],
    ["duplicated_5_n_grams", "spaced", Count.RepeatedRunCharacters, Count.Characters, "over", 0.15, 5],
    ["duplicated_6_n_grams", "spaced", Count.RepeatedRunCharacters, Count.Characters, "over", 0.14, 6],
    ["duplicated_7_n_grams", "spaced", Count.RepeatedRunCharacters, Count.Characters, "over", 0.13, 7],
    ["duplicated_8_n_grams", "spaced", Count.RepeatedRunCharacters, Count.Characters, "over", 0.12, 8],
    ["duplicated_9_n_grams", "spaced", Count.RepeatedRunCharacters, Count.Characters, "over", 0.11, 9],
    ["duplicated_10_n_grams", "spaced", Count.RepeatedRunCharacters, Count.Characters, "over", 0.1, 10],
  ],
  gopher: [
    ["gopher_short_doc", "spaced", Count.Words, Count.One, "under", 50],
    ["gopher_long_doc", "spaced", Count.Words, Count.One, "over", 100_000],
    ["gopher_below_avg_threshold", "alphabet", Count.WordCharacters, Count.Words, "under", 3],
    ["gopher_above_avg_threshold", "alphabet", Count.WordCharacters, Count.Words, "over", 10],
    ["gopher_too_many_hashes", "spaced", Count.NumberSigns, Count.Tokens, "over", 0.1],
    ["gopher_too_many_ellipsis", "spaced", Count.Ellipses, Count.Tokens, "over", 0.1],
    ["gopher_too_many_bullets", "any", Count.BulletLines, Count.AllLines, "over", 0.9],
    ["gopher_too_many_end_ellipsis", "any", Count.EllipsisLines, Count.AllLines, "over", 0.3],
    ["gopher_below_alpha_threshold", "spaced", Count.TokensWithLetter, Count.Tokens, "under", 0.8],
    ["gopher_enough_stop_words", "english", Count.StopWords, Count.One, "under", 2],
  ],
  c4: [
    ["lorem_ipsum", "any", Count.LoremIpsum, Count.One, "over", 0],
    ["curly_bracket", "any", Count.CurlyBracket, Count.One, "over", 0],
    ["too_few_sentences", "punctuated", Count.Sentences, Count.One, "under", 5],
  ],
  fineweb: [
    ["empty", "any", Count.LinesWithText, Count.One, "under", 1],
    ["line_punct_ratio", "punctuated", Count.PunctuatedLines, Count.Lines, "under", 0.12],
    ["short_line_ratio", "alphabet", Count.ShortLines, Count.Lines, "over", 0.67],
    ["char_dup_ratio", "any", Count.RepeatedLineCharacters, Count.LineCharacters, "over", 0.01],
    ["list_ratio", "spaced", Count.Newlines, Count.LineTokens, "over", 0.3],
  ],
};

export const RULES: readonly Rule[] = (Object.keys(TABLE) as QualityGroup[]).flatMap((group) =>
  TABLE[group].map(([name, scope, count, per, dropsWhen, threshold, runLength = 0]) => ({
    group,
    name: `${group}:${name}`,
    scope,
    count,
    per,
    dropsWhen,
    threshold,
    runLength,
  })),
);
