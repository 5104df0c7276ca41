/** Finds which of up to 32 lists have a word in some bytes, in one step a byte (Aho and Corasick's automaton). */

import { Byte, isDigit, isLetter } from "../../html/bytes.js";

/** The symbol of every ASCII byte that is in no word. A list spells it `_`. */
const BOUNDARY = 0;
const OTHER = 1;

const isCapital = (byte: number): boolean => (byte - 0x41) >>> 0 < 26;

export class WordFinder {
  private readonly symbols = new Uint8Array(256).fill(OTHER, Byte.LastAscii + 1);
  private readonly width: number;
  private readonly steps: Uint16Array;
  private readonly found: Int32Array;

  /**
   * Each list has lower-case words, separated by whitespace. A word matches anywhere, unless `_` ties it to a boundary.
   * `0` stands for any digit if a list uses it, and otherwise digits are boundaries.
   */
  constructor(lists: string[]) {
    if (lists.length > 32) throw new RangeError("There is a bit for no more than 32 lists of words");
    const words = lists.map((list) => list.split(/\s+/).map((word) => Buffer.from(word.replaceAll("_", " "))));
    const spelling = Buffer.concat(words.flat());
    this.width = this.assignSymbols(spelling);
    this.steps = new Uint16Array((spelling.length + 1) * this.width);
    this.found = new Int32Array(spelling.length + 1);
    let states = 1;
    for (const [index, list] of words.entries()) {
      for (const word of list) {
        let state = 0;
        for (const byte of word) state = this.steps[state * this.width + this.symbols[byte]] ||= states++;
        this.found[state] |= 1 << index;
      }
    }
    this.linkFailures();
  }

  /** A bit for each list that has a word in the bytes. */
  findInText(view: DataView, start: number, end: number): number {
    const { symbols, steps, found, width } = this;
    let state = steps[BOUNDARY];
    let lists = 0;
    for (let position = start; position < end; position = (position + 1) | 0) {
      state = steps[Math.imul(state, width) + symbols[view.getUint8(position)]];
      lists |= found[state];
    }
    return lists | found[steps[Math.imul(state, width) + BOUNDARY]];
  }

  /** The same for a name, in which a capital after a small letter starts a word, as in `topNav`. */
  find(view: DataView, start: number, end: number): number {
    const { symbols, steps, found, width } = this;
    let state = steps[BOUNDARY];
    let lists = 0;
    let last = 0;
    for (let position = start; position < end; position++) {
      const byte = view.getUint8(position);
      if (isCapital(byte) && last > 0x60) {
        state = steps[Math.imul(state, width) + BOUNDARY];
        lists |= found[state];
      }
      state = steps[Math.imul(state, width) + symbols[byte]];
      lists |= found[state];
      last = byte;
    }
    return lists | found[steps[Math.imul(state, width) + BOUNDARY]];
  }

  private assignSymbols(spelling: Buffer): number {
    const { symbols } = this;
    let count = OTHER + 1;
    for (const byte of new Set(spelling)) if (byte !== Byte.Space) symbols[byte] = count++;
    for (let byte = 0; byte <= Byte.LastAscii; byte++) {
      if (isLetter(byte)) symbols[byte] = symbols[byte | Byte.CaseBit] || OTHER;
      else if (isDigit(byte)) symbols[byte] = symbols[0x30];
    }
    return count;
  }

  /** Fills each missing step with the step of the longest suffix that starts some word. */
  private linkFailures(): void {
    const { steps, found, width } = this;
    const suffixes = new Uint16Array(found.length);
    const queue = [...steps.subarray(0, width)].filter((state) => state !== 0);
    for (const state of queue) {
      found[state] |= found[suffixes[state]];
      for (let symbol = 0; symbol < width; symbol++) {
        const next = steps[state * width + symbol];
        const fallback = steps[suffixes[state] * width + symbol];
        if (next === 0) {
          steps[state * width + symbol] = fallback;
        } else {
          suffixes[next] = fallback;
          queue.push(next);
        }
      }
    }
  }
}
