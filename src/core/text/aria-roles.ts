/** Gives elements the layout that their `role` names: a table with its rows and cells, or a control that stands apart. */

import { isAnyWord, words } from "../bytes/ascii.js";
import { AttributeName } from "../html/attribute-name.js";
import { Attributes, Watched } from "../html/attributes.js";
import { Category } from "../html/categories.js";
import { tagOf } from "../html/tag-names.js";
import { Token } from "../html/tree-handler.js";
import { Effect } from "./element-table.js";
import { Layout } from "./layout-classes.js";
import { WordBoundary } from "./word-boundary.js";
import { isCell, isInline, Kind } from "./writer.js";

const ROLE = new AttributeName("role");
const DIV = tagOf("div");
const TABLES = words("table grid treegrid");
const ROWS = words("row");
const CELLS = words("cell gridcell");
const HEADER_CELLS = words("columnheader rowheader");
const WRAPPERS = words("rowgroup presentation none");
const CONTROLS = words("button tab menuitem menuitemcheckbox menuitemradio option radio switch listitem tooltip");
/** The parser nests real tables itself, and a formatting element may end out of turn. */
const NOT_A_PART = Category.TablePart | Category.TableFrame | Category.Formatting | Category.Void | Category.Foreign;

export class AriaRoles {
  /** The open parts of tables, innermost last. Anything that is not a table or a row holds ordinary content. */
  private readonly parts: Kind[] = [];

  constructor(
    private readonly boundary: WordBoundary,
    private readonly cellsAreBlocks: boolean,
  ) {}

  begin(): void {
    this.parts.length = 0;
  }

  get isInTable(): boolean {
    return this.parts.length > 0;
  }

  /** The element's style. One with `Effect.TablePart` is to be followed by `closePart`. */
  withRole(style: i32, tag: i32, categories: i32, attributes: Attributes): i32 {
    const role = attributes.watched & Watched.Role ? attributes.get(ROLE) : null;
    const start = role === null ? 0 : role.start;
    const end = role === null ? 0 : role.end;
    const part = partNamed(start, end);
    const outer = this.isInTable ? this.parts[this.parts.length - 1] : Kind.Block;
    const effects = style & ~(Effect.KindBits | Effect.Detailed | Effect.OwnLine);
    const mayBePart = (categories & NOT_A_PART) === 0 && (effects & ~(Effect.Selected | Token.Reopens)) === 0;
    const fits = part === Kind.Row ? outer === Kind.Table : isCell(part) ? outer === Kind.Row : part === Kind.Table;
    if (fits && mayBePart) {
      if (!isCell(part)) return this.openPart(effects | part, part);
      return this.openPart(effects | (this.cellsAreBlocks ? Kind.Block : part | Effect.Detailed), Kind.Block);
    }
    if (part !== Kind.Inline || isAnyWord(start, end, CONTROLS)) this.boundary.addLayout(Layout.Apart);
    if (outer === Kind.Block || isInline(style & Effect.KindBits) || categories & Category.Void) return style;
    if (!mayBePart || (tag !== DIV && !isAnyWord(start, end, WRAPPERS))) return this.openPart(style, Kind.Block);
    // Writers expect a row directly in its table, and a cell directly in its row.
    this.boundary.addLayout(Layout.Apart);
    return outer === Kind.Table ? effects | Effect.OwnLine : effects;
  }

  closePart(): void {
    this.parts.pop();
  }

  private openPart(style: i32, part: Kind): i32 {
    this.parts.push(part);
    return style | Effect.TablePart;
  }
}

function partNamed(start: i32, end: i32): Kind {
  if (isAnyWord(start, end, CELLS)) return Kind.Cell;
  if (isAnyWord(start, end, HEADER_CELLS)) return Kind.HeaderCell;
  if (isAnyWord(start, end, ROWS)) return Kind.Row;
  return isAnyWord(start, end, TABLES) ? Kind.Table : Kind.Inline;
}
