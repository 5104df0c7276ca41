/** The output, and the quotes and lists around its current line. A container leaves no mark until it has text. */

import { ByteBuffer } from "../../html/byte-buffer.js";
import { findEither } from "../../html/byte-search.js";
import { Byte } from "../../html/bytes.js";

/** Every line repeats its prefix, so deeper containers are flattened to keep the output linear. */
const WIDEST_PREFIX = 64;
const HIGHEST_NUMBER = 999_999_999;
const QUOTE = "> ";

const enum Shape {
  Quote,
  Bullets,
  Numbers,
  /** For an item outside any list. It ends with that item. */
  ImpliedBullets,
}

class Container {
  /** What it puts before each line, once it has started. */
  indent = "";
  /** It is a quote or has an item, and has had no text since that began. */
  owesMarker: boolean;
  /** The last character of its items' markers, once one is written. */
  sign = "";
  openItems = 0;

  constructor(
    readonly shape: Shape,
    /** Of the current item. */
    public number: number,
  ) {
    this.owesMarker = shape === Shape.Quote;
  }
}

/** For the short runs of syntax, where a loop beats a call into the runtime. */
export function appendAscii(out: ByteBuffer, text: string): void {
  out.reserve(text.length);
  const { bytes, length } = out;
  for (let index = 0; index < text.length; index++) bytes[length + index] = text.charCodeAt(index);
  out.length = length + text.length;
}

export class Containers {
  readonly out = new ByteBuffer();
  /** A block that is written a part at a time, to be finished before another starts. */
  unfinished: { interrupt(): void } | undefined;
  private open: Container[] = [];
  /** Containers that are open past the widest prefix. */
  private flattened = 0;
  private hasText = false;
  /** The list that has ended straight before, and how deep it was. A parser would join the next one to it. */
  private lastList: Container | undefined;
  private lastListDepth = 0;
  /** The depth of a rule that waits for text to follow it, or -1. */
  private ruleDepth = -1;

  begin(): void {
    this.out.clear();
    if (this.open.length > 0) this.open = [];
    this.flattened = 0;
    this.hasText = false;
    this.lastList = this.unfinished = undefined;
    this.ruleDepth = -1;
  }

  openQuote(): void {
    this.push(Shape.Quote, 0);
  }

  openList(): void {
    this.push(Shape.Bullets, 0);
  }

  openNumberedList(first: number): void {
    this.push(Shape.Numbers, Math.min(first, HIGHEST_NUMBER) - 1);
  }

  openItem(): void {
    const { open } = this;
    if (this.flattened > 0 || open.length === 0 || open[open.length - 1].shape === Shape.Quote) {
      this.push(Shape.ImpliedBullets, 0);
      if (this.flattened > 0) return;
    }
    const list = open[open.length - 1];
    list.openItems++;
    list.number = Math.min(list.number + 1, HIGHEST_NUMBER);
    list.owesMarker = true;
    if (this.ruleDepth === open.length) this.ruleDepth = -1;
  }

  /** What follows an item in its list, such as a list that should have been inside it, goes on in that item. */
  closeItem(): void {
    const list = this.open.at(-1);
    if (this.flattened > 0) this.flattened--;
    else if (list === undefined) return;
    else if (--list.openItems === 0 && list.shape === Shape.ImpliedBullets) this.close();
    else if (list.sign === "") list.owesMarker = false;
  }

  /** Ends a quote or a list. */
  close(): void {
    if (this.flattened > 0) {
      this.flattened--;
      return;
    }
    const container = this.open.pop();
    if (this.ruleDepth > this.open.length) this.ruleDepth = -1;
    if (container === undefined || container.indent === "") return;
    this.lastList = container.shape === Shape.Quote ? undefined : container;
    this.lastListDepth = this.levelsStarted();
  }

  /** A rule is written only between two blocks of the same container. */
  rule(): void {
    if (this.hasText && !this.open.some(({ owesMarker }) => owesMarker)) this.ruleDepth = this.open.length;
  }

  /** Writes all that comes before the first byte of a block. */
  startBlock(): void {
    this.unfinished?.interrupt();
    if (this.ruleDepth >= 0) this.writeRule();
    if (this.open.length > 0) this.startNestedBlock();
    else if (this.hasText) appendAscii(this.out, "\n\n");
    this.hasText = true;
    this.lastList = undefined;
  }

