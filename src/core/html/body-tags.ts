/** Which open elements a tag closes, as in the standard's "in body" insertion mode. */

import { max } from "../bytes/numbers.js";
import { Category } from "./categories.js";
import { Boundary, ElementStack } from "./element-stack.js";
import { OpenElements } from "./open-elements.js";
import { tagsOf } from "./tag-names.js";
import * as Tag from "./tags.js";

const HEADINGS = tagsOf("h1 h2 h3 h4 h5 h6");

export class BodyTags {
  constructor(
    private readonly stack: ElementStack,
    private readonly elements: OpenElements,
  ) {}

  /** Closes what a start tag ends, such as the list item before it. */
  makeWayFor(tag: i32, categories: i32): void {
    const stack = this.stack;
    if (tag === Tag.A || tag === Tag.NOBR) {
      if (stack.find(tag) > 0 || this.elements.hasFormattingToReconstruct) this.elements.closeFormatting(tag);
    } else if (tag === Tag.LI) {
      this.closeWithin(stack.find(Tag.LI), Boundary.Item);
    } else if (tag === Tag.DD || tag === Tag.DT) {
      this.closeWithin(max(stack.find(Tag.DD), stack.find(Tag.DT)), Boundary.Item);
    } else if (tag === Tag.OPTION || tag === Tag.OPTGROUP) {
      this.closeWithin(stack.find(Tag.OPTION), Boundary.Special);
      if (tag === Tag.OPTGROUP) this.closeWithin(stack.find(Tag.OPTGROUP), Boundary.Special);
    } else if (tag === Tag.BUTTON) {
      this.closeWithin(stack.find(Tag.BUTTON), Boundary.Scope);
    } else if (tag === Tag.INPUT || tag === Tag.TEXTAREA) {
      this.closeWithin(stack.find(Tag.SELECT), Boundary.Scope);
    } else if (tag === Tag.RB || tag === Tag.RP || tag === Tag.RT || tag === Tag.RTC) {
      if (stack.reaches(stack.find(Tag.RUBY), Boundary.Scope))
        this.closeImplied(tag === Tag.RP || tag === Tag.RT ? Tag.RTC : 0);
    }
    if (categories & Category.ClosesParagraph) this.closeParagraph();
    if (categories & Category.Heading && stack.isIn(Category.Heading)) this.elements.closeFrom(stack.depth);
  }

  /** Closes what an end tag names. A stray one does nothing. */
  end(tag: i32, categories: i32): void {
    const stack = this.stack;
    const elements = this.elements;
    if (categories & Category.Formatting) {
      elements.closeFormatting(tag);
    } else if (tag === Tag.P) {
      if (this.closeParagraph()) return;
      elements.openImplied(Tag.P);
      elements.closeFrom(stack.depth);
    } else if (categories & Category.Heading) {
      this.closeWithin(this.innermostHeading(), Boundary.Scope);
    } else if (tag === Tag.TEMPLATE) {
      if (stack.find(Tag.TEMPLATE) > 0) elements.closeFrom(stack.find(Tag.TEMPLATE));
    } else if (tag !== Tag.LI || stack.find(Tag.LI) > max(stack.find(Tag.OL), stack.find(Tag.UL))) {
      const passesSpecial = (categories & Category.Special) !== 0 || tag === Tag.DIALOG;
      this.closeWithin(stack.find(tag), passesSpecial ? Boundary.Scope : Boundary.Special);
    }
  }

  /** Returns whether there was a paragraph to close. */
  closeParagraph(): boolean {
    const depth = this.stack.find(Tag.P);
    return depth > this.stack.find(Tag.BUTTON) && this.closeWithin(depth, Boundary.Scope);
  }

  /** Closes the element at `depth`, unless there is none or a boundary is in the way. Returns whether it did. */
  closeWithin(depth: i32, boundary: Boundary): boolean {
    if (!this.stack.reaches(depth, boundary)) return false;
    this.elements.closeFrom(depth);
    return true;
  }

  /** The standard's "generate implied end tags". */
  closeImplied(except: i32): void {
    const stack = this.stack;
    while (stack.isIn(Category.ImpliedEnd) && !stack.isCurrent(except)) this.elements.closeFrom(stack.depth);
  }

  private innermostHeading(): i32 {
    let depth = 0;
    for (let index = 0; index < HEADINGS.length; index++) depth = max(depth, this.stack.find(HEADINGS[index]));
    return depth;
  }
}
