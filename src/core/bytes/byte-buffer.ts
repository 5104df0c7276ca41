/** A run of bytes that grows, and is reused from page to page. Its memory lasts as long as the instance. */

import { allocate, byteAt, copyBytes, divide, moveBytes, release, repeatByte, setByte } from "../target.js";
import { Byte } from "./ascii.js";
import { max, min } from "./numbers.js";
import { Span, writeString } from "./span.js";

const INITIAL_CAPACITY = 64;
/** Just under the largest block that the allocator gives. */
const LAST_DOUBLING = 1_000_000_000;

export class ByteBuffer {
  /** Changes when the buffer grows. */
  start: i32 = allocate(INITIAL_CAPACITY);
  length: i32 = 0;
  private capacity: i32 = INITIAL_CAPACITY;

  get end(): i32 {
    return this.start + this.length;
  }

  /** Of a buffer that is not empty. */
  get last(): i32 {
    return byteAt(this.end - 1);
  }

  at(offset: i32): i32 {
    return byteAt(this.start + offset);
  }

  clear(): void {
    this.length = 0;
  }

  /** Makes room for `count` more bytes. The 64 after those may be overwritten too. @inline */
  reserve(count: i32): void {
    if (count > this.capacity - this.length) this.grow(count);
  }

  /** @inline */
  push(byte: i32): void {
    this.reserve(1);
    setByte(this.start + this.length++, byte);
  }

  /** The bytes must not be its own. @inline */
  append(start: i32, end: i32): void {
    this.reserve(end - start);
    copyBytes(this.end, start, end - start);
    this.length += end - start;
  }

  appendSpan(span: Span): void {
    this.append(span.start, span.end);
  }

  appendString(text: string): void {
    this.reserve(text.length * 3);
    this.length = writeString(this.end, text) - this.start;
  }

  /** @inline */
  appendRepeated(byte: i32, count: i32): void {
    this.reserve(count);
    repeatByte(this.end, byte, count);
    this.length += count;
  }

  /** Makes these bytes, which must not be its own, all that it holds. */
  assign(start: i32, end: i32): void {
    this.clear();
    this.append(start, end);
  }

  /** In decimal. It is not negative. */
  appendInteger(value: i32): void {
    if (value >= 10) this.appendInteger(divide(value, 10));
    this.push(Byte.Zero + (value % 10));
  }

  /** Removes the first `count` bytes. */
  shift(count: i32): void {
    this.length -= count;
    moveBytes(this.start, this.start + count, this.length);
  }

  private grow(count: i32): void {
    const capacity = max(this.length + count, min(this.capacity * 2, LAST_DOUBLING));
    const start = allocate(capacity);
    moveBytes(start, this.start, this.length);
    release(this.start);
    this.start = start;
    this.capacity = capacity;
  }
}

/**
 * Whether to look again at bytes that were held back. A long run waits until it has doubled, so that all the looks
 * together take linear time.
 */
export function isWorthAnotherLook(heldBefore: i32, heldNow: i32): boolean {
  return heldBefore < 256 || heldNow >= heldBefore * 2;
}
