/** Turns UTF-8 bytes into a JSON string and back, without making a JavaScript string of them. */

import type { ByteBuffer } from "./byte-buffer.js";
import { Byte } from "./bytes.js";
import { CoreInstance } from "./core-instance.js";
import type { Target } from "./target.js";

/** The core makes room for the worst case, which is six times this. */
const SLICE_BYTES = 1 << 16;
/** The two escapes of a surrogate pair. */
const LONGEST_CHARACTER = 12;

export function appendJsonString(out: ByteBuffer, utf8: Buffer, target: Target = "webassembly"): void {
  const core = CoreInstance.current(target);
  out.push(Byte.DoubleQuote);
  for (let start = 0; start < utf8.length; start += SLICE_BYTES) {
    const slice = utf8.subarray(start, start + SLICE_BYTES);
    const address = core.place(slice);
    core.exports.escapeForJson(address, address + slice.length);
    out.appendBytes(core.result());
  }
  out.push(Byte.DoubleQuote);
}

/** Appends the content of the string whose first byte is at `start`. Returns the position of its closing quote, or of a fault. */
export function appendJsonContent(out: ByteBuffer, json: Buffer, start: number): number {
  const core = CoreInstance.current("webassembly");
  for (let at = start; ; ) {
    const slice = json.subarray(at, at + SLICE_BYTES + LONGEST_CHARACTER);
    const address = core.place(slice);
    const limit = address + Math.min(slice.length, SLICE_BYTES);
    const count = core.exports.unescapeFromJson(address, limit, address + slice.length) - address;
    out.appendBytes(core.result());
    at += count;
    if (count < SLICE_BYTES) return at;
  }
}
