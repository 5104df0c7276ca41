/** Writes UTF-8 bytes as a JSON string, without making a JavaScript string of them. */

import type { ByteBuffer } from "./byte-buffer.js";
import { Byte } from "./bytes.js";
import { CoreInstance } from "./core-instance.js";
import type { Target } from "./target.js";

/** The core makes room for the worst case, which is six times this. */
const SLICE_BYTES = 1 << 16;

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
