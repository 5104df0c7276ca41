/** The one interface behind which every step between the extractor and the sink stands. */

import type { PageFacts } from "../extractor/page-extractor.js";
import type { Document, PageInput } from "./document.js";

/** What a stage may read beside the document. */
interface StageInput {
  page: PageInput;
  facts: PageFacts;
  /** The text as it would be without Markdown if any stage that is on `needsPlainText`, or else the document's. */
  plainText: Buffer;
}

export interface Stage {
  /** May add fields to the document. Returns the rule that drops it, if one does. */
  run(document: Document, input: StageInput): string | undefined;
}
