/** A run of characters between spaces, and where spaCy's English rules find a prefix, a suffix or an infix in it. */

import { Byte, words } from "../bytes/ascii.js";
import { bit, grown } from "../bytes/numbers.js";
import { codePointAt } from "../bytes/utf8.js";
import { byteAt } from "../target.js";
import { hashBytes, hashOf } from "../tokens/hashing.js";
import { Is } from "./traits.js";

const enum Sign {
  SmallS = 0x73,
  EnDash = 0x2013,
  EmDash = 0x2014,
  CurlyApostrophe = 0x2019,
}

const DOLLARS = "US$ C$ A$";
const UNITS = `km km² km³ m m² m³ dm cm cm² cm³ mm mm² mm³ ha µm nm yd in ft kg g mg µg t lb oz m/s km/h kmh mph
  hPa Pa mbar mb MB kb KB gb GB tb TB T G M K % + US$ C$ A$ км м см мм кг г мг`;
const LONGEST_UNIT = 4;

function hashesOf(list: string): i32[] {
  const hashes: i32[] = [];
  const all = words(list);
  for (let index = 0; index < all.length; index++) hashes.push(hashOf(all[index]));
  return hashes;
}

/** Places in it are counted in characters. */
export class Chunk {
  length: i32 = 0;
  /** The address of each character, and of the end. */
  private addresses: Int32Array = new Int32Array(64);
  private traits: Int32Array = new Int32Array(64);
  private readonly dollars: i32[] = hashesOf(DOLLARS);
  private readonly units: i32[] = hashesOf(UNITS);

  begin(start: i32): void {
    this.length = 0;
    this.addresses[0] = start;
  }

  /** Takes the next character, which ends at `end`. @inline */
  push(traits: i32, end: i32): void {
    if (this.length + 1 === this.addresses.length) {
      this.addresses = grown(this.addresses, 0);
      this.traits = grown(this.traits, 0);
    }
    this.traits[this.length++] = traits;
    this.addresses[this.length] = end;
  }

  traitsAt(at: i32): i32 {
    return this.traits[at];
  }

  hash(start: i32, end: i32): i32 {
    return hashBytes(this.addresses[start], this.addresses[end]);
  }

  /** This and the next two give a length, which is 0 for none. */
  prefix(start: i32, end: i32): i32 {
    if (this.is(start, Is.Prefix)) return 1;
    if (this.spells(start, Byte.Period)) return this.ellipsis(start, end);
    if (this.spells(start, Byte.Plus)) return bit(start + 1 === end || !this.is(start + 1, Is.Digit));
    for (let after = start + 2; after <= start + 3 && after <= end; after++) {
      if (this.spells(after - 1, Byte.Dollar) && this.dollars.includes(this.hash(start, after))) return after - start;
    }
    return 0;
  }

  suffix(start: i32, end: i32): i32 {
    const last = end - 1;
    if (last <= start) return bit(last === start && this.is(last, Is.Suffix));
    const before = this.characterAt(last - 1);
    // spaCy takes this pair for an emoticon.
    if (before === Byte.RightParenthesis && this.spells(last, Byte.Colon)) return 2;
    if (this.is(last, Is.Suffix)) return 1;
    if (this.spells(last, Byte.Period)) return this.finalStops(start, end);
    const followsApostrophe = before === Byte.SingleQuote || before === Sign.CurlyApostrophe;
    if (followsApostrophe && (this.characterAt(last) | Byte.CaseBit) === Sign.SmallS) return 2;
    if (this.is(last, Is.Digit)) return 0;
    for (let at = last; at > start && at >= end - LONGEST_UNIT; at--) {
      if (!this.is(at - 1, Is.Digit)) continue;
      return (at === last && this.is(at, Is.Currency)) || this.units.includes(this.hash(at, end)) ? end - at : 0;
    }
    return 0;
  }

