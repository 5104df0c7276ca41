/** Writes UTF-8 bytes as a JSON string, without making a JavaScript string of them. */

import type { ByteBuffer } from "../html/byte-buffer.js";
import { Byte, viewOf } from "../html/bytes.js";
import { BACKSLASH, copyPlainRun } from "../sources/json-run.js";

const LONGEST_ESCAPE = "\\u0000".length;
/** Room for the worst case is made a slice at a time, so that a huge text does not reserve six times its size. */
const SLICE_BYTES = 1 << 16;

const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  Buffer.from(JSON.stringify(String.fromCharCode(byte)).slice(1, -1)),
);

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
  let to = targetStart;
  for (let from = start; ; ) {
    const count = copyPlainRun(source, from, end, target, to);
    from += count;
    to += count;
    if (from === end) return to;
    const escaped = ESCAPES[source.getUint8(from++)];
    for (let index = 0; index < escaped.length; index++) target.setUint8(to++, escaped[index]);
  }
}
