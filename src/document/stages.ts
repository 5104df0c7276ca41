/** The steps between the extractor and the sink. Each is loaded only when its option is on. */

import type { DocumentOptions } from "../options/options.js";
import type { Stage } from "./stage.js";
import * as modules from "./stage-modules.cjs";

interface StageRow {
  isOn(options: DocumentOptions): boolean;
  load(options: DocumentOptions): Stage;
  /** Beside Markdown, that takes a second extraction. */
  needsPlainText?: true;
}

/** In the order in which they run. */
const STAGES: readonly StageRow[] = [
  { isOn: ({ metadata }) => metadata === true, load: (options) => modules.metadata().metadataStage(options) },
  {
    isOn: ({ minChars, language, quality }) => (minChars ?? language ?? quality) !== undefined,
    load: (options) => modules.filters().filterStage(options),
    needsPlainText: true,
  },
  { isOn: ({ minhash }) => minhash === true, load: () => modules.minhash().minhashStage, needsPlainText: true },
];

export function needsPlainText(options: DocumentOptions): boolean {
  return STAGES.some((row) => row.needsPlainText && row.isOn(options));
}

export function loadStages(options: DocumentOptions): Stage[] {
  return STAGES.filter(({ isOn }) => isOn(options)).map(({ load }) => load(options));
}
