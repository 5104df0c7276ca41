/** Lays events out as plain text: blocks as lines, and table rows as cells joined by tabs. */

import { viewOfString } from "../html/bytes.js";
import { Canvas, Gap } from "./canvas.js";
import { TableGrid } from "./table-grid.js";
import { type Detail, isCell, isCodeBlock, isInline, Kind, type PageWriter } from "./writer.js";

const CARET = viewOfString("^");
const NO_COLUMN = -1;
/** Far above any real table, and low enough for the count to fit in a gap. */
const MOST_TABS = 1 << 24;

class OpenTable {
  readonly grid = new TableGrid();
  hasShownHeader = false;
  column = 0;
  /** The column of the row's last cell with text. */
  filledColumn = NO_COLUMN;
  /** The canvas as the open cell found it, to go back to if the cell stays empty. */
  gapBeforeCell = 0;
  gapsClosedBeforeCell = 0;
}

export class TextWriter implements PageWriter {
  readonly isRich = false;
  private readonly canvas = new Canvas();
  private table = new OpenTable();
  private readonly outerTables: OpenTable[] = [];

  get ignoresBlanks(): boolean {
    return this.canvas.gap !== 0;
  }

  begin(): void {
    this.canvas.begin();
    this.table = new OpenTable();
    this.outerTables.length = 0;
  }

  open(kind: Kind, detail: Detail): void {
    if (kind <= Kind.Break) this.canvas.breakLine();
    else this.openOther(kind, detail);
  }

  close(kind: Kind): void {
    if (kind <= Kind.Break) this.canvas.breakLine();
    else this.closeOther(kind);
  }

  text(view: DataView, start: number, end: number): void {
    this.canvas.text(view, start, end);
  }

  code(view: DataView, start: number, end: number): void {
    this.canvas.code(view, start, end);
  }

  formula(tex: string, isDisplayed: boolean): void {
    const view = viewOfString(isDisplayed ? `$$${tex}$$` : `$${tex}$`);
    if (isDisplayed) this.canvas.breakLine();
    this.canvas.text(view, 0, view.byteLength);
    if (isDisplayed) this.canvas.breakLine();
  }

  exponent(): void {
    if (this.canvas.endsWithDigit()) this.canvas.text(CARET, 0, 1);
  }

  take(): Buffer {
    return this.canvas.take();
  }

  end(): Buffer {
    return this.canvas.end();
  }

  private openOther(kind: Kind, detail: Detail): void {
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
      this.table = this.outerTables.pop() ?? this.table;
    } else if (isCodeBlock(kind)) {
      // The next cell's text must not become part of the code's last line.
      canvas.gap = canvas.gap & Gap.CodeBreak ? canvas.gap ^ Gap.CodeBreak : canvas.gap | Gap.FirmBreak;
    }
    canvas.breakLine();
  }

  private openCell(kind: Kind, spans: Detail): void {
    const { canvas, table } = this;
    table.hasShownHeader ||= kind === Kind.HeaderCell;
    table.column = table.grid.placeCell(spans);
    table.gapBeforeCell = canvas.gap;
    table.gapsClosedBeforeCell = canvas.gapsClosed;
    if (table.filledColumn === NO_COLUMN) {
      const tabs = (canvas.gap >> Gap.TabShift) + (table.hasShownHeader ? table.column : 0);
      canvas.gap = (canvas.gap & ((1 << Gap.TabShift) - 1)) | (Math.min(tabs, MOST_TABS) << Gap.TabShift);
    } else if (!(canvas.gap & Gap.FirmBreak)) {
      canvas.gap = Gap.Edge | (Math.min(table.column - table.filledColumn, MOST_TABS) << Gap.TabShift);
    }
    canvas.gap |= Gap.Absorbs;
  }
}
