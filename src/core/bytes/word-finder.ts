/** Finds which groups of words have a word in some bytes, in one step a byte (Aho and Corasick's automaton). */

import { byteAt } from "../target.js";
import { Byte, isDigit, isLetter, toLowerCase, words } from "./ascii.js";
import { ByteBuffer } from "./byte-buffer.js";
import { max } from "./numbers.js";

/** The symbol of every ASCII byte that is in no word. A word spells it `_`. */
const BOUNDARY: i32 = 0;
const OTHER: i32 = 1;
const SMALL_A: i32 = 0x61;

/** One comparison, whose branch is seldom taken. */
function isCapital(byte: i32): boolean {
  return ((byte - 0x41) & 0xff) < 26;
}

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

/** A word on its way into the automaton. */
class NewWord {
  state: i32 = 0;

  constructor(
    /** The offset of its next byte in the spelling of all the words. */
    public offset: i32,
    readonly bits: i32,
  ) {}
}

/** Its memory is never freed, so make each once. */
export class WordFinder {
  private readonly symbols: Uint8Array = new Uint8Array(256);
  private symbolCount: i32 = OTHER + 1;
  /** The next state, for each state and symbol. */
  private steps: Uint16Array = new Uint16Array(0);
  private found: Int32Array = new Int32Array(0);

  constructor(groups: WordGroup[]) {
    const spelling = new ByteBuffer();
    const newWords: NewWord[] = [];
    for (let group = 0; group < groups.length; group++) {
      const list = words(groups[group].words);
      for (let index = 0; index < list.length; index++) {
        newWords.push(new NewWord(spelling.length, groups[group].bits));
        spelling.appendString(list[index]);
        spelling.push(Byte.Space);
      }
    }
    this.assignSymbols(spelling);
    const mostStates = spelling.length - newWords.length + 1;
    this.steps = new Uint16Array(mostStates * this.symbolCount);
    this.found = new Int32Array(mostStates);
    this.addWords(spelling, newWords);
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
    const symbols = this.symbols;
    const steps = this.steps;
    const found = this.found;
    const symbolCount = this.symbolCount;
    let state = this.step(0, BOUNDARY);
    let bits = 0;
    let last = 0;
    for (let position = start; position < end; position++) {
      const byte = byteAt(position);
      if (isCapital(byte) && last >= SMALL_A) {
        state = this.step(state, BOUNDARY);
        bits |= found[state];
      }
      state = steps[state * symbolCount + symbols[byte]];
      bits |= found[state];
      last = byte;
    }
    return bits | found[this.step(state, BOUNDARY)];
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

  /**
   * Adds one byte of every word in each round. A new state takes over the steps of its longest suffix that starts some
   * word. That is shorter, so its steps are complete when the round ends.
   */
  private addWords(spelling: ByteBuffer, unfinished: NewWord[]): void {
    const steps = this.steps;
    const width = this.symbolCount;
    const suffixes = new Int32Array(this.found.length);
    for (let count = 1; unfinished.length > 0; ) {
      const firstOfRound = count;
      let kept = 0;
      for (let index = 0; index < unfinished.length; index++) {
        const word = unfinished[index];
        const at = word.state * width + this.symbols[spelling.at(word.offset++)];
        if ((steps[at] as i32) < firstOfRound) {
          suffixes[count] = steps[at];
          steps[at] = count++;
        }
        word.state = steps[at];
        if (spelling.at(word.offset) === Byte.Space) this.found[word.state] |= word.bits;
        else unfinished[kept++] = word;
      }
      unfinished.length = kept;
      for (let state = firstOfRound; state < count; state++) {
        steps.copyWithin(state * width, suffixes[state] * width, (suffixes[state] + 1) * width);
        this.found[state] |= this.found[suffixes[state]];
      }
    }
  }
}
