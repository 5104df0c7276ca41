/** Writes a block of code between fences. Its content is laid out by the plain text writer, so the two always agree. */

import { Byte, isAnyWord, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ALPHANUMERIC, ByteSet } from "../bytes/byte-set.js";
import { max } from "../bytes/numbers.js";
import { Span } from "../bytes/span.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { byteAt, findByte } from "../target.js";
import { TextWriter } from "../text/text-writer.js";
import { endOfSlice, longestBacktickRun } from "./characters.js";
import { ContainerBlocks } from "./container-blocks.js";
import { InlineWriter } from "./inline-writer.js";

/** A fence must outdo every run of backticks in the code, so this much code is seen before the fence is chosen. */
const PIECE_BYTES = 1 << 20;
const DRAIN_BYTES = 1 << 16;
const LONGEST_CHARACTER = 4;
const LONGEST_LANGUAGE = 40;
const IN_LANGUAGE = new ByteSet(`${ALPHANUMERIC}_+#.-`);
const NO_LANGUAGE = words("none null undefined auto default nohighlight");

/** The end of the language that the text starts with, or `start` if it names none. */
function languageEnd(start: i32, end: i32): i32 {
  if (isAnyWord(start, end, NO_LANGUAGE)) return start;
  const stop = IN_LANGUAGE.skip(start, end);
  return stop - start <= LONGEST_LANGUAGE && (stop === end || trimmedStart(stop, end) > stop) ? stop : start;
}

export class FencedCode {
  isOpen: boolean = false;
  /** Takes the elements inside the code. */
  readonly content: TextWriter = new TextWriter();
  private readonly held: ByteBuffer = new ByteBuffer();
  private pieceBytes: i32 = PIECE_BYTES;
  private undrained: i32 = 0;
  private readonly language: ByteBuffer = new ByteBuffer();
  private readonly outerLanguage: ByteBuffer = new ByteBuffer();
  private isOnlyStyled: boolean = false;
  /** 0 until the opening fence is written. */
  private fenceLength: i32 = 0;

  constructor(
    private readonly containers: ContainerBlocks,
    private readonly inline: InlineWriter,
  ) {}

  /** Code that `isOnlyStyled` is code only if it has two lines. */
  open(isOnlyStyled: boolean): void {
    this.isOnlyStyled = isOnlyStyled;
    this.isOpen = true;
    this.content.begin();
    this.held.clear();
    this.language.clear();
    this.outerLanguage.clear();
    this.pieceBytes = PIECE_BYTES;
    this.undrained = this.fenceLength = 0;
  }

  /** It holds unless the code names its own. */
  inheritLanguage(language: ByteBuffer): void {
    this.outerLanguage.assign(language.start, language.end);
  }

  /** The first that is a name counts. */
  suggestLanguage(start: i32, end: i32): void {
    if (this.language.length === 0 && start < end) this.language.append(start, languageEnd(start, end));
  }

  code(start: i32, end: i32): void {
    this.content.code(start, end);
    this.drain(end - start);
  }

  text(start: i32, end: i32): void {
    this.content.text(start, end);
    this.drain(end - start);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.content.formula(start, end, isDisplayed);
    this.drain(end - start);
  }

  /** Ends the block, if one is open. @inline */
  end(): void {
    if (this.isOpen) this.close();
  }

  private close(): void {
    const held = this.held;
    this.isOpen = false;
    this.hold(this.content.end());
    if (this.fenceLength === 0) {
      const start = trimmedStart(held.start, held.end);
      const end = trimmedEnd(start, held.end);
      if (start === end) return;
      if (this.isOnlyStyled && findByte(Byte.LineFeed, start, end) === end) {
        this.inline.text(start, end, 0);
        this.inline.endBlock();
        return;
      }
    }
    this.writePiece(held.start, held.end);
    this.writeClosingFence();
  }

  private drain(count: i32): void {
    this.undrained += count;
    if (this.undrained < DRAIN_BYTES) return;
    this.undrained = 0;
    this.hold(this.content.take());
  }

  /** Pieces are cut by the content alone, however it arrived. */
  private hold(code: Span): void {
    const held = this.held;
    held.appendSpan(code);
    let start = held.start;
    while (held.end - start > this.pieceBytes + LONGEST_CHARACTER) {
      const end = this.endOfPiece(start);
      if (end > start) this.writePiece(start, end);
      this.pieceBytes = end > start ? PIECE_BYTES : this.pieceBytes * 2;
      start = end;
    }
    if (start > held.start) held.shift(start - held.start);
  }

  /** Cuts after something that no line of a fence has, so that the rest of that line is harmless. */
  private endOfPiece(start: i32): i32 {
    let end = endOfSlice(start, this.pieceBytes, this.held.end);
    while (end > start && (byteAt(end - 1) <= Byte.Space || byteAt(end - 1) === Byte.Backtick)) end--;
    return end;
  }

  private writePiece(pieceStart: i32, end: i32): void {
    const containers = this.containers;
    const isContinued = this.fenceLength > 0;
    const start = isContinued ? findByte(Byte.LineFeed, pieceStart, end) : pieceStart;
    containers.out.append(pieceStart, start);
    const longest = longestBacktickRun(start, end);
    if (longest >= this.fenceLength) {
      // Code that outdoes the fence after it was written goes on in a new block.
      if (isContinued) this.writeClosingFence();
      containers.startBlock(false);
      this.suggestLanguage(this.outerLanguage.start, this.outerLanguage.end);
      this.fenceLength = max(3, longest + 1);
      containers.out.appendRepeated(Byte.Backtick, this.fenceLength);
      containers.out.append(this.language.start, this.language.end);
      if (!isContinued) containers.newLine();
    }
    containers.appendLines(start, end);
  }

  private writeClosingFence(): void {
    this.containers.newLine();
    this.containers.out.appendRepeated(Byte.Backtick, this.fenceLength);
  }
}
