/** The ways in which the content of an archive goes wrong, worded once for every source. */

import { type Place, SourceError, type SourceFailure } from "./source.js";

export function cutShort(what: string): SourceError {
  return new SourceError("truncated-archive", `the file ends inside ${what}`);
}

export function corrupt(cause: string): SourceError {
  return new SourceError("corrupt-archive", cause);
}

export function unsupported(cause: string): SourceError {
  return new SourceError("unsupported-format", cause);
}

export function tooLarge(maxBytes: number): SourceError {
  return new SourceError("too-large", `the page is larger than the limit of ${maxBytes} bytes (--max-bytes)`);
}

/** The entry for bad content. Any other error is the system's or our own, and is thrown again. */
export function failure(error: unknown, place: Place, where: string): SourceFailure {
  if (!(error instanceof SourceError)) throw error;
  return { kind: "failure", ...place, reason: error.reason, message: `${where}: ${error.message}` };
}

/** The entry for damage that ends the reading of a file. */
export function damage(error: unknown, place: Omit<Place, "key">, where: string): SourceFailure {
  return failure(error, { ...place, key: "" }, `reading stopped at ${where}`);
}
