/**
 * The MinHash band keys of a text: 112 least hashes of its runs of five words, in 14 bands of 8.
 *
 * The 112 come from the "fast similarity sketch" of Dahlgaard, Knudsen and Thorup. In each round every run is hashed
 * once, into one of 112 bins, and the rounds stop when no bin is empty. Two texts agree in a bin as often as their
 * Jaccard similarity says, just as with 112 hash functions, but an ordinary text needs one or two rounds.
 */

import { FirstSeen } from "../first-seen.js";
import { addCharacter, combine, EMPTY_HASH, mix } from "../hashing.js";
import { scratchFor } from "../scratch.js";
import { hashWords } from "./words.js";

export const BANDS = 14;
export const BAND_SIZE = 8;
export const SHINGLE_WORDS = 5;
const BINS = BANDS * BAND_SIZE;
/** So many different runs leave no bin empty, but for once in a million. */
const RUNS_THAT_FILL_ALL_BINS = 2048;
const KEY_BYTES = 8;
const EMPTY_BIN = 0x7fffffff;
/** The round stands above the hash in a bin's value, so that an earlier round always wins. */
const ROUND_SHIFT = 23;

const least = new Int32Array(BINS);
/** The two hashes of the run that holds each bin. */
const winnerHigh = new Int32Array(BINS);
const winnerLow = new Int32Array(BINS);
const keyBytes = Buffer.alloc(BANDS * KEY_BYTES);

/** The runs of words of one text, each as two hashes that are independent of each other. */
class Shingles {
  count = 0;
  readonly high: Int32Array;
  readonly low: Int32Array;
  private readonly seen = new FirstSeen();

  constructor(capacity: number) {
    this.high = new Int32Array(capacity + 1);
    this.low = new Int32Array(capacity + 1);
  }

  /** A text of under five words is one run. One without words is a copy only of the very same text. */
  read(text: Uint8Array): void {
    // Each run takes the place of its first word.
    const { high, low, low: words } = this;
    let wordCount = hashWords(text, words);
    if (wordCount === 0) words[wordCount++] = text.reduce(addCharacter, EMPTY_HASH);
    const width = Math.min(wordCount, SHINGLE_WORDS);
    this.count = wordCount - width + 1;
    for (let start = 0; start < this.count; start++) {
      let first = 0;
      let second = 0;
      for (let at = start; at < start + width; at++) {
        first = combine(first, words[at]);
        second = Math.imul(second ^ (second >>> 13) ^ words[at], 0x85ebca6b);
      }
      high[start] = first;
      low[start] = second;
    }
  }

  /** So that a long text of a few runs, over and over, does not cost its length in every round. */
  dropRepeats(): void {
    const { high, low, seen } = this;
    let kept = 0;
    seen.reset(this.count);
    for (let at = 0; at < this.count; at++) {
      if (seen.firstIndex(high[at], at) !== at) continue;
      high[kept] = high[at];
      low[kept++] = low[at];
    }
    this.count = kept;
  }
}

const shinglesFor = scratchFor((capacity) => new Shingles(capacity));

/** After as many rounds as there are bins, each round fills one bin with certainty. */
function playRound({ high, low, count }: Shingles, round: number): void {
  const seed = mix(round + 1);
  for (let at = 0; at < count; at++) {
    const hash = mix((high[at] ^ seed) + Math.imul(low[at], 2 * round + 1));
    const bin = round < BINS ? ((hash & 0xffff) * BINS) >>> 16 : round - BINS;
    const value = (round << ROUND_SHIFT) | (Math.imul(hash, 0x9e3779b1) >>> (32 - ROUND_SHIFT));
    if (value >= least[bin]) continue;
    least[bin] = value;
    winnerHigh[bin] = high[at];
    winnerLow[bin] = low[at];
  }
}

/** Each key is 16 hexadecimal digits, and takes in its band's number, so that keys of different bands never meet. */
export function bandKeys(text: Uint8Array): string[] {
  const shingles = shinglesFor(text.length);
  shingles.read(text);
  least.fill(EMPTY_BIN);
  for (let round = 0; least.includes(EMPTY_BIN); round++) {
    if (round === 1 && shingles.count > RUNS_THAT_FILL_ALL_BINS) shingles.dropRepeats();
    playRound(shingles, round);
  }
  for (let band = 0; band < BANDS; band++) {
    let [high, low] = [band, band];
    for (let bin = band * BAND_SIZE; bin < (band + 1) * BAND_SIZE; bin++) {
      high = mix(high + winnerHigh[bin]);
      low = mix(low + winnerLow[bin]);
    }
    keyBytes.writeInt32BE(high, band * KEY_BYTES);
    keyBytes.writeInt32BE(low, band * KEY_BYTES + 4);
  }
  const hex = keyBytes.toString("hex");
  return Array.from({ length: BANDS }, (_, band) => hex.slice(2 * KEY_BYTES * band, 2 * KEY_BYTES * (band + 1)));
}
