/** Exact text outside any block of code, held until its shape shows whether it is a phrase or a listing. */

import { ByteBuffer } from "../../html/byte-buffer.js";
import { findEither, skipBlanks } from "../../html/byte-search.js";
import { Byte } from "../../html/bytes.js";
import { trimmedEnd, trimmedStart } from "../unicode-space.js";

export class HeldCode {
  readonly text = new ByteBuffer();
  /** It is in a `code` element. If not, it is only styled to keep its whitespace, as prose often is. */
  isMarked = false;
  /** The styles that all of it has. */
  style = 0;
  language = "";

  get isEmpty(): boolean {
    return this.text.length === 0;
  }

  get lastByte(): number {
    return this.text.bytes[this.text.length - 1];
  }

  /** Marked code is a listing if it has two lines. Styled text must also indent one, which a paragraph cannot show. */
  get isListing(): boolean {
    const { view, bytes, length } = this.text;
    const start = trimmedStart(view, 0, length);
    const end = trimmedEnd(view, start, length);
    for (let position = start; position < end; ) {
      const lineStart = findEither(view, Byte.LineFeed, Byte.LineFeed, position, end) + 1;
      if (lineStart > end) break;
      if (this.isMarked) return true;
      position = skipBlanks(view, lineStart, end);
      if (
        bytes[position - 1] === Byte.Tab ||
        (bytes[position - 1] === Byte.Space && bytes[position - 2] === Byte.Space)
      ) {
        return true;
      }
    }
    return false;
  }

  /** Leaves out the empty first line that often follows the start tag, as `pre` does. */
  get listingStart(): number {
    return this.text.bytes[0] === Byte.LineFeed ? 1 : 0;
  }
}