  /** Starts another line of the same block. */
  newLine(): void {
    this.newLineIn(this.open.length, false);
  }

  /** Appends text that may have line feeds in it. */
  appendLines(view: DataView, start: number, end: number): void {
    if (this.open.length === 0) {
      this.out.append(view, start, end);
      return;
    }
    for (let position = start; position < end; position++) {
      const stop = findEither(view, Byte.LineFeed, Byte.LineFeed, position, end);
      this.out.append(view, position, stop);
      if (stop < end) this.newLineIn(this.open.length, stop + 1 < end && view.getUint8(stop + 1) === Byte.LineFeed);
      position = stop;
    }
  }

  private push(shape: Shape, number: number): void {
    let width = this.flattened > 0 ? WIDEST_PREFIX : 0;
    for (let depth = 0; depth < this.open.length && width < WIDEST_PREFIX; depth++) {
      const outer = this.open[depth];
      width += outer.shape === Shape.Numbers ? `${outer.number}. `.length : QUOTE.length;
    }
    if (width >= WIDEST_PREFIX) this.flattened++;
    else this.open.push(new Container(shape, number));
  }

  private levelsStarted(): number {
    let count = 0;
    for (const { indent } of this.open) if (indent !== "") count++;
    return count;
  }

  private writeRule(): void {
    this.newLineIn(this.ruleDepth, true);
    this.newLineIn(this.ruleDepth, false);
    appendAscii(this.out, "---");
    this.ruleDepth = -1;
    this.lastList = undefined;
  }

  private startNestedBlock(): void {
    const { open } = this;
    let first = 0;
    while (first < open.length && !open[first].owesMarker) first++;
    if (this.hasText) {
      if (!this.isTight(first)) this.newLineIn(first, true);
      this.newLineIn(first, false);
    }
    for (let depth = first; depth < open.length; depth++) {
      if (open[depth].owesMarker) this.writeMarker(open[depth], depth === first);
    }
  }

  /** Whether the block needs no blank line before it. `first` is the outermost container that it starts. */
  private isTight(first: number): boolean {
    const { open } = this;
    if (first === open.length || open[first].shape === Shape.Quote) return false;
    if (open[first].sign !== "") return true;
    if (this.listBefore()?.shape === Shape.ImpliedBullets && open[first].shape === Shape.ImpliedBullets) return true;
    if (first === 0 || open[first - 1].sign === "" || this.lastList !== undefined) return false;
    // Only a list that starts at 1 can interrupt a paragraph.
    return open.every((list, depth) => depth < first || list.shape !== Shape.Numbers || list.number === 1);
  }

  private listBefore(): Container | undefined {
    return this.lastList !== undefined && this.lastListDepth === this.levelsStarted() ? this.lastList : undefined;
  }

  private writeMarker(container: Container, isOutermost: boolean): void {
    container.owesMarker = false;
    if (container.shape === Shape.Quote) {
      container.indent = QUOTE;
      appendAscii(this.out, QUOTE);
      return;
    }
    if (container.sign === "") container.sign = signFor(container, isOutermost ? this.listBefore() : undefined);
    const marker = container.shape === Shape.Numbers ? `${container.number}${container.sign}` : container.sign;
    if (container.indent.length !== marker.length + 1) container.indent = " ".repeat(marker.length + 1);
    appendAscii(this.out, marker);
    this.out.push(Byte.Space);
  }

  private newLineIn(depth: number, isBlank: boolean): void {
    const { out } = this;
    out.push(Byte.LineFeed);
    for (let index = 0; index < depth; index++) appendAscii(out, this.open[index].indent);
    if (isBlank) while (out.bytes[out.length - 1] === Byte.Space) out.length--;
  }
}

/** Two lists in a row stay two only if their markers differ. */
function signFor(list: Container, before: Container | undefined): string {
  if (list.shape === Shape.Numbers) return before?.sign === "." ? ")" : ".";
  if (list.shape === Shape.ImpliedBullets && before?.shape === Shape.ImpliedBullets) return before.sign;
  return before?.sign === "-" ? "*" : "-";
}
