/**
 * Hands the parser's events to its handler. That is most often the text rules, and naming their class spares each event
 * a call through the interface.
 */

import { TextRules } from "../text/text-rules.js";
import { Attributes } from "./attributes.js";
import { TreeHandler } from "./tree-handler.js";

export class Dispatcher {
  private readonly rules: TextRules | null;

  /** Rare events go straight to `handler`. */
  constructor(readonly handler: TreeHandler) {
    this.rules = handler instanceof TextRules ? (handler as TextRules) : null;
  }

  /** @inline */
  open(tag: i32, categories: i32, attributes: Attributes, depth: i32): i32 {
    const rules = this.rules;
    if (rules !== null) return rules.open(tag, categories, attributes, depth);
    return this.handler.open(tag, categories, attributes, depth);
  }

  /** @inline */
  close(token: i32, depth: i32, isCrossed: boolean): void {
    const rules = this.rules;
    if (rules !== null) rules.close(token, depth, isCrossed);
    else this.handler.close(token, depth, isCrossed);
  }

  /** @inline */
  text(start: i32, end: i32): void {
    const rules = this.rules;
    if (rules !== null) rules.text(start, end);
    else this.handler.text(start, end);
  }

  /** @inline */
  ignoresBlanks(): boolean {
    const rules = this.rules;
    return rules !== null ? rules.ignoresBlanks() : this.handler.ignoresBlanks();
  }
}
