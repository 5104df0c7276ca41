/** Opens and closes elements: keeps the stack and the handler in step, and carries formatting across blocks. */

import { type Attributes, NO_ATTRIBUTES } from "./attributes.js";
import { Category, categoriesOf } from "./categories.js";
import { Boundary, type ElementStack } from "./element-stack.js";
import { Token, type TreeHandler } from "./tree-handler.js";

/** A formatting element that was closed without its end tag, inside the marker at depth `marker`. */
interface Interrupted {
  tag: number;
  token: number;
  marker: number;
}

/** Keeps reopening linear in the input. The standard itself keeps three of a kind. */
const MOST_INTERRUPTED = 12;

export class OpenElements {
  /** Outermost first. Only elements whose token asks for it are here, so by default it stays empty. */
  interrupted: Interrupted[] = [];

  constructor(
    private readonly stack: ElementStack,
    private readonly handler: TreeHandler,
  ) {}

  clear(): void {
    this.stack.clear();
    if (this.interrupted.length > 0) this.interrupted = [];
  }

  open(tag: number, categories: number, attributes: Attributes): void {
    this.stack.push(tag, categories, this.handler.open(tag, categories, attributes, (this.stack.depth + 1) | 0) | 0);
  }

  /** An element that has no content. */
  openAndClose(tag: number, categories: number, attributes: Attributes): void {
    const depth = this.stack.depth + 1;
    this.handler.close(this.handler.open(tag, categories, attributes, depth), depth, false);
  }

  /** An element whose start tag the page left out. */
  openImplied(tag: number): void {
    this.open(tag, categoriesOf(tag), NO_ATTRIBUTES);
  }

  /** Closes the element at `target` and everything inside it. */
  closeFrom(target: number): void {
    const stack = this.stack;
    let last = target;
    while (stack.depth >= last) {
      const depth = stack.depth;
      const tag = stack.tagAt(depth);
      const categories = stack.categoriesAt(depth);
      const token = stack.pop();
      if (depth === last && categories & Category.EndsParent) last--;
      if (categories & Category.Formatting) {
        // A retired formatting element has had its `close`.
        if (tag === 0) continue;
        if (depth > target && token & Token.Reopens) this.interrupt(tag, token);
      } else if (categories & Category.Marker && this.interrupted.length > 0) {
        this.interrupted = this.interrupted.filter(({ marker }) => marker < depth);
      }
      this.handler.close(token, depth, false);
    }
  }

  /** Closes what is inside the element at `depth`. */
  closeInside(depth: number): void {
    if (this.stack.depth > depth) this.closeFrom(depth + 1);
  }

  /** The part of the standard's adoption agency algorithm that needs no moving of what is already written. */
  closeFormatting(tag: number): void {
    const stack = this.stack;
    if (this.interrupted.length > 0) {
      const marker = stack.nearest(Boundary.Marker);
      const index = this.interrupted.findLastIndex((element) => element.tag === tag && element.marker === marker);
      if (index >= 0) return void this.interrupted.splice(index, 1);
    }
    const depth = stack.find(tag);
    if (stack.reaches(depth, Boundary.Special)) {
      this.closeFrom(depth);
    } else if (stack.reaches(depth, Boundary.Scope)) {
      this.closeInside(stack.nearest(Boundary.Special));
      stack.retire(depth);
      this.handler.close(stack.tokenAt(depth), depth, true);
    }
  }

  /** Opens the interrupted elements again, ahead of text or an inline element. */
  reopenFormatting(): void {
    const stack = this.stack;
    if (stack.isIn(Category.TableFrame)) return;
    const marker = stack.nearest(Boundary.Marker);
    for (const { tag, token } of this.interrupted.filter((element) => element.marker === marker)) {
      stack.push(tag, categoriesOf(tag), this.handler.reopen(tag, token, stack.depth + 1));
    }
    this.interrupted = this.interrupted.filter((element) => element.marker !== marker);
  }

  private interrupt(tag: number, token: number): void {
    if (this.interrupted.length >= MOST_INTERRUPTED) return;
    this.interrupted.unshift({ tag, token, marker: this.stack.nearest(Boundary.Marker) });
  }
}
