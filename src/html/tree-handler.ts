/** The events that a page is parsed into. */

import type { Attributes } from "./attributes.js";

/** Set in a token to have a formatting element reopened, as a browser would, when a block closes it early. */
export const enum Token {
  Reopens = 1 << 29,
}

export interface TreeHandler {
  /**
   * An element starts. `categories` are `Category` bits, and `depth` is 1 for `html`. The attributes are valid only
   * during the call. Returns a token: any 30-bit number, which comes back when the element ends.
   */
  open(tag: number, categories: number, attributes: Attributes, depth: number): number;
  /** A formatting element with a `Reopens` token starts again, after its `close`. Returns its new token. */
  reopen(tag: number, token: number, depth: number): number;
  /**
   * An element ends, once for each `open`. Elements end innermost first, except that a formatting element may end
   * while blocks inside it stay open, as in `<b><p></b>`. Then `isCrossed` is true.
   */
  close(token: number, depth: number, isCrossed: boolean): void;
  /**
   * Whole UTF-8 characters with references decoded, never none. One run may come in any number of pieces. The bytes
   * are valid only during the call, and may include NUL and CR.
   */
  text(view: DataView, start: number, end: number): void;
  /** Whether spaces and control characters would change nothing just now, so that the parser may skip them. */
  ignoresBlanks(): boolean;
  /** Whether any text would change nothing just now. */
  ignoresText(): boolean;
  /** A row or cell tag stands outside any table, where a browser makes no element of it. */
  strayTableTag(tag: number): void;
}
