/** What the fast lane and the tokenizer have in common: both report markup to one sink. */

/** A position that says: the markup is cut by the end of the bytes, or is not regular. Nothing was reported. */
export const enum Read {
  Nothing = -1,
}

export interface TokenSink {
  /** The shared `Attributes` hold this tag's. Returns whether raw text follows, in which no markup counts. */
  startTag(tag: number, isSelfClosing: boolean): boolean;
  endTag(tag: number): void;
  /** A comment, doctype or processing instruction, from its `<` to after its `>`. */
  comment(view: DataView, start: number, end: number): void;
  /** Whether spaces and control characters would change nothing just now. */
  ignoresBlanks(): boolean;
}
