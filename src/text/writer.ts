/** What the text rules have decided, as events for whatever lays the text out. */

/** What an element is to a reader. A writer that is not `rich` sees only the kinds up to `CodeLine`. */
export const enum Kind {
  Inline,
  /** Its detail may be the language of the code inside it, for a rich writer. */
  Block,
  /** `br` outside code. */
  Break,
  /** Stands apart by a space, like a button. */
  Apart,
  /** Its detail is 1 if it says that it is only for layout, for a rich writer. */
  Table,
  RowGroup,
  Row,
  /** Its detail is `spans`. It is always directly in a `Row`, but a `Row` may be directly in a `Table`. */
  Cell,
  HeaderCell,
  /** Its detail is the language, for a rich writer, or 0 if only its style makes it code. It may hold any other kind, itself too. */
  CodeBlock,
  /** A line of published code, inside a `CodeBlock` or not. Neighbours make one listing. */
  CodeLine,

  Paragraph,
  Heading1,
  Heading2,
  Heading3,
  Heading4,
  Heading5,
  Heading6,
  Quote,
  Rule,
  Caption,
  List,
  /** Its detail is the first number. */
  NumberedList,
  /** May stand outside any list. */
  Item,

  /** The kinds from here on are inline, and may close while blocks that opened inside them stay open. */
  Emphasis,
  Strong,
  Struck,
  /** Its detail is the language. */
  InlineCode,
  /** The details of these two are their targets if `links` is on, and the image's text is inside it. */
  Link,
  Image,
  /** An inline element around a line of code. It is resolved before any writer sees it. */
  InlineLine,
}

export type Detail = number | string;

export interface Writer {
  /** An element starts. `Kind.Inline` never does. */
  open(kind: Kind, detail: Detail): void;
  close(kind: Kind): void;
  /**
   * Ordinary text, whose whitespace is to be normalised and whose NULs are to be dropped. Whole UTF-8 characters, valid
   * only during the call. The result must not depend on how a run is cut into calls.
   */
  text(view: DataView, start: number, end: number): void;
  /** Text to keep exactly: in a `CodeBlock`, `CodeLine` or `InlineCode`, or styled so. It has no CR and no NUL. */
  code(view: DataView, start: number, end: number): void;
  /** The source of a formula, on one line and without delimiters. */
  formula(tex: string, isDisplayed: boolean): void;
  /** The next text is a superscript number, which needs a caret if it follows a digit directly. */
  exponent(): void;
}

/** A writer at the end of the line, which has the page's text. */
export interface PageWriter extends Writer {
  /** Whether it wants the kinds after `CodeLine`, and their details. */
  readonly isRich: boolean;
  /** Whether ordinary spaces and control characters would change nothing just now. */
  readonly ignoresBlanks: boolean;
  begin(url: string | undefined): void;
  /** The text that nothing later can change, since the last call. Valid until the next event. */
  take(): Buffer;
  /** The rest of the text, with no final newline. There is room for one more byte after it. */
  end(): Buffer;
}

/** The standard's own caps. A `rowspan` of 0 lasts to the end of its row group. */
export const MOST_COLUMNS = 1000;
export const MOST_ROWS = 65534;

export function spans(columns: number, rows: number): number {
  return columns | (rows << 10);
}

export function columnsSpanned(detail: Detail): number {
  return (detail as number) & 1023;
}

export function rowsSpanned(detail: Detail): number {
  return (detail as number) >> 10;
}

export function isInline(kind: Kind): boolean {
  return kind >= Kind.Emphasis || kind === Kind.Inline || kind === Kind.Apart;
}

export function isCell(kind: Kind): boolean {
  return kind === Kind.Cell || kind === Kind.HeaderCell;
}

export function isCodeBlock(kind: Kind): boolean {
  return kind === Kind.CodeBlock || kind === Kind.CodeLine;
}
