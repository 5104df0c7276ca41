/** Holds any file name in a string. A byte that is not UTF-8 becomes a lone surrogate, as in Python. */

import { isUtf8 } from "node:buffer";

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /[\udc00-\udcff]/u;
const AROUND_ESCAPED_BYTES = /([\udc00-\udcff])/u;

export function nameFromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  let name = "";
  for (let index = 0; index < bytes.length; ) {
    const length = [1, 2, 3, 4].find((count) => isUtf8(bytes.subarray(index, index + count)));
    name += length ? bytes.toString("utf8", index, index + length) : String.fromCharCode(ESCAPE_BASE + bytes[index]);
    index += length ?? 1;
  }
  return name;
}

/** The path in the form that `node:fs` needs. */
export function systemPath(path: string): string | Buffer {
  if (!ESCAPED_BYTE.test(path)) return path;
  const parts = path.split(AROUND_ESCAPED_BYTES);
  return Buffer.concat(parts.map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0)) : Buffer.from(part))));
}

/** The path as valid Unicode, with U+FFFD and `E9` for the byte E9. Mirrors hold real names with `%E9`. */
export function readablePath(path: string): string {
  if (!ESCAPED_BYTE.test(path)) return path;
  return path.replace(/[\udc00-\udcff]/gu, (byte) => `\ufffd${byte.charCodeAt(0).toString(16).slice(2).toUpperCase()}`);
}
