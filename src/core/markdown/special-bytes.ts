/** Finds the few bytes of a draft that may need an escape. Most drafts have none. */

import { Byte, spells } from "../bytes/ascii.js";
import { ByteSet } from "../bytes/byte-set.js";
import { IntegerList } from "../bytes/integer-list.js";
import { byteAt } from "../target.js";
import { DRAFT_START, Draft, Note } from "./draft.js";

const SPECIAL_OR_IN_URL = new ByteSet("\n*_~`[]<&\\|$:.");

export class SpecialBytes {
  readonly positions: IntegerList = new IntegerList();
  /** The colon of each `://` and the dot of each `www.` in page text. */
  readonly urls: IntegerList = new IntegerList();

  /** The draft is sealed. */
  find(draft: Draft): void {
    const start = draft.text.start;
    const end = draft.text.end;
    this.positions.clear();
    this.urls.clear();
    for (
      let at = SPECIAL_OR_IN_URL.find(start + DRAFT_START, end);
      at < end;
      at = SPECIAL_OR_IN_URL.find(at + 1, end)
    ) {
      const byte = byteAt(at);
      const position = at - start;
      if (byte !== Byte.Colon && byte !== Byte.Period) {
        this.positions.push(position);
        // A destination is escaped already, and nothing in it can pair with the text.
        if (byte === Byte.RightBracket && draft.hasNote(position, Note.Label))
          at = start + draft.destinationEnd(position);
      } else if (!draft.hasNote(position, Note.Verbatim)) {
        if (byte === Byte.Colon ? spells(at, "://") : position > 3 && spells(at - 3, "www")) this.urls.push(position);
      }
    }
  }
}
