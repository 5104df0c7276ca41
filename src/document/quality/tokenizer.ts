/** The one pass over a text's bytes that all the quality rules share. It fills the tables of tokens and of lines. */

import { codePointAt, widthOf } from "../code-points.js";
import { addCharacter, combine, EMPTY_HASH, hashOf } from "../hashing.js";
import { Is, SCRIPT_SHIFT, Script, traitsOf } from "./characters.js";
import { Chunk } from "./chunk.js";
import { Lines } from "./lines.js";
import { mayBeSpecialCase } from "./special-cases.js";
import { Tokens } from "./tokens.js";

const enum Code {
  Newline = 0x0a,
  Space = 0x20,
  NumberSign = 0x23,
  Comma = 0x2c,
  Stop = 0x2e,
  SmallA = 0x61,
  Ellipsis = 0x2026,
}

const CASE_BIT = 0x20;
const COMMA_HASH = hashOf(",");
const STOP_HASH = hashOf(".");
/** A text that has this share of its letters in a script without spaces is taken to be in it, whatever it quotes. */
const UNSPACED_SHARE = 0.2;

const isAsciiLetter = (byte: number): boolean => ((byte | CASE_BIT) - Code.SmallA) >>> 0 < 26;
const endsChunk = (byte: number): boolean => byte === Code.Space || byte === Code.Newline;

export class Tokenizer {
  /** A copy of the text with a newline after it, so that no loop needs to look for the end. */
  readonly bytes: Buffer;
  readonly tokens: Tokens;
  readonly lines: Lines;
  byteLength = 0;
  /** In code points. */
  length = 0;
  /** Blank ones too. */
  lineCount = 0;
  numberSigns = 0;
  ellipses = 0;
  private readonly chunk: Chunk;
  /** By `Script`. */
  private readonly letters = new Int32Array(4);
  /** Bytes that continue a character, in the text so far. */
  private continuations = 0;

  /** For texts of up to so many bytes. */
  constructor(capacity: number) {
    this.bytes = Buffer.alloc(capacity + 2);
    this.tokens = new Tokens(capacity);
    this.lines = new Lines((capacity >> 1) + 1);
    this.chunk = new Chunk(capacity);
  }

  read(text: Uint8Array): void {
    this.bytes.set(text);
    this.bytes[text.length] = Code.Newline;
    this.byteLength = text.length;
    this.lines.count = this.lineCount = this.numberSigns = this.ellipses = this.continuations = 0;
    this.tokens.clear();
    this.letters.fill(0);
    let followsBlank = true;
    for (let start = 0; start < text.length; this.lineCount++) {
      const line = this.lines.count;
      const end = this.readLine(start, line);
      if (this.lines.chunks[line] > 0) this.lines.startsParagraph[this.lines.count++] = followsBlank ? 1 : 0;
      followsBlank = end === start;
      start = end + 1;
    }
    this.length = text.length - this.continuations;
  }

  get script(): Script {
    const [alphabet, spaced, unspaced, unpunctuated] = this.letters;
    if (unspaced + unpunctuated > UNSPACED_SHARE * (alphabet + spaced + unspaced + unpunctuated)) {
      return unspaced >= unpunctuated ? Script.Unspaced : Script.Unpunctuated;
    }
    return spaced > alphabet ? Script.Spaced : Script.Alphabet;
  }

  /** Puts a shorter text in the place of a line. Only that line's row is right afterwards, and the totals are not. */
  replaceLine(line: number, text: string): void {
    const start = this.lines.start[line];
    this.bytes.write(`${text}\n`, start);
    this.tokens.clear();
    this.readLine(start, line);
  }

