/** The numbers that the host and the core must agree on. The host can import this file without the core. */

/** Bits. */
export const enum Option {
  DropHidden = 1 << 0,
  KeepNewlines = 1 << 1,
  CellsAsLines = 1 << 2,
  KeepInvalidReferences = 1 << 3,
  Markdown = 1 << 4,
  Links = 1 << 5,
  MainContent = 1 << 6,
  /** For tests: the host reads every tag that has attributes. The text is the same. */
  HostReadsAttributes = 1 << 7,
  Metadata = 1 << 8,
}

export const enum ReferenceMode {
  Text,
  /** As in text, but a number that is out of range stays as it is written. */
  KeepInvalid,
  Attribute,
}

/** How an attribute's value is tested: `[a]`, `=`, `~=`, `|=`, `^=`, `$=` and `*=`. */
export const enum Operator {
  Exists,
  Equals,
  Word,
  Hyphen,
  Prefix,
  Suffix,
  Substring,
}

/** A character of a legacy encoding is its UTF-8, up to three bytes, and above that their count and the count of its own bytes. */
export const enum Character {
  Unknown = 0,
  /** Invalid, or longer than two bytes. */
  Irregular = -1,
  LengthShift = 24,
  WidthShift = 26,
}
