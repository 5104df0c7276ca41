/** Looks through a table to tell data from layout, and to find its width and its header. */

import { Byte } from "../bytes/ascii.js";
import { max } from "../bytes/numbers.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { byteAt, divide, findByte } from "../target.js";
import { TableGrid } from "../text/table-grid.js";
import { isCell, isCodeBlock, isInline, Kind, MOST_COLUMNS } from "../text/writer.js";
import { Lookahead } from "./lookahead.js";
import { StyleSwitch } from "./style-switch.js";

/** A cell with more lines than this is a part of the page, not a value. Header cells earn a table more trust. */
const MOST_LINES = 6;
const MOST_LINES_UNDER_HEADERS = 40;
/** Spans must not blow a few cells up into a vast grid. */
const MOST_SLOTS_PER_CELL = 32;
/** A table inside a cell can flow into it if it has no more cells and text than this. */
const MOST_INNER_CELLS = 30;
const MOST_INNER_BYTES = 1500;

/** How far a block of code in a cell has come. */
const enum Code {
  Blank,
  InFirstLine,
  AfterFirstLine,
  InSecondLine,
}

export class TableClassifier extends Lookahead {
  columns: i32 = 0;
  /** It holds what no cell of a GitHub table can: a large table or lines of code. */
  private isLayout: boolean = false;
  /** How many tables are open, with this one. */
  private depth: i32 = 0;
  private readonly grid: TableGrid = new TableGrid();
  private cells: i32 = 0;
  private filledCells: i32 = 0;
  /** Rows with text, and those with text in two cells or more. */
  private rows: i32 = 0;
  private wideRows: i32 = 0;
  private mostLines: i32 = 0;
  private hasHeaderCells: boolean = false;
  /** Headings or quotes, which a cell of data seldom has. */
  private hasStructure: boolean = false;
  /** A line of code or a small table, which only a table with headings may hold. */
  private hasInnerBlocks: boolean = false;
  private isFirstRowPlain: boolean = false;
  private isFirstRowGrouped: boolean = false;
  /** Its first cell has only an image. */
  private startsWithIcon: boolean = false;
  /** A cell in its second column has only an opening parenthesis. */
  private hasParenthesis: boolean = false;
  private filledInRow: i32 = 0;

  /** The rest is about the cell that is open. Outside any, its kind is `Kind.Inline`. */
  private cellKind: Kind = Kind.Inline;
  private column: i32 = 0;
  private lines: i32 = 0;
  /** The first byte of its text, not counting images, and whether there is more. */
  private firstByte: i32 = 0;
  private hasSecondByte: boolean = false;
  private isCellPlain: boolean = false;
  private isInHeading: boolean = false;
  private isInImage: boolean = false;
  private readonly strong: StyleSwitch = new StyleSwitch();
  private codeDepth: i32 = 0;
  private code: Code = Code.Blank;
  private innerCells: i32 = 0;
  private innerBytes: i32 = 0;

  begin(): void {
    this.grid.startRowGroup();
    this.strong.clear();
    this.depth = 1;
    this.ignoresBlanks = true;
    this.columns = this.cells = this.filledCells = this.rows = this.wideRows = this.mostLines = 0;
    this.isSettled = this.isLayout = this.hasHeaderCells = this.hasStructure = this.hasInnerBlocks = false;
    this.isFirstRowPlain = this.isFirstRowGrouped = this.startsWithIcon = this.hasParenthesis = this.isInImage = false;
    this.cellKind = Kind.Inline;
    this.code = Code.Blank;
    this.codeDepth = this.innerCells = this.innerBytes = 0;
  }

  open(kind: Kind, detail: i32): void {
    if (isInline(kind)) {
      if (kind === Kind.Strong) this.strong.open(detail);
      this.isInImage = kind === Kind.Image;
      return;
    }
    this.endLine();
    if (kind === Kind.Table || isCodeBlock(kind)) {
      this.openInnerBlock(kind);
    } else if (kind >= Kind.Heading1 && kind <= Kind.Quote && isCell(this.cellKind)) {
      this.hasStructure = true;
      this.isInHeading = kind !== Kind.Quote;
      if (this.depth > 1) this.settleAsLayout();
    } else if (this.depth > 1) {
      if (isCell(kind) && ++this.innerCells > MOST_INNER_CELLS) this.settleAsLayout();
    } else if (isCell(kind)) {
      this.openCell(kind, detail);
    } else if (kind === Kind.Row) {
      this.grid.startRow();
      this.filledInRow = 0;
    } else if (kind === Kind.RowGroup) {
      this.grid.startRowGroup();
      if (this.rows === 1) this.isFirstRowGrouped = true;
    }
  }

  close(kind: Kind): void {
    this.isInImage = false;
    if (kind === Kind.Strong) this.strong.close();
    if (isInline(kind)) return;
    this.endLine();
    if (this.code === Code.InSecondLine || this.innerBytes > MOST_INNER_BYTES) this.settleAsLayout();
    if (kind === Kind.Table) this.isSettled = --this.depth === 0 || this.isLayout;
    else if (isCodeBlock(kind)) this.codeDepth--;
    else if (isCell(kind) && this.depth === 1) this.closeCell();
  }

