/** What is measured in each line that is not empty, and the counting of repeats among lines and paragraphs. */

import { FirstSeen } from "../tokens/first-seen.js";
import { combine, hashBytes } from "../tokens/hashing.js";

export class Line {
  /** Without the spaces at either end. */
  start: i32 = 0;
  end: i32 = 0;
  /** Characters with those spaces, and without. */
  length: i32 = 0;
  trimmedLength: i32 = 0;
  /** Runs of characters between spaces, and the length of the longest. */
  chunks: i32 = 0;
  longestChunk: i32 = 0;
  tokens: i32 = 0;
  sentences: i32 = 0;
  startsParagraph: boolean = false;

  get hash(): i32 {
    return hashBytes(this.start, this.end);
  }
}

/** A repeat is any occurrence after the first. */
export class Repeats {
  /** All the lines or paragraphs. */
  total: i32 = 0;
  count: i32 = 0;
  characters: i32 = 0;
  private readonly seen: FirstSeen = new FirstSeen();

  /** Of the first `count` lines. */
  find(lines: Line[], count: i32, inParagraphs: boolean): void {
    this.total = this.count = this.characters = 0;
    this.seen.reset(count);
    for (let index = 0; index < count; this.total++) {
      let hash = 0;
      let length = -1;
      do {
        const line = lines[index++];
        hash = combine(hash, line.hash);
        length += line.length + 1;
      } while (inParagraphs && index < count && !lines[index].startsParagraph);
      if (this.seen.firstIndex(combine(hash, length), this.total) === this.total) continue;
      this.count++;
      this.characters += length;
    }
  }
}
