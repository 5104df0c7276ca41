/** The options that decide what text a page gives. */

export interface TextOptions {
  /** CSS selectors of elements to leave out, with their content. */
  drop?: string;
  /** CSS selectors of the only elements to take text from. */
  select?: string;
  /** Leave out elements with `hidden`, inline `display: none` or inline `visibility: hidden`. */
  dropHidden?: boolean;
  /** What a newline in ordinary text becomes: a space (the default) or a line break. */
  sourceNewlines?: "space" | "keep";
  /** What stands between the cells of a row: a tab (the default) or a line break. */
  cellSeparator?: "tab" | "newline";
  /** What a numeric reference out of range becomes: U+FFFD (the default) or itself, as written. */
  invalidReferences?: "replace" | "keep";
  /** The encoding of every page given as bytes, whatever the page says. */
  encoding?: string;
  /** Keep only the page's main content. */
  mainContent?: boolean;
  /** Write CommonMark with GitHub tables. */
  markdown?: boolean;
  /** In Markdown, keep the targets of links and images. */
  links?: boolean;
}

export interface ExtractorOptions extends TextOptions {
  /** Collect what metadata is chosen from. */
  metadata?: boolean;
  /** Nobody will ask for the title or the language. */
  textOnly?: boolean;
}
