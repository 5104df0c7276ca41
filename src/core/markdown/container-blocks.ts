/** The output, and the quotes and lists around its current line. A container leaves no mark until it has text. */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { max, min } from "../bytes/numbers.js";
import { byteAt, divide, findByte } from "../target.js";
import { Checkbox, COUNTS_DOWN_TO_ONE, countsDownFrom } from "../text/writer.js";

/** Every line repeats its prefix, so deeper containers are flattened to keep the output linear. */
const WIDEST_PREFIX = 64;
const HIGHEST_NUMBER = 999_999_999;
const NONE = -1;

const enum Shape {
  Quote,
  Bullets,
  Numbers,
  /** For an item outside any list. It ends with that item. */
  ImpliedBullets,
}

class ContainerBlock {
  shape: Shape = Shape.Quote;
  /** Of the current item. */
  number: i32 = 0;
  /** The width of what it puts before each line, once it has started. */
  indent: i32 = 0;
  /** It is a quote or has an item, and has had no text since that began. */
  owesMarker: boolean = false;
  /** The last byte of its items' markers, once one is written. */
  sign: i32 = 0;
  openItems: i32 = 0;
  /** From one item's number to the next. */
  step: i32 = 1;
  checkbox: Checkbox = Checkbox.None;

  begin(shape: Shape): void {
    this.shape = shape;
    this.step = 1;
    this.checkbox = Checkbox.None;
    this.number = this.indent = this.sign = this.openItems = 0;
    this.owesMarker = shape === Shape.Quote;
  }

  get markerWidth(): i32 {
    if (this.shape !== Shape.Numbers) return 2;
    let width = 3;
    for (let rest = this.number; rest >= 10; rest = divide(rest, 10)) width++;
    return width;
  }
}

/** A block that is written a part at a time, and must be finished before another starts. */
export interface UnfinishedBlock {
  interrupt(): void;
}

export class ContainerBlocks {
  readonly out: ByteBuffer = new ByteBuffer();
  unfinished: UnfinishedBlock | null = null;
  /** The first `depth` are open, and the rest wait to be used again. */
  private readonly stack: ContainerBlock[] = [];
  depth: i32 = 0;
  /** Containers that are open past the widest prefix. */
  private flattened: i32 = 0;
  private hasText: boolean = false;
  /** Of the list that has ended straight before, to which a parser would join the next one. Its depth may be `NONE`. */
  private lastListDepth: i32 = NONE;
  private lastListShape: Shape = Shape.Bullets;
  private lastListSign: i32 = 0;
  /** The depth of a rule that waits for text to follow it. */
  private ruleDepth: i32 = NONE;

  begin(): void {
    this.out.clear();
    this.depth = this.flattened = 0;
    this.hasText = false;
    this.unfinished = null;
    this.lastListDepth = this.ruleDepth = NONE;
  }

  openQuote(): void {
    this.push(Shape.Quote);
  }

  openList(): void {
    this.push(Shape.Bullets);
  }

  openNumberedList(detail: i32): void {
    this.push(Shape.Numbers);
    if (this.flattened > 0) return;
    const list = this.innermost;
    const countsDown = detail < 0 && detail !== COUNTS_DOWN_TO_ONE;
    list.step = countsDown ? -1 : 1;
    list.number = min(countsDown ? countsDownFrom(detail) : detail < 0 ? 1 : detail, HIGHEST_NUMBER) - list.step;
  }

  openItem(detail: i32): void {
    if (this.flattened > 0 || this.depth === 0 || this.innermost.shape === Shape.Quote) {
      this.push(Shape.ImpliedBullets);
      if (this.flattened > 0) return;
    }
    const list = this.innermost;
    list.openItems++;
    list.number = min(max(detail > 0 ? detail - 1 : list.number + list.step, 0), HIGHEST_NUMBER);
    list.checkbox = Checkbox.None;
    list.owesMarker = true;
    if (this.ruleDepth === this.depth) this.ruleDepth = NONE;
  }

  /** Makes a task of an item that has had no text. */
  setCheckbox(checkbox: Checkbox): void {
    if (this.depth === 0 || this.flattened > 0) return;
    const list = this.innermost;
    if (list.owesMarker && list.openItems > 0 && list.checkbox === Checkbox.None) list.checkbox = checkbox;
  }

  /** What follows an item in its list, such as a list that should have been inside it, goes on in that item. */
  closeItem(): void {
    if (this.flattened > 0) {
      this.flattened--;
    } else if (this.depth > 0) {
      const list = this.innermost;
      if (--list.openItems === 0 && list.shape === Shape.ImpliedBullets) this.close();
      else if (list.sign === 0) list.owesMarker = false;
    }
  }

  /** Ends a quote or a list. */
  close(): void {
    if (this.flattened > 0) {
      this.flattened--;
    } else if (this.depth > 0) {
      const container = this.stack[--this.depth];
      if (this.ruleDepth > this.depth) this.ruleDepth = NONE;
      if (container.indent === 0) return;
      this.lastListDepth = container.shape === Shape.Quote ? NONE : this.levelsStarted();
      this.lastListShape = container.shape;
      this.lastListSign = container.sign;
    }
  }

  /** A rule is written only between two blocks of the same container. */
  rule(): void {
    if (this.hasText && this.firstToStart() === this.depth) this.ruleDepth = this.depth;
  }

