/** The extractor with all its parts loaded, for callers that cannot wait for `loadExtractor`. */

import { MainContentWriter } from "./main-content/main-content-writer.js";
import { MarkdownWriter } from "./markdown/markdown-writer.js";
import { PageExtractor } from "./page-extractor.js";
import type { TextOptions } from "./text-options.js";

export type { PageContext, PageFacts } from "./page-extractor.js";

export class Extractor extends PageExtractor {
  /** Throws an `OptionError` for a bad selector or encoding. Tests turn `usesFastLane` off, and expect the same text. */
  constructor(options: TextOptions = {}, usesFastLane = true) {
    const markdown = options.markdown ? MarkdownWriter : undefined;
    super(options, { markdown, mainContent: options.mainContent ? MainContentWriter : undefined }, usesFastLane);
  }
}
