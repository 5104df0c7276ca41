/** Writes a block of code between fences. Its content is laid out by the plain text writer, so the two always agree. */

import { ByteBuffer } from "../../html/byte-buffer.js";
import { findEither } from "../../html/byte-search.js";
import { Byte } from "../../html/bytes.js";
import { TextWriter } from "../text-writer.js";
import { trimmedEnd, trimmedStart } from "../unicode-space.js";
import { appendAscii, type Containers } from "./containers.js";
import type { InlineWriter } from "./inline-writer.js";
import { endOfSlice, longestBacktickRun, Sign } from "./syntax.js";

/** A fence must outdo every run of backticks in the code, so this much code is seen before the fence is chosen. */
const PIECE_BYTES = 1 << 20;
const LANGUAGE = /^[\w+#.-]{1,40}(?!\S)/;
const NO_LANGUAGE = /^(?:none|null|undefined|auto|default|nohighlight)$/i;

export class Listing {
  isOpen = false;
  /** Takes the elements inside the code. */
  readonly content = new TextWriter();
  private readonly held = new ByteBuffer();
  private pieceBytes = PIECE_BYTES;
  private undrained = 0;
  private language = "";
  private outerLanguage = "";
  private isOnlyStyled = false;
  /** Empty until the opening fence is written. */
  private fence = "";

  constructor(
    private readonly containers: Containers,
    private readonly inline: InlineWriter,
  ) {}

  /** `outerLanguage` holds unless the code names its own. One that `isOnlyStyled` is code only if it has two lines. */
  open(outerLanguage: string, isOnlyStyled: boolean): void {
    this.outerLanguage = outerLanguage;
    this.isOnlyStyled = isOnlyStyled;
    this.isOpen = true;
    this.content.begin();
    this.held.clear();
    this.pieceBytes = PIECE_BYTES;
    this.undrained = 0;
    this.language = this.fence = "";
  }

  /** The first that is a name counts. */
  suggestLanguage(name: string): void {
    if (this.language === "" && name !== "" && !NO_LANGUAGE.test(name)) this.language = LANGUAGE.exec(name)?.[0] ?? "";
  }

  code(view: DataView, start: number, end: number): void {
    this.content.code(view, start, end);
    this.drain(end - start);
  }

  text(view: DataView, start: number, end: number): void {
    this.content.text(view, start, end);
    this.drain(end - start);
  }

  formula(tex: string, isDisplayed: boolean): void {
    this.content.formula(tex, isDisplayed);
    this.drain(tex.length);
  }

  close(): void {
    const { held } = this;
    this.isOpen = false;
    this.hold(this.content.end());
    if (this.fence === "") {
      const start = trimmedStart(held.view, 0, held.length);
      const end = trimmedEnd(held.view, start, held.length);
      if (start === end) return;
      if (this.isOnlyStyled && findEither(held.view, Byte.LineFeed, Byte.LineFeed, start, end) === end) {
        this.inline.text(held.view, start, end, 0);
        this.inline.endBlock();
        return;
      }
    }
    this.writePiece(0, held.length);
    this.writeClosingFence();
  }

  private drain(count: number): void {
    this.undrained += count;
    if (this.undrained < PIECE_BYTES / 16) return;
    this.undrained = 0;
    this.hold(this.content.take());
  }

  /** Pieces are cut by the content alone, however it arrived. */
  private hold(code: Buffer): void {
    const { held } = this;
    held.appendBytes(code);
    let start = 0;
    while (held.length - start > this.pieceBytes + 4) {
      const end = this.endOfPiece(start);
      if (end > start) this.writePiece(start, end);
      this.pieceBytes = end > start ? PIECE_BYTES : this.pieceBytes * 2;
      start = end;
    }
    if (start > 0) held.shift(start);
  }

  /** Cuts after something that no line of a fence has, so that the rest of that line is harmless. */
  private endOfPiece(start: number): number {
    const { bytes, view, length } = this.held;
    let end = endOfSlice(view, start, this.pieceBytes, length);
    while (end > start && (bytes[end - 1] <= Byte.Space || bytes[end - 1] === Sign.Backtick)) end--;
    return end;
  }

  private writePiece(pieceStart: number, end: number): void {
    const { containers } = this;
    const { view } = this.held;
    let start = pieceStart;
    if (this.fence !== "") {
      start = findEither(view, Byte.LineFeed, Byte.LineFeed, start, end);
      containers.out.append(view, pieceStart, start);
    }
    const longest = longestBacktickRun(view, start, end);
    if (longest >= this.fence.length) {
      // Code that outdoes the fence after it was written goes on in a new block.
      if (this.fence !== "") this.writeClosingFence();
      containers.startBlock();
      this.suggestLanguage(this.outerLanguage);
      const isContinued = this.fence !== "";
      this.fence = "`".repeat(Math.max(3, longest + 1));
      appendAscii(containers.out, this.fence + this.language);
      if (!isContinued) containers.newLine();
    }
    containers.appendLines(view, start, end);
  }

  private writeClosingFence(): void {
    this.containers.newLine();
    appendAscii(this.containers.out, this.fence);
  }
}
