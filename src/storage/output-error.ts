/** What goes wrong in writing an output. */

import { readablePath } from "./file-names.js";
import { causeOf, codeOf } from "./system-errors.js";

/** These come from one output's name. Any other error would meet every document. */
const NAME_ERRORS = ["ENAMETOOLONG", "EISDIR", "ENOTDIR", "EEXIST", "ENOTEMPTY", "EILSEQ", "EINVAL", "ELOOP"];

export class OutputError extends Error {
  /** Otherwise, only its document fails. */
  stopsRun: boolean;

  constructor(path: string, cause: unknown) {
    super(`Cannot write ${readablePath(path)}: ${causeOf(cause)}`, { cause });
    this.stopsRun = !NAME_ERRORS.includes(codeOf(cause) ?? "");
  }
}

/** The run would have to touch something that is not its own. */
export class Refusal extends OutputError {
  constructor(problem: string, stopsRun = false) {
    super("", problem);
    this.message = `${readablePath(problem)}. Choose another output folder, or replace it with --overwrite.`;
    this.stopsRun = stopsRun;
  }
}

/** Runs a step of writing, and names `path` in its error. */
export function writing<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw error instanceof OutputError ? error : new OutputError(path, error);
  }
}
