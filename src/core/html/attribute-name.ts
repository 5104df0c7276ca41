/** A lower-case attribute name, prepared so that one comparison of words rules most other names out. */

import { isLetter, toLowerCase } from "../bytes/ascii.js";
import { literal, Span } from "../bytes/span.js";
import { byteAt, equalBytes } from "../target.js";

export class AttributeName {
  length: i32 = 0;
  private start: i32 = 0;
  /** Its last four bytes as a word, with the bits of that word that belong to it, and those that give letter case. */
  private ending: i32 = 0;
  private endingMask: i32 = 0;
  private endingCaseBits: i32 = 0;

  constructor(name: string) {
    this.become(literal(name));
  }

  /** For a name that is not known until the core runs. The bytes must last. */
  become(name: Span): void {
    this.start = name.start;
    this.length = name.length;
    this.ending = this.endingMask = this.endingCaseBits = 0;
    for (let back = 1; back <= 4 && back <= name.length; back++) {
      const byte = byteAt(name.end - back);
      const shift = 32 - back * 8;
      this.ending |= byte << shift;
      this.endingMask |= 0xff << shift;
      if (isLetter(byte)) this.endingCaseBits |= 0x20 << shift;
    }
  }

  equals(other: AttributeName): boolean {
    return this.length === other.length && equalBytes(this.start, other.start, this.length);
  }

  /** Whether a name whose last four bytes are this word ends as this one does, in any letter case. */
  endsLike(word: i32): boolean {
    return ((word & this.endingMask) | this.endingCaseBits) === this.ending;
  }

  /** Whether the bytes at `start` spell all but its last four, in any letter case. */
  beginsAt(start: i32): boolean {
    for (let index = 0; index < this.length - 4; index++) {
      if (toLowerCase(byteAt(start + index)) !== byteAt(this.start + index)) return false;
    }
    return true;
  }
}
