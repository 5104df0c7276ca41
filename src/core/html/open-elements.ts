/** Opens and closes elements: keeps the stack and the handler in step, and carries formatting across blocks. */

import { Attributes, NO_ATTRIBUTES } from "./attributes.js";
import { Category, categoriesOf } from "./categories.js";
import { Dispatcher } from "./dispatcher.js";
import { Boundary, ElementStack } from "./element-stack.js";
import { Token } from "./tree-handler.js";

/** A formatting element that was closed without its end tag, inside the marker at depth `marker`. */
class FormattingElement {
  constructor(
    readonly tag: i32,
    readonly token: i32,
    readonly marker: i32,
  ) {}
}

/** Keeps reopening linear in the input. The standard itself keeps three of a kind. */
const MOST_TO_RECONSTRUCT = 12;

export class OpenElements {
  /** Asked at each token, so it is kept beside the list. */
  hasFormattingToReconstruct: boolean = false;
  /** Outermost first. Only elements whose token asks for it are here, so by default it stays empty. */
  private readonly formattingToReconstruct: FormattingElement[] = [];

  constructor(
    private readonly stack: ElementStack,
    private readonly events: Dispatcher,
  ) {}

  clear(): void {
    this.stack.clear();
    this.forgetFormatting(0);
  }

  /** @inline */
  open(tag: i32, categories: i32, attributes: Attributes): void {
    this.stack.push(tag, categories, this.events.open(tag, categories, attributes, this.stack.depth + 1));
  }

  /** An element that has no content. */
  openAndClose(tag: i32, categories: i32, attributes: Attributes): void {
    const depth = this.stack.depth + 1;
    this.events.close(this.events.open(tag, categories, attributes, depth), depth, false);
  }

  /** An element whose start tag the page left out. */
  openImplied(tag: i32): void {
    this.open(tag, categoriesOf(tag), NO_ATTRIBUTES);
  }

  /** Closes the element at `target` and everything inside it. */
  closeFrom(target: i32): void {
    const stack = this.stack;
    let last = target;
    while (stack.depth >= last) {
      const depth = stack.depth;
      const tag = stack.tagAt(depth);
      const categories = stack.categoriesAt(depth);
      const token = stack.pop();
      if (depth === last && categories & Category.EndsParent) last--;
      if (categories & Category.Formatting) {
        // A formatting element that ended in place has had its `close`.
        if (tag === 0) continue;
        if (depth > target && token & Token.Reopens) this.rememberFormatting(tag, token);
      } else if (categories & Category.Marker && this.hasFormattingToReconstruct) {
        this.forgetFormatting(depth);
      }
      this.events.close(token, depth, false);
    }
  }

  /** Closes what is inside the element at `depth`. */
  closeInside(depth: i32): void {
    if (this.stack.depth > depth) this.closeFrom(depth + 1);
  }

  /** The part of the standard's adoption agency algorithm that needs no moving of what is already written. */
  closeFormatting(tag: i32): void {
    const stack = this.stack;
    if (this.hasFormattingToReconstruct) {
      const list = this.formattingToReconstruct;
      const marker = stack.nearest(Boundary.Marker);
      for (let index = list.length - 1; index >= 0; index--) {
        if (list[index].tag !== tag || list[index].marker !== marker) continue;
        list.splice(index, 1);
        this.hasFormattingToReconstruct = list.length > 0;
        return;
      }
    }
    const depth = stack.find(tag);
    if (stack.reaches(depth, Boundary.Special)) {
      this.closeFrom(depth);
    } else if (stack.reaches(depth, Boundary.Scope)) {
      this.closeInside(stack.nearest(Boundary.Special));
      stack.endInPlace(depth);
      this.events.close(stack.tokenAt(depth), depth, true);
    }
  }

  /** The standard's "reconstruct the active formatting elements", ahead of text or an inline element. */
  reconstructFormatting(): void {
    const stack = this.stack;
    if (!this.hasFormattingToReconstruct || stack.isIn(Category.TableFrame)) return;
    const marker = stack.nearest(Boundary.Marker);
    for (let index = 0; index < this.formattingToReconstruct.length; index++) {
      const element = this.formattingToReconstruct[index];
      if (element.marker !== marker) continue;
      const token = this.events.handler.reopen(element.tag, element.token, stack.depth + 1);
      stack.push(element.tag, categoriesOf(element.tag), token);
    }
    this.forgetFormatting(marker);
  }

  private rememberFormatting(tag: i32, token: i32): void {
    if (this.formattingToReconstruct.length >= MOST_TO_RECONSTRUCT) return;
    this.formattingToReconstruct.unshift(new FormattingElement(tag, token, this.stack.nearest(Boundary.Marker)));
    this.hasFormattingToReconstruct = true;
  }

  /** Forgets the elements inside the marker at this depth. */
  private forgetFormatting(marker: i32): void {
    const list = this.formattingToReconstruct;
    let kept = 0;
    for (let index = 0; index < list.length; index++) if (list[index].marker < marker) list[kept++] = list[index];
    list.length = kept;
    this.hasFormattingToReconstruct = kept > 0;
  }
}
