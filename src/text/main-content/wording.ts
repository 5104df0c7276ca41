/** Reads the first and last bytes of each block, once the page has ended and lists and tables have become one. */

import { Byte, viewOfString, Word } from "../../html/bytes.js";
import * as words from "../../html/word-marks.js";
import * as hashing from "./hashing.js";
import { type Blocks, HEAD_BYTES } from "./outline.js";
import * as scales from "./scales.js";
import { LINE_WORDS } from "./vocabulary.js";
import { WordFinder } from "./word-finder.js";

const { markAbove, wordAt } = words;
const { share } = scales;
const { mixed } = hashing;

/** How a line may end, from the least like a sentence to the most. Any other ending is 0. */
const ENDING_SIGNS = ["…]»›→>", ":：", "?？؟", '"”」)', ".!。．！۔।။។"];
const ENDINGS = new Map(
  ENDING_SIGNS.flatMap((signs, index) =>
    [...signs].map((sign) => [Buffer.from(sign).reduce((code, byte) => (code << 8) | byte, 0), index + 1]),
  ),
);
const ASCII_ENDINGS = Uint8Array.from({ length: Byte.LastAscii + 1 }, (_, byte) => ENDINGS.get(byte) ?? 0);
export const TRAILING_OFF = 1;
export const INTRODUCING = 2;
const THREE_DOTS = 0x2e2e2e;

function endingOf(tail: number): number {
  if ((tail & 0x80) === 0) return tail === THREE_DOTS ? TRAILING_OFF : ASCII_ENDINGS[tail & 0xff];
  return ENDINGS.get((tail & 0x4000) !== 0 ? tail & 0xffff : tail) ?? 0;
}

/** The words of a longer block say little, beyond the first few. */
const LONG_BLOCK = 120;
const OPENING_BYTES = 20;
const SLOT_BITS = 13;
const LONGEST_LABEL = 300;

/** The bits of a slot: which of the page's labels have a run of four bytes. Runs serve any language. */
const enum Label {
  Title = 1,
  Description = 16,
}

const slotOf = (word: number): number => Math.imul(word | Word.CaseBits, 0x9e3779b1) >>> (32 - SLOT_BITS);

const sumOfBytes = (word: number): number => Math.imul(word, Word.Ones) >>> 24;

/** Counts 1 in each byte that is in a range of ASCII. */
const inRange = (word: number, first: number, last: number): number =>
  (markAbove(word, first - 1) & ~markAbove(word, last)) >>> 7;

export class Wording {
  private readonly finder = new WordFinder(Object.values(LINE_WORDS));
  private readonly labels = new Uint8Array(1 << SLOT_BITS);

  read(blocks: Blocks, title: string, description: string): void {
    this.labels.fill(0);
    this.learn(title, Label.Title);
    this.learn(description, Label.Description);
    for (let block = 0; block < blocks.count; block++) this.readBlock(blocks, block);
  }

  private learn(text: string, label: Label): void {
    const view = viewOfString(text.slice(0, LONGEST_LABEL));
    const last = view.byteLength - 4;
    for (let position = 0; position <= last; position++) this.labels[slotOf(view.getInt32(position, true))] |= label;
  }

  private readBlock(blocks: Blocks, block: number): void {
    const { heads } = blocks;
    const start = block * HEAD_BYTES;
    let end = start + blocks.headLength[block];
    while (end > start && heads.getUint8(end - 1) <= Byte.Space) end--;
    let hash = blocks.size[block];
    let labels = 0;
    let capitals = 0;
    let digits = 0;
    for (let position = start; position < end; position += 4) {
      const word = wordAt(heads, position, end);
      hash = mixed(hash, word);
      labels += this.labels[slotOf(word)];
      capitals += inRange(word, 0x41, 0x5a);
      digits += inRange(word, 0x30, 0x39);
    }
    // One run more than there are, so that a few bytes cannot score high.
    const runs = ((end - start) >> 2) + 1;
    blocks.inTitle[block] = share(labels % Label.Description, runs);
    blocks.inDescription[block] = share((labels / Label.Description) | 0, runs);
    blocks.capitals[block] = share(sumOfBytes(capitals), end - start);
    blocks.digits[block] = share(sumOfBytes(digits), end - start);
    blocks.textHash[block] = hash;
    blocks.words[block] = this.finder.findInText(
      heads,
      start,
      blocks.size[block] > LONG_BLOCK ? Math.min(end, start + OPENING_BYTES) : end,
    );
    blocks.ending[block] = endingOf(blocks.tail[block]);
  }
}
