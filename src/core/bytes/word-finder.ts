/** Finds which groups of words have a word in some bytes, in one step a byte (Aho and Corasick's automaton). */

import { byteAt } from "../target.js";
import { Byte, isDigit, isLetter, toLowerCase, words } from "./ascii.js";
import { ByteBuffer } from "./byte-buffer.js";
import { max } from "./numbers.js";

/** The symbol of every ASCII byte that is in no word. A word spells it `_`. */
const BOUNDARY: i32 = 0;
const OTHER: i32 = 1;
const SMALL_A: i32 = 0x61;

export class WordGroup {
  constructor(
    /** What is found when any of the words is. */
    readonly bits: i32,
    /**
     * In lower case, separated by whitespace. A word matches anywhere, unless `_` ties it to a boundary. `0` stands for
     * any digit if a word uses it, and otherwise digits are boundaries.
     */
    readonly words: string,
  ) {}
}

/** Its memory is never freed, so make each once. */
export class WordFinder {
  private readonly symbols: Uint8Array = new Uint8Array(256);
  private symbolCount: i32 = OTHER + 1;
  /** The next state, for each state and symbol. */
  private steps: Uint16Array = new Uint16Array(0);
  private found: Int32Array = new Int32Array(0);
  private stateCount: i32 = 1;

  constructor(groups: WordGroup[]) {
    const spelling = new ByteBuffer();
    for (let group = 0; group < groups.length; group++) spelling.appendString(groups[group].words);
    this.assignSymbols(spelling);
    this.steps = new Uint16Array((spelling.length + 1) * this.symbolCount);
    this.found = new Int32Array(spelling.length + 1);
    for (let group = 0; group < groups.length; group++) {
      const list = words(groups[group].words);
      for (let index = 0; index < list.length; index++) {
        spelling.clear();
        spelling.appendString(list[index]);
        this.addWord(spelling, groups[group].bits);
      }
    }
    this.linkFailures();
  }

  /** The bits of each group that has a word in the bytes. */
  findInText(start: i32, end: i32): i32 {
    const symbols = this.symbols;
    const steps = this.steps;
    const found = this.found;
    const symbolCount = this.symbolCount;
    let state = this.step(0, BOUNDARY);
    let bits = 0;
    for (let position = start; position < end; position++) {
      state = steps[state * symbolCount + symbols[byteAt(position)]];
      bits |= found[state];
    }
    return bits | found[this.step(state, BOUNDARY)];
  }

  /** The same for a name, in which a capital after a small letter starts a word, as in `topNav`. */
  findInName(start: i32, end: i32): i32 {
    let state = this.step(0, BOUNDARY);
    let bits = 0;
    let last = 0;
    for (let position = start; position < end; position++) {
      const byte = byteAt(position);
      if (toLowerCase(byte) !== byte && last >= SMALL_A) {
        state = this.step(state, BOUNDARY);
        bits |= this.found[state];
      }
      state = this.step(state, this.symbols[byte]);
      bits |= this.found[state];
      last = byte;
    }
    return bits | this.found[this.step(state, BOUNDARY)];
  }

  private step(state: i32, symbol: i32): i32 {
    return this.steps[state * this.symbolCount + symbol];
  }

  private assignSymbols(spelling: ByteBuffer): void {
    const symbols = this.symbols;
    symbols.fill(OTHER, Byte.LastAscii + 1);
    for (let index = 0; index < spelling.length; index++) {
      const byte = spelling.at(index);
      if (byte > Byte.Space && byte !== Byte.Underscore && (symbols[byte] as i32) <= OTHER)
        symbols[byte] = this.symbolCount++;
    }
    for (let byte = 0; byte <= Byte.LastAscii; byte++) {
      if (isDigit(byte)) symbols[byte] = symbols[Byte.Zero];
      else if (isLetter(byte)) symbols[byte] = max(OTHER, symbols[toLowerCase(byte)]);
    }
  }

  private addWord(word: ByteBuffer, bits: i32): void {
    let state = 0;
    for (let index = 0; index < word.length; index++) {
      const at = state * this.symbolCount + this.symbols[word.at(index)];
      if (this.steps[at] === 0) this.steps[at] = this.stateCount++;
      state = this.steps[at];
    }
    this.found[state] |= bits;
  }

  /** Fills each missing step with the step of the longest suffix that starts some word. */
  private linkFailures(): void {
    const suffixes = new Int32Array(this.stateCount);
    const queue = new Int32Array(this.stateCount);
    for (let head = 0, tail = 1; head < tail; head++) {
      const state = queue[head];
      this.found[state] |= this.found[suffixes[state]];
      for (let symbol = 0; symbol < this.symbolCount; symbol++) {
        const next = this.step(state, symbol);
        const fallback = state === 0 ? 0 : this.step(suffixes[state], symbol);
        if (next === 0) {
          this.steps[state * this.symbolCount + symbol] = fallback;
        } else {
          suffixes[next] = fallback;
          queue[tail++] = next;
        }
      }
    }
  }
}
