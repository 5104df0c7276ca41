/** A run of characters between spaces, and where spaCy's English rules find a prefix, a suffix or an infix in it. */

import { addCharacter, EMPTY_HASH, hashOf } from "../hashing.js";
import { Is } from "./characters.js";

const code = (character: string): number => character.charCodeAt(0);
const [STOP, COMMA, PLUS, HYPHEN, STAR, CARET, COLON, SLASH, DOLLAR, AT_SIGN] = [...".,+-*^:/$@"].map(code);
const [LESS, EQUALS, GREATER, TILDE, EN_DASH, EM_DASH, QUESTION, HASH] = [..."<=>~–—?#"].map(code);
const [APOSTROPHE, CURLY_APOSTROPHE, SMALL_S, UNDERSCORE, PARENTHESIS] = [..."'’s_)"].map(code);
const CASE_BIT = 0x20;

const hashesOf = (words: string): Set<number> => new Set(words.split(/\s+/).map(hashOf));
const DOLLARS = hashesOf("US$ C$ A$");
const UNITS =
  hashesOf(`km km² km³ m m² m³ dm cm cm² cm³ mm mm² mm³ ha µm nm yd in ft kg g mg µg t lb oz m/s km/h kmh mph
  hPa Pa mbar mb MB kb KB gb GB tb TB T G M K % + US$ C$ A$ км м см мм кг г мг`);
const LONGEST_UNIT = 4;
const ALPHABETIC = Is.Letter | Is.Mark;

export class Chunk {
  /** Code points, and the traits of each. Only the pages of these that a long chunk touches take up memory. */
  readonly characters: Int32Array;
  readonly traits: Int32Array;

  constructor(capacity: number) {
    this.characters = new Int32Array(capacity);
    this.traits = new Int32Array(capacity);
  }

  hash(start: number, end: number): number {
    let hash = EMPTY_HASH;
    for (let at = start; at < end; at++) hash = addCharacter(hash, this.characters[at]);
    return hash;
  }

  /** Each of the three gives a length, which is 0 for none. */
  prefix(start: number, end: number): number {
    const { characters, traits } = this;
    if (traits[start] & Is.Prefix) return 1;
    if (characters[start] === STOP) return this.ellipsis(start, end);
    if (characters[start] === PLUS) return start + 1 < end && traits[start + 1] & Is.Digit ? 0 : 1;
    for (let length = 2; length <= 3 && start + length <= end; length++) {
      if (characters[start + length - 1] === DOLLAR && DOLLARS.has(this.hash(start, start + length))) return length;
    }
    return 0;
  }

  suffix(start: number, end: number): number {
    const { characters, traits } = this;
    const last = end - 1;
    if (last < start) return 0;
    // spaCy takes this pair for an emoticon.
    if (last > start && characters[last] === COLON && characters[last - 1] === PARENTHESIS) return 2;
    if (traits[last] & Is.Suffix) return 1;
    if (last === start) return 0;
    if (characters[last] === STOP) return this.finalStops(start, end);
    const before = characters[last - 1];
    if ((characters[last] | CASE_BIT) === SMALL_S && (before === APOSTROPHE || before === CURLY_APOSTROPHE)) return 2;
    for (let at = last; at > start && at >= end - LONGEST_UNIT; at--) {
      if (!(traits[at - 1] & Is.Digit)) continue;
      return (at === last && traits[at] & Is.Currency) || UNITS.has(this.hash(at, end)) ? end - at : 0;
    }
    return 0;
  }

  /** For a place after the first. */
  infix(at: number, end: number): number {
    const { characters, traits } = this;
    if (traits[at] & Is.Icon) return 1;
    if (!(traits[at] & Is.Punctuation) || at + 1 === end) return 0;
    const before = traits[at - 1];
    const after = traits[at + 1];
    const isArithmetic = before & Is.Digit && (after & Is.Digit || characters[at + 1] === HYPHEN);
    const joinsWords = before & (ALPHABETIC | Is.Digit) && after & Is.Letter;
    switch (characters[at]) {
      case STOP:
        return this.ellipsis(at, end) || (before & (Is.Lower | Is.Quote) && after & (Is.Upper | Is.Quote) ? 1 : 0);
      case COMMA:
        return before & ALPHABETIC && after & Is.Letter ? 1 : 0;
      case PLUS:
      case STAR:
      case CARET:
        return isArithmetic ? 1 : 0;
      case HYPHEN:
      case EM_DASH:
        return joinsWords || (isArithmetic && characters[at] === HYPHEN) ? 1 : this.longDash(at, end);
      case EN_DASH:
      case TILDE:
      case COLON:
      case SLASH:
      case LESS:
      case EQUALS:
      case GREATER:
        return joinsWords ? 1 : 0;
      default:
        return 0;
    }
  }

  /** A web or mail address, which stays whole: a dotted host that ends in lower case, then perhaps a port and a path. */
  isAddress(start: number, end: number): boolean {
    const { characters, traits } = this;
    let host = start;
    let lastStop = -1;
    let at = start;
    for (; at < end; at++) {
      const character = characters[at];
      if (character === COLON && at + 2 < end && characters[at + 1] === SLASH && characters[at + 2] === SLASH) {
        at += 2;
        host = at + 1;
      } else if (character === AT_SIGN) host = at + 1;
      else if (character === STOP && at > host && at - 1 !== lastStop) lastStop = at;
      else if (character === SLASH || character === QUESTION || character === HASH) break;
      else if (character === COLON && at + 1 < end && traits[at + 1] & Is.Digit) break;
      else if (character < 0x80 && traits[at] & Is.Punctuation && character !== HYPHEN && character !== UNDERSCORE) {
        return false;
      }
    }
    if (lastStop < host || at - lastStop <= 2) return false;
    while (--at > lastStop) if (!(traits[at] & Is.Lower)) return false;
    return true;
  }

  private ellipsis(start: number, end: number): number {
    let at = start;
    while (at < end && this.characters[at] === STOP) at++;
    return at - start > 1 ? at - start : 0;
  }

  /** A single full stop stays with an initial, as in "J." and "U.S.". */
  private finalStops(start: number, end: number): number {
    const { characters, traits } = this;
    let first = end - 1;
    while (first > start && characters[first - 1] === STOP) first--;
    if (end - first > 1 || traits[first - 1] & Is.BeforeStop) return end - first;
    return first - 2 >= start && traits[first - 1] & traits[first - 2] & Is.Upper ? 1 : 0;
  }

  /** Two or three dashes between words. */
  private longDash(start: number, end: number): number {
    const { characters, traits } = this;
    let at = start + 1;
    while (at < end && at < start + 3 && characters[at] === characters[start]) at++;
    return traits[start - 1] & (ALPHABETIC | Is.Digit) && at < end && traits[at] & Is.Letter ? at - start : 0;
  }
}
