/** What the tokenizer and the rules need to know of a character. */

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

export const SCRIPT_SHIFT: i32 = 15;
