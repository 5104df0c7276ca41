/** What a page says of itself as a whole: its description, and words that tell its kind. */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { min } from "../bytes/numbers.js";
import { WordFinder } from "../bytes/word-finder.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import { pageWords } from "./vocabulary.js";

const NAME = new AttributeName("name");
const PROPERTY = new AttributeName("property");
const CONTENT = new AttributeName("content");
const CLASS = new AttributeName("class");
const ID = new AttributeName("id");
const LONGEST_VALUE: i32 = 200;
const LONGEST_DESCRIPTION: i32 = 1024;

let sharedFinder: WordFinder | null = null;

export class PageHead {
  readonly description: ByteBuffer = new ByteBuffer();
  /** `PageWord` bits. */
  words: i32 = 0;

  begin(): void {
    this.description.clear();
    this.words = 0;
  }

  readMeta(attributes: Attributes): void {
    const named = attributes.find(NAME);
    const entry = named === ABSENT ? attributes.find(PROPERTY) : named;
    if (entry === ABSENT) return;
    if (attributes.valueEnd(entry) - attributes.valueStart(entry) === "og:type".length) {
      if (attributes.mentions(entry, "og:type")) this.readWords(attributes, CONTENT);
    } else if (this.description.length === 0 && attributes.mentions(entry, "description")) {
      const content = attributes.find(CONTENT);
      if (content === ABSENT) return;
      const value = attributes.value(content);
      this.description.append(value.start, min(value.end, value.start + LONGEST_DESCRIPTION));
    }
  }

  readBody(attributes: Attributes): void {
    this.readWords(attributes, CLASS);
    this.readWords(attributes, ID);
  }

  private readWords(attributes: Attributes, name: AttributeName): void {
    const entry = attributes.find(name);
    if (entry === ABSENT) return;
    if (sharedFinder === null) sharedFinder = new WordFinder(pageWords());
    const finder = sharedFinder as WordFinder;
    const start = attributes.valueStart(entry);
    this.words |= finder.findInName(start, min(attributes.valueEnd(entry), start + LONGEST_VALUE));
  }
}
