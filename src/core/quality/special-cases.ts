/** Looks up the words that spaCy's tokenizer cuts by a list and not by its rules. */

import { Byte } from "../bytes/ascii.js";
import { reply } from "../reply.js";
import { byteAt, findByte } from "../target.js";
import { hashBytes } from "../tokens/hashing.js";
import * as host from "../tokens/host.js";

const FILTER_SHIFT = 16;
export const LENGTH_BITS: i32 = 4;

export class SpecialCases {
  /** Spares nearly every word the look-up in the map. */
  private readonly filter: Uint8Array = new Uint8Array(1 << (32 - FILTER_SHIFT));
  private readonly lengths: Map<i32, i32> = new Map<i32, i32>();

  constructor() {
    host.readSpecialCases();
    for (let start = reply.start; start < reply.end; ) {
      const space = findByte(Byte.Space, start, reply.end);
      const end = findByte(Byte.LineFeed, space, reply.end);
      let lengths = 0;
      for (let at = space - 1; at >= start; at--) lengths = (lengths << LENGTH_BITS) | (byteAt(at) - Byte.Zero);
      const hash = hashBytes(space + 1, end);
      this.filter[hash >>> FILTER_SHIFT] = 1;
      this.lengths.set(hash, lengths);
      start = end + 1;
    }
  }

  mayHave(hash: i32): boolean {
    return this.filter[hash >>> FILTER_SHIFT] !== 0;
  }

  /** The lengths of the tokens of the word with this hash, the first one lowest. 0 if it is no special case. */
  lengthsOf(hash: i32): i32 {
    return this.mayHave(hash) && this.lengths.has(hash) ? (this.lengths.get(hash) as i32) : 0;
  }
}
