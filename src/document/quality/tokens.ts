/** The tokens of a text as columns of numbers, with the totals that the rules ask for. */

import { Is } from "./characters.js";
import type { Chunk } from "./chunk.js";
import { LONGEST_SPECIAL_CASE, specialCase } from "./special-cases.js";

export class Tokens {
  count = 0;
  readonly hashes: Int32Array;
  /** The characters in all the tokens before each, so that the length of a run is one subtraction. */
  readonly offsets: Int32Array;
  /** Tokens that are all punctuation, and their characters. The rest are words. */
  marks = 0;
  markCharacters = 0;
  withoutLetter = 0;
  /** How many times a sentence has followed another. */
  sentenceBreaks = 0;
  followsTerminal = false;
  /** Where the suffixes of the chunk at hand start, the last one first. */
  private readonly suffixStarts: Int32Array;

  constructor(capacity: number) {
    this.hashes = new Int32Array(capacity);
    this.offsets = new Int32Array(capacity + 1);
    this.suffixStarts = new Int32Array(capacity);
  }

  clear(): void {
    this.count = this.marks = this.markCharacters = this.withoutLetter = this.sentenceBreaks = 0;
  }

  /** `some` has the traits that any of its characters has, and `every` those that all have. */
  add(hash: number, length: number, some: number, every: number): void {
    const index = this.count++;
    this.hashes[index] = hash;
    this.offsets[index + 1] = this.offsets[index] + length;
    if (!(some & Is.Letter)) this.withoutLetter++;
    if (every & Is.Punctuation) {
      this.marks++;
      this.markCharacters += length;
      if (length === 1 && every & Is.Terminal) this.followsTerminal = true;
    } else if (this.followsTerminal) {
      this.followsTerminal = false;
      this.sentenceBreaks++;
    }
  }

  /** spaCy's algorithm: take prefixes and suffixes off until a special case or neither is left, then cut at infixes. */
  addChunk(chunk: Chunk, length: number): void {
    const { suffixStarts } = this;
    let start = 0;
    let end = length;
    let suffixes = 0;
    let special = this.specialCaseAt(chunk, start, end);
    while (special === undefined && start < end) {
      let prefix = chunk.prefix(start, end);
      let suffix = chunk.suffix(start + prefix, end);
      if (prefix + suffix === 0) break;
      if (prefix > 0 && suffix > 0) {
        if (this.specialCaseAt(chunk, start + prefix, end)) suffix = 0;
        else if (this.specialCaseAt(chunk, start, end - suffix)) prefix = 0;
      }
      this.addRange(chunk, start, start + prefix);
      start += prefix;
      end -= suffix;
      if (suffix > 0) suffixStarts[suffixes++] = end;
      special = this.specialCaseAt(chunk, start, end);
    }
    if (special === undefined) this.addBetweenInfixes(chunk, start, end);
    else {
      for (const tokenLength of special) {
        this.addRange(chunk, start, start + tokenLength);
        start += tokenLength;
      }
    }
    while (suffixes-- > 0) {
      this.addRange(chunk, suffixStarts[suffixes], suffixes > 0 ? suffixStarts[suffixes - 1] : length);
    }
  }

  private specialCaseAt(chunk: Chunk, start: number, end: number): number[] | undefined {
    return end - start <= LONGEST_SPECIAL_CASE ? specialCase(chunk.hash(start, end)) : undefined;
  }

  private addBetweenInfixes(chunk: Chunk, start: number, end: number): void {
    let from = start;
    for (let at = start + 1; at < end; at++) {
      const infix = chunk.traits[at] & Is.Letter ? 0 : chunk.infix(at, end);
      if (infix === 0) continue;
      if (from === start && chunk.isAddress(start, end)) break;
      this.addRange(chunk, from, at);
      from = at + infix;
      this.addRange(chunk, at, from);
      at = from - 1;
    }
    this.addRange(chunk, from, end);
  }

  private addRange(chunk: Chunk, start: number, end: number): void {
    if (start === end) return;
    let some = 0;
    let every = -1;
    for (let at = start; at < end; at++) {
      some |= chunk.traits[at];
      every &= chunk.traits[at];
    }
    this.add(chunk.hash(start, end), end - start, some, every);
  }
}
