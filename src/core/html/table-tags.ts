/** What the tags of a table open and close, as in the standard's table insertion modes. */

import { max } from "../bytes/numbers.js";
import { Attributes } from "./attributes.js";
import { Category } from "./categories.js";
import { ElementStack } from "./element-stack.js";
import { OpenElements } from "./open-elements.js";
import * as Tag from "./tags.js";

export class TableTags {
  constructor(
    private readonly stack: ElementStack,
    private readonly elements: OpenElements,
  ) {}

  /** Whether a table is open and its current part is no cell or caption. */
  isBetweenCells(): boolean {
    const stack = this.stack;
    return this.tableDepth() > max(max(stack.find(Tag.TD), stack.find(Tag.TH)), stack.find(Tag.CAPTION));
  }

  /** Opens a row, cell or other part. Returns false, and does nothing, if no table is open. */
  start(tag: i32, categories: i32, attributes: Attributes): boolean {
    const stack = this.stack;
    const elements = this.elements;
    const table = this.tableDepth();
    if (table === 0) return false;
    const isCell = tag === Tag.TD || tag === Tag.TH;
    if (isCell && stack.find(Tag.TR) > table) {
      elements.closeInside(stack.find(Tag.TR));
    } else if (isCell || tag === Tag.TR) {
      const group = max(max(stack.find(Tag.TBODY), stack.find(Tag.THEAD)), stack.find(Tag.TFOOT));
      elements.closeInside(max(group, table));
      if (group < table) elements.openImplied(Tag.TBODY);
      if (isCell) elements.openImplied(Tag.TR);
    } else {
      elements.closeInside(tag === Tag.COL ? max(stack.find(Tag.COLGROUP), table) : table);
    }
    if (categories & Category.Void) elements.openAndClose(tag, categories, attributes);
    else elements.open(tag, categories, attributes);
    return true;
  }

  /** Closes the table or one of its parts, if it is open. Returns false if no table is. */
  end(tag: i32): boolean {
    const table = this.tableDepth();
    if (table > 0 && this.stack.find(tag) >= table) this.elements.closeFrom(this.stack.find(tag));
    return table > 0;
  }

  private tableDepth(): i32 {
    const table = this.stack.find(Tag.TABLE);
    return table > this.stack.find(Tag.TEMPLATE) ? table : 0;
  }
}
