/** What a page says of itself as a whole: its description, and words that tell its kind. */

import { ABSENT, type Attributes } from "../../html/attributes.js";
import { PAGE_WORDS } from "./vocabulary.js";
import { WordFinder } from "./word-finder.js";

const LONGEST_VALUE = 200;

export class PageHead {
  description = "";
  /** A bit for each group of `PAGE_WORDS`. */
  words = 0;
  private readonly finder = new WordFinder(Object.values(PAGE_WORDS));

  begin(): void {
    this.description = "";
    this.words = 0;
  }

  readMeta(attributes: Attributes): void {
    const named = attributes.find("name");
    const entry = named === ABSENT ? attributes.find("property") : named;
    if (entry === ABSENT) return;
    if (attributes.valueEnd(entry) - attributes.valueStart(entry) === "og:type".length) {
      if (attributes.mentions(entry, "og:type")) this.readWords(attributes, "content");
    } else if (this.description === "" && attributes.mentions(entry, "description")) {
      this.description = attributes.get("content") ?? "";
    }
  }

  readBody(attributes: Attributes): void {
    this.readWords(attributes, "class");
    this.readWords(attributes, "id");
  }

  private readWords(attributes: Attributes, name: string): void {
    const entry = attributes.find(name);
    if (entry === ABSENT) return;
    const start = attributes.valueStart(entry);
    this.words |= this.finder.find(attributes.view, start, Math.min(attributes.valueEnd(entry), start + LONGEST_VALUE));
  }
}