  override addText(start: i32, end: i32): void {
    if (this.codeDepth > 0) this.followCode(start, end);
    if (this.depth > 1) this.innerBytes += end - start;
    const first = trimmedStart(start, end);
    if (first === end) return;
    if (!this.isInImage) {
      if (this.firstByte !== 0 || trimmedStart(first + 1, end) < end) this.hasSecondByte = true;
      if (this.firstByte === 0) this.firstByte = byteAt(first);
    }
    this.addContent();
  }

  override addContent(): void {
    // Blanks are ignored until a line has had content.
    if (this.ignoresBlanks) this.lines++;
    this.ignoresBlanks = false;
    if (this.cellKind === Kind.Cell && !this.strong.isOn && !this.isInHeading) this.isCellPlain = true;
  }

  /** Whether its first row with text names the columns. */
  get hasHeader(): boolean {
    return !this.isFirstRowPlain || this.isFirstRowGrouped;
  }

  /** Whether the cells that have ended so far hold data. If not, they only lay the page out. */
  get isData(): boolean {
    const rows = this.rows;
    if (this.isLayout || rows === 0 || this.columns > MOST_COLUMNS || this.isNote || this.isSignature) return false;
    if (this.columns > divide(this.cells * MOST_SLOTS_PER_CELL, rows)) return false;
    if (this.hasInnerBlocks && (this.wideRows < 2 || this.hasStructure)) return false;
    const hasLongCells = this.mostLines > MOST_LINES;
    if (!this.hasHeaderCells) {
      return rows > 1 && this.wideRows * 2 >= rows && !hasLongCells && (!this.hasStructure || this.wideRows > 2);
    }
    if ((hasLongCells && this.hasStructure) || this.mostLines > MOST_LINES_UNDER_HEADERS) return false;
    return this.wideRows > 0 || (rows > 1 && this.mostLines === 1);
  }

  /** The signature of a function, cut into cells to line its parameters up, as Doxygen does. */
  get isSignature(): boolean {
    return this.hasParenthesis && !this.isLayout && !this.hasHeaderCells && this.mostLines === 1;
  }

  /** It is a note whose title says what its icon does. */
  get hasSpareIcon(): boolean {
    return this.startsWithIcon && this.hasHeaderCells && this.isNote && this.rows === 2;
  }

  /** A title over a text, perhaps beside an icon, as DocBook lays out a warning. */
  private get isNote(): boolean {
    return this.rows <= 2 && this.filledCells === this.rows + (this.startsWithIcon ? 1 : 0);
  }

  private settleAsLayout(): void {
    this.isSettled = this.isLayout = true;
  }

  private endLine(): void {
    this.ignoresBlanks = true;
    if (this.code === Code.InFirstLine) this.code = Code.AfterFirstLine;
  }

  private openInnerBlock(kind: Kind): void {
    const hasHeadings = this.hasHeaderCells || (this.rows > 0 && this.hasHeader);
    if (!hasHeadings || !isCell(this.cellKind) || this.depth > 1) this.settleAsLayout();
    this.hasInnerBlocks = true;
    if (kind === Kind.Table) this.depth++;
    else if (this.codeDepth++ === 0 && kind === Kind.CodeBlock) this.code = Code.Blank;
  }

  private followCode(start: i32, end: i32): void {
    for (let at = start; at < end && this.code !== Code.InSecondLine; at++) {
      const lineEnd = findByte(Byte.LineFeed, at, end);
      if (trimmedStart(at, lineEnd) < lineEnd) {
        this.code = this.code === Code.AfterFirstLine ? Code.InSecondLine : Code.InFirstLine;
      }
      if (lineEnd < end && this.code === Code.InFirstLine) this.code = Code.AfterFirstLine;
      at = lineEnd;
    }
  }

  private openCell(kind: Kind, spans: i32): void {
    this.cellKind = kind;
    this.column = this.grid.placeCell(spans);
    this.lines = this.firstByte = this.innerCells = this.innerBytes = 0;
    this.code = Code.Blank;
    this.hasSecondByte = this.isCellPlain = this.isInHeading = false;
  }

  private closeCell(): void {
    if (this.lines > 0) {
      if (this.cells === 0 && this.firstByte === 0) this.startsWithIcon = true;
      if (this.column === 1 && this.firstByte === Byte.LeftParenthesis && !this.hasSecondByte)
        this.hasParenthesis = true;
      this.filledCells++;
      if (++this.filledInRow === 1) this.rows++;
      else if (this.filledInRow === 2) this.wideRows++;
      this.columns = max(this.columns, this.column + 1);
      this.mostLines = max(this.mostLines, this.lines);
      if (this.cellKind === Kind.HeaderCell) this.hasHeaderCells = true;
      if (this.rows === 1 && this.isCellPlain) this.isFirstRowPlain = true;
    }
    this.cells++;
    this.cellKind = Kind.Inline;
  }
}
