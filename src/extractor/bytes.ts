/** Other views of the same bytes. */

export { Byte } from "../core/bytes/byte.js";

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function bufferOf(view: ArrayBufferView, start = 0, end: number = view.byteLength): Buffer {
  return Buffer.from(view.buffer, view.byteOffset + start, end - start);
}
