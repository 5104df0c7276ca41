/**
 * The MinHash signature of a text: 112 least hashes of its runs of five words, folded into 14 keys of 8 each.
 *
 * The 112 come from the "fast similarity sketch" of Dahlgaard, Knudsen and Thorup. In each round every run is hashed
 * once, into one of 112 bins, and the rounds stop when no bin is empty. Two texts agree in a bin as often as their
 * Jaccard similarity says, just as with 112 hash functions, but an ordinary text needs one or two rounds.
 */

import { imul, setWord } from "../target.js";
import { FirstSeen } from "../tokens/first-seen.js";
import { mix } from "../tokens/hashing.js";

const BANDS = 14;
const BAND_SIZE = 8;
const BINS = BANDS * BAND_SIZE;
const RUN_WORDS = 5;
export const KEYS_BYTES: i32 = BANDS * 8;
const EMPTY_BIN = 0x7fffffff;
/** The round stands above the hash in a bin's value, so that an earlier round always wins. */
const ROUND_SHIFT = 23;
/** Half as many different runs fill every bin in the first round, so no more are ever needed. */
const MOST_RUNS_HELD = 8192;

export class Sketch {
  private words: i32 = 0;
  /** The last four words, the latest first. */
  private back1: i32 = 0;
  private back2: i32 = 0;
  private back3: i32 = 0;
  private back4: i32 = 0;
  /** The runs that later rounds may need, each as two hashes that are independent of each other. */
  private held: i32 = 0;
  private readonly high: Int32Array = new Int32Array(MOST_RUNS_HELD);
  private readonly low: Int32Array = new Int32Array(MOST_RUNS_HELD);
  private readonly least: Int32Array = new Int32Array(BINS);
  /** The hashes of the run that has each bin. */
  private readonly winnerHigh: Int32Array = new Int32Array(BINS);
  private readonly winnerLow: Int32Array = new Int32Array(BINS);
  private readonly seen: FirstSeen = new FirstSeen();

  begin(): void {
    this.words = this.held = this.back1 = this.back2 = this.back3 = this.back4 = 0;
    this.least.fill(EMPTY_BIN);
  }

  addWord(hash: i32): void {
    if (++this.words >= RUN_WORDS) this.addRun(hash);
    this.back4 = this.back3;
    this.back3 = this.back2;
    this.back2 = this.back1;
    this.back1 = hash;
  }

  /** A key takes in its band's number, so that keys of different bands never meet. */
  writeKeys(to: i32): void {
    // A text of under five words is one run.
    if (this.words < RUN_WORDS) this.addRun(0);
    let round = 0;
    do this.runRound(round++);
    while (this.hasEmptyBin());
    for (let band = 0; band < BANDS; band++) {
      let high = band;
      let low = band;
      for (let bin = band * BAND_SIZE; bin < (band + 1) * BAND_SIZE; bin++) {
        high = mix(high ^ this.winnerHigh[bin]);
        low = mix(low ^ this.winnerLow[bin]);
      }
      setWord(to + band * 8, high);
      setWord(to + band * 8 + 4, low);
    }
  }

  /** @inline */
  private addRun(last: i32): void {
    if (this.held === MOST_RUNS_HELD) this.makeRoom();
    const high = imul(this.back4, 0x3c6ef373) + imul(this.back3, 0x510e527f) + imul(this.back2, 0x1f83d9ab);
    const low = imul(this.back4, 0x6a09e667) ^ imul(this.back3, 0x5be0cd19) ^ imul(this.back2, 0x428a2f99);
    this.high[this.held] = high + imul(this.back1, 0x71374491) + last;
    this.low[this.held++] = low ^ imul(this.back1, 0x3956c25b) ^ imul(last, 0x59f111f1);
  }

  /** Runs the first round early. If that leaves a bin empty, the runs are mostly repeats, and one of each is kept. */
  private makeRoom(): void {
    this.runRound(0);
    const count = this.hasEmptyBin() ? this.held : 0;
    this.held = 0;
    this.seen.reset(count);
    for (let run = 0; run < count && this.held < MOST_RUNS_HELD >> 1; run++) {
      if (this.seen.firstIndex(this.high[run], run) !== run) continue;
      this.high[this.held] = this.high[run];
      this.low[this.held++] = this.low[run];
    }
  }

  /** After as many rounds as there are bins, each round fills one bin with certainty. */
  private runRound(round: i32): void {
    const seed = mix(round + 1);
    for (let run = 0; run < this.held; run++) {
      const high = this.high[run];
      const low = this.low[run];
      const hash = mix(mix(high ^ seed) ^ low);
      const bin = round < BINS ? ((hash & 0xffff) * BINS) >>> 16 : round - BINS;
      const value = (round << ROUND_SHIFT) | (imul(hash, 0x2545f491) >>> (32 - ROUND_SHIFT));
      if (value >= this.least[bin]) continue;
      this.least[bin] = value;
      this.winnerHigh[bin] = high;
      this.winnerLow[bin] = low;
    }
  }

  private hasEmptyBin(): boolean {
    for (let bin = 0; bin < BINS; bin++) if (this.least[bin] === EMPTY_BIN) return true;
    return false;
  }
}
