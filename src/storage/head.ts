/** Reads the first bytes of an object. */

import type { StoredObject } from "./stored-object.js";

/** Shorter than `length` only if the object is. */
export async function readHead(object: StoredObject, length: number): Promise<Buffer> {
  const head = Buffer.allocUnsafe(length);
  let filled = 0;
  for (let count = 1; count > 0 && filled < length; filled += count) {
    count = await object.read(head.subarray(filled), filled);
  }
  return head.subarray(0, filled);
}
