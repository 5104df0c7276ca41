/** The steps between the extractor and the sink. Each is loaded only when its option is on. */

import type { PageFacts } from "../extractor/page-extractor.js";
import type { DocumentOptions } from "../options/options.js";
import type { Document, PageInput } from "./document.js";
import * as modules from "./stage-modules.cjs";

/** What a stage may read beside the document. */
export interface StageInput {
  page: PageInput;
  facts: PageFacts;
}

export interface Stage {
  /** May add fields to the document. Returns the rule that drops it, if one does. */
  run(document: Document, input: StageInput): string | undefined;
}

interface StageRow {
  isOn(options: DocumentOptions): boolean;
  load(options: DocumentOptions): Stage;
}

/** In the order in which they run. */
const STAGES: readonly StageRow[] = [
  { isOn: ({ metadata }) => metadata === true, load: () => modules.metadata().metadataStage },
];

export function loadStages(options: DocumentOptions): Stage[] {
  return STAGES.filter(({ isOn }) => isOn(options)).map(({ load }) => load(options));
}
