/** Stands between the parser and the text rules, and shows every element to the outliner on its way. */

import { type Attributes, NO_ATTRIBUTES } from "../../html/attributes.js";
import type { TreeHandler } from "../../html/tree-handler.js";
import type { Outliner } from "./outliner.js";

/** The rules go first, so that the line which an element ends is a block by the time that the outliner hears of it. */
export class ElementWatcher implements TreeHandler {
  constructor(
    private readonly rules: TreeHandler,
    private readonly outliner: Outliner,
  ) {}

  open(tag: number, categories: number, attributes: Attributes, depth: number): number {
    const token = this.rules.open(tag, categories, attributes, depth);
    this.outliner.openElement(tag, categories, attributes, depth);
    return token;
  }

  reopen(tag: number, token: number, depth: number): number {
    const newToken = this.rules.reopen(tag, token, depth);
    this.outliner.openElement(tag, 0, NO_ATTRIBUTES, depth);
    return newToken;
  }

  close(token: number, depth: number, isCrossed: boolean): void {
    this.rules.close(token, depth, isCrossed);
    this.outliner.closeElement(depth, isCrossed);
  }

  text(view: DataView, start: number, end: number): void {
    this.rules.text(view, start, end);
  }

  ignoresBlanks(): boolean {
    return this.rules.ignoresBlanks();
  }

  ignoresText(): boolean {
    return this.rules.ignoresText();
  }

  strayTableTag(tag: number): void {
    this.rules.strayTableTag(tag);
  }
}
