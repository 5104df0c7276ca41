/**
 * Repeated runs of tokens, for each length in turn. A run can be repeated only if it is without its last token, so each
 * length looks only at what the one before has left. In prose that is a quarter of the places after the first round.
 */

import { FirstSeen } from "../first-seen.js";
import { combine } from "../hashing.js";
import type { Tokens } from "./tokens.js";

export class NGrams {
  /** The length of the runs that the arrays describe. */
  private n = 1;
  /** How many runs stand more than once. For each: its first token, its hash, and which of them is its first copy. */
  private count = 0;
  private readonly starts: Int32Array;
  private readonly hashes: Int32Array;
  private readonly firsts: Int32Array;
  /** By first copy. */
  private readonly copies: Int32Array;
  private readonly seen = new FirstSeen();

  constructor(private readonly tokens: Tokens) {
    const column = (): Int32Array => new Int32Array(tokens.hashes.length);
    this.starts = column();
    this.hashes = column();
    this.firsts = column();
    this.copies = column();
  }

  /** After this, lengths must be asked for in rising order. */
  begin(): void {
    this.n = 1;
  }

  /** The characters of the commonest run, with spaces between its tokens, times its count. The first wins a tie. */
  commonest(n: number): number {
    if (this.tokens.count < n) return 0;
    this.lengthenTo(n);
    let start = 0;
    let most = 1;
    for (let run = 0; run < this.count; run++) {
      if (this.copies[this.firsts[run]] <= most) continue;
      most = this.copies[this.firsts[run]];
      start = this.starts[run];
    }
    return (this.charactersFrom(start) + n - 1) * most;
  }

  /** The characters of the runs that were seen before, in a scan that jumps past each of them. */
  repeated(n: number): number {
    this.lengthenTo(n);
    const { starts, firsts, copies } = this;
    let characters = 0;
    let next = 0;
    for (let run = 0; run < this.count; run++) {
      if (starts[run] < next) continue;
      // The count has done its work, so zero can mark a run that the scan has met.
      if (copies[firsts[run]] > 0) copies[firsts[run]] = 0;
      else {
        characters += this.charactersFrom(starts[run]);
        next = starts[run] + n;
      }
    }
    return characters;
  }

  private charactersFrom(start: number): number {
    return this.tokens.offsets[start + this.n] - this.tokens.offsets[start];
  }

  private lengthenTo(n: number): void {
    if (this.n === 1) {
      this.count = this.tokens.count;
      for (let run = 0; run < this.count; run++) {
        this.starts[run] = run;
        this.hashes[run] = this.tokens.hashes[run];
      }
    }
    while (this.n < n) this.lengthen();
  }

  private lengthen(): void {
    const { starts, hashes, firsts, copies, seen, count, n } = this;
    const tokenHashes = this.tokens.hashes;
    let candidates = 0;
    seen.reset(count);
    for (let run = 0; run + 1 < count; run++) {
      const start = starts[run];
      // The longer run must also be repeated without its first token.
      if (starts[run + 1] !== start + 1) continue;
      const hash = combine(hashes[run], tokenHashes[start + n]);
      const first = seen.firstIndex(hash, candidates);
      copies[candidates] = 0;
      copies[first]++;
      starts[candidates] = start;
      hashes[candidates] = hash;
      firsts[candidates++] = first;
    }
    let kept = 0;
    for (let run = 0; run < candidates; run++) {
      const first = firsts[run];
      starts[kept] = starts[run];
      hashes[kept] = hashes[run];
      firsts[kept] = first;
      kept += copies[first] > 1 ? 1 : 0;
    }
    this.count = kept;
    this.n = n + 1;
  }
}
