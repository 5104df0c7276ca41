/** Keeps the markup of a page's longest `noscript`, which is where many pages that scripts draw have their text. */

import { ByteBuffer } from "../../html/byte-buffer.js";

/** A shorter one is a tracking pixel, or asks for scripts to be turned on. */
const SHORTEST = 1500;
const LONGEST = 1 << 23;

export class ScriptlessPage {
  isOpen = false;
  private longest = new ByteBuffer();
  private current = new ByteBuffer();

  begin(): void {
    this.isOpen = false;
    this.longest.clear();
    this.current.clear();
  }

  add(view: DataView, start: number, end: number): void {
    if (this.current.length <= LONGEST) this.current.append(view, start, end);
  }

  close(): void {
    const { current, longest } = this;
    if (current.length > longest.length && current.length <= LONGEST) [this.longest, this.current] = [current, longest];
    this.current.length = 0;
    this.isOpen = false;
  }

  /** A copy, because it may itself have a `noscript`. */
  get markup(): Buffer | undefined {
    return this.longest.length >= SHORTEST ? Buffer.from(this.longest.content()) : undefined;
  }
}