  /** Fills a row of the lines, and returns the place of the line's newline. */
  private readLine(lineStart: number, line: number): number {
    const { bytes, tokens, lines } = this;
    const { count: firstToken, sentenceBreaks } = tokens;
    const lineOffset = lineStart - this.continuations;
    let at = this.skipSpaces(lineStart);
    const start = at;
    const trimmedOffset = at - this.continuations;
    let end = at;
    let trimmedLength = 0;
    let chunks = 0;
    let longest = 0;
    let hash = 0;
    tokens.followsTerminal = false;
    while (bytes[at] !== Code.Newline) {
      const chunkOffset = at - this.continuations;
      end = this.readPlainWord(at) || this.readChunk(at);
      trimmedLength = end - this.continuations - trimmedOffset;
      longest = Math.max(longest, end - this.continuations - chunkOffset);
      hash = combine(hash, trimmedLength);
      chunks++;
      at = bytes[end] === Code.Space && isAsciiLetter(bytes[end + 1]) ? end + 1 : this.skipSpaces(end);
    }
    for (let token = firstToken; token < tokens.count; token++) hash = combine(hash, tokens.hashes[token]);
    lines.start[line] = start;
    lines.end[line] = end;
    lines.length[line] = at - this.continuations - lineOffset;
    lines.trimmedLength[line] = trimmedLength;
    lines.hash[line] = hash;
    lines.chunks[line] = chunks;
    lines.longestChunk[line] = longest;
    lines.tokens[line] = tokens.count - firstToken;
    lines.sentences[line] = 1 + tokens.sentenceBreaks - sentenceBreaks;
    return at;
  }

  private skipSpaces(start: number): number {
    const { bytes } = this;
    let at = start;
    while (bytes[at] !== Code.Newline && traitsOf(codePointAt(bytes, at)) & Is.Space) {
      const width = widthOf(bytes[at]);
      this.continuations += width - 1;
      at += width;
    }
    return at;
  }

  /** Nine chunks in ten are ASCII letters, perhaps with a comma or a full stop. Returns the end of one, or else 0. */
  private readPlainWord(start: number): number {
    const { bytes, tokens } = this;
    let hash = EMPTY_HASH;
    let at = start;
    let next = bytes[at];
    for (; isAsciiLetter(next); next = bytes[++at]) hash = addCharacter(hash, next);
    if (at === start || mayBeSpecialCase(hash)) return 0;
    const isAlone = endsChunk(next);
    if (!isAlone) {
      const isStop = next === Code.Stop && bytes[at - 1] >= Code.SmallA && !mayBeSpecialCase(addCharacter(hash, next));
      if (!(isStop || next === Code.Comma) || !endsChunk(bytes[at + 1])) return 0;
    }
    tokens.add(hash, at - start, Is.Letter, Is.Letter);
    this.letters[Script.Alphabet] += at - start;
    if (isAlone) return at;
    if (next === Code.Comma) tokens.add(COMMA_HASH, 1, Is.Punctuation, Is.Punctuation);
    else tokens.add(STOP_HASH, 1, Is.Punctuation, Is.Punctuation | Is.Terminal);
    return at + 1;
  }

  /** Returns the end of the chunk. */
  private readChunk(start: number): number {
    const { bytes, letters, chunk } = this;
    let at = start;
    let length = 0;
    let stops = 0;
    let followsWideStop = false;
    for (; ; at += widthOf(bytes[at])) {
      const character = codePointAt(bytes, at);
      const traits = traitsOf(character);
      if (traits & Is.Space) break;
      chunk.characters[length] = character;
      chunk.traits[length++] = traits;
      stops = character === Code.Stop ? stops + 1 : 0;
      if (traits & Is.Letter) {
        letters[traits >> SCRIPT_SHIFT]++;
        // No space follows the full stop of Chinese and Japanese.
        if (followsWideStop) this.tokens.sentenceBreaks++;
        followsWideStop = false;
      } else if (character === Code.NumberSign) this.numberSigns++;
      else if (character === Code.Ellipsis || (stops > 0 && stops % 3 === 0)) this.ellipses++;
      else if (traits & Is.Terminal && character >= 0x80) followsWideStop = true;
    }
    this.continuations += at - start - length;
    this.tokens.addChunk(chunk, length);
    return at;
  }
}
