/** Lays events out as plain text: blocks as lines, and table rows as cells joined by tabs. */

import { min } from "../bytes/numbers.js";
import { literal, Span } from "../bytes/span.js";
import { Canvas, Gap } from "./canvas.js";
import { TableGrid } from "./table-grid.js";
import { isCell, isCodeBlock, isInline, Kind, PageWriter } from "./writer.js";

const DOLLARS = literal("$$");
const NO_COLUMN = -1;
/** Far above any real table, and low enough for the count to fit in a gap. */
const MOST_TABS = 1 << 24;

class OpenTable {
  readonly grid: TableGrid = new TableGrid();
  hasShownHeader: boolean = false;
  column: i32 = 0;
  /** The column of the row's last cell with text. */
  filledColumn: i32 = NO_COLUMN;
  /** The canvas as the open cell found it, to go back to if the cell stays empty. */
  gapBeforeCell: i32 = 0;
  gapsClosedBeforeCell: i32 = 0;
}

export class TextWriter implements PageWriter {
  private readonly canvas: Canvas = new Canvas();
  private table: OpenTable = new OpenTable();
  private readonly outerTables: OpenTable[] = [];

  isRich(): boolean {
    return false;
  }

  begin(): void {
    this.canvas.begin();
    this.table = new OpenTable();
    this.outerTables.length = 0;
  }

  /** @inline */
  open(kind: Kind, detail: i32): void {
    if (kind <= Kind.Break) this.canvas.breakLine();
    else this.openOther(kind, detail);
  }

  openWith(kind: Kind, _start: i32, _end: i32): void {
    this.open(kind, 0);
  }

  /** @inline */
  close(kind: Kind): void {
    if (kind <= Kind.Break) this.canvas.breakLine();
    else this.closeOther(kind);
  }

  /** @inline */
  text(start: i32, end: i32): void {
    this.canvas.text(start, end);
  }

  code(start: i32, end: i32): void {
    this.canvas.code(start, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    const canvas = this.canvas;
    const delimiterEnd = isDisplayed ? DOLLARS.end : DOLLARS.start + 1;
    if (isDisplayed) canvas.breakLine();
    canvas.text(DOLLARS.start, delimiterEnd);
    canvas.text(start, end);
    canvas.text(DOLLARS.start, delimiterEnd);
    if (isDisplayed) canvas.breakLine();
  }

  take(): Span {
    return this.canvas.take();
  }

  end(): Span {
    return this.canvas.end();
  }

  private openOther(kind: Kind, detail: i32): void {
    if (isInline(kind)) {
      if (kind === Kind.Apart) this.canvas.space();
      return;
    }
    this.canvas.breakLine();
    if (isCell(kind)) {
      this.openCell(kind, detail);
    } else if (kind === Kind.Row) {
      this.table.grid.startRow();
      this.table.filledColumn = NO_COLUMN;
    } else if (kind === Kind.RowGroup) {
      this.table.grid.startRowGroup();
    } else if (kind === Kind.Table) {
      this.outerTables.push(this.table);
      this.table = new OpenTable();
    } else if (isCodeBlock(kind)) {
      this.canvas.gap |= Gap.CodeBreak;
    }
  }

  private closeOther(kind: Kind): void {
    const canvas = this.canvas;
    if (isInline(kind)) {
      if (kind === Kind.Apart) canvas.space();
      return;
    }
    if (isCell(kind)) {
      if (canvas.gapsClosed === this.table.gapsClosedBeforeCell) canvas.gap = this.table.gapBeforeCell;
      else this.table.filledColumn = this.table.column;
    } else if (kind === Kind.Table) {
      if (this.outerTables.length > 0) this.table = this.outerTables.pop() as OpenTable;
    } else if (isCodeBlock(kind)) {
      // The next cell's text must not become part of the code's last line.
      canvas.gap = canvas.gap & Gap.CodeBreak ? canvas.gap ^ Gap.CodeBreak : canvas.gap | Gap.FirmBreak;
    }
    canvas.breakLine();
  }

  private openCell(kind: Kind, spans: i32): void {
    const canvas = this.canvas;
    const table = this.table;
    if (kind === Kind.HeaderCell) table.hasShownHeader = true;
    table.column = table.grid.placeCell(spans);
    table.gapBeforeCell = canvas.gap;
    table.gapsClosedBeforeCell = canvas.gapsClosed;
    if (table.filledColumn === NO_COLUMN) {
      const tabs = (canvas.gap >> Gap.TabShift) + (table.hasShownHeader ? table.column : 0);
      canvas.gap = (canvas.gap & ((1 << Gap.TabShift) - 1)) | (min(tabs, MOST_TABS) << Gap.TabShift);
    } else if (!(canvas.gap & Gap.FirmBreak)) {
      canvas.gap = Gap.Edge | (min(table.column - table.filledColumn, MOST_TABS) << Gap.TabShift);
    }
    canvas.gap |= Gap.Absorbs;
  }
}
