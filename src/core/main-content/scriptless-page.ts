/** Keeps the markup of a page's longest `noscript`, which is where many pages that scripts draw have their text. */

import { ByteBuffer } from "../bytes/byte-buffer.js";

/** A shorter one is a tracking pixel, or asks for scripts to be turned on. */
export const SHORTEST_SCRIPTLESS: i32 = 1500;
const LONGEST: i32 = 1 << 23;

export class ScriptlessPage {
  isOpen: boolean = false;
  longest: ByteBuffer = new ByteBuffer();
  private current: ByteBuffer = new ByteBuffer();

  begin(): void {
    this.isOpen = false;
    this.longest.clear();
    this.current.clear();
  }

  add(start: i32, end: i32): void {
    if (this.current.length <= LONGEST) this.current.append(start, end);
  }

  close(): void {
    const closed = this.current;
    if (closed.length > this.longest.length && closed.length <= LONGEST) {
      this.current = this.longest;
      this.longest = closed;
    }
    this.current.clear();
    this.isOpen = false;
  }
}
