/** Turns a page's true text into a label for each block: the share of its words that the true text accounts for. */

/** The lengths of the runs of words that are matched, in turn. */
const RUNS = [24, 10, 5];
/** A run that occurs more often than this is not searched any further. */
const MOST_CANDIDATES = 200;

class Alignment {
  /** For each word of the page, its place in the true text, or -1. */
  readonly places: Int32Array;
  /** For each true word, its place in the page, or -1. */
  private readonly pageOf: Int32Array;

  constructor(
    private readonly page: Int32Array,
    private readonly truth: Int32Array,
  ) {
    this.places = new Int32Array(page.length).fill(-1);
    this.pageOf = new Int32Array(truth.length).fill(-1);
  }

  /** Pairs each free run of the true text with the longest free run of the page that it starts. */
  matchRuns(length: number): void {
    const { page, truth, places, pageOf } = this;
    const starts = startsOfRuns(page, length, (start) => places[start] < 0 && page[start] >= 0);
    let last = 0;
    for (let place = 0; place < truth.length; place++) {
      if (pageOf[place] >= 0) {
        last = pageOf[place];
        continue;
      }
      let best = { start: 0, run: 0 };
      for (const start of starts.get(hashOfRun(truth, place, length)) ?? []) {
        const run = this.freeRun(start, place);
        const isNearer = Math.abs(start - last) < Math.abs(best.start - last);
        if (run > best.run || (run === best.run && isNearer)) best = { start, run };
      }
      if (best.run < length) continue;
      this.pair(best.start, place, best.run);
      last = best.start + best.run;
      place += best.run - 1;
    }
  }

  /** Pairs the words that are left one by one, each only near the place where its neighbours were found. */
  matchNearby(reach: number, length: number): void {
    const { truth, page, pageOf } = this;
    for (const step of [1, -1]) {
      let last = -1;
      for (let place = step > 0 ? 0 : truth.length - 1; place >= 0 && place < truth.length; place += step) {
        for (let distance = 1; last >= 0 && distance <= reach && pageOf[place] < 0; distance++) {
          const start = last + distance * step;
          if (page[start] !== truth[place] || this.freeRun(start, place) < length) continue;
          this.pair(start, place, length);
        }
        if (pageOf[place] >= 0) last = pageOf[place];
      }
    }
  }

  private freeRun(start: number, place: number): number {
    const { page, truth, places, pageOf } = this;
    let run = 0;
    while (places[start + run] < 0 && pageOf[place + run] < 0 && page[start + run] === truth[place + run]) run++;
    return run;
  }

  private pair(start: number, place: number, run: number): void {
    for (let index = 0; index < run; index++) {
      this.places[start + index] = place + index;
      this.pageOf[place + index] = start + index;
    }
  }
}

function hashOfRun(words: Int32Array, start: number, length: number): number {
  let hash = 0;
  for (let at = start; at < start + length; at++) hash = Math.imul(hash ^ words[at], 0x9e3779b1) >> 1;
  return hash;
}

function startsOfRuns(words: Int32Array, length: number, isFree: (start: number) => boolean): Map<number, number[]> {
  const starts = new Map<number, number[]>();
  for (let start = 0; start + length <= words.length; start++) {
    if (!isFree(start)) continue;
    const run = hashOfRun(words, start, length);
    const found = starts.get(run);
    if (found === undefined) starts.set(run, [start]);
    else if (found.length < MOST_CANDIDATES) found.push(start);
  }
  return starts;
}

/** How many words of each block are in the true text. Each true word is used once, so a repeated block counts once. */
export function matchedWords(blocks: string[][], truth: string[]): number[] {
  const numbers = new Map(truth.map((word, place) => [word, place]));
  const numbered = (words: string[]): Int32Array => new Int32Array(words.map((word) => numbers.get(word) ?? -1));
  const alignment = new Alignment(numbered(blocks.flat()), numbered(truth));
  for (const length of RUNS) alignment.matchRuns(length);
  alignment.matchNearby(300, 3);
  alignment.matchNearby(100, 2);
  alignment.matchRuns(3);
  alignment.matchNearby(30, 1);
  let end = 0;
  return blocks.map(({ length }) => {
    end += length;
    return alignment.places.subarray(end - length, end).filter((place) => place >= 0).length;
  });
}
