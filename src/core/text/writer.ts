/** What the text rules have decided, as events for whatever lays the text out. */

import { Span } from "../bytes/span.js";

/** What an element is to a reader. A writer that is not `rich` sees only the kinds up to `CodeLine`. */
export const enum Kind {
  Inline,
  /** For a rich writer, it may open with the language of the code inside it. */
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
  /** For a rich writer it opens with its language, unless only its style makes it code. It may hold any kind. */
  CodeBlock,
  /** A line of published code, inside a `CodeBlock` or not. Neighbours make one listing. */
  CodeLine,

  /** Its detail is its level, if Word wrote it as an item of a list. */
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
  /** Its detail is the first number, `countsDownFrom` that, or `COUNTS_DOWN_TO_ONE`. */
  NumberedList,
  /** May stand outside any list. Its detail is 1 more than a number of its own, or 0. */
  Item,
  /** What a description list describes. */
  Term,

  /** The kinds from here on are inline, and may close while blocks that opened inside them stay open. */
  Emphasis,
  /** The detail of this and of `Emphasis` is 1 if the element turns its style off. */
  Strong,
  Struck,
  /** It opens with its language. */
  InlineCode,
  /** Looks like code, but its text is ordinary. */
  Monospace,
  /** Its detail is a `Checkbox`. */
  Checkbox,
  /** These two open with their targets if `links` is on, and the image's text is inside it. */
  Link,
  Image,
  /** Opens with a `srcset` for the next image. */
  ImageSources,
  /** Holds an image for readers without scripts. */
  Fallback,
  /** An inline element around a line of code. It is resolved before any writer sees it. */
  InlineLine,
}

export const enum Checkbox {
  None,
  Empty,
  Checked,
}

export interface Writer {
  /** An element starts. `Kind.Inline` never does. */
  open(kind: Kind, detail: i32): void;
  /** The same, for an element whose detail is text: a language or a target. It may be empty. */
  openWith(kind: Kind, start: i32, end: i32): void;
  close(kind: Kind): void;
  /**
   * Ordinary text, whose whitespace is to be normalised and whose NULs are to be dropped. Whole UTF-8 characters, valid
   * only during the call. The result must not depend on how a run is cut into calls.
   */
  text(start: i32, end: i32): void;
  /** Text to keep exactly: in a `CodeBlock`, `CodeLine` or `InlineCode`, or styled so. It has no CR and no NUL. */
  code(start: i32, end: i32): void;
  /** The source of a formula, on one line and without delimiters. */
  formula(start: i32, end: i32, isDisplayed: boolean): void;
}

/** A writer at the end of the line, which has the page's text. */
export interface PageWriter extends Writer {
  /** Whether it wants the kinds after `CodeLine`, and their details. */
  isRich(): boolean;
  begin(): void;
  /** The text that nothing later can change, since the last call. Valid until the next event. */
  take(): Span;
  /** The rest of the text, with no final newline. */
  end(): Span;
}

/** The standard's own caps. A `rowspan` of 0 lasts to the end of its row group. */
export const MOST_COLUMNS = 1000;
export const MOST_ROWS = 65534;

/** A reversed list that starts at the count of its items. */
export const COUNTS_DOWN_TO_ONE = -0x7fffffff - 1;

/** It is its own inverse. */
export function countsDownFrom(first: i32): i32 {
  return ~first;
}

export function spans(columns: i32, rows: i32): i32 {
  return columns | (rows << 10);
}

export function columnsSpanned(detail: i32): i32 {
  return detail & 1023;
}

export function rowsSpanned(detail: i32): i32 {
  return detail >> 10;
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
