/** What the fast lane and the tokenizer have in common: each reads one piece of markup and reports it. */

/** The markup is cut by the end of the bytes or, for the fast lane, is not regular. Nothing was reported. */
export const NOT_READ = -1;

export interface TokenSink {
  /** The shared `Attributes` hold this tag's. */
  startTag(tag: number, isSelfClosing: boolean): void;
  endTag(tag: number): void;
  /** A comment, doctype or processing instruction, from its `<` to after its `>`. */
  comment(view: DataView, start: number, end: number): void;
}

export interface MarkupReader {
  /** Reads the markup whose `<` is at `open`. Returns the position after it, or `NOT_READ`. */
  read(bytes: Buffer, view: DataView, open: number, end: number): number;
}
