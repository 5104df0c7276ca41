/** Follows the elements in a table of data, and sends each cell's text to its column. */

import { isCell, isCodeBlock, Kind } from "../text/writer.js";
import { BlockType } from "./draft.js";
import { InlineWriter } from "./inline-writer.js";
import { PhraseWriter } from "./phrase-writer.js";
import { PipeTable } from "./pipe-table.js";

export class CellWriter {
  /** Tables inside the table, which flow into their cell. */
  private innerTables: i32 = 0;
  private isInCell: boolean = false;

  constructor(
    private readonly table: PipeTable,
    private readonly inline: InlineWriter,
    private readonly phrases: PhraseWriter,
  ) {}

  begin(): void {
    this.innerTables = 0;
    this.table.isOpen = this.isInCell = false;
  }

  /** This and `close` return whether the element is dealt with. A cell is one line, so every block in it is a space. */
  open(kind: Kind, detail: i32): boolean {
    if (this.isInCell || kind === Kind.Table || this.innerTables > 0) {
      if (kind === Kind.Table) this.innerTables++;
      if (!this.isInCell) return false;
      this.phrases.space();
      if (isCodeBlock(kind)) this.phrases.open(Kind.InlineCode, 0, null, false);
    } else if (isCell(kind)) {
      this.phrases.endBlock();
      this.table.placeCell(detail);
      this.inline.type = BlockType.Cell;
      this.isInCell = true;
    } else if (kind === Kind.Row) {
      this.table.grid.startRow();
    } else if (kind === Kind.RowGroup) {
      this.table.grid.startRowGroup();
    } else {
      return false;
    }
    return true;
  }

  close(kind: Kind): boolean {
    if (this.innerTables > 0 || (this.isInCell && !isCell(kind) && kind !== Kind.Row)) {
      if (kind === Kind.Table) this.innerTables--;
      if (!this.isInCell) return false;
      if (isCodeBlock(kind)) this.phrases.close(Kind.InlineCode, false);
      this.phrases.space();
      return true;
    }
    if (!isCell(kind) && kind !== Kind.Row && kind !== Kind.Table) return false;
    if (isCell(kind) && this.table.isInLastColumn) {
      // A parser drops the cells past the last column, so they go on in that one.
      this.phrases.space();
      return true;
    }
    this.phrases.endBlock();
    if (this.isInCell) this.inline.type = BlockType.Paragraph;
    this.isInCell = false;
    if (kind === Kind.Row) this.table.endRow();
    else if (kind === Kind.Table) this.table.isOpen = false;
    return true;
  }
}
