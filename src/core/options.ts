/** The options that the core is given, as bits. Selectors come apart from these. */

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