  /** Writes all that comes before the first byte of a block. Only a paragraph can start with a task's box. */
  startBlock(isParagraph: boolean): void {
    const unfinished = this.unfinished;
    if (unfinished !== null) unfinished.interrupt();
    if (this.ruleDepth !== NONE) this.writeRule();
    const first = this.firstToStart();
    if (this.hasText) {
      if (!this.isTight(first)) this.newLineIn(first, true);
      this.newLineIn(first, false);
    }
    for (let level = first; level < this.depth; level++) {
      if (this.stack[level].owesMarker) this.writeMarker(this.stack[level], level === first);
    }
    if (first < this.depth) this.writeCheckbox(isParagraph);
    this.hasText = true;
    this.lastListDepth = NONE;
  }

  /** Starts another line of the same block. @inline */
  newLine(): void {
    this.newLineIn(this.depth, false);
  }

  /** Appends text that may have line feeds in it. */
  appendLines(start: i32, end: i32): void {
    for (let at = start; at < end; at++) {
      const stop = this.depth === 0 ? end : findByte(Byte.LineFeed, at, end);
      this.out.append(at, stop);
      if (stop < end) this.newLineIn(this.depth, stop + 1 < end && byteAt(stop + 1) === Byte.LineFeed);
      at = stop;
    }
  }

  private get innermost(): ContainerBlock {
    return this.stack[this.depth - 1];
  }

  private push(shape: Shape): void {
    let width = 0;
    for (let level = 0; level < this.depth; level++) width += this.stack[level].markerWidth;
    if (this.flattened > 0 || width >= WIDEST_PREFIX) {
      this.flattened++;
      return;
    }
    if (this.depth === this.stack.length) this.stack.push(new ContainerBlock());
    this.stack[this.depth++].begin(shape);
  }

  /** The outermost container that owes a marker, or `depth`. */
  private firstToStart(): i32 {
    let level = 0;
    while (level < this.depth && !this.stack[level].owesMarker) level++;
    return level;
  }

  private levelsStarted(): i32 {
    let count = 0;
    for (let level = 0; level < this.depth; level++) if (this.stack[level].indent > 0) count++;
    return count;
  }

  private writeRule(): void {
    this.newLineIn(this.ruleDepth, true);
    this.newLineIn(this.ruleDepth, false);
    this.out.appendRepeated(Byte.Dash, 3);
    this.ruleDepth = this.lastListDepth = NONE;
  }

  /** Whether the block needs no blank line before it. `first` is the outermost container that it starts. */
  private isTight(first: i32): boolean {
    const stack = this.stack;
    if (first === this.depth || stack[first].shape === Shape.Quote) return false;
    if (stack[first].sign !== 0 || this.continuesImpliedList(stack[first])) return true;
    if (first === 0 || stack[first - 1].sign === 0 || this.lastListDepth !== NONE) return false;
    // Only a list that starts at 1 can interrupt a paragraph.
    for (let level = first; level < this.depth; level++) {
      if (stack[level].shape === Shape.Numbers && stack[level].number !== 1) return false;
    }
    return true;
  }

  private followsList(): boolean {
    return this.lastListDepth !== NONE && this.lastListDepth === this.levelsStarted();
  }

  private continuesImpliedList(list: ContainerBlock): boolean {
    return list.shape === Shape.ImpliedBullets && this.lastListShape === Shape.ImpliedBullets && this.followsList();
  }

  /** Two lists in a row stay two only if their markers differ. */
  private signFor(list: ContainerBlock, isOutermost: boolean): i32 {
    if (isOutermost && this.continuesImpliedList(list)) return this.lastListSign;
    const before = isOutermost && this.followsList() ? this.lastListSign : 0;
    if (list.shape === Shape.Numbers) return before === Byte.Period ? Byte.RightParenthesis : Byte.Period;
    return before === Byte.Dash ? Byte.Star : Byte.Dash;
  }

  private writeMarker(container: ContainerBlock, isOutermost: boolean): void {
    const out = this.out;
    const isQuote = container.shape === Shape.Quote;
    if (!isQuote && container.sign === 0) container.sign = this.signFor(container, isOutermost);
    container.owesMarker = false;
    container.indent = container.markerWidth;
    if (container.shape === Shape.Numbers) out.appendInteger(container.number);
    out.push(isQuote ? Byte.GreaterThan : container.sign);
    out.push(Byte.Space);
  }

  private writeCheckbox(isParagraph: boolean): void {
    const list = this.innermost;
    if (isParagraph && list.checkbox !== Checkbox.None)
      this.out.appendString(list.checkbox === Checkbox.Checked ? "[x] " : "[ ] ");
    list.checkbox = Checkbox.None;
  }

  private newLineIn(depth: i32, isBlank: boolean): void {
    const out = this.out;
    out.push(Byte.LineFeed);
    for (let level = 0; level < depth; level++) {
      const container = this.stack[level];
      if (container.indent === 0) continue;
      out.push(container.shape === Shape.Quote ? Byte.GreaterThan : Byte.Space);
      out.appendRepeated(Byte.Space, container.indent - 1);
    }
    if (isBlank) while (out.last === Byte.Space) out.length--;
  }
}
