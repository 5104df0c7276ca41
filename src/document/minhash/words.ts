/**
 * Hashes the words of a text as MinHash sees them: in lower case, without punctuation or accents, and with every number
 * the same. In a script that has no spaces, each character is a word. This is apart from the tokenizer of the quality
 * rules because keys are stored: they must not change when that is improved.
 */

import { codePointAt, widthOf } from "../code-points.js";
import { EMPTY_HASH, FNV_PRIME } from "../hashing.js";

const enum Role {
  Unknown,
  Letter,
  Separator,
  Digit,
  /** A word by itself. */
  Ideograph,
  Ignored,
}

const BASIC_PLANE = 0x10000;
const NUMBER = 0x30;
const [STOP, COMMA] = [0x2e, 0x2c];

/**
 * Each Node has its own version of Unicode. So that all give the same keys, the blocks that still gain marks and pairs
 * of cases are taken as they stand, and so is all that lies above the basic plane.
 */
const UNSETTLED = /[\u0870-\u08c9\u1b4e-\u1b4f\u1b7d-\u1b7f\u1c89-\u1c8f\u2e53-\u2e7f\ua7c0-\ua7f4]|[\u1ac1-\u1aff]/;
const UNSPACED = /[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]/;
const [FIRST_RARE_IDEOGRAPH, LAST_RARE_IDEOGRAPH] = [0x20000, 0x3ffff];

const roles = new Uint8Array(BASIC_PLANE);
/** A character may fold to several, as "ﬁ" does. Appending them all to a polynomial hash is one product and one sum. */
const factors = new Int32Array(BASIC_PLANE);
const terms = new Int32Array(BASIC_PLANE);

function roleOf(character: string, folded: string): Role {
  if (/[\p{P}\p{Z}\p{Cc}$+<=>^`|~´～\u200b]/u.test(character)) return Role.Separator;
  if (folded === "") return Role.Ignored;
  if (/\p{Nd}/u.test(character)) return Role.Digit;
  return UNSPACED.test(folded) ? Role.Ideograph : Role.Letter;
}

function learn(codePoint: number): Role {
  const character = String.fromCharCode(codePoint);
  const isSettled = !UNSETTLED.test(character);
  // By way of upper case, so that "ß" is "ss" and a final sigma is a sigma.
  const lower = character.normalize("NFKD").toLowerCase().toUpperCase().toLowerCase();
  const folded = isSettled ? lower.replace(/[\p{Mn}\p{Cf}]/gu, "") : character;
  factors[codePoint] = 1;
  for (let at = 0; at < folded.length; at++) {
    factors[codePoint] = Math.imul(factors[codePoint], FNV_PRIME);
    terms[codePoint] = Math.imul(terms[codePoint], FNV_PRIME) + folded.charCodeAt(at);
  }
  roles[codePoint] = isSettled ? roleOf(character, folded) : Role.Letter;
  return roles[codePoint];
}

function roleAbovePlane(codePoint: number): Role {
  return codePoint >= FIRST_RARE_IDEOGRAPH && codePoint <= LAST_RARE_IDEOGRAPH ? Role.Ideograph : Role.Letter;
}

for (let codePoint = 0; codePoint < 0x80; codePoint++) learn(codePoint);

/** Fills `words`, and returns their count. That is 0 if the text has nothing but numbers and punctuation. */
export function hashWords(text: Uint8Array, words: Int32Array): number {
  const { length } = text;
  let count = 0;
  let hash = EMPTY_HASH;
  let hasLetters = false;
  let numberEnd = -1;
  for (let at = 0; at < length; ) {
    const start = at;
    let character = text[at];
    // ASCII letters, in a loop of their own.
    while (((character | 0x20) - 0x61) >>> 0 < 26) {
      hash = (Math.imul(hash, FNV_PRIME) + (character | 0x20)) | 0;
      character = ++at < length ? text[at] : 0;
    }
    if (at > start) hasLetters = true;
    if (at === length) break;
    const characterStart = at;
    if (character < 0x80) at++;
    else {
      character = codePointAt(text, at);
      at += widthOf(text[at]);
    }
    const isBasic = character < BASIC_PLANE;
    const role = isBasic ? roles[character] || learn(character) : roleAbovePlane(character);
    if (role === Role.Separator || role === Role.Ideograph) {
      const isInNumber = characterStart === numberEnd && (character === STOP || character === COMMA);
      if (isInNumber && at < length && (text[at] - NUMBER) >>> 0 < 10) numberEnd = at;
      else if (hash !== EMPTY_HASH) {
        words[count++] = hash;
        hash = EMPTY_HASH;
      }
    }
    if (role === Role.Letter || role === Role.Ideograph) {
      hasLetters = true;
      hash = (Math.imul(hash, isBasic ? factors[character] : FNV_PRIME) + (isBasic ? terms[character] : character)) | 0;
      if (role === Role.Letter) continue;
      words[count++] = hash;
      hash = EMPTY_HASH;
    } else if (role === Role.Digit) {
      if (characterStart !== numberEnd) hash = (Math.imul(hash, FNV_PRIME) + NUMBER) | 0;
      numberEnd = at;
    }
  }
  if (hash !== EMPTY_HASH) words[count++] = hash;
  return hasLetters ? count : 0;
}
