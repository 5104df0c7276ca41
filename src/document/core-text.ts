/** Hands a finished text to the compiled core, for the stages that read every token. */

import type * as CoreExports from "../core/index.js";
import { CoreInstance } from "../extractor/core-instance.js";
import type { Target } from "../extractor/target.js";

/** `read` calls `tokenizeText` or `sketchText`. What it returns must not be a view of the core's memory. */
export function readInCore<Result>(
  text: Uint8Array,
  target: Target,
  read: (exports: typeof CoreExports, core: CoreInstance) => Result,
): Result {
  const core = CoreInstance.current(target);
  try {
    const start = core.exports.prepareText(text.length);
    core.bytes.set(text, start);
    const result = read(core.exports, core);
    core.tidy(text.length);
    return result;
  } catch (error) {
    throw core.fail(error);
  }
}
