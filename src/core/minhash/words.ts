/**
 * Finds the words of a text as MinHash sees them: in lower case, without punctuation or accents, and with every number
 * the same. This is apart from the tokenizer of the quality rules because keys are stored: they must not change when
 * that is improved.
 */

import { Byte, isDigit, Word } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { codePointAt, nextCharacter } from "../bytes/utf8.js";
import { reply } from "../reply.js";
import { byteAt, setByte } from "../target.js";
import { hashBytes } from "../tokens/hashing.js";
import * as host from "../tokens/host.js";
import { skipLetters } from "../tokens/kernels.js";
import { CharacterKind } from "./character-kind.js";
import { Sketch } from "./sketch.js";

/** What lies above the basic plane is taken as it stands: Unicode still adds much there. */
const BASIC_PLANE = 0x10000;
const FIRST_RARE_IDEOGRAPH = 0x20000;
const LAST_RARE_IDEOGRAPH = 0x3ffff;
/** An entry of the table holds a kind, then the length of the folded form, then its offset. */
const KIND_MASK = 7;
const LENGTH_SHIFT = 3;
const LENGTH_MASK = 63;
const OFFSET_SHIFT = 9;

export class Words {
  private hasLetters: boolean = false;
  private readonly entries: Int32Array = new Int32Array(BASIC_PLANE);
  private readonly foldedForms: ByteBuffer = new ByteBuffer();
  private readonly word: ByteBuffer = new ByteBuffer();

  constructor(readonly sketch: Sketch) {}

  /** Gives the sketch the hash of each word, and tells whether any had a letter. The byte at `end` is changed. */
  read(start: i32, end: i32): boolean {
    setByte(end, Byte.LineFeed);
    this.hasLetters = false;
    for (let at = start; at < end; ) {
      const lettersEnd = skipLetters(at);
      const next = byteAt(lettersEnd);
      if (next > Byte.LastAscii || isDigit(next)) {
        at = this.readWord(at);
        continue;
      }
      // Every other character of ASCII is a separator.
      if (lettersEnd > at) {
        this.sketch.addWord(hashBytes(at, lettersEnd, Word.CaseBits));
        this.hasLetters = true;
      }
      at = lettersEnd + 1;
    }
    return this.hasLetters;
  }

  /** Reads on to a separator, and returns its end. */
  private readWord(start: i32): i32 {
    let at = start;
    let isInNumber = false;
    while (true) {
      const character = codePointAt(at);
      const characterEnd = nextCharacter(at);
      const entry = this.entryOf(character);
      const kind = entry & KIND_MASK;
      if (kind === CharacterKind.Separator) {
        if (!isInNumber || (character !== Byte.Period && character !== Byte.Comma) || !isDigit(byteAt(characterEnd))) {
          this.endWord();
          return characterEnd;
        }
      } else if (kind === CharacterKind.Digit) {
        if (!isInNumber) this.word.push(Byte.Zero);
        isInNumber = true;
      } else if (kind !== CharacterKind.Ignored) {
        const form = character < BASIC_PLANE ? this.foldedForms.start + (entry >> OFFSET_SHIFT) : at;
        const formEnd = character < BASIC_PLANE ? form + ((entry >> LENGTH_SHIFT) & LENGTH_MASK) : characterEnd;
        if (kind === CharacterKind.Letter) this.word.append(form, formEnd);
        else {
          this.endWord();
          this.sketch.addWord(hashBytes(form, formEnd));
        }
        this.hasLetters = true;
        isInNumber = false;
      }
      at = characterEnd;
    }
  }

  private endWord(): void {
    if (this.word.length > 0) this.sketch.addWord(hashBytes(this.word.start, this.word.end));
    this.word.clear();
  }

  private entryOf(character: i32): i32 {
    if (character >= BASIC_PLANE) {
      return character >= FIRST_RARE_IDEOGRAPH && character <= LAST_RARE_IDEOGRAPH
        ? CharacterKind.Ideograph
        : CharacterKind.Letter;
    }
    if (this.entries[character] === 0) {
      const kind = host.foldCharacter(character);
      this.entries[character] = kind | (reply.length << LENGTH_SHIFT) | (this.foldedForms.length << OFFSET_SHIFT);
      this.foldedForms.append(reply.start, reply.end);
    }
    return this.entries[character];
  }
}
