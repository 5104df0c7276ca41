/** Looks through a table to tell data from layout, and to find its width and its header. */

import { max } from "../bytes/numbers.js";
import { divide } from "../target.js";
import { TableGrid } from "../text/table-grid.js";
import { isCell, isCodeBlock, isInline, Kind, MOST_COLUMNS } from "../text/writer.js";

/** A cell with more lines than this is a part of the page, not a value. Header cells earn a table more trust. */
const MOST_LINES = 6;
const MOST_LINES_UNDER_HEADERS = 40;
/** Spans must not blow a few cells up into a vast grid. */
const MOST_SLOTS_PER_CELL = 32;

export class TableSurvey {
  /** It holds what no cell of a GitHub table can: another table or a block of code. */
  isLayout: boolean = false;
  /** No text has come since the last edge of a block. */
  isAtLineStart: boolean = true;
  columns: i32 = 0;
  private readonly grid: TableGrid = new TableGrid();
  private cells: i32 = 0;
  /** Rows with text, and those with text in two cells or more. */
  private rows: i32 = 0;
  private wideRows: i32 = 0;
  private mostLines: i32 = 0;
  private hasHeaderCells: boolean = false;
  /** Headings or quotes, which a cell of data seldom has. */
  private hasStructure: boolean = false;
  private isFirstRowPlain: boolean = false;
  private isFirstRowGrouped: boolean = false;
  private strongDepth: i32 = 0;
  private isInHeading: boolean = false;
  private filledInRow: i32 = 0;
  /** `Kind.Inline` outside any cell. */
  private cellKind: Kind = Kind.Inline;
  private column: i32 = 0;
  private lines: i32 = 0;
  private isCellPlain: boolean = false;

  begin(): void {
    this.grid.startRowGroup();
    this.isAtLineStart = true;
    this.columns = this.cells = this.rows = this.wideRows = this.mostLines = this.strongDepth = 0;
    this.isLayout = this.hasHeaderCells = this.hasStructure = this.isFirstRowPlain = this.isFirstRowGrouped = false;
    this.cellKind = Kind.Inline;
  }

  open(kind: Kind, detail: i32): void {
    if (isInline(kind)) {
      if (kind === Kind.Strong) this.strongDepth++;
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
      if (this.rows === 1) this.isFirstRowGrouped = true;
    } else if (kind === Kind.Table || isCodeBlock(kind)) {
      this.isLayout = true;
    } else if (kind >= Kind.Heading1 && kind <= Kind.Quote && isCell(this.cellKind)) {
      this.hasStructure = true;
      this.isInHeading = kind !== Kind.Quote;
    }
  }

  close(kind: Kind): void {
    if (kind === Kind.Strong && this.strongDepth > 0) this.strongDepth--;
    if (!isInline(kind)) this.isAtLineStart = true;
    if (isCell(kind)) this.closeCell();
  }

  /** Call for anything that is more than whitespace. */
  addContent(): void {
    if (this.isAtLineStart) this.lines++;
    this.isAtLineStart = false;
    if (this.cellKind === Kind.Cell && this.strongDepth === 0 && !this.isInHeading) this.isCellPlain = true;
  }

  /** Whether its first row with text names the columns. */
  get hasHeader(): boolean {
    return !this.isFirstRowPlain || this.isFirstRowGrouped;
  }

  /** Whether the cells that have ended so far hold data. If not, they only lay the page out. */
  get isData(): boolean {
    const rows = this.rows;
    if (this.isLayout || rows === 0 || this.columns > MOST_COLUMNS) return false;
    if (this.columns > divide(this.cells * MOST_SLOTS_PER_CELL, rows)) return false;
    const hasLongCells = this.mostLines > MOST_LINES;
    if (!this.hasHeaderCells) {
      return rows > 1 && this.wideRows * 2 >= rows && !hasLongCells && (!this.hasStructure || this.wideRows > 2);
    }
    if ((hasLongCells && this.hasStructure) || this.mostLines > MOST_LINES_UNDER_HEADERS) return false;
    return this.wideRows > 0 || (rows > 1 && this.mostLines === 1);
  }

  private closeCell(): void {
    this.cells++;
    if (this.lines > 0) {
      if (++this.filledInRow === 1) this.rows++;
      else if (this.filledInRow === 2) this.wideRows++;
      this.columns = max(this.columns, this.column + 1);
      this.mostLines = max(this.mostLines, this.lines);
      if (this.cellKind === Kind.HeaderCell) this.hasHeaderCells = true;
      if (this.rows === 1 && this.isCellPlain) this.isFirstRowPlain = true;
    }
    this.cellKind = Kind.Inline;
  }
}
