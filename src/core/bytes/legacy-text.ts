/** Converts text in a legacy encoding to UTF-8, by a table that the host fills in as characters are met. */

import { Character } from "../options.js";
import { byteAt, copyAscii, pairAt, setWord } from "../target.js";
import { Byte } from "./byte.js";
import { ByteBuffer } from "./byte-buffer.js";

const MOST_GROWTH = 3;

export class LegacyEncoding {
  /** The `Character` that every two bytes start with, first byte lowest. */
  readonly characters: Int32Array = new Int32Array(1 << 16);

  /** Returns where it stopped: at a character that is unknown or irregular, at the last byte, or at the end. */
  convert(start: i32, end: i32, out: ByteBuffer): i32 {
    out.reserve((end - start) * MOST_GROWTH);
    let to = out.end;
    let position = start;
    while (position + 1 < end) {
      if (byteAt(position) <= Byte.LastAscii) {
        const count = copyAscii(to, position, end);
        to += count;
        position += count;
      } else {
        const character = this.characters[pairAt(position)];
        if (character === Character.Unknown || character === Character.Irregular) break;
        setWord(to, character);
        to += (character >> Character.LengthShift) & 3;
        position += character >> Character.WidthShift;
      }
    }
    out.length = to - out.start;
    return position;
  }
}
