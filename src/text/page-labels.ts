/** Keeps what a page says of itself: its title, its language and its base URL. */

import type { Attributes } from "../html/attributes.js";
import { ByteBuffer } from "../html/byte-buffer.js";

/** An unclosed `title` holds the rest of the page. */
const LONGEST_TITLE_BYTES = 4096;

export class PageLabels {
  lang: string | undefined;
  base: string | undefined;
  isInTitle = false;
  private hasTitle = false;
  private readonly titleBytes = new ByteBuffer();

  begin(): void {
    this.lang = this.base = undefined;
    this.isInTitle = this.hasTitle = false;
    this.titleBytes.clear();
  }

  get title(): string | undefined {
    return (
      this.titleBytes
        .toString()
        .replace(/[ \t\n\f\r]+/g, " ")
        .trim() || undefined
    );
  }

  readRoot(attributes: Attributes): void {
    this.lang = (attributes.get("lang") ?? attributes.get("xml:lang"))?.trim() || undefined;
  }

  /** Only the first title counts, as in a browser. */
  startTitle(): void {
    this.isInTitle = !this.hasTitle;
    this.hasTitle = true;
  }

  addToTitle(view: DataView, start: number, end: number): void {
    if (this.titleBytes.length >= LONGEST_TITLE_BYTES) return;
    let stop = Math.min(end, start + LONGEST_TITLE_BYTES - this.titleBytes.length);
    while (stop < end && (view.getUint8(stop) & 0xc0) === 0x80) stop++;
    this.titleBytes.append(view, start, stop);
  }

  endTitle(): void {
    this.isInTitle = false;
  }
}
