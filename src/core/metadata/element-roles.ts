/** Reads an element's `Role` from its tag and from the words in the attributes that name it. */

import { Byte, isAnyWord, isLetter, Word, wordOf, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ByteMap } from "../bytes/byte-map.js";
import { min } from "../bytes/numbers.js";
import { WordFinder, WordGroup } from "../bytes/word-finder.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes, ENTRY_SIZE } from "../html/attributes.js";
import { FIXED_TAGS, tagOf, tagsOf } from "../html/tag-names.js";
import { byteAt, findByte, wordAt } from "../target.js";
import { Role } from "./roles.js";

const LONGEST_NAME: i32 = 72;
const MOST_CACHED_NAMES: i32 = 2048;
const A = tagOf("a");
const UL = tagOf("ul");
const LI = tagOf("li");
const LINK = tagOf("link");
const SCRIPT = tagOf("script");
const HREF = new AttributeName("href");
const NAME = new AttributeName("name");
const TYPE = new AttributeName("type");
const CLASS_ENDING = wordOf("lass");
const ITEMPROP_ENDING = wordOf("prop");
const PROPERTY_ENDING = wordOf("erty");
const TEST_ID_ENDING = wordOf("stid");
const ID = new AttributeName("id");
const REL = new AttributeName("rel");

/** `id` or `rel`, or going by its last letters, `class`, `itemprop`, `property` or `data-testid`. @inline */
function isNaming(attributes: Attributes, entry: i32): boolean {
  const ending = wordAt(attributes.namesEnd(entry) - 4) | Word.CaseBits;
  if (ending === CLASS_ENDING || ending === ITEMPROP_ENDING || ending === PROPERTY_ENDING) return true;
  return ending === TEST_ID_ENDING || attributes.isNamed(entry, ID) || attributes.isNamed(entry, REL);
}

/** Its tables are large, so an instance has one, made on first use. */
export class ElementRoles {
  private readonly byTag: Int32Array = new Int32Array(FIXED_TAGS);
  private readonly byName: ByteMap = new ByteMap();
  private readonly finder: WordFinder = new WordFinder([
    new WordGroup(
      Role.Author,
      `author_ authors authorn authorl authori_ autor_ autore autori autorn auteur byline by_line _byl_ writer verfasser
       creator username user_name posted_by written_by journalist reporter signature _firma_ contributor`,
    ),
    new WordGroup(Role.Date, "date_ _date datum publish pubdate _time_ pubtime timestamp posted created fecha issued"),
    new WordGroup(Role.Modified, "modif updat edited aktualis lastmod expir"),
    new WordGroup(Role.Title, "title headline"),
    new WordGroup(Role.Site, "site_name sitename application_name"),
    new WordGroup(Role.Description, "description"),
    new WordGroup(Role.Canonical, "canonical og_url"),
    new WordGroup(
      Role.Aside,
      "comment_ comments kommentare related sidebar teaser recommend popular testimonial _review_ _reviews _menu_",
    ),
    new WordGroup(Role.Menu, "menu _nav dropdown"),
  ]);

  constructor() {
    this.define(Role.Heading, "h1 h2");
    this.define(Role.TopHeading, "h1");
    this.define(Role.Date | Role.Time, "time");
    this.define(Role.Aside, "aside nav");
    this.define(Role.Menu, "nav");
    this.define(Role.Meta, "link meta");
    this.define(Role.Unread, "iframe noembed noframes noscript script select style svg template textarea title");
  }

  /** @inline */
  ofTag(tag: i32): i32 {
    return tag < FIXED_TAGS ? this.byTag[tag] : 0;
  }

  of(tag: i32, tagRoles: i32, attributes: Attributes): i32 {
    if (tagRoles & Role.Unread) {
      const type = tag === SCRIPT ? attributes.find(TYPE) : ABSENT;
      return type !== ABSENT && attributes.mentions(type, "ld+json") ? Role.LinkedData | Role.Unread : Role.Unread;
    }
    let roles = 0;
    for (let entry = 0; entry < attributes.end; entry += ENTRY_SIZE) {
      if (isNaming(attributes, entry)) roles |= this.inValue(attributes, entry);
    }
    if (tagRoles & Role.Meta) {
      roles = (roles | this.inValue(attributes, attributes.find(NAME))) & ~(Role.Aside | Role.Menu);
      // Its value is an address, and no name.
      if (tag === LINK) roles &= ~Role.Author;
      return roles === 0 ? 0 : roles | Role.Meta;
    }
    // Any other element with such a name may be a wrapper around the whole page.
    if (tag !== UL && tag !== LI) roles &= ~Role.Menu;
    return tagRoles | roles | (tag === A && linksToAuthor(attributes) ? Role.Author : 0);
  }

  /** Appends the values that name an element, each on a line. */
  copyNames(attributes: Attributes, to: ByteBuffer): void {
    const name = attributes.find(NAME);
    for (let entry = 0; entry < attributes.end; entry += ENTRY_SIZE) {
      const start = attributes.valueStart(entry);
      if (start === ABSENT || (entry !== name && !isNaming(attributes, entry))) continue;
      to.append(start, min(attributes.valueEnd(entry), start + LONGEST_NAME));
      to.push(Byte.LineFeed);
    }
  }

  private define(role: i32, names: string): void {
    const tags = tagsOf(names);
    for (let index = 0; index < tags.length; index++) this.byTag[tags[index]] |= role;
  }

  private inValue(attributes: Attributes, entry: i32): i32 {
    if (entry === ABSENT || attributes.valueStart(entry) === ABSENT) return 0;
    const start = attributes.valueStart(entry);
    const end = min(attributes.valueEnd(entry), start + LONGEST_NAME);
    let roles = this.byName.get(start, end);
    if (roles >= 0) return roles;
    if (this.byName.size === MOST_CACHED_NAMES) this.byName.clear();
    roles = this.finder.findInName(start, end);
    this.byName.set(start, end, roles);
    return roles;
  }
}

const AUTHOR_PATH = wordOf("/aut");
const AUTHOR_WORDS = words("author authors autor autore autores autori autoren autorin autorinnen auteur auteurs");

/** To a path such as `/author/ann`, but not `/authorize`. */
function linksToAuthor(attributes: Attributes): boolean {
  const entry = attributes.find(HREF);
  if (entry === ABSENT) return false;
  const end = attributes.valueEnd(entry);
  let at = findByte(Byte.Slash, attributes.valueStart(entry), end);
  for (; at + 4 < end; at = findByte(Byte.Slash, at + 1, end)) {
    if (wordAt(at) !== AUTHOR_PATH) continue;
    let wordEnd = at + 4;
    while (wordEnd < end && isLetter(byteAt(wordEnd))) wordEnd++;
    if (wordEnd + 1 < end && isAnyWord(at + 1, wordEnd, AUTHOR_WORDS)) return true;
  }
  return false;
}
