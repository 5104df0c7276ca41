/** Works out the column of each cell in one table, spans included. */

import { columnsSpanned, type Detail, MOST_COLUMNS, rowsSpanned } from "./writer.js";

export class TableGrid {
  private row = 0;
  private nextColumn = 0;
  /** For each column, the first row that no cell from above reaches. Columns past the cap are not tracked. */
  private freeFromRow: number[] = [];

  /** A span does not reach past its row group. */
  startRowGroup(): void {
    if (this.freeFromRow.length > 0) this.freeFromRow = [];
  }

  startRow(): void {
    this.row++;
    this.nextColumn = 0;
  }

  /** Returns the cell's first column, from 0. */
  placeCell(spans: Detail): number {
    const { freeFromRow, row } = this;
    let column = this.nextColumn;
    while (column < freeFromRow.length && freeFromRow[column] > row) column++;
    this.nextColumn = column + columnsSpanned(spans);
    if (rowsSpanned(spans) > 1 && column < MOST_COLUMNS) {
      const end = Math.min(this.nextColumn, MOST_COLUMNS);
      while (freeFromRow.length < end) freeFromRow.push(0);
      freeFromRow.fill(row + rowsSpanned(spans), column, end);
    }
    return column;
  }
}
