/** Tells whether code has no CR and no NUL. One search of the page's chunk spares one for each token in it. */

import type { Attributes } from "../html/attributes.js";
import { findEither } from "../html/byte-search.js";
import { Byte } from "../html/bytes.js";

export class CleanCode {
  private searched: DataView | undefined = undefined;
  private wasClean = false;

  /** `chunk` points at the bytes that are being scanned, through a new view each time. */
  constructor(private readonly chunk: Pick<Attributes, "bytes" | "view">) {}

  holdsFor(view: DataView, start: number, end: number): boolean {
    const { chunk } = this;
    if (view === chunk.view && view !== this.searched) {
      this.searched = view;
      this.wasClean = !chunk.bytes.includes(Byte.CarriageReturn) && !chunk.bytes.includes(Byte.Nul);
    }
    if (view === this.searched && this.wasClean) return true;
    return findEither(view, Byte.CarriageReturn, Byte.Nul, start, end) === end;
  }
}
