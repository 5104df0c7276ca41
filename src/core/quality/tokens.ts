/** The tokens of a text as columns of numbers, with the totals that the rules ask for. */

import { grown, min } from "../bytes/numbers.js";
import { Chunk } from "./chunk.js";
import { LENGTH_BITS, SpecialCases } from "./special-cases.js";
import { Is } from "./traits.js";

/** Such as "shouldn't've". */
const LONGEST_SPECIAL_CASE = 12;

export class Tokens {
  count: i32 = 0;
  hashes: Int32Array = new Int32Array(4096);
  /** The characters in all the tokens before each, so that the length of a run is one subtraction. */
  offsets: Int32Array = new Int32Array(4096);
  characters: i32 = 0;
  /** Tokens that are all punctuation, and their characters. The rest are words. */
  marks: i32 = 0;
  markCharacters: i32 = 0;
  withoutLetter: i32 = 0;
  /** How many times a sentence has followed another. */
  sentenceBreaks: i32 = 0;
  followsTerminal: boolean = false;
  readonly specialCases: SpecialCases = new SpecialCases();
  /** Where the suffixes of the chunk at hand end, the last one first. */
  private readonly suffixEnds: i32[] = [];

  clear(): void {
    this.count = this.characters = this.marks = this.markCharacters = this.withoutLetter = this.sentenceBreaks = 0;
  }

  /** `some` has the traits that any of its characters has, and `every` those that all have. @inline */
  add(hash: i32, length: i32, some: i32, every: i32): void {
    if (this.count + 1 === this.hashes.length) this.grow();
    this.hashes[this.count++] = hash;
    this.characters += length;
    this.offsets[this.count] = this.characters;
    if ((some & Is.Letter) === 0) this.withoutLetter++;
    if ((every & Is.Punctuation) !== 0) {
      this.marks++;
      this.markCharacters += length;
      if (length === 1 && (every & Is.Terminal) !== 0) this.followsTerminal = true;
    } else if (this.followsTerminal) {
      this.followsTerminal = false;
      this.sentenceBreaks++;
    }
  }

  /** spaCy's algorithm: take prefixes and suffixes off until a special case or neither is left, then cut at infixes. */
  addChunk(chunk: Chunk): void {
    let start = 0;
    let end = chunk.length;
    let lengths = this.specialCase(chunk, start, end);
    while (lengths === 0 && start < end) {
      let prefix = chunk.prefix(start, end);
      let suffix = chunk.suffix(start + prefix, end);
      if (prefix + suffix === 0) break;
      if (prefix > 0 && suffix > 0) {
        if (this.specialCase(chunk, start + prefix, end) !== 0) suffix = 0;
        else if (this.specialCase(chunk, start, end - suffix) !== 0) prefix = 0;
      }
      start = this.addRange(chunk, start, start + prefix);
      if (suffix > 0) this.suffixEnds.push(end);
      end -= suffix;
      lengths = this.specialCase(chunk, start, end);
    }
    // Another word may have the hash of a special case, but not its length.
    for (; lengths !== 0; lengths >>= LENGTH_BITS) {
      start = this.addRange(chunk, start, min(end, start + (lengths & ((1 << LENGTH_BITS) - 1))));
    }
    this.addBetweenInfixes(chunk, start, end);
    while (this.suffixEnds.length > 0) end = this.addRange(chunk, end, this.suffixEnds.pop() as i32);
  }

  private grow(): void {
    this.hashes = grown(this.hashes, 0);
    this.offsets = grown(this.offsets, 0);
  }

  private specialCase(chunk: Chunk, start: i32, end: i32): i32 {
    return end - start <= LONGEST_SPECIAL_CASE ? this.specialCases.lengthsOf(chunk.hash(start, end)) : 0;
  }

  private addBetweenInfixes(chunk: Chunk, start: i32, end: i32): void {
    let rest = start;
    for (let at = start + 1; at < end; at++) {
      const infix = (chunk.traitsAt(at) & Is.Letter) !== 0 ? 0 : chunk.infix(at, end);
      if (infix === 0) continue;
      if (rest === start && chunk.isAddress(start, end)) break;
      this.addRange(chunk, rest, at);
      rest = this.addRange(chunk, at, at + infix);
      at = rest - 1;
    }
    this.addRange(chunk, rest, end);
  }

  /** Returns `end`. */
  private addRange(chunk: Chunk, start: i32, end: i32): i32 {
    if (start === end) return end;
    let some = 0;
    let every = -1;
    for (let at = start; at < end; at++) {
      const traits = chunk.traitsAt(at);
      some |= traits;
      every &= traits;
    }
    this.add(chunk.hash(start, end), end - start, some, every);
    return end;
  }
}
