/** Keeps what a page says of itself: its title, its language and its base URL. */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { min } from "../bytes/numbers.js";
import { isContinuation } from "../bytes/utf8.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";

/** An unclosed `title` holds the rest of the page. */
const LONGEST_TITLE = 4096;
const LANG = new AttributeName("lang");
const XML_LANG = new AttributeName("xml:lang");
const HREF = new AttributeName("href");

export class PageMetadata {
  /** With its whitespace as it was written. */
  readonly title: ByteBuffer = new ByteBuffer();
  readonly lang: ByteBuffer = new ByteBuffer();
  readonly base: ByteBuffer = new ByteBuffer();
  hasBase: boolean = false;
  /** It has had a script that renders the TeX in its text. Only a rich writer is told. */
  rendersTex: boolean = false;
  isInTitle: boolean = false;
  private hasTitle: boolean = false;

  begin(): void {
    this.title.clear();
    this.lang.clear();
    this.base.clear();
    this.hasBase = this.rendersTex = this.isInTitle = this.hasTitle = false;
  }

  readRoot(attributes: Attributes): void {
    const entry = attributes.find(attributes.find(LANG) === ABSENT ? XML_LANG : LANG);
    this.lang.clear();
    if (entry !== ABSENT) this.lang.appendSpan(attributes.value(entry));
  }

  /** Only the first base counts, as in a browser. */
  readBase(attributes: Attributes): void {
    const entry = attributes.find(HREF);
    if (this.hasBase || entry === ABSENT) return;
    this.hasBase = true;
    this.base.appendSpan(attributes.value(entry));
  }

  /** So does only the first title. */
  startTitle(): void {
    this.isInTitle = !this.hasTitle;
    this.hasTitle = true;
  }

  addToTitle(start: i32, end: i32): void {
    if (this.title.length >= LONGEST_TITLE) return;
    let stop = min(end, start + LONGEST_TITLE - this.title.length);
    while (stop < end && isContinuation(stop)) stop++;
    this.title.append(start, stop);
  }

  endTitle(): void {
    this.isInTitle = false;
  }
}
