/** Which open elements a tag closes, as in the standard's "in body" insertion mode. */

import { Category } from "./categories.js";
import { Boundary, type ElementStack } from "./element-stack.js";
import type { OpenElements } from "./open-elements.js";
import { tagsOf } from "./tag-names.js";

const [P, A, NOBR, BUTTON, TEMPLATE] = tagsOf("p a nobr button template");
const [LI, DD, DT, OL, UL, DIALOG] = tagsOf("li dd dt ol ul dialog");
const [SELECT, OPTION, OPTGROUP, INPUT, TEXTAREA] = tagsOf("select option optgroup input textarea");
const [RUBY, RB, RP, RT, RTC] = tagsOf("ruby rb rp rt rtc");
const HEADINGS = tagsOf("h1 h2 h3 h4 h5 h6");

export class BodyTags {
  constructor(
    private readonly stack: ElementStack,
    private readonly elements: OpenElements,
  ) {}

  /** Closes what a start tag ends, such as the list item before it. */
  makeWayFor(tag: number, categories: number): void {
    const stack = this.stack;
    if (tag === A || tag === NOBR) {
      if (stack.find(tag) > 0 || this.elements.interrupted.length > 0) this.elements.closeFormatting(tag);
    } else if (tag === LI) {
      this.closeWithin(stack.find(LI), Boundary.Item);
    } else if (tag === DD || tag === DT) {
      this.closeWithin(Math.max(stack.find(DD), stack.find(DT)), Boundary.Item);
    } else if (tag === OPTION || tag === OPTGROUP) {
      this.closeWithin(stack.find(OPTION), Boundary.Special);
      if (tag === OPTGROUP) this.closeWithin(stack.find(OPTGROUP), Boundary.Special);
    } else if (tag === BUTTON) {
      this.closeWithin(stack.find(BUTTON), Boundary.Scope);
    } else if (tag === INPUT || tag === TEXTAREA) {
      this.closeWithin(stack.find(SELECT), Boundary.Scope);
    } else if (tag === RB || tag === RP || tag === RT || tag === RTC) {
      if (stack.reaches(stack.find(RUBY), Boundary.Scope)) this.closeImplied(tag === RP || tag === RT ? RTC : 0);
    }
    if (categories & Category.ClosesParagraph) this.closeParagraph();
    if (categories & Category.Heading && stack.isIn(Category.Heading)) this.elements.closeFrom(stack.depth);
  }

  /** Closes what an end tag names. A stray one does nothing. */
  end(tag: number, categories: number): void {
    const { stack, elements } = this;
    if (categories & Category.Formatting) {
      elements.closeFormatting(tag);
    } else if (tag === P) {
      if (this.closeParagraph()) return;
      elements.openImplied(P);
      elements.closeFrom(stack.depth);
    } else if (categories & Category.Heading) {
      this.closeWithin(Math.max(...HEADINGS.map((heading) => stack.find(heading))), Boundary.Scope);
    } else if (tag === TEMPLATE) {
      if (stack.find(TEMPLATE) > 0) elements.closeFrom(stack.find(TEMPLATE));
    } else if (tag !== LI || stack.find(LI) > Math.max(stack.find(OL), stack.find(UL))) {
      const passesSpecial = categories & Category.Special || tag === DIALOG;
      this.closeWithin(stack.find(tag), passesSpecial ? Boundary.Scope : Boundary.Special);
    }
  }

  /** Returns whether there was a paragraph to close. */
  closeParagraph(): boolean {
    const depth = this.stack.find(P);
    return depth > this.stack.find(BUTTON) && this.closeWithin(depth, Boundary.Scope);
  }

  /** Closes the element at `depth`, unless there is none or a boundary is in the way. Returns whether it did. */
  closeWithin(depth: number, boundary: Boundary): boolean {
    if (!this.stack.reaches(depth, boundary)) return false;
    this.elements.closeFrom(depth);
    return true;
  }

  /** The standard's "generate implied end tags". */
  closeImplied(except: number): void {
    const stack = this.stack;
    while (stack.isIn(Category.ImpliedEnd) && !stack.isCurrent(except)) this.elements.closeFrom(stack.depth);
  }
}
