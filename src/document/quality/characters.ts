/** What the tokenizer and the rules need to know of a character, worked out when it is first met. */

import { CODE_POINTS } from "../code-points.js";

export const enum Is {
  Space = 1 << 0,
  Letter = 1 << 1,
  /** A letter without case is both. */
  Lower = 1 << 2,
  Upper = 1 << 3,
  Digit = 1 << 4,
  Punctuation = 1 << 5,
  /** Ends a sentence. */
  Terminal = 1 << 6,
  Quote = 1 << 7,
  Currency = 1 << 8,
  /** A token of its own at the start of a word, at its end, or anywhere in it. */
  Prefix = 1 << 9,
  Suffix = 1 << 10,
  Icon = 1 << 11,
  /** A full stop that follows it is a token of its own. */
  BeforeStop = 1 << 12,
  /** Vowel signs and accents, which never part a word. */
  Mark = 1 << 13,
  Known = 1 << 14,
}

/** Scripts, grouped by which rules make sense for them. */
export const enum Script {
  /** Latin, Greek, Cyrillic, Armenian and Georgian: words and lines are about as long as in English. */
  Alphabet,
  /** The others that put spaces between words, such as Arabic, Devanagari and Hangul. */
  Spaced,
  /** Chinese and Japanese. */
  Unspaced,
  /** Thai, Lao, Khmer, Burmese and Tibetan: no spaces between words, and few sentences end in a full stop. */
  Unpunctuated,
}

export const SCRIPT_SHIFT = 15;

const QUOTES = "'\"”“`‘´’‚,„»«「」『』（）〔〕【】《》〈〉\u2329\u232a⟦⟧";
const EDGE_MARKS = "…,:;!?¿؟¡()\\[\\]{}<>_#*&。？！，、；：～·।،۔؛٪";
const CURRENCIES = "$£¥฿﷼\u20a0-\u20bf";
const anyOf = (characters: string): RegExp => new RegExp(`[${characters}]`, "u");

const TRAITS: [Is, RegExp][] = [
  [Is.Space, /[\p{White_Space}\x1c-\x1f]/u],
  [Is.Letter, /\p{L}/u],
  [Is.Lower, /[\p{Ll}\p{Lo}\p{M}]/u],
  [Is.Upper, /[\p{Lu}\p{Lo}]/u],
  [Is.Mark, /\p{M}/u],
  [Is.Digit, /[0-9]/],
  [Is.Punctuation, /[\p{P}\p{Cc}$+<=>^`|~´～━►∶]/u],
  [Is.Terminal, /\p{Sentence_Terminal}/u],
  [Is.Quote, anyOf(QUOTES)],
  [Is.Currency, anyOf(CURRENCIES)],
  [Is.Prefix, anyOf(`§%=—–${EDGE_MARKS}${QUOTES}${CURRENCIES}\\p{So}`)],
  [Is.Suffix, anyOf(`—–${EDGE_MARKS}${QUOTES}\\p{So}`)],
  [Is.Icon, /[…\p{So}]/u],
  [Is.BeforeStop, anyOf(`0-9\\p{Ll}\\p{Lo}\\p{M}%²+|\\-${EDGE_MARKS}${QUOTES}`)],
];

const SCRIPTS: [Script, RegExp][] = [
  [Script.Alphabet, /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}]/u],
  [Script.Unspaced, /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u],
  [Script.Unpunctuated, /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u],
  // Such as the bold letters of mathematics.
  [Script.Alphabet, /\p{sc=Common}/u],
];

const known = new Int32Array(CODE_POINTS);

function learn(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  let traits =
    Is.Known | ((SCRIPTS.find(([, pattern]) => pattern.test(character))?.[0] ?? Script.Spaced) << SCRIPT_SHIFT);
  for (const [trait, pattern] of TRAITS) if (pattern.test(character)) traits |= trait;
  known[codePoint] = traits;
  return traits;
}

/** The bits of `Is`, and above them the `Script`. */
export function traitsOf(codePoint: number): number {
  return known[codePoint] || learn(codePoint);
}
