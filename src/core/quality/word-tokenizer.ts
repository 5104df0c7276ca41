/** The one pass over a text's bytes that all the quality rules share. It fills the tables of tokens and of lines. */

import { Byte, isLetter } from "../bytes/ascii.js";
import { max } from "../bytes/numbers.js";
import { codePointAt, nextCharacter } from "../bytes/utf8.js";
import { byteAt, setByte } from "../target.js";
import { hashBytes } from "../tokens/hashing.js";
import { skipLetters } from "../tokens/kernels.js";
import { traitsOf } from "./characters.js";
import { Chunk } from "./chunk.js";
import { Line } from "./lines.js";
import { Tokens } from "./tokens.js";
import { Is, SCRIPT_SHIFT, Script } from "./traits.js";

export const ELLIPSIS: i32 = 0x2026;
/** A text that has one letter in so many in a script without spaces is taken to be in it, whatever it quotes. */
const UNSPACED_RARITY = 5;

function endsChunk(byte: i32): boolean {
  return byte === Byte.Space || byte === Byte.LineFeed;
}

export class WordTokenizer {
  readonly tokens: Tokens = new Tokens();
  /** The first `filledLines` are the text's lines that are not empty. The rest wait for a longer text. */
  readonly lines: Line[] = [];
  filledLines: i32 = 0;
  allLines: i32 = 0;
  /** In code points. */
  length: i32 = 0;
  numberSigns: i32 = 0;
  ellipses: i32 = 0;
  script: Script = Script.Alphabet;
  private readonly chunk: Chunk = new Chunk();
  /** By `Script`. */
  private readonly letters: Int32Array = new Int32Array(4);
  private asciiLetters: i32 = 0;
  /** Bytes that continue a character, in the text so far. */
  private continuations: i32 = 0;

  /** The byte at `end` becomes a newline, so that no loop needs to look for the end. */
  read(start: i32, end: i32): void {
    setByte(end, Byte.LineFeed);
    this.filledLines = this.allLines = this.numberSigns = this.ellipses = this.asciiLetters = this.continuations = 0;
    this.tokens.clear();
    this.letters.fill(0);
    let followsEmpty = true;
    for (let at = start; at < end; this.allLines++) {
      if (this.filledLines === this.lines.length) this.lines.push(new Line());
      const line = this.lines[this.filledLines];
      const lineEnd = this.readLine(at, line);
      line.startsParagraph = followsEmpty;
      followsEmpty = lineEnd === at;
      if (!followsEmpty) this.filledLines++;
      at = lineEnd + 1;
    }
    this.length = end - start - this.continuations;
    this.script = this.mainScript();
  }

  /** Returns the place of the line's newline. */
  readLine(lineStart: i32, line: Line): i32 {
    const tokens = this.tokens;
    const firstToken = tokens.count;
    const breaksBefore = tokens.sentenceBreaks;
    const lineOffset = lineStart - this.continuations;
    let at = this.skipSpaces(lineStart);
    const trimmedOffset = at - this.continuations;
    line.start = line.end = at;
    line.chunks = line.longestChunk = line.trimmedLength = 0;
    tokens.followsTerminal = false;
    while (byteAt(at) !== Byte.LineFeed) {
      const chunkOffset = at - this.continuations;
      let end = this.readPlainWord(at);
      if (end === at) end = this.readChunk(at);
      line.end = end;
      line.chunks++;
      line.longestChunk = max(line.longestChunk, end - this.continuations - chunkOffset);
      line.trimmedLength = end - this.continuations - trimmedOffset;
      at = byteAt(end) === Byte.Space && isLetter(byteAt(end + 1)) ? end + 1 : this.skipSpaces(end);
    }
    line.length = at - this.continuations - lineOffset;
    line.tokens = tokens.count - firstToken;
    line.sentences = 1 + tokens.sentenceBreaks - breaksBefore;
    return at;
  }

  /** Moves a line to the front, for a pass that keeps only some. The objects are only ever swapped. */
  moveLine(from: i32, to: i32): void {
    const line = this.lines[from];
    this.lines[from] = this.lines[to];
    this.lines[to] = line;
  }

  /** Those that have only spaces. Returns how many are left. */
  dropBlankLines(): i32 {
    let kept = 0;
    for (let index = 0; index < this.filledLines; index++)
      if (this.lines[index].chunks > 0) this.moveLine(index, kept++);
    this.filledLines = kept;
    return kept;
  }

  private mainScript(): Script {
    const alphabet = this.letters[Script.Alphabet] + this.asciiLetters;
    const spaced = this.letters[Script.Spaced];
    const unspaced = this.letters[Script.Unspaced];
    const unpunctuated = this.letters[Script.Unpunctuated];
    if ((unspaced + unpunctuated) * UNSPACED_RARITY > alphabet + spaced + unspaced + unpunctuated) {
      return unspaced >= unpunctuated ? Script.Unspaced : Script.Unpunctuated;
    }
    return spaced > alphabet ? Script.Spaced : Script.Alphabet;
  }

  private skipSpaces(start: i32): i32 {
    let at = start;
    while (byteAt(at) !== Byte.LineFeed && (traitsOf(codePointAt(at)) & Is.Space) !== 0) {
      const next = nextCharacter(at);
      this.continuations += next - at - 1;
      at = next;
    }
    return at;
  }

  /** Nine chunks in ten are ASCII letters, perhaps with a comma or a full stop. Returns the end of one, or `start`. */
  private readPlainWord(start: i32): i32 {
    const tokens = this.tokens;
    const end = skipLetters(start);
    const hash = hashBytes(start, end);
    if (end === start || tokens.specialCases.mayHave(hash)) return start;
    const next = byteAt(end);
    const isAlone = endsChunk(next);
    if (!isAlone && !(endsChunk(byteAt(end + 1)) && (next === Byte.Comma || this.endsWithStop(start, end))))
      return start;
    tokens.add(hash, end - start, Is.Letter, Is.Letter);
    this.asciiLetters += end - start;
    if (isAlone) return end;
    tokens.add(hashBytes(end, end + 1), 1, Is.Punctuation, traitsOf(next));
    return end + 1;
  }

  /** Whether a full stop follows these letters that is no part of an abbreviation. */
  private endsWithStop(start: i32, end: i32): boolean {
    if (byteAt(end) !== Byte.Period || (byteAt(end - 1) & Byte.CaseBit) === 0) return false;
    return !this.tokens.specialCases.mayHave(hashBytes(start, end + 1));
  }

  /** Returns the end of the chunk. */
  private readChunk(start: i32): i32 {
    const chunk = this.chunk;
    let at = start;
    let stops = 0;
    let followsWideStop = false;
    chunk.begin(start);
    while (true) {
      const character = codePointAt(at);
      const traits = traitsOf(character);
      if ((traits & Is.Space) !== 0) break;
      at = nextCharacter(at);
      chunk.push(traits, at);
      stops = character === Byte.Period ? stops + 1 : 0;
      if ((traits & Is.Letter) !== 0) {
        this.letters[traits >> SCRIPT_SHIFT]++;
        // No space follows the full stop of Chinese and Japanese.
        if (followsWideStop) this.tokens.sentenceBreaks++;
        followsWideStop = false;
      } else if (character === Byte.Hash) this.numberSigns++;
      else if (character === ELLIPSIS || (stops > 0 && stops % 3 === 0)) this.ellipses++;
      else if ((traits & Is.Terminal) !== 0 && character > Byte.LastAscii) followsWideStop = true;
    }
    this.continuations += at - start - chunk.length;
    this.tokens.addChunk(chunk);
    return at;
  }
}
