/** Reads what a start tag says of its element's part in the page. */

import { ABSENT, type Attributes, ENTRY_SIZE } from "../../html/attributes.js";
import * as searches from "../../html/byte-search.js";
import { Byte, spells, viewOfString, Word } from "../../html/bytes.js";
import { FIXED_TAGS, tagOf, tagsOf } from "../../html/tag-names.js";
import { ClassCache } from "./class-cache.js";
import { NAME_WORDS, ROLE_TRAITS, TAG_TRAITS, Trait } from "./vocabulary.js";
import { WordFinder } from "./word-finder.js";

const { findEither } = searches;
const ENTRY = ENTRY_SIZE;
const A = tagOf("a");
const TRAITS_BY_TAG = new Int32Array(FIXED_TAGS);
for (const [traits, names] of TAG_TRAITS) for (const tag of tagsOf(names)) TRAITS_BY_TAG[tag] = traits;

/** An attribute is known by the last four bytes of its name. */
const [CLASS, HREF, STYLE, ROLE, ITEMPROP, HIDDEN] = ["lass", "href", "tyle", "role", "prop", "dden"].map((ending) =>
  viewOfString(ending).getInt32(0, true),
);
const ID = viewOfString("id").getUint16(0, true);
const SMALL_H = 0x68;
const LONGEST_VALUE = 40;

const isNamed = (attributes: Attributes, entry: number, length: number): boolean => {
  const start = attributes.namesEnd(entry) - length;
  const first = attributes.namesStart(entry);
  if (start <= first) return start === first;
  const before = attributes.view.getUint8(start - 1);
  return before <= Byte.Space || before === Byte.Slash;
};

export class ElementReader {
  traits = 0;
  /** A bit for each group of `NAME_WORDS`. */
  names = 0;
  /** The same for elements that one template made: a hash of the tag and the first class. */
  family = 0;
  private readonly nameFinder = new WordFinder(Object.values(NAME_WORDS));
  private readonly classes = new ClassCache(this.nameFinder);
  private readonly roleFinder = new WordFinder(ROLE_TRAITS.map(([, roles]) => roles.replace(/\w+/g, "_$&_")));
  private readonly hidingFinder = new WordFinder(["display_none display__none"]);

  /** For an element whose attributes could change little. */
  skim(tag: number, attributes: Attributes): void {
    this.readTag(tag);
    if (tag !== A) return;
    const { view } = attributes;
    for (let entry = 0; entry < attributes.end; entry += ENTRY) {
      const start = attributes.valueStart(entry);
      const namesEnd = attributes.namesEnd(entry);
      if (start === ABSENT || namesEnd < 4 || (view.getInt32(namesEnd - 4, true) | Word.CaseBits) !== HREF) continue;
      this.traits = Trait.Link;
      return;
    }
  }

  read(tag: number, attributes: Attributes): void {
    this.readTag(tag);
    const { view } = attributes;
    for (let entry = 0; entry < attributes.end; entry += ENTRY) {
      const namesEnd = attributes.namesEnd(entry);
      const length = namesEnd - attributes.namesStart(entry);
      if (length < 2) continue;
      const start = attributes.valueStart(entry);
      const end = attributes.valueEnd(entry);
      const ending = view.getInt32(namesEnd - 4, true) | Word.CaseBits;
      if (length > 6 || ending === HIDDEN) this.readHidden(attributes, entry);
      if (start >= end) continue;
      if (ending !== CLASS) {
        this.readOther(attributes, entry, ending);
      } else if (isNamed(attributes, entry, 5)) {
        this.classes.read(view, start, end);
        this.names |= this.classes.names;
        this.family ^= this.classes.family;
      }
    }
  }

  private readTag(tag: number): void {
    // Other tags are numbered as they are met, so their numbers depend on earlier pages.
    this.family = tag < FIXED_TAGS ? tag : 0;
    this.traits = TRAITS_BY_TAG[this.family];
    this.names = 0;
  }

  private readOther(attributes: Attributes, entry: number, ending: number): void {
    const { view } = attributes;
    const start = attributes.valueStart(entry);
    const end = Math.min(attributes.valueEnd(entry), start + LONGEST_VALUE);
    if (ending >>> 16 === ID ? isNamed(attributes, entry, 2) : ending === ITEMPROP) {
      // A heading's id is made of its words, such as `social-media`.
      if (!(this.traits & Trait.Heading)) this.names |= this.nameFinder.find(view, start, end);
    } else if (ending === ROLE && isNamed(attributes, entry, 4)) {
      const groups = this.roleFinder.find(view, start, end);
      if (groups !== 0) this.traits |= ROLE_TRAITS[31 - Math.clz32(groups)][0];
    } else if (ending === STYLE && attributes.mentions(entry, "none")) {
      if (this.hidingFinder.find(view, start, attributes.valueEnd(entry)) !== 0) this.traits |= Trait.Hidden;
    } else if (ending === HIDDEN && end - start === 4 && spells(view, start, "true")) {
      this.traits |= Trait.Hidden;
    }
  }

  /** Asks `has`, which is slow, only if the word is among the entry's names. */
  private readHidden(attributes: Attributes, entry: number): void {
    const { view } = attributes;
    const limit = attributes.namesEnd(entry) - 5;
    for (let position = attributes.namesStart(entry); position < limit; position++) {
      position = findEither(view, SMALL_H, SMALL_H ^ Byte.CaseBit, position, limit);
      if (position === limit || (view.getInt32(position + 2, true) | Word.CaseBits) !== HIDDEN) continue;
      if (view.getUint8(position - 1) === Byte.Dash) continue;
      if (attributes.has("hidden")) this.traits |= Trait.Hidden;
      return;
    }
  }
}
