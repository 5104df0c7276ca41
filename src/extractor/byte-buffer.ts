/** A run of bytes that grows, and is reused from page to page. */

import { viewOf } from "./bytes.js";

const INITIAL_BYTES = 1 << 12;
/** A buffer that one huge page blew up is let go afterwards. */
const KEPT_BYTES = 1 << 23;

export class ByteBuffer {
  bytes: Buffer = Buffer.allocUnsafeSlow(INITIAL_BYTES);
  view: DataView = viewOf(this.bytes);
  length = 0;

  clear(): void {
    this.length = 0;
    if (this.bytes.length > KEPT_BYTES) this.resize(INITIAL_BYTES);
  }

  /** Makes room for `count` more bytes. `bytes` and `view` may be new objects afterwards. */
  reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.resize(Math.max(this.length + count, this.bytes.length * 2));
  }

  push(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  appendBytes(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  appendString(text: string): void {
    this.reserve(text.length * 3);
    this.length += this.bytes.write(text, this.length);
  }

  /** Removes the first `count` bytes. */
  shift(count: number): void {
    this.bytes.copyWithin(0, count, this.length);
    this.length -= count;
  }

  /** The bytes so far, valid until the next change. */
  content(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  toString(): string {
    return this.bytes.toString("utf8", 0, this.length);
  }

  private resize(capacity: number): void {
    const bytes = Buffer.allocUnsafeSlow(capacity);
    this.bytes.copy(bytes, 0, 0, this.length);
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }
}
