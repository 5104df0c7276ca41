/** The bytes that pass between the core and its host during a call. */

import { ByteBuffer } from "./bytes/byte-buffer.js";
import * as host from "./host.js";

/** The host's answer to the last call. */
export const reply = new ByteBuffer();

/** Ends the page with a `LimitError`. It does not return. */
export function failLimit(message: string): void {
  reply.clear();
  reply.appendString(message);
  host.exceedLimit(reply.start, reply.end);
}
