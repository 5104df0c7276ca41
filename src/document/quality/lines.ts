/** The lines of a text that are not blank, as columns of numbers, and the counting of repeats among them. */

import { FirstSeen } from "../first-seen.js";
import { combine } from "../hashing.js";

export interface Repeats {
  /** How many lines or paragraphs there are. */
  total: number;
  /** How many stand for the second time or later, and the characters in those. */
  count: number;
  characters: number;
}

export class Lines {
  count = 0;
  /** Byte offsets, without the spaces at either end. */
  readonly start: Int32Array;
  readonly end: Int32Array;
  /** Characters with those spaces, and without. */
  readonly length: Int32Array;
  readonly trimmedLength: Int32Array;
  /** Of the line without those spaces. */
  readonly hash: Int32Array;
  /** Runs of characters between spaces, and the length of the longest. */
  readonly chunks: Int32Array;
  readonly longestChunk: Int32Array;
  readonly tokens: Int32Array;
  readonly sentences: Int32Array;
  readonly startsParagraph: Uint8Array;
  private readonly seen = new FirstSeen();

  constructor(capacity: number) {
    const column = (): Int32Array => new Int32Array(capacity);
    this.start = column();
    this.end = column();
    this.length = column();
    this.trimmedLength = column();
    this.hash = column();
    this.chunks = column();
    this.longestChunk = column();
    this.tokens = column();
    this.sentences = column();
    this.startsParagraph = new Uint8Array(capacity);
  }

  /** `lengths` is one of the two columns, and so says whether the spaces at the ends count. */
  repeatedLines(chosen: number[], lengths: Int32Array): Repeats {
    const repeats = this.beginRepeats(chosen.length);
    for (const line of chosen) this.note(repeats, this.hash[line], lengths[line]);
    return repeats;
  }

  repeatedParagraphs(): Repeats {
    const repeats = this.beginRepeats(this.count);
    for (let line = 0; line < this.count; ) {
      let hash = 0;
      let length = -1;
      do {
        hash = combine(hash, this.hash[line]);
        length += this.length[line++] + 1;
      } while (line < this.count && !this.startsParagraph[line]);
      this.note(repeats, hash, length);
    }
    return repeats;
  }

  private beginRepeats(most: number): Repeats {
    this.seen.reset(most);
    return { total: 0, count: 0, characters: 0 };
  }

  private note(repeats: Repeats, hash: number, length: number): void {
    const index = repeats.total++;
    if (this.seen.firstIndex(combine(hash, length), index) === index) return;
    repeats.count++;
    repeats.characters += length;
  }
}
