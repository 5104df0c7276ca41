/** A lower-case attribute name, prepared so that one comparison of words rules most other names out. */

import { Word } from "./bytes.js";

const wordOf = (ending: string): number => Buffer.from(ending.padStart(4, "\0"), "latin1").readInt32LE();

export class AttributeName {
  private static readonly prepared = new Map<string, AttributeName>();
  /** All but its last four bytes. */
  readonly beginning: string;
  private readonly ending: number;
  private readonly endingMask: number;
  private readonly endingCaseBits: number;

  static of(name: string): AttributeName {
    return AttributeName.prepared.get(name) ?? new AttributeName(name);
  }

  private constructor(readonly name: string) {
    const ending = name.slice(-4);
    this.beginning = name.slice(0, -4);
    this.ending = wordOf(ending);
    this.endingMask = wordOf("\xff".repeat(ending.length));
    this.endingCaseBits = wordOf(ending.replace(/[^a-z]/g, "\0")) & Word.CaseBits;
    AttributeName.prepared.set(name, this);
  }

  /** Whether a name whose last four bytes are this word ends as this one does, in any letter case. */
  endsLike(word: number): boolean {
    return ((word & this.endingMask) | this.endingCaseBits) === this.ending;
  }
}
