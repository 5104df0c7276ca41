/** Looks through a table to tell data from layout, and to find its width and its header. */

import { TableGrid } from "../table-grid.js";
import { type Detail, isCell, isCodeBlock, isInline, Kind, MOST_COLUMNS } from "../writer.js";

export interface TablePlan {
  columns: number;
  /** Whether its first row with text names the columns. */
  hasHeader: boolean;
}

/** A cell with more lines than this is a part of the page, not a value. Header cells earn a table more trust. */
const MOST_LINES = 6;
const MOST_LINES_UNDER_HEADERS = 40;
/** Spans must not blow a few cells up into a vast grid. */
const MOST_SLOTS_PER_CELL = 32;

export class TableSurvey {
  /** It holds what no cell of a GitHub table can: another table or a block of code. */
  isLayout = false;
  /** No text has come since the last edge of a block. */
  isAtLineStart = true;
  private readonly grid = new TableGrid();
  private cells = 0;
  private columns = 0;
  /** Rows with text, and those with text in two cells or more. */
  private rows = 0;
  private wideRows = 0;
  private mostLines = 0;
  private hasHeaderCells = false;
  /** Headings or quotes, which a cell of data seldom has. */
  private hasStructure = false;
  private isFirstRowPlain = false;
  private isFirstRowGrouped = false;
  private strongDepth = 0;
  private isInHeading = false;
  private filledInRow = 0;
  private cellKind: Kind | undefined;
  private column = 0;
  private lines = 0;
  private isCellPlain = false;

  open(kind: Kind, detail: Detail): void {
    if (isInline(kind)) {
      if (kind === Kind.Strong) this.strongDepth++;
      else if (kind === Kind.Image && detail !== 0 && detail !== "") this.ink();
      return;
    }
    this.isAtLineStart = true;
    if (isCell(kind)) {
      this.cellKind = kind;
      this.column = this.grid.placeCell(detail);
      this.lines = 0;
      this.isCellPlain = this.isInHeading = false;
    } else if (kind === Kind.Row) {
      this.grid.startRow();
      this.filledInRow = 0;
    } else if (kind === Kind.RowGroup) {
      this.grid.startRowGroup();
      this.isFirstRowGrouped ||= this.rows === 1;
    } else if (kind === Kind.Table || isCodeBlock(kind)) {
      this.isLayout = true;
    } else if (kind >= Kind.Heading1 && kind <= Kind.Quote && this.cellKind !== undefined) {
      this.hasStructure = true;
      this.isInHeading = kind !== Kind.Quote;
    }
  }

  close(kind: Kind): void {
    if (kind === Kind.Strong && this.strongDepth > 0) this.strongDepth--;
    if (!isInline(kind)) this.isAtLineStart = true;
    if (isCell(kind)) this.closeCell();
  }

  /** Call for text that is more than whitespace. */
  ink(): void {
    if (this.isAtLineStart) this.lines++;
    this.isAtLineStart = false;
    this.isCellPlain ||= this.cellKind === Kind.Cell && this.strongDepth === 0 && !this.isInHeading;
  }

  /** How to write the cells that have ended so far, or `undefined` if they only lay the page out. */
  plan(): TablePlan | undefined {
    const { columns, rows, hasHeaderCells } = this;
    const hasHeader = !this.isFirstRowPlain || this.isFirstRowGrouped;
    if (this.isLayout || columns > MOST_COLUMNS || columns * rows > this.cells * MOST_SLOTS_PER_CELL) return undefined;
    const isRegular = rows > 1 && this.wideRows * 2 >= rows;
    const hasLongCells = this.mostLines > MOST_LINES;
    const isData = hasHeaderCells
      ? !(hasLongCells && this.hasStructure) &&
        this.mostLines <= MOST_LINES_UNDER_HEADERS &&
        (this.wideRows > 0 || (rows > 1 && this.mostLines === 1))
      : isRegular && !hasLongCells && (!this.hasStructure || this.wideRows > 2);
    return isData ? { columns, hasHeader } : undefined;
  }

  private closeCell(): void {
    this.cells++;
    if (this.lines > 0) {
      if (++this.filledInRow === 1) this.rows++;
      else if (this.filledInRow === 2) this.wideRows++;
      this.columns = Math.max(this.columns, this.column + 1);
      this.mostLines = Math.max(this.mostLines, this.lines);
      this.hasHeaderCells ||= this.cellKind === Kind.HeaderCell;
      this.isFirstRowPlain ||= this.rows === 1 && this.isCellPlain;
    }
    this.cellKind = undefined;
  }
}
