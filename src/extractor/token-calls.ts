/** What the core's quality rules and MinHash ask of the host: what Unicode says of a character. */

import { CharacterKind } from "../core/minhash/character-kind.js";
import { Is, SCRIPT_SHIFT, Script } from "../core/quality/traits.js";
import type { CoreAccess } from "./core-access.js";
import { specialCases } from "./special-cases.js";

// Sets of characters are strings here, because compiling a pattern with Unicode properties would slow every start.

const QUOTES = "'\"”“`‘´’‚,„»«「」『』（）〔〕【】《》〈〉\u2329\u232a⟦⟧";
const EDGE_MARKS = "…,:;!?¿؟¡()\\[\\]{}<>_#*&。？！，、；：～·।،۔؛٪";
const CURRENCIES = "$£¥฿﷼\u20a0-\u20bf";
const PUNCTUATION = "\\p{P}\\p{Cc}$+<=>^`|~´～";

const TRAITS: [Is, string][] = [
  [Is.Space, "\\p{White_Space}\x1c-\x1f"],
  [Is.Letter, "\\p{L}"],
  [Is.Lower, "\\p{Ll}\\p{Lo}\\p{M}"],
  [Is.Upper, "\\p{Lu}\\p{Lo}"],
  [Is.Mark, "\\p{M}"],
  [Is.Digit, "0-9"],
  [Is.Punctuation, `${PUNCTUATION}━►∶`],
  [Is.Terminal, "\\p{Sentence_Terminal}"],
  [Is.Quote, QUOTES],
  [Is.Currency, CURRENCIES],
  [Is.Prefix, `§%=—–${EDGE_MARKS}${QUOTES}${CURRENCIES}\\p{So}`],
  [Is.Suffix, `—–${EDGE_MARKS}${QUOTES}\\p{So}`],
  [Is.Icon, "…\\p{So}"],
  [Is.BeforeStop, `0-9\\p{Ll}\\p{Lo}\\p{M}%²+|\\-${EDGE_MARKS}${QUOTES}`],
];

const SCRIPTS: [Script, string][] = [
  [Script.Unspaced, "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー"],
  [Script.Unpunctuated, "\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}\\p{sc=Tibetan}"],
  [Script.Alphabet, "\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\p{sc=Armenian}\\p{sc=Georgian}\\p{sc=Common}"],
];

/**
 * Each Node has its own version of Unicode. So that all give the same MinHash keys, the blocks that still gain marks,
 * punctuation and pairs of cases are taken as they stand.
 */
const UNSETTLED = "\u0870-\u08c9\u1ac1-\u1aff\u1b4e\u1b4f\u1b7d-\u1b7f\u1c89-\u1c8f\u2e53-\u2e7f\ua7c0-\ua7f4";
/** Thai to Burmese, Khmer, kana and ideographs. */
const UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff";

const patterns = new Map<string, RegExp>();

function isIn(set: string, text: string): boolean {
  const pattern = patterns.get(set) ?? new RegExp(`[${set}]`, "u");
  patterns.set(set, pattern);
  return pattern.test(text);
}

function fold(character: string): string {
  // By way of upper case, so that "ß" is "ss" and a final sigma is a sigma.
  const lower = character.normalize("NFKD").toLowerCase().toUpperCase().toLowerCase();
  return [...lower].filter((part) => !isIn("\\p{Mn}\\p{Cf}", part)).join("");
}

function kindOf(character: string, folded: string): CharacterKind {
  if (isIn(`${PUNCTUATION}\\p{Z}\u200b`, character)) return CharacterKind.Separator;
  if (folded === "") return CharacterKind.Ignored;
  if (isIn("\\p{Nd}", character)) return CharacterKind.Digit;
  return isIn(UNSPACED, folded) ? CharacterKind.Ideograph : CharacterKind.Letter;
}

export function tokenCalls(core: CoreAccess): typeof import("../core/tokens/host.js") {
  return {
    randomBits: () => (Math.random() * 2 ** 32) | 0,
    characterTraits(codePoint) {
      const character = String.fromCodePoint(codePoint);
      const script = SCRIPTS.find(([, set]) => isIn(set, character))?.[0] ?? Script.Spaced;
      const traits = TRAITS.reduce((bits, [trait, set]) => (isIn(set, character) ? bits | trait : bits), Is.Known);
      return traits | (script << SCRIPT_SHIFT);
    },
    readSpecialCases: () => core.reply(specialCases()),
    foldCharacter(codePoint) {
      const character = String.fromCodePoint(codePoint);
      const isSettled = !isIn(UNSETTLED, character);
      const folded = isSettled ? fold(character) : character;
      core.reply(folded);
      return isSettled ? kindOf(character, folded) : CharacterKind.Letter;
    },
  };
}
