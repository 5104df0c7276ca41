/** Measures the line of text that is being written, alike in every script and however it is cut into pieces. */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { min } from "../bytes/numbers.js";
import { byteAt } from "../target.js";
import { sizeOfText } from "./kernels.js";
import { HEAD_BYTES } from "./outline.js";

export class LineMeter {
  /** Letters and other signs, without spaces. */
  size: i32 = 0;
  linkSize: i32 = 0;
  /** Its first bytes, up to `HEAD_BYTES`. */
  readonly head: ByteBuffer = new ByteBuffer();
  /** The last three bytes that were not blank. */
  tail: i32 = 0;

  clear(): void {
    this.size = this.linkSize = this.tail = 0;
    this.head.clear();
  }

  add(start: i32, end: i32, isLink: boolean): void {
    this.head.append(start, min(end, start + HEAD_BYTES - this.head.length));
    const size = sizeOfText(start, end);
    this.size += size;
    if (isLink) this.linkSize += size;
    if (size > 0) this.addToTail(start, end);
  }

  private addToTail(start: i32, end: i32): void {
    let bytes = 0;
    let bits = 0;
    for (let position = end - 1; position >= start && bits < 24; position--) {
      const byte = byteAt(position);
      if (byte <= Byte.Space) continue;
      bytes |= byte << bits;
      bits += 8;
    }
    this.tail = ((this.tail << bits) | bytes) & 0xffffff;
  }
}
