/** The product's own code, as far as training reaches into it. Only the core's JavaScript build shows its objects. */

import { BlockFilter } from "../dist/src/core/main-content/block-filter.js";
import type { MainContentWriter } from "../dist/src/core/main-content/main-content-writer.js";
import type { Outline } from "../dist/src/core/main-content/outline.js";
import type { Model } from "../dist/src/core/main-content/trees.js";
import { isInline } from "../dist/src/core/text/writer.js";
import { CoreInstance } from "../dist/src/extractor/core-instance.js";
import { CoreOptions } from "../dist/src/extractor/core-options.js";
import { PageExtractor } from "../dist/src/extractor/page-extractor.js";

const OPTIONS = { mainContent: true };
const coreOptions = new CoreOptions(OPTIONS, false);
const extractor = new PageExtractor(OPTIONS, { target: "javascript" });

/** The part of the core that the next page will go through. */
function nextWriter(core: CoreInstance): MainContentWriter {
  const idle = core.acquire(coreOptions);
  core.release(coreOptions, idle);
  return idle.mainContent as MainContentWriter;
}

/** What the product would give if it had another model. */
export function mainContentOf(html: Buffer, model: Model): string {
  nextWriter(CoreInstance.current("javascript")).model = model;
  return extractor.extract(html).toString();
}

/** A page's outline, which is valid until the next page, and the text of each of its blocks. */
export function outlinePage(html: Buffer): { outline: Outline; texts: string[] } {
  const core = CoreInstance.current("javascript");
  const { log, outliner } = nextWriter(core);
  extractor.extract(html);
  const { blocks } = outliner.outline;
  const texts: string[] = new Array(blocks.count).fill("");
  const add = (text: string): void => {
    if (filter.block < blocks.count) texts[filter.block] += text;
  };
  const addBytes = (start: number, end: number): void => add(core.string(start, end));
  const part = (kind: number): void => add(isInline(kind) ? "" : " ");
  const collector = { open: part, openWith: part, close: part, text: addBytes, code: addBytes, formula: addBytes };
  const filter = new BlockFilter(collector, blocks, new Uint8Array(blocks.count).fill(1), false);
  log.replay(filter);
  return { outline: outliner.outline, texts };
}
