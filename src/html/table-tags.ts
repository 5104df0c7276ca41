/** What the tags of a table open and close, as in the standard's table insertion modes. */

import type { Attributes } from "./attributes.js";
import { Category } from "./categories.js";
import type { ElementStack } from "./element-stack.js";
import type { OpenElements } from "./open-elements.js";
import { tagsOf } from "./tag-names.js";

const [TABLE, TEMPLATE, CAPTION, COL, COLGROUP] = tagsOf("table template caption col colgroup");
const [TBODY, THEAD, TFOOT, TR, TD, TH] = tagsOf("tbody thead tfoot tr td th");

export class TableTags {
  constructor(
    private readonly stack: ElementStack,
    private readonly elements: OpenElements,
  ) {}

  /** Whether a table is open and its current part is no cell or caption. */
  isBetweenCells(): boolean {
    const stack = this.stack;
    return this.tableDepth() > Math.max(stack.find(TD), stack.find(TH), stack.find(CAPTION));
  }

  /** Opens a row, cell or other part. Returns false, and does nothing, if no table is open. */
  start(tag: number, categories: number, attributes: Attributes): boolean {
    const { stack, elements } = this;
    const table = this.tableDepth();
    if (table === 0) return false;
    const isCell = tag === TD || tag === TH;
    if (isCell && stack.find(TR) > table) {
      elements.closeInside(stack.find(TR));
    } else if (isCell || tag === TR) {
      const group = Math.max(stack.find(TBODY), stack.find(THEAD), stack.find(TFOOT));
      elements.closeInside(Math.max(group, table));
      if (group < table) elements.openImplied(TBODY);
      if (isCell) elements.openImplied(TR);
    } else {
      elements.closeInside(tag === COL ? Math.max(stack.find(COLGROUP), table) : table);
    }
    if (categories & Category.Void) elements.openAndClose(tag, categories, attributes);
    else elements.open(tag, categories, attributes);
    return true;
  }

  /** Closes the table or one of its parts, if it is open. Returns false if no table is. */
  end(tag: number): boolean {
    const table = this.tableDepth();
    if (table > 0 && this.stack.find(tag) >= table) this.elements.closeFrom(this.stack.find(tag));
    return table > 0;
  }

  private tableDepth(): number {
    const table = this.stack.find(TABLE);
    return table > this.stack.find(TEMPLATE) ? table : 0;
  }
}
