/** A run that could not start or go on. */

import type { Report } from "./report.js";

/** Its message is written for the person who started the run. */
export class RunError extends Error {
  override readonly name = "RunError";
  /** What was done before the run stopped, if it had begun. */
  report?: Report;
}
