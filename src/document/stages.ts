/** The steps between the extractor and the sink. Each is loaded only when its option is on. */

import type { PageOptions } from "../options/options.js";
import type { Document, PageInput } from "./document.js";

export interface Stage {
  /** May add fields to the document. Returns the rule that drops it, if one does. */
  run(document: Document, page: PageInput): string | undefined;
}

interface StageRow {
  isOn(options: PageOptions): boolean;
  load(options: PageOptions): Promise<Stage>;
}

/** In the order in which they run. */
const STAGES: readonly StageRow[] = [];

export function loadStages(options: PageOptions): Promise<Stage[]> {
  return Promise.all(STAGES.filter(({ isOn }) => isOn(options)).map(({ load }) => load(options)));
}
