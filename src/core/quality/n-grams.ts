/**
 * Repeated runs of tokens, for each length in turn. A run can be repeated only if it is without its last token, so each
 * length looks only at what the one before has left. In prose that is a quarter of the places after the first round.
 */

import { bit, grown } from "../bytes/numbers.js";
import { FirstSeen } from "../tokens/first-seen.js";
import { combine } from "../tokens/hashing.js";
import { Tokens } from "./tokens.js";

export class NGrams {
  /** The length of the runs that the arrays describe. */
  private n: i32 = 1;
  /** How many runs stand more than once. For each: its first token, its hash, and which of them is its first copy. */
  private count: i32 = 0;
  private starts: Int32Array = new Int32Array(0);
  private hashes: Int32Array = new Int32Array(0);
  private firsts: Int32Array = new Int32Array(0);
  /** By first copy. */
  private copies: Int32Array = new Int32Array(0);
  private readonly seen: FirstSeen = new FirstSeen();

  /** After this, lengths must be asked for in rising order. */
  begin(): void {
    this.n = 1;
  }

  /** The characters of the commonest run, with spaces between its tokens, times its count. The first wins a tie. */
  commonest(tokens: Tokens, n: i32): i32 {
    if (tokens.count < n) return 0;
    this.lengthenTo(tokens, n);
    let start = 0;
    let most = 1;
    for (let run = 0; run < this.count; run++) {
      if (this.copies[this.firsts[run]] <= most) continue;
      most = this.copies[this.firsts[run]];
      start = this.starts[run];
    }
    return (this.charactersFrom(tokens, start) + n - 1) * most;
  }

  /** The characters of the runs that were seen before, in a scan that jumps past each of them. */
  repeated(tokens: Tokens, n: i32): i32 {
    this.lengthenTo(tokens, n);
    const starts = this.starts;
    const firsts = this.firsts;
    const copies = this.copies;
    let characters = 0;
    let next = 0;
    for (let run = 0; run < this.count; run++) {
      if (starts[run] < next) continue;
      // The count has done its work, so zero can mark a run that the scan has met.
      if (copies[firsts[run]] > 0) copies[firsts[run]] = 0;
      else {
        characters += this.charactersFrom(tokens, starts[run]);
        next = starts[run] + n;
      }
    }
    return characters;
  }

  private charactersFrom(tokens: Tokens, start: i32): i32 {
    return tokens.offsets[start + this.n] - tokens.offsets[start];
  }

  private lengthenTo(tokens: Tokens, n: i32): void {
    if (this.n === 1) this.takeTokens(tokens);
    while (this.n < n) this.lengthen(tokens);
  }

  private takeTokens(tokens: Tokens): void {
    this.count = tokens.count;
    if (this.starts.length < this.count) {
      this.starts = grown(this.starts, this.count);
      this.hashes = grown(this.hashes, this.count);
      this.firsts = grown(this.firsts, this.count);
      this.copies = grown(this.copies, this.count);
    }
    for (let run = 0; run < this.count; run++) {
      this.starts[run] = run;
      this.hashes[run] = tokens.hashes[run];
    }
  }

  private lengthen(tokens: Tokens): void {
    const starts = this.starts;
    const hashes = this.hashes;
    const firsts = this.firsts;
    const copies = this.copies;
    const seen = this.seen;
    const count = this.count;
    const n = this.n;
    const tokenHashes = tokens.hashes;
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
      kept += bit(copies[first] > 1);
    }
    this.count = kept;
    this.n = n + 1;
  }
}
