/** Stands between the parser and the text rules, and shows every element to the outliner on its way. */

import { Attributes, NO_ATTRIBUTES } from "../html/attributes.js";
import * as Tag from "../html/tags.js";
import { TreeHandler } from "../html/tree-handler.js";
import { Effect } from "../text/element-table.js";
import { TextRules } from "../text/text-rules.js";
import { Outliner } from "./outliner.js";
import { ScriptlessPage } from "./scriptless-page.js";

/** The rules go first, so that the line which an element ends is a block by the time that the outliner hears of it. */
export class ElementWatcher implements TreeHandler {
  private isInLinkedData: boolean = false;

  constructor(
    private readonly rules: TextRules,
    private readonly outliner: Outliner,
    private readonly scriptless: ScriptlessPage,
  ) {}

  open(tag: i32, categories: i32, attributes: Attributes, depth: i32): i32 {
    const isShown = tag === Tag.NOSCRIPT && !this.rules.ignoresText();
    const token = this.rules.open(tag, categories, attributes, depth);
    this.outliner.openElement(tag, categories, attributes, depth);
    // Any other token means that the user has dropped it too.
    if (isShown) this.scriptless.isOpen = token === Effect.Dropped;
    this.isInLinkedData = tag === Tag.SCRIPT && this.outliner.head.opensLinkedData(attributes);
    return token;
  }

  reopen(tag: i32, token: i32, depth: i32): i32 {
    const newToken = this.rules.reopen(tag, token, depth);
    this.outliner.openElement(tag, 0, NO_ATTRIBUTES, depth);
    return newToken;
  }

  close(token: i32, depth: i32, isCrossed: boolean): void {
    if (this.scriptless.isOpen) this.scriptless.close();
    this.isInLinkedData = false;
    this.rules.close(token, depth, isCrossed);
    this.outliner.closeElement(depth, isCrossed);
  }

  text(start: i32, end: i32): void {
    // The rules look into a `noscript` too, for an image.
    if (this.scriptless.isOpen) this.scriptless.add(start, end);
    if (this.isInLinkedData) this.outliner.head.addLinkedData(start, end);
    else this.rules.text(start, end);
  }

  ignoresBlanks(): boolean {
    return !this.isInLinkedData && this.rules.ignoresBlanks();
  }

  ignoresText(): boolean {
    return !this.scriptless.isOpen && !this.isInLinkedData && this.rules.ignoresText();
  }

  strayTableTag(tag: i32): void {
    this.rules.strayTableTag(tag);
  }
}
