/** What can go wrong with a document, in the words under which it is counted. */

import { LimitError } from "../extractor/limit-error.js";
import type { PageFacts } from "../extractor/page-extractor.js";
import { SourceError } from "../sources/source.js";
import { OutputError } from "../storage/output-error.js";
import { isSystemError, readFailureReason } from "../storage/system-errors.js";

export function reasonOf(error: unknown): string {
  if (error instanceof SourceError) return error.reason;
  if (error instanceof LimitError) return "past-limit";
  if (error instanceof OutputError) return "unwritable-name";
  return isSystemError(error) ? readFailureReason(error) : "internal-error";
}

export function binaryContent(mediaType: string): string {
  return `the content is ${mediaType}, not HTML`;
}

export function installationFault({ message }: Error): string {
  return `The installation is incomplete, so install corpus-extract again: ${message.split("\n")[0]}`;
}

/** Documents whose text may be wrong or incomplete. */
export interface WarningCounts {
  guessedEncoding: number;
  replacementCharacters: number;
  selectUnmatched: number;
}

type Doubt = [warning: keyof WarningCounts, message: string, reason: string];

/** Why a page's text may be wrong or incomplete. */
export function doubtsAbout({ guessed, replaced, selectMatched, encoding }: PageFacts): Doubt[] {
  const doubts: Doubt[] = [];
  if (guessed)
    doubts.push(["guessedEncoding", `no encoding is declared, and ${encoding} was guessed`, "guessed-encoding"]);
  if (replaced)
    doubts.push([
      "replacementCharacters",
      `bytes that are not valid ${encoding} became U+FFFD`,
      "replacement-characters",
    ]);
  if (!selectMatched) doubts.push(["selectUnmatched", "no element matches --select", "select-unmatched"]);
  return doubts;
}
