/** Standard output and standard error. */

import { unicodeEscape } from "../sinks/json-escapes.js";
import { readablePath } from "../storage/file-names.js";
import { codeOf } from "../storage/system-errors.js";

export const enum Status {
  Success = 0,
  SomeFailed = 1,
  CannotRun = 2,
}

/** Control characters, and those that turn the direction of text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** File names and page content reach the terminal only as plain text on one line. */
function printable(text: string): string {
  return readablePath(text).replace(UNPRINTABLE, unicodeEscape);
}

/** Without a listener, an error on the stream would end the process. Writes learn of it through their callbacks. */
function guarded(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listenerCount("error") > 0 ? stream : stream.on("error", () => {});
}

export const standardOutput = (): NodeJS.WriteStream => guarded(process.stdout);
export const standardError = (): NodeJS.WriteStream => guarded(process.stderr);

export function say(line: string): void {
  standardError().write(`${printable(line)}\n`);
}

export function complain(message: string): void {
  say(`corpus-extract: ${message}`);
}

/** Whether the reader of standard output has gone, as `head` does. */
export function isClosedPipe(error: unknown): boolean {
  return codeOf((error as Error | undefined)?.cause) === "EPIPE";
}
