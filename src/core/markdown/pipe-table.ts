/** Writes the pipes of a GitHub table around its cells. A row leaves no mark until it has text. */

import { Byte } from "../bytes/ascii.js";
import { min } from "../bytes/numbers.js";
import { literal, Span } from "../bytes/span.js";
import { TableGrid } from "../text/table-grid.js";
import { ContainerBlocks, UnfinishedBlock } from "./container-blocks.js";

/** A parser fills up a short row by itself, so a wide table does not pay for it in every row. */
const WIDEST_PADDED = 32;
const NO_COLUMN = -1;
const CELL_END = literal(" |");
const DELIMITER_CELL = literal(" --- |");

export class PipeTable implements UnfinishedBlock {
  isOpen: boolean = false;
  readonly grid: TableGrid = new TableGrid();
  private columns: i32 = 0;
  /** The column that text goes into. */
  private column: i32 = NO_COLUMN;
  private writtenColumn: i32 = NO_COLUMN;
  private awaitsHeader: boolean = false;
  private isStarted: boolean = false;

  constructor(private readonly containers: ContainerBlocks) {}

  /** With `hasHeader`, its first row with text names the columns. */
  open(columns: i32, hasHeader: boolean): void {
    this.isOpen = true;
    this.grid.startRowGroup();
    this.columns = columns;
    this.column = this.writtenColumn = NO_COLUMN;
    this.awaitsHeader = hasHeader;
    this.isStarted = false;
  }

  get isInLastColumn(): boolean {
    return this.column === this.columns - 1;
  }

  placeCell(spans: i32): void {
    this.column = min(this.grid.placeCell(spans), this.columns - 1);
  }

  /** Writes all that comes before the first byte of the cell's text. */
  startCell(): void {
    const containers = this.containers;
    if (this.writtenColumn === NO_COLUMN) {
      if (this.isStarted) containers.newLine();
      else this.startTable();
      containers.out.push(Byte.Bar);
    } else {
      containers.out.appendSpan(CELL_END);
    }
    this.repeat(CELL_END, this.column - this.writtenColumn - 1);
    containers.out.push(Byte.Space);
    this.writtenColumn = this.column;
  }

  endRow(): void {
    if (this.writtenColumn === NO_COLUMN) return;
    this.repeat(CELL_END, this.awaitsHeader || this.columns <= WIDEST_PADDED ? this.columns - this.writtenColumn : 1);
    this.writtenColumn = NO_COLUMN;
    if (this.awaitsHeader) this.writeDelimiterRow();
    this.awaitsHeader = false;
  }

  /** Makes way for a block that is no cell. Any rows after it are a new table. */
  interrupt(): void {
    this.endRow();
    this.isStarted = false;
    this.containers.unfinished = null;
  }

  private startTable(): void {
    this.containers.startBlock(false);
    this.containers.unfinished = this;
    this.isStarted = true;
    if (this.awaitsHeader) return;
    // A GitHub table must have a header, and a row of data is none.
    this.containers.out.push(Byte.Bar);
    this.repeat(CELL_END, this.columns);
    this.writeDelimiterRow();
    this.containers.newLine();
  }

  private writeDelimiterRow(): void {
    this.containers.newLine();
    this.containers.out.push(Byte.Bar);
    this.repeat(DELIMITER_CELL, this.columns);
  }

  /** @inline */
  private repeat(text: Span, count: i32): void {
    for (let left = count; left > 0; left--) this.containers.out.appendSpan(text);
  }
}
