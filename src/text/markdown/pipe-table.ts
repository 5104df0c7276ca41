/** Writes the pipes of a GitHub table around its cells. A row leaves no mark until it has text. */

import { TableGrid } from "../table-grid.js";
import { appendAscii, type Containers } from "./containers.js";
import type { TablePlan } from "./table-survey.js";

/** A parser fills up a short row by itself, so a wide table does not pay for it in every row. */
const WIDEST_PADDED = 32;
const NO_COLUMN = -1;

export class PipeTable {
  readonly grid = new TableGrid();
  readonly columns: number;
  /** The column that text goes into. */
  column = NO_COLUMN;
  private awaitsHeader: boolean;
  private isStarted = false;
  private writtenColumn = NO_COLUMN;

  constructor(
    private readonly containers: Containers,
    plan: TablePlan,
  ) {
    this.columns = plan.columns;
    this.awaitsHeader = plan.hasHeader;
  }

  /** Writes all that comes before the first byte of the cell's text. */
  startCell(): void {
    const { containers } = this;
    if (this.writtenColumn === NO_COLUMN) {
      if (this.isStarted) containers.newLine();
      else this.startTable();
      appendAscii(containers.out, "|");
    } else {
      appendAscii(containers.out, " |");
    }
    this.repeat(" |", this.column - this.writtenColumn - 1);
    appendAscii(containers.out, " ");
    this.writtenColumn = this.column;
  }

  endRow(): void {
    if (this.writtenColumn === NO_COLUMN) return;
    this.repeat(" |", this.awaitsHeader || this.columns <= WIDEST_PADDED ? this.columns - this.writtenColumn : 1);
    this.writtenColumn = NO_COLUMN;
    if (this.awaitsHeader) this.writeDelimiterRow();
    this.awaitsHeader = false;
  }

  /** Makes way for a block that is no cell. Any rows after it are a new table. */
  interrupt(): void {
    this.endRow();
    this.isStarted = false;
    this.containers.unfinished = undefined;
  }

  private startTable(): void {
    this.containers.startBlock();
    this.containers.unfinished = this;
    this.isStarted = true;
    if (this.awaitsHeader) return;
    // A GitHub table must have a header, and a row of data is none.
    appendAscii(this.containers.out, "|");
    this.repeat(" |", this.columns);
    this.writeDelimiterRow();
    this.containers.newLine();
  }

  private writeDelimiterRow(): void {
    this.containers.newLine();
    appendAscii(this.containers.out, "|");
    this.repeat(" --- |", this.columns);
  }

  private repeat(text: string, count: number): void {
    for (let left = count; left > 0; left--) appendAscii(this.containers.out, text);
  }
}
