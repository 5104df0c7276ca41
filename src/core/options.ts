/** The numbers by which the host and the core name their options. The host can import this without the core. */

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
