/** Applies the user's choice of elements, `drop`, `select` and `dropHidden`, to an element's style. */

import type { Attributes } from "../html/attributes.js";
import { SelectorMatcher } from "../html/selector-matcher.js";
import { parseSelectors } from "../html/selector-parser.js";
import type { TagNames } from "../html/tag-names.js";
import { Token } from "../html/tree-handler.js";
import { droppedStyle, hiddenStyle } from "./attribute-rules.js";
import { Effect } from "./element-table.js";
import type { TextOptions } from "./text-options.js";

export class Selection {
  /** Whether text outside the selected elements is left out. */
  readonly isExclusive: boolean;
  private readonly matcher: SelectorMatcher | undefined;
  private readonly dropsHidden: boolean;

  static of(options: TextOptions, names: TagNames): Selection | undefined {
    const hasChoice = options.drop !== undefined || options.select !== undefined || options.dropHidden;
    return hasChoice ? new Selection(options, names) : undefined;
  }

  private constructor({ drop, select, dropHidden }: TextOptions, names: TagNames) {
    this.isExclusive = select !== undefined;
    this.dropsHidden = dropHidden === true;
    this.matcher = (drop ?? select) === undefined ? undefined : new SelectorMatcher(names);
    if (drop !== undefined) this.matcher?.add(parseSelectors(drop, "--drop"), Effect.Dropped);
    if (select !== undefined) this.matcher?.add(parseSelectors(select, "--select"), Effect.Selected);
  }

  /** Returns `Effect.Dropped`, `Effect.Selected`, both or neither. Call for every element that is not dropped already. */
  match(tag: number, attributes: Attributes, depth: number): number {
    return this.matcher === undefined ? 0 : this.matcher.match(tag, attributes, depth);
  }

  /** The style of an element that is dropped, or `undefined` if it is not. */
  dropped(style: number, match: number, attributes: Attributes): number | undefined {
    const hidden = this.dropsHidden && !attributes.isEmpty ? hiddenStyle(style, attributes) : undefined;
    const dropped = hidden ?? (match & Effect.Dropped ? droppedStyle(style) : undefined);
    return dropped === undefined ? undefined : dropped | Token.Reopens;
  }
}
