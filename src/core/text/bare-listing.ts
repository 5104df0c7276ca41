/**
 * Makes a listing of a block that names a language and has its code as bare text, as Writerside publishes it. Other
 * sites give the same markup to a frame around a `pre`, so the block's first content decides.
 */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { Span } from "../bytes/span.js";
import { byteAt, skipBlanks } from "../target.js";
import { TextFlow } from "./text-flow.js";
import { Kind } from "./writer.js";

const LONGEST_INDENT = 1024;

export class BareListing {
  /** Such a block has started, and has had nothing but whitespace. */
  isWaiting: boolean = false;
  /** Of the block that has become a listing, or 0. */
  private openDepth: i32 = 0;
  private waitingDepth: i32 = 0;
  private readonly language: ByteBuffer = new ByteBuffer();
  private readonly indent: ByteBuffer = new ByteBuffer();

  constructor(private readonly flow: TextFlow) {}

  begin(): void {
    this.isWaiting = false;
    this.openDepth = 0;
  }

  open(language: Span, depth: i32): void {
    this.isWaiting = true;
    this.waitingDepth = depth;
    this.indent.clear();
    this.language.assign(language.start, language.end);
  }

  /** Call while it `isWaiting`. Returns where the rest of the text starts. */
  beforeText(start: i32, end: i32): i32 {
    const first = skipBlanks(start, end);
    for (let at = start; at < first; at++) {
      if (byteAt(at) === Byte.LineFeed || byteAt(at) === Byte.CarriageReturn) this.indent.clear();
      else if (this.indent.length < LONGEST_INDENT) this.indent.push(byteAt(at));
    }
    if (first === end) return end;
    const flow = this.flow;
    this.isWaiting = false;
    this.openDepth = this.waitingDepth;
    flow.candidates.openWith(Kind.CodeBlock, this.language.start, this.language.end);
    flow.lines.forgetLineEnd();
    flow.codeDepth++;
    if (this.indent.length > 0) flow.text(this.indent.start, this.indent.end, false);
    return first;
  }

  /** Call before any element ends. */
  close(depth: i32): void {
    this.isWaiting = false;
    if (depth !== this.openDepth) return;
    this.openDepth = 0;
    this.flow.codeDepth--;
    this.flow.candidates.close(Kind.CodeBlock);
  }
}
