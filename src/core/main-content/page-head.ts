/** What a page says of itself as a whole, in its tags and its JSON-LD: its kind, its description and its text. */

import { Byte, isWord, wordOf } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { min } from "../bytes/numbers.js";
import { WordFinder } from "../bytes/word-finder.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import { byteAt, findByte, findEither, wordAt } from "../target.js";
import { Fact } from "./outline.js";
import { addressWords, forumWords, pageWords, typeWords } from "./vocabulary.js";

const NAME = new AttributeName("name");
const PROPERTY = new AttributeName("property");
const CONTENT = new AttributeName("content");
const CLASS = new AttributeName("class");
const ID = new AttributeName("id");
const REL = new AttributeName("rel");
const HREF = new AttributeName("href");
const TYPE = new AttributeName("type");
const LONGEST_VALUE: i32 = 200;
/** What comes later in an address is the page's own name. */
const LONGEST_ADDRESS: i32 = 64;
const LONGEST_DESCRIPTION: i32 = 1024;
/** How much JSON-LD is held, and how much of the text in it is compared with the page's. */
const MOST_LINKED_DATA: i32 = 1 << 20;
const MOST_LINKED_TEXT: i32 = 4096;

/** A key of JSON-LD is known by its last bytes: `@type`, `description`, `articleBody`. */
const TYPE_KEY = wordOf('ype"');
const DESCRIPTION_KEY = wordOf('ion"');
const BODY_KEY = wordOf('ody"');

/** One for each of the facts that are kinds. */
const finders: WordFinder[] = [];
let forumFinder: WordFinder | null = null;

function endOfString(start: i32, end: i32): i32 {
  let position = findEither(Byte.DoubleQuote, Byte.Backslash, start, end);
  while (position < end && byteAt(position) === Byte.Backslash) {
    position = findEither(Byte.DoubleQuote, Byte.Backslash, min(end, position + 2), end);
  }
  return position;
}

export class PageHead {
  readonly description: ByteBuffer = new ByteBuffer();
  /** The scripts of JSON-LD with a NUL before each, and the descriptions and stories in them as they are written there. */
  readonly linkedData: ByteBuffer = new ByteBuffer();
  readonly linkedText: ByteBuffer = new ByteBuffer();

  constructor(private readonly facts: Int32Array) {}

  begin(): void {
    this.description.clear();
    this.linkedData.clear();
    this.linkedText.clear();
  }

  readMeta(attributes: Attributes): void {
    const named = attributes.find(NAME);
    const entry = named === ABSENT ? attributes.find(PROPERTY) : named;
    if (entry === ABSENT) return;
    if (hasValue(attributes, entry, "og:type")) {
      this.readKind(Fact.NamedKind, attributes, CONTENT, LONGEST_VALUE);
    } else if (hasValue(attributes, entry, "og:url")) {
      this.readKind(Fact.AddressedKind, attributes, CONTENT, LONGEST_ADDRESS);
    } else if (hasValue(attributes, entry, "generator")) {
      const value = attributes.get(CONTENT);
      this.readForumName(value.start, value.end);
    } else if (this.description.length === 0 && attributes.mentions(entry, "description")) {
      const value = attributes.get(CONTENT);
      this.description.append(value.start, min(value.end, value.start + LONGEST_DESCRIPTION));
    }
  }

  readTitle(title: ByteBuffer): void {
    this.readForumName(title.start, title.end);
  }

  readLink(attributes: Attributes): void {
    if (hasValue(attributes, attributes.find(REL), "canonical")) {
      this.readKind(Fact.AddressedKind, attributes, HREF, LONGEST_ADDRESS);
    }
  }

  readBody(attributes: Attributes): void {
    this.readKind(Fact.NamedKind, attributes, CLASS, LONGEST_VALUE);
    this.readKind(Fact.NamedKind, attributes, ID, LONGEST_VALUE);
  }

  /** Whether a `script` with these attributes is JSON-LD. Its text is then wanted. */
  opensLinkedData(attributes: Attributes): boolean {
    const entry = attributes.find(TYPE);
    if (entry === ABSENT || !attributes.mentions(entry, "ld+json")) return false;
    if (this.linkedData.length < MOST_LINKED_DATA) this.linkedData.push(0);
    return true;
  }

  addLinkedData(start: i32, end: i32): void {
    this.linkedData.append(start, min(end, start + MOST_LINKED_DATA - this.linkedData.length));
  }

  /** These are only clues, so the JSON is not parsed. */
  readLinkedData(): void {
    const end = this.linkedData.end;
    const text = this.linkedText;
    const first = min(end, this.linkedData.start + 4);
    for (let colon = findByte(Byte.Colon, first, end); colon < end; colon = findByte(Byte.Colon, colon + 1, end)) {
      const key = wordAt(colon - 4);
      if (key !== TYPE_KEY && key !== DESCRIPTION_KEY && key !== BODY_KEY) continue;
      const start = min(end, findByte(Byte.DoubleQuote, colon, end) + 1);
      colon = endOfString(start, end);
      if (key === TYPE_KEY) this.addKind(Fact.DeclaredKind, start, min(colon, start + LONGEST_VALUE));
      else text.append(start, min(colon, start + MOST_LINKED_TEXT - text.length));
      if (colon === end) break;
    }
  }

  private readKind(fact: Fact, attributes: Attributes, name: AttributeName, longest: i32): void {
    const entry = attributes.find(name);
    if (entry === ABSENT) return;
    const start = attributes.valueStart(entry);
    this.addKind(fact, start, min(attributes.valueEnd(entry), start + longest));
  }

  private readForumName(start: i32, end: i32): void {
    if (forumFinder === null) forumFinder = new WordFinder(forumWords());
    this.facts[Fact.AddressedKind] |= (forumFinder as WordFinder).findInText(start, min(end, start + LONGEST_VALUE));
  }

  private addKind(fact: Fact, start: i32, end: i32): void {
    if (finders.length === 0) {
      finders.push(new WordFinder(pageWords()));
      finders.push(new WordFinder(typeWords()));
      finders.push(new WordFinder(addressWords()));
    }
    this.facts[fact] |= finders[fact].findInName(start, end);
  }
}

function hasValue(attributes: Attributes, entry: i32, lowerCase: string): boolean {
  return entry !== ABSENT && isWord(attributes.valueStart(entry), attributes.valueEnd(entry), lowerCase);
}
