/** Gives `q` the quotation marks that a browser draws, unless the page has typed its own. */

import { literal, Span } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { codePointAt, isOneOf, lastCodePointOf } from "../bytes/utf8.js";
import { Writer } from "./writer.js";

/** Double marks, and single ones for a quotation inside another. */
const OPENING: Span[] = [literal("“"), literal("‘")];
const CLOSING: Span[] = [literal("”"), literal("’")];
const TYPED = '"“”„‘‚«»‹›「『';

export class Quotes {
  /** A quotation has started, and nothing has yet shown whether it has marks of its own. */
  isWaiting: boolean = false;
  /** For each open one, whether it got a mark. */
  private readonly marked: boolean[] = [];

  constructor(private readonly next: Writer) {}

  begin(): void {
    this.isWaiting = false;
    this.marked.length = 0;
  }

  /** `before` has the four bytes that the quotation touches. */
  open(before: i32): void {
    this.isWaiting = this.marked.length > 0 || !isOneOf(lastCodePointOf(before), TYPED);
    this.marked.push(false);
  }

  /** Call while it `isWaiting`. Returns where the text starts, without the whitespace that would follow a mark. */
  beforeText(start: i32, end: i32): i32 {
    const first = trimmedStart(start, end);
    if (first > start) this.next.text(start, first);
    if (first === end) return end;
    if (isOneOf(codePointAt(first), TYPED)) this.isWaiting = false;
    this.mark();
    return first;
  }

  /** Writes the opening mark, if it is owed. */
  mark(): void {
    if (!this.isWaiting) return;
    this.isWaiting = false;
    this.marked[this.marked.length - 1] = true;
    this.write(OPENING[(this.marked.length - 1) & 1]);
  }

  close(): void {
    this.isWaiting = false;
    if (this.marked.pop()) this.write(CLOSING[this.marked.length & 1]);
  }

  private write(mark: Span): void {
    this.next.text(mark.start, mark.end);
  }
}
