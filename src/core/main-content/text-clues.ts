/** Reads the first and last bytes of each block, once the page has ended and lists and tables have become one. */

import { Byte, isWhitespace, Word, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { min } from "../bytes/numbers.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { WordFinder } from "../bytes/word-finder.js";
import { byteAt, imul, wordAt } from "../target.js";
import { HASH_FACTOR, mixed } from "./hashing.js";
import { countInRange } from "./kernels.js";
import { Blocks, HEAD_BYTES } from "./outline.js";
import { PageHead } from "./page-head.js";
import { share } from "./scales.js";
import { lineWords } from "./vocabulary.js";

/** How a line may end, from the least like a sentence to the most. Any other ending is 0. */
const ENDING_SIGNS: string[] = ["... … ] » › → >", ": ：", "? ？ ؟", '" ” 」 )', ". ! 。 ． ！ ۔ । ။ ។"];
export const TRAILING_OFF: i32 = 1;
export const INTRODUCING: i32 = 2;
const THREE_DOTS: i32 = 0x2e2e2e;

/** The words of a longer block say little, beyond the first few. */
const LONG_BLOCK: i32 = 120;
const OPENING_BYTES: i32 = 20;
const SLOT_BITS: i32 = 15;
const LONGEST_TITLE: i32 = 600;

/** The bits of a slot: which of the page's summaries have a run of bytes. */
const enum Summary {
  Title = 1,
  Description = 2,
  LinkedData = 4,
}

/** Runs serve any language. Shorter ones, of two Cyrillic letters, would be found anywhere. */
const RUN: i32 = 8;

function slotAt(position: i32): i32 {
  const first = imul(wordAt(position) | Word.CaseBits, HASH_FACTOR);
  return imul(first ^ (first >>> 15) ^ (wordAt(position + 4) | Word.CaseBits), HASH_FACTOR) >>> (32 - SLOT_BITS);
}

let shared: ClueReader | null = null;

export function readTextClues(blocks: Blocks, title: ByteBuffer, head: PageHead): void {
  if (shared === null) shared = new ClueReader();
  (shared as ClueReader).read(blocks, title, head);
}

class ClueReader {
  private readonly finder: WordFinder = new WordFinder(lineWords());
  private readonly summaries: Uint8Array = new Uint8Array(1 << SLOT_BITS);
  private readonly scratch: ByteBuffer = new ByteBuffer();
  /** By a sign's bytes, the last lowest. */
  private readonly endings: Map<i32, i32> = new Map<i32, i32>();

  constructor() {
    for (let rank = 0; rank < ENDING_SIGNS.length; rank++) {
      const signs = words(ENDING_SIGNS[rank]);
      for (let index = 0; index < signs.length; index++) this.endings.set(this.codeOf(signs[index]), rank + 1);
    }
  }

  read(blocks: Blocks, title: ByteBuffer, head: PageHead): void {
    this.summaries.fill(0);
    this.learn(this.collapsed(title), Summary.Title);
    this.learn(head.description, Summary.Description);
    this.learn(head.linkedText, Summary.LinkedData);
    for (let block = 0; block < blocks.count; block++) this.readBlock(blocks, block);
  }

  private codeOf(sign: string): i32 {
    this.scratch.clear();
    this.scratch.appendString(sign);
    let code = 0;
    for (let index = 0; index < this.scratch.length; index++) code = (code << 8) | this.scratch.at(index);
    return code;
  }

  private collapsed(text: ByteBuffer): ByteBuffer {
    const start = trimmedStart(text.start, text.end);
    const end = min(start + LONGEST_TITLE, trimmedEnd(start, text.end));
    this.scratch.clear();
    for (let position = start; position < end; position++) {
      if (!isWhitespace(byteAt(position))) this.scratch.push(byteAt(position));
      else if (!isWhitespace(byteAt(position - 1))) this.scratch.push(Byte.Space);
    }
    return this.scratch;
  }

  private learn(text: ByteBuffer, mark: i32): void {
    for (let position = text.start; position + RUN <= text.end; position++) {
      const slot = slotAt(position);
      this.summaries[slot] = mark | this.summaries[slot];
    }
  }

  private readBlock(blocks: Blocks, block: i32): void {
    const start = blocks.heads.start + block * HEAD_BYTES;
    let end = start + blocks.headLength[block];
    while (end > start && byteAt(end - 1) <= Byte.Space) end--;
    // Long blocks that start alike are as good as the same.
    let hash = min(blocks.size[block], LONG_BLOCK);
    for (let position = start; position < end; position += 4) {
      hash = mixed(hash, wordAt(position) & (-1 >>> (32 - 8 * min(4, end - position))));
    }
    let inTitle = 0;
    let inDescription = 0;
    let inLinkedData = 0;
    // One run more than there are, so that a few bytes cannot score high.
    let runs = 1;
    for (let position = start; position + RUN <= end; position += 4, runs++) {
      const summaries: i32 = this.summaries[slotAt(position)];
      inTitle += summaries & Summary.Title;
      inDescription += summaries & Summary.Description;
      inLinkedData += summaries & Summary.LinkedData;
    }
    blocks.inTitle[block] = share(inTitle, runs * Summary.Title);
    blocks.inDescription[block] = share(inDescription, runs * Summary.Description);
    blocks.inLinkedData[block] = share(inLinkedData, runs * Summary.LinkedData);
    blocks.capitals[block] = share(countInRange(0x41, 0x5a, start, end), end - start);
    blocks.digits[block] = share(countInRange(0x30, 0x39, start, end), end - start);
    blocks.textHash[block] = hash;
    const wordsEnd = blocks.size[block] > LONG_BLOCK ? min(end, start + OPENING_BYTES) : end;
    blocks.words[block] = this.finder.findInText(start, wordsEnd);
    blocks.ending[block] = this.endingOf(blocks.tail[block]);
  }

  private endingOf(tail: i32): i32 {
    const isAscii = (tail & 0x80) === 0;
    const sign = isAscii ? (tail === THREE_DOTS ? tail : tail & 0xff) : tail & 0x4000 ? tail & 0xffff : tail;
    return this.endings.has(sign) ? (this.endings.get(sign) as i32) : 0;
  }
}
