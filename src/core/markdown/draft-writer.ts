/** Writes a draft to the output, with its emphasis delimiters, escapes and line prefixes put in. */

import { Byte } from "../bytes/ascii.js";
import { ContainerBlocks } from "./container-blocks.js";
import { BlockType, DRAFT_START, Draft, Note, Style } from "./draft.js";
import { Emphasis } from "./emphasis.js";
import { Escapes } from "./escapes.js";
import { RawTex } from "./raw-tex.js";

export class DraftWriter {
  private readonly emphasis: Emphasis;
  private readonly escapes: Escapes;
  private copied: i32 = 0;
  private nextDelimiter: i32 = 0;

  constructor(
    private readonly draft: Draft,
    private readonly containers: ContainerBlocks,
    private readonly rawTex: RawTex,
  ) {
    this.emphasis = new Emphasis(draft);
    this.escapes = new Escapes(draft);
  }

  /** A draft that `isCut` has more of its paragraph after it. */
  write(type: BlockType, isCut: boolean): void {
    const out = this.containers.out;
    const escapes = this.escapes.positions;
    this.draft.seal();
    this.emphasis.place(isCut);
    this.escapes.find(type, this.emphasis.usedStyles, isCut);
    if (escapes.length > 0) this.rawTex.mark(this.draft, escapes);
    this.copied = DRAFT_START;
    this.nextDelimiter = 0;
    for (let index = 0; index < escapes.length; index++) {
      this.writeUpTo(escapes.at(index));
      if (this.draft.text.at(this.copied) === Byte.LineFeed) {
        // A hard line break.
        out.appendRepeated(Byte.Space, 2);
        this.containers.newLine();
        this.copied++;
      } else {
        if (this.draft.hasNote(this.copied, Note.InTex)) this.rawTex.addBackslash();
        out.push(Byte.Backslash);
      }
    }
    this.writeUpTo(this.draft.text.length);
    this.rawTex.settle();
  }

  /** Writes the text before a position, and the delimiters before and at it. */
  private writeUpTo(position: i32): void {
    const emphasis = this.emphasis;
    while (this.nextDelimiter < emphasis.count && emphasis.positions[this.nextDelimiter] <= position) {
      this.copyUpTo(emphasis.positions[this.nextDelimiter]);
      const style = emphasis.styles[this.nextDelimiter++];
      this.containers.out.appendRepeated(
        style === Style.Struck ? Byte.Tilde : Byte.Star,
        style === Style.Emphasis ? 1 : 2,
      );
    }
    this.copyUpTo(position);
  }

  /** @inline */
  private copyUpTo(position: i32): void {
    const start = this.draft.text.start;
    this.containers.out.append(start + this.copied, start + position);
    this.copied = position;
  }
}
