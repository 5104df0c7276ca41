/** Works out the column of each cell in one table, spans included. */

import { min } from "../bytes/numbers.js";
import { columnsSpanned, MOST_COLUMNS, rowsSpanned } from "./writer.js";

export class TableGrid {
  private row: i32 = 0;
  private nextColumn: i32 = 0;
  /** For each column, the first row that no cell from above reaches. Columns past the cap are not tracked. */
  private readonly freeFromRow: i32[] = [];

  /** A span does not reach past its row group. */
  startRowGroup(): void {
    this.freeFromRow.length = 0;
  }

  startRow(): void {
    this.row++;
    this.nextColumn = 0;
  }

  /** Returns the cell's first column, from 0. */
  placeCell(spans: i32): i32 {
    const freeFromRow = this.freeFromRow;
    const row = this.row;
    let column = this.nextColumn;
    while (column < freeFromRow.length && freeFromRow[column] > row) column++;
    this.nextColumn = column + columnsSpanned(spans);
    if (rowsSpanned(spans) > 1 && column < MOST_COLUMNS) {
      const end = min(this.nextColumn, MOST_COLUMNS);
      while (freeFromRow.length < end) freeFromRow.push(0);
      freeFromRow.fill(row + rowsSpanned(spans), column, end);
    }
    return column;
  }
}
