/** Writes UTF-8 bytes as a JSON string, without making a JavaScript string of them. */

import type { ByteBuffer } from "../html/byte-buffer.js";
import { firstMarked } from "../html/byte-search.js";
import { Byte, viewOf, Word } from "../html/bytes.js";

const BACKSLASH = 0x5c;
const LONGEST_ESCAPE = "\\u0000".length;
/** Room for the worst case is made a slice at a time, so that a huge text does not reserve six times its size. */
const SLICE_BYTES = 1 << 16;
const STEP_BYTES = 8;

const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  Buffer.from(JSON.stringify(String.fromCharCode(byte)).slice(1, -1)),
);

/** Sets the high bit of the first quote, backslash or control character. Later bytes may be marked wrongly. */
function markEscaped(word: number): number {
  const quotes = (word ^ 0x22222222) - Word.Ones;
  const backslashes = (word ^ 0x5c5c5c5c) - Word.Ones;
  return ((word - 0x20202020) | quotes | backslashes) & ~word & Word.HighBits;
}

export function appendJsonString(target: ByteBuffer, utf8: Buffer): void {
  const source = viewOf(utf8);
  target.push(Byte.DoubleQuote);
  for (let start = 0; start < utf8.length; start += SLICE_BYTES) {
    const end = Math.min(start + SLICE_BYTES, utf8.length);
    target.reserve((end - start) * LONGEST_ESCAPE);
    target.length = copyEscaped(source, start, end, target.view, target.length);
  }
  target.push(Byte.DoubleQuote);
}

/** Returns the position after what it wrote. */
function copyEscaped(source: DataView, start: number, end: number, target: DataView, targetStart: number): number {
  let from = start;
  let to = targetStart;
  while (from < end) {
    if (from + STEP_BYTES <= end) {
      // Copies first and looks afterwards: what follows an escaped byte is written over in the next step.
      const low = source.getInt32(from, true);
      const high = source.getInt32(from + 4, true);
      target.setInt32(to, low, true);
      target.setInt32(to + 4, high, true);
      const first = markEscaped(low);
      const second = markEscaped(high);
      if ((first | second) === 0) {
        from += STEP_BYTES;
        to += STEP_BYTES;
        continue;
      }
      const plain = first !== 0 ? firstMarked(first) : 4 + firstMarked(second);
      from += plain;
      to += plain;
    }
    const byte = source.getUint8(from++);
    if (byte > BACKSLASH) {
      target.setUint8(to++, byte);
    } else {
      const escaped = ESCAPES[byte];
      for (let index = 0; index < escaped.length; index++) target.setUint8(to++, escaped[index]);
    }
  }
  return to;
}
