/** What the core tells its host of each element that may hold metadata. */

/** The parts of what is collected from a page. */
export const enum Collected {
  Text,
  Candidates,
  Strings,
  Base,
}

/** What an element's tag and names suggest. */
export const enum Role {
  Author = 1 << 0,
  Date = 1 << 1,
  /** `h1` or `h2`. */
  Heading = 1 << 2,
  /** A `meta` or `link` element, with any of the other roles. */
  Meta = 1 << 3,
  LinkedData = 1 << 4,
  /** Those above make an element a candidate, and each has a quota. */
  Candidate = (1 << 5) - 1,
  Title = 1 << 5,
  Site = 1 << 6,
  Description = 1 << 7,
  Canonical = 1 << 8,
  Modified = 1 << 9,
  TopHeading = 1 << 10,
  /** It speaks of other pages or for other people: navigation, teasers, comments. */
  Aside = 1 << 11,
  /** Its text is not read. */
  Unread = 1 << 12,
  /** It is only skimmed. */
  Menu = 1 << 13,
  Time = 1 << 14,
  /** The tags that count even while skimming. */
  Always = Heading | Time | Meta | Unread,
}

/** A candidate is this many 32-bit words. */
export const enum Slot {
  Roles,
  /** Offsets in the page's text. */
  TextStart,
  TextEnd,
  /** A number that rises through the page for the innermost `Aside` around it, or 0 for none. */
  Aside,
  /** Where in the text that element starts. */
  AsideStart,
  /** Offsets in the strings: the values of its naming attributes, then its machine-readable value. */
  NamesStart,
  ValueStart,
  ValueEnd,
  Count,
}