  /** For a place after the first. */
  infix(at: i32, end: i32): i32 {
    if (this.is(at, Is.Icon)) return 1;
    if (!this.is(at, Is.Punctuation) || at + 1 === end) return 0;
    const isArithmetic = this.is(at - 1, Is.Digit) && (this.is(at + 1, Is.Digit) || this.spells(at + 1, Byte.Dash));
    switch (this.characterAt(at)) {
      case Byte.Period:
        if (this.spells(at + 1, Byte.Period)) return this.ellipsis(at, end);
        return bit(this.is(at - 1, Is.Lower | Is.Quote) && this.is(at + 1, Is.Upper | Is.Quote));
      case Byte.Comma:
        return bit(this.joinsWords(at, at + 1) && !this.is(at - 1, Is.Digit));
      case Byte.Plus:
      case Byte.Star:
      case Byte.Caret:
        return bit(isArithmetic);
      case Byte.Dash:
        return isArithmetic ? 1 : this.dashes(at, end);
      case Sign.EmDash:
        return this.dashes(at, end);
      case Sign.EnDash:
      case Byte.Tilde:
      case Byte.Colon:
      case Byte.Slash:
      case Byte.LessThan:
      case Byte.Equals:
      case Byte.GreaterThan:
        return bit(this.joinsWords(at, at + 1));
      default:
        return 0;
    }
  }

  /** A web or mail address, which stays whole: a dotted host that ends in lower case, then perhaps a port and a path. */
  isAddress(start: i32, end: i32): boolean {
    let host = start;
    let lastStop = -1;
    let at = start;
    for (; at < end; at++) {
      if (!this.is(at, Is.Punctuation)) continue;
      const sign = this.characterAt(at);
      if (sign === Byte.Colon && at + 2 < end && this.spells(at + 1, Byte.Slash) && this.spells(at + 2, Byte.Slash)) {
        at += 2;
        host = at + 1;
      } else if (sign === Byte.At) host = at + 1;
      else if (sign === Byte.Period && at > host && at - 1 !== lastStop) lastStop = at;
      else if (sign === Byte.Slash || sign === Byte.Question || sign === Byte.Hash) break;
      else if (sign === Byte.Colon && at + 1 < end && this.is(at + 1, Is.Digit)) break;
      else if (sign <= Byte.LastAscii && sign !== Byte.Dash && sign !== Byte.Underscore) return false;
    }
    if (lastStop < host || at - lastStop <= 2) return false;
    while (--at > lastStop) if (!this.is(at, Is.Lower)) return false;
    return true;
  }

  private is(at: i32, anyOf: i32): boolean {
    return (this.traits[at] & anyOf) !== 0;
  }

  private spells(at: i32, ascii: i32): boolean {
    return byteAt(this.addresses[at]) === ascii;
  }

  private characterAt(at: i32): i32 {
    return codePointAt(this.addresses[at]);
  }

  private joinsWords(start: i32, end: i32): boolean {
    return this.is(start - 1, Is.Letter | Is.Mark | Is.Digit) && this.is(end, Is.Letter);
  }

  private ellipsis(start: i32, end: i32): i32 {
    let at = start;
    while (at < end && this.spells(at, Byte.Period)) at++;
    return at - start > 1 ? at - start : 0;
  }

  /** A single full stop stays with an initial, as in "J." and "U.S.". */
  private finalStops(start: i32, end: i32): i32 {
    let first = end - 1;
    while (first > start && this.spells(first - 1, Byte.Period)) first--;
    if (end - first > 1 || this.is(first - 1, Is.BeforeStop)) return end - first;
    return bit(first - 2 >= start && this.is(first - 1, Is.Upper) && this.is(first - 2, Is.Upper));
  }

  /** Up to three of a kind, between words. */
  private dashes(start: i32, end: i32): i32 {
    let at = start + 1;
    while (at < end && at < start + 3 && this.characterAt(at) === this.characterAt(start)) at++;
    return at < end && this.joinsWords(start, at) ? at - start : 0;
  }
}
