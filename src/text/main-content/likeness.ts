/** Tells how much of a line's start is found in one other text, by runs of four bytes, so in any language. */

import { viewOfString, Word } from "../../html/bytes.js";

const SLOT_BITS = 13;
const LONGEST_TEXT = 400;

function slotAt(view: DataView, position: number): number {
  return Math.imul(view.getInt32(position, true) | Word.CaseBits, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

export class Likeness {
  private readonly seen = new Uint8Array(1 << SLOT_BITS);

  compareWith(text: string): void {
    this.seen.fill(0);
    const view = viewOfString(text.slice(0, LONGEST_TEXT));
    for (let position = 0; position + 4 <= view.byteLength; position++) this.seen[slotAt(view, position)] = 1;
  }

  /** Out of 63. A few bytes cannot score high. */
  of(view: DataView, length: number): number {
    let found = 0;
    for (let position = 0; position + 4 <= length; position += 4) found += this.seen[slotAt(view, position)];
    return ((found * 63) / ((length >> 2) + 1)) | 0;
  }
}
