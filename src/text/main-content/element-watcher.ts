/** Stands between the parser and the text rules, and shows every element to the outliner on its way. */

import { type Attributes, NO_ATTRIBUTES } from "../../html/attributes.js";
import { tagOf } from "../../html/tag-names.js";
import type { TreeHandler } from "../../html/tree-handler.js";
import { Effect } from "../element-table.js";
import type { Outliner } from "./outliner.js";
import type { ScriptlessPage } from "./scriptless-page.js";

const NOSCRIPT = tagOf("noscript");

/** The rules go first, so that the line which an element ends is a block by the time that the outliner hears of it. */
export class ElementWatcher implements TreeHandler {
  constructor(
    private readonly rules: TreeHandler,
    private readonly outliner: Outliner,
    private readonly scriptless: ScriptlessPage,
  ) {}

  open(tag: number, categories: number, attributes: Attributes, depth: number): number {
    const isShown = tag === NOSCRIPT && !this.rules.ignoresText();
    const token = this.rules.open(tag, categories, attributes, depth);
    this.outliner.openElement(tag, categories, attributes, depth);
    // Any other token means that the user has dropped it too.
    if (isShown) this.scriptless.isOpen = token === Effect.Dropped;
    return token;
  }

  reopen(tag: number, token: number, depth: number): number {
    const newToken = this.rules.reopen(tag, token, depth);
    this.outliner.openElement(tag, 0, NO_ATTRIBUTES, depth);
    return newToken;
  }

  close(token: number, depth: number, isCrossed: boolean): void {
    if (this.scriptless.isOpen) this.scriptless.close();
    this.rules.close(token, depth, isCrossed);
    this.outliner.closeElement(depth, isCrossed);
  }

  text(view: DataView, start: number, end: number): void {
    if (this.scriptless.isOpen) this.scriptless.add(view, start, end);
    else this.rules.text(view, start, end);
  }

  ignoresBlanks(): boolean {
    return this.rules.ignoresBlanks();
  }

  ignoresText(): boolean {
    return !this.scriptless.isOpen && this.rules.ignoresText();
  }

  strayTableTag(tag: number): void {
    this.rules.strayTableTag(tag);
  }
}
