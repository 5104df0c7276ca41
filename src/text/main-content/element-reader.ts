/** Reads what a start tag says of its element's part in the page. */

import { ABSENT, type Attributes } from "../../html/attributes.js";
import { Byte, isLetter, spells } from "../../html/bytes.js";
import { FIXED_TAGS, tagOf, tagsOf } from "../../html/tag-names.js";
import { hiddenStyle } from "../attribute-rules.js";
import { mixed } from "./hashing.js";
import { NAME_WORDS, ROLE_TRAITS, TAG_TRAITS, Trait } from "./vocabulary.js";
import { WordFinder } from "./word-finder.js";

const A = tagOf("a");
const TRAITS_BY_TAG = new Int32Array(FIXED_TAGS);
for (const [traits, names] of TAG_TRAITS) for (const tag of tagsOf(names)) TRAITS_BY_TAG[tag] = traits;

const LONGEST_NAMES = 160;
const LONGEST_FAMILY = 24;

export class ElementReader {
  traits = 0;
  /** A bit for each group of `NAME_WORDS`. */
  names = 0;
  /** The same for elements that one template made: a hash of the tag and the start of the class. */
  family = 0;
  private readonly nameFinder = new WordFinder(Object.values(NAME_WORDS));
  private readonly roleFinder = new WordFinder(ROLE_TRAITS.map(([, roles]) => roles.replace(/\w+/g, "_$&_")));

  read(tag: number, attributes: Attributes): void {
    // Other tags are numbered as they are met, so their numbers depend on earlier pages.
    this.family = tag < FIXED_TAGS ? tag : 0;
    this.traits = TRAITS_BY_TAG[this.family];
    this.names = 0;
    if (attributes.isEmpty) return;
    const { view } = attributes;
    for (const name of ["class", "id", "itemprop"]) {
      const entry = attributes.find(name);
      if (entry === ABSENT) continue;
      const start = attributes.valueStart(entry);
      const end = Math.min(attributes.valueEnd(entry), start + LONGEST_NAMES);
      this.names |= this.nameFinder.find(view, start, end);
      if (name === "class") this.readFamily(view, start, end);
    }
    let entry = attributes.find("role");
    if (entry !== ABSENT) this.readRole(view, attributes.valueStart(entry), attributes.valueEnd(entry));
    entry = attributes.find("aria-hidden");
    if (
      entry !== ABSENT &&
      attributes.valueEnd(entry) - attributes.valueStart(entry) === 4 &&
      spells(view, attributes.valueStart(entry), "true")
    )
      this.traits |= Trait.Hidden;
    if (hiddenStyle(0, attributes) !== undefined) this.traits |= Trait.Hidden;
    entry = tag === A ? attributes.find("href") : ABSENT;
    if (entry !== ABSENT) this.readTarget(view, attributes.valueStart(entry), attributes.valueEnd(entry));
  }

  private readFamily(view: DataView, start: number, end: number): void {
    let hash = this.family;
    for (let position = start; position < Math.min(end, start + LONGEST_FAMILY); position++) {
      const byte = view.getUint8(position);
      if (byte <= Byte.Space) break;
      if (isLetter(byte)) hash = (hash * 31 + byte) | 0;
    }
    this.family = mixed(hash, 0);
  }

  private readRole(view: DataView, start: number, end: number): void {
    const groups = this.roleFinder.find(view, start, end);
    if (groups !== 0) this.traits |= ROLE_TRAITS[31 - Math.clz32(groups)][0];
  }

  private readTarget(view: DataView, start: number, end: number): void {
    this.traits |= start < end && view.getUint8(start) === Byte.Hash ? Trait.Link | Trait.Jump : Trait.Link;
  }
}
