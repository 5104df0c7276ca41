/** What the rules measure in a text. All but the tokenizing is put off until a rule asks. */

import { codePointAt } from "../code-points.js";
import { hashOf } from "../hashing.js";
import { type C4Lines, readC4Lines } from "./c4-lines.js";
import { Is, traitsOf } from "./characters.js";
import type { Repeats } from "./lines.js";
import type { NGrams } from "./n-grams.js";
import type { Tokenizer } from "./tokenizer.js";

const STOP_WORDS = "the be to of and that have with".split(" ").map(hashOf);
const SHORT_LINE = 30;
const [HYPHEN, BULLET, STOP, ELLIPSIS] = [..."-•.…"].map((character) => character.charCodeAt(0));

export class Measures {
  /** The lines that are not blank, and their lengths. C4's pass narrows them to those that it keeps, trimmed. */
  lines: number[] = [];
  private lengths: Int32Array;
  private c4Lines: C4Lines | undefined;
  private lineRepeats: Repeats | undefined;
  private paragraphRepeats: Repeats | undefined;

  constructor(
    readonly text: Tokenizer,
    readonly nGrams: NGrams,
  ) {
    for (let line = 0; line < text.lines.count; line++) this.lines.push(line);
    this.lengths = text.lines.length;
    nGrams.begin();
  }

  get tokens(): number {
    return this.text.tokens.count;
  }

  get words(): number {
    return this.tokens - this.text.tokens.marks;
  }

  get meanWordLength(): number {
    const { offsets, count, markCharacters } = this.text.tokens;
    return (offsets[count] - markCharacters) / this.words;
  }

  /** Counts no further than `most`. */
  stopWords(most: number): number {
    const hashes = this.text.tokens.hashes.subarray(0, this.tokens);
    let count = 0;
    for (const hash of STOP_WORDS) if (count < most && hashes.includes(hash)) count++;
    return count;
  }

  get repeatedParagraphs(): Repeats {
    this.paragraphRepeats ??= this.text.lines.repeatedParagraphs();
    return this.paragraphRepeats;
  }

  get repeatedLines(): Repeats {
    this.lineRepeats ??= this.text.lines.repeatedLines(this.lines, this.lengths);
    return this.lineRepeats;
  }

  get c4Fault(): C4Lines["fault"] {
    if (this.c4Lines === undefined) {
      this.c4Lines = readC4Lines(this.text);
      this.lines = this.c4Lines.kept;
      this.lengths = this.text.lines.trimmedLength;
      this.lineRepeats = undefined;
    }
    return this.c4Lines.fault;
  }

  /** Between the lines. Once C4 has chosen them, none is blank. */
  get newlines(): number {
    return (this.c4Lines ? this.lines.length : this.text.lineCount) - 1;
  }

  get lineCharacters(): number {
    return this.sum(this.lengths);
  }

  get lineTokens(): number {
    return this.sum(this.text.lines.tokens);
  }

  get sentences(): number {
    return this.sum(this.text.lines.sentences);
  }

  get shortLines(): number {
    return this.countLines((line) => this.lengths[line] <= SHORT_LINE);
  }

  get bulletLines(): number {
    return this.countLines((line) => {
      const first = codePointAt(this.text.bytes, this.text.lines.start[line]);
      return first === HYPHEN || first === BULLET;
    });
  }

  get ellipsisLines(): number {
    const { bytes, lines } = this.text;
    return this.countLines((line) => {
      const [last, end] = [this.lastCharacter(line), lines.end[line]];
      return last === ELLIPSIS || (last === STOP && bytes[end - 2] === STOP && bytes[end - 3] === STOP);
    });
  }

  get punctuatedLines(): number {
    return this.countLines((line) => (traitsOf(this.lastCharacter(line)) & Is.Terminal) !== 0);
  }

  private lastCharacter(line: number): number {
    const { bytes, lines } = this.text;
    let at = lines.end[line] - 1;
    while ((bytes[at] & 0xc0) === 0x80) at--;
    return codePointAt(bytes, at);
  }

  private sum(column: Int32Array): number {
    return this.lines.reduce((sum, line) => sum + column[line], 0);
  }

  private countLines(matches: (line: number) => boolean): number {
    let count = 0;
    for (const line of this.lines) if (matches(line)) count++;
    return count;
  }
}
