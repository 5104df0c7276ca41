/** The steps between the extractor and the sink. Each is loaded only when its option is on. */

import type { PageFacts } from "../extractor/page-extractor.js";
import type { DocumentOptions } from "../options/options.js";
import type { Document, PageInput } from "./document.js";
import * as modules from "./stage-modules.cjs";

/** What a stage may read beside the document. */
export interface StageInput {
  page: PageInput;
  facts: PageFacts;
  /** The text as it would be without Markdown if any stage that is on `needsPlainText`, or else the document's. */
  plainText: Buffer;
}

export interface Stage {
  /** May add fields to the document. Returns the rule that drops it, if one does. */
  run(document: Document, input: StageInput): string | undefined;
}

interface StageRow {
  isOn(options: DocumentOptions): boolean;
  load(options: DocumentOptions): Stage;
  /** Beside Markdown, that takes a second extraction. */
  needsPlainText?: true;
}

/** In the order in which they run. */
const STAGES: readonly StageRow[] = [
  { isOn: ({ metadata }) => metadata === true, load: () => modules.metadata().metadataStage },
  {
    isOn: ({ minChars, language, quality }) => (minChars ?? language ?? quality) !== undefined,
    load: (options) => modules.filters().filterStage(options),
    needsPlainText: true,
  },
  { isOn: ({ minhash }) => minhash === true, load: () => modules.minhash().minhashStage, needsPlainText: true },
];

export function needsPlainText(options: DocumentOptions): boolean {
  // Markdown shows its language as well as plain text does, until it is full of addresses.
  if (options.metadata && options.links) return true;
  return STAGES.some((row) => row.needsPlainText && row.isOn(options));
}

export function loadStages(options: DocumentOptions): Stage[] {
  return STAGES.filter(({ isOn }) => isOn(options)).map(({ load }) => load(options));
}
