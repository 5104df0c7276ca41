/** The events that a page is parsed into. */

import { Attributes } from "./attributes.js";

/** Set in a token to have a formatting element reopened, as a browser would, when a block closes it early. */
export const enum Token {
  Reopens = 1 << 29,
}

export interface TreeHandler {
  /**
   * An element starts. `categories` are `Category` bits, and `depth` is 1 for `html`. The attributes are valid only
   * during the call. Returns a token: any 30-bit number, which comes back when the element ends.
   */
  open(tag: i32, categories: i32, attributes: Attributes, depth: i32): i32;
  /** A formatting element with a `Reopens` token starts again, after its `close`. Returns its new token. */
  reopen(tag: i32, token: i32, depth: i32): i32;
  /**
   * An element ends, once for each `open`. Elements end innermost first, except that a formatting element may end
   * while blocks inside it stay open, as in `<b><p></b>`. Then `isCrossed` is true.
   */
  close(token: i32, depth: i32, isCrossed: boolean): void;
  /**
   * Whole UTF-8 characters with references decoded, never none. One run may come in any number of pieces. The bytes
   * are valid only during the call, and may include NUL and CR.
   */
  text(start: i32, end: i32): void;
  /** Whether spaces and control characters would change nothing just now, so that the parser may skip them. */
  ignoresBlanks(): boolean;
  /** Whether any text would change nothing just now. */
  ignoresText(): boolean;
  /** A row or cell tag stands outside any table, where a browser makes no element of it. */
  strayTableTag(tag: i32): void;
}

/** Keeps the addresses of attribute values past the call that showed them, to spare a copy that is seldom needed. */
export interface ChunkBorrower {
  /** The addresses are about to become invalid. Those in a page's last chunk stay valid until the page has ended. */
  endChunk(): void;
}
