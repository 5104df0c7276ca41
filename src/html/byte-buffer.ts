/** A run of bytes that grows, and is reused from page to page. */

import { bufferOf, viewOf } from "./bytes.js";
import * as words from "./word-marks.js";

const { wordAt } = words;

const INITIAL_BYTES = 1 << 12;
/** A buffer that one huge page blew up is let go afterwards. */
const KEPT_BYTES = 1 << 23;
/** Up to this length, a loop copies faster than a call into the runtime. */
const SHORT_COPY = 192;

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

  /** May overwrite up to seven bytes past the new end. */
  append(source: DataView, start: number, end: number): void {
    this.reserve(end - start + 8);
    const view = this.view;
    let to = this.length;
    this.length += end - start;
    if (end - start > SHORT_COPY) {
      this.bytes.set(bufferOf(source, start, end), to);
      return;
    }
    for (let from = start; from < end; from = (from + 8) | 0, to = (to + 8) | 0) {
      view.setInt32(to, wordAt(source, from, end), true);
      view.setInt32((to + 4) | 0, wordAt(source, (from + 4) | 0, end), true);
    }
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

/**
 * Whether to look again at bytes that were held back. A long run waits until it has doubled, so that all the looks
 * together take linear time.
 */
export function isWorthAnotherLook(heldBefore: number, heldNow: number): boolean {
  return heldBefore < 256 || heldNow >= heldBefore * 2;
}

/** A copy that is at least twice as long, and at least `length`. */
export function grown(array: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
}
