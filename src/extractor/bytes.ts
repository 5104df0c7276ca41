/** Buffers, and other views of the same bytes. */

export { Byte } from "../core/bytes/byte.js";

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function bufferOf(bytes: Uint8Array): Buffer {
  return bytes instanceof Buffer ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/**
 * A buffer for the system to read a file into. A large allocation starts 16 bytes into a page of memory, and to there AMD's
 * processors copy a page of the file cache at a third of their speed. So this one starts at the next cache line.
 */
export function allocateForReading(size: number): Buffer {
  return Buffer.allocUnsafeSlow(size + 48).subarray(48);
}
