/** Reads what a start tag says of its element's part in the page. */

import { Byte, isWord, Word, wordOf } from "../bytes/ascii.js";
import { min } from "../bytes/numbers.js";
import { WordFinder, WordGroup } from "../bytes/word-finder.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes, ENTRY_SIZE } from "../html/attributes.js";
import { FIXED_TAGS } from "../html/tag-names.js";
import * as Tag from "../html/tags.js";
import { byteAt, findByte, wordAt } from "../target.js";
import { ClassCache } from "./class-cache.js";
import { roleWords, TRAITS_BY_TAG, Trait } from "./traits.js";
import { nameWords } from "./vocabulary.js";

const HIDDEN_NAME = new AttributeName("hidden");

/** An attribute is known by the last four bytes of its name. */
const CLASS = wordOf("lass");
const HREF = wordOf("href");
const STYLE = wordOf("tyle");
const ROLE = wordOf("role");
const ITEMPROP = wordOf("prop");
const HIDDEN = wordOf("dden");
const DOC = wordOf("doc-");
const ID = wordOf("  id") >> 16;
const LONGEST_VALUE: i32 = 40;

function endingOf(attributes: Attributes, entry: i32): i32 {
  return wordAt(attributes.namesEnd(entry) - 4) | Word.CaseBits;
}

/** Whether the last of an entry's names has this length. */
function hasNameOfLength(attributes: Attributes, entry: i32, length: i32): boolean {
  const start = attributes.namesEnd(entry) - length;
  const first = attributes.namesStart(entry);
  if (start <= first) return start === first;
  return byteAt(start - 1) <= Byte.Space || byteAt(start - 1) === Byte.Slash;
}

/** Where a link leads. */
export const enum LinkKind {
  Elsewhere,
  SamePage,
  /** A path from the page's own folder. */
  File,
}

const HTTP = wordOf("http");
/** As long as `javascript:`. */
const LONGEST_SCHEME: i32 = 11;

function linkKindOf(start: i32, end: i32): LinkKind {
  if (end - start < 2 || byteAt(start) === Byte.Slash) return LinkKind.Elsewhere;
  if (byteAt(start) === Byte.Hash) return LinkKind.SamePage;
  if (end - start >= 4 && wordAt(start) === HTTP) return LinkKind.Elsewhere;
  const limit = min(end, start + LONGEST_SCHEME);
  return findByte(Byte.Colon, start, limit) === limit ? LinkKind.File : LinkKind.Elsewhere;
}

let shared: ElementReader | null = null;

/** All pages share one, as its tables are large. */
export function sharedElementReader(): ElementReader {
  if (shared === null) shared = new ElementReader(new WordFinder(nameWords()));
  return shared as ElementReader;
}

export class ElementReader {
  /** Of the last element: its `Trait` bits and its `Name` bits. */
  traits: i32 = 0;
  names: i32 = 0;
  /** The same for elements that one template made: a hash of the tag and the first class. */
  signature: i32 = 0;
  /** Only of a link. */
  linkKind: LinkKind = LinkKind.Elsewhere;
  private readonly classes: ClassCache;
  private readonly roleFinder: WordFinder = new WordFinder(roleWords());
  private readonly styleFinder: WordFinder = new WordFinder([
    new WordGroup(Trait.Hidden, "display_none display__none"),
  ]);

  constructor(private readonly nameFinder: WordFinder) {
    this.classes = new ClassCache(nameFinder);
  }

  /** For an element whose attributes could change little. @inline */
  skim(tag: i32, attributes: Attributes): void {
    this.readTag(tag);
    if (tag !== Tag.A) return;
    for (let entry = 0; entry < attributes.end; entry += ENTRY_SIZE) {
      if (attributes.valueStart(entry) === ABSENT || endingOf(attributes, entry) !== HREF) continue;
      this.traits = Trait.Link;
      this.linkKind = linkKindOf(attributes.valueStart(entry), attributes.valueEnd(entry));
      return;
    }
  }

  read(tag: i32, attributes: Attributes): void {
    this.readTag(tag);
    let mayBeHidden = false;
    for (let entry = 0; entry < attributes.end; entry += ENTRY_SIZE) {
      const length = attributes.namesEnd(entry) - attributes.namesStart(entry);
      if (length < 2) continue;
      const ending = endingOf(attributes, entry);
      if (length > "hidden".length || ending === HIDDEN) mayBeHidden = true;
      if (attributes.valueStart(entry) < attributes.valueEnd(entry)) this.readValue(attributes, entry, ending);
    }
    if (mayBeHidden && attributes.has(HIDDEN_NAME)) this.traits |= Trait.Hidden;
  }

  /** @inline */
  private readTag(tag: i32): void {
    // Other tags are numbered as they are met, so their numbers depend on earlier pages.
    this.signature = tag < FIXED_TAGS ? tag : 0;
    this.traits = TRAITS_BY_TAG[this.signature];
    this.names = 0;
  }

  private readValue(attributes: Attributes, entry: i32, ending: i32): void {
    const start = attributes.valueStart(entry);
    const end = attributes.valueEnd(entry);
    const shortEnd = min(end, start + LONGEST_VALUE);
    if (ending === CLASS && hasNameOfLength(attributes, entry, 5)) {
      this.classes.read(start, end);
      this.names |= this.classes.names;
      this.signature ^= this.classes.signature;
    } else if (ending === ITEMPROP || (ending >> 16 === ID && hasNameOfLength(attributes, entry, 2))) {
      // A heading's id is made of its words, such as `social-media`.
      if (!(this.traits & Trait.Heading)) this.names |= this.nameFinder.findInName(start, shortEnd);
    } else if (ending === ROLE && hasNameOfLength(attributes, entry, 4)) {
      this.traits |= this.roleFinder.findInName(start, shortEnd);
      // The roles of publishing, such as `doc-endnotes`.
      if (end - start > 4 && wordAt(start) === DOC) this.names |= this.nameFinder.findInName(start, shortEnd);
    } else if (ending === STYLE && attributes.mentions(entry, "none")) {
      this.traits |= this.styleFinder.findInName(start, end);
    } else if (ending === HIDDEN && isWord(start, end, "true")) {
      this.traits |= Trait.Hidden;
    }
  }
}
