/** Finds the few bytes of a draft that may need an escape. Most drafts have none. */

import { Byte, spells } from "../bytes/ascii.js";
import { ByteSet } from "../bytes/byte-set.js";
import { IntegerList } from "../bytes/integer-list.js";
import { byteAt, ctz, markPairs } from "../target.js";
import { DRAFT_START, Draft, Note } from "./draft.js";

/** A colon is only of interest in `://`. */
const SPECIAL = new ByteSet("\n*_~`[]<&\\|$:");
const SMALL_W = 0x77;
const STEP = 16;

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
    for (let block = start + DRAFT_START; block < end; ) {
      let next = block + STEP;
      let found = SPECIAL.membersAt(block) | markPairs(SMALL_W, Byte.Period, block);
      for (; found !== 0 && block + ctz(found) < end; found &= found - 1) {
        const position = block + ctz(found) - start;
        this.add(draft, position);
        if (draft.text.at(position) !== Byte.RightBracket || !draft.hasNote(position, Note.Label)) continue;
        // A destination is escaped already, and nothing in it can pair with the text.
        next = start + draft.destinationEnd(position);
        break;
      }
      block = next;
    }
  }

  /** @inline */
  private add(draft: Draft, position: i32): void {
    const at = draft.text.start + position;
    const byte = byteAt(at);
    if (byte !== Byte.Period && byte !== Byte.Colon) this.positions.push(position);
    else if (draft.hasNote(position, Note.Verbatim)) return;
    else if (spells(at, "://")) this.urls.push(position);
    else if (byte === Byte.Period && position > 3 && spells(at - 3, "www.")) this.urls.push(position);
  }
}
