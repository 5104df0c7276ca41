/** The ways in which content goes wrong, worded once for every source. */

import { CodecError } from "../storage/codecs/codec.js";
import { type Place, SourceError, type SourceFailure } from "./source.js";

/** Damage at an unknown place in a stream that has given documents already. */
export class SpoiledStream extends CodecError {
  constructor(
    cause: string,
    readonly stream: number | undefined,
  ) {
    super("corrupt", cause);
  }
}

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

/** The most that a page within the limit takes up once encoded: chunk headers and compression can both add to it. */
export function encodedLimit(maxBytes: number): number {
  return Math.min(2 * maxBytes + 1024, 2 ** 30);
}

/** Bad content of an archive. Any other error is that of storage, of the module loader or our own, and is thrown again. */
export function archiveError(error: unknown): SourceError {
  if (error instanceof SourceError) return error;
  if (!(error instanceof CodecError)) throw error;
  if (error.kind === "cut") return new SourceError("truncated-archive", error.message);
  return error.kind === "unsupported" ? unsupported(error.message) : corrupt(error.message);
}

/** What a codec's error means for one page. Any other error stays as it is. */
export function pageError(error: unknown, reason: string, maxBytes: number): unknown {
  if (!(error instanceof CodecError)) return error;
  if (error.kind === "too-large") return tooLarge(maxBytes);
  if (error.kind === "unsupported") return unsupported(error.message);
  return new SourceError(reason, `the compressed page is damaged (${error.message})`);
}

type ZlibCall = (stored: Buffer, options: { chunkSize: number; maxOutputLength: number }) => Buffer;

/** Runs one of zlib's decoders within the size limit. By default it expects the fivefold growth of HTML, and some more. */
export function decodeWithin(
  decode: ZlibCall,
  stored: Buffer,
  maxBytes: number,
  reason: string,
  expectedBytes = 8 * stored.length,
): Buffer {
  try {
    const chunkSize = 64 + Math.min(expectedBytes, 16 << 20);
    return decode(stored, { chunkSize, maxOutputLength: Math.min(maxBytes, 2 ** 32) });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw pageError(
      new CodecError(code === "ERR_BUFFER_TOO_LARGE" ? "too-large" : "corrupt", message),
      reason,
      maxBytes,
    );
  }
}

/** The entry for bad content. */
export function failure(error: unknown, place: Place, where?: string): SourceFailure {
  const { reason, message } = archiveError(error);
  const spoils = error instanceof SpoiledStream ? error.stream : undefined;
  return { kind: "failure", ...place, reason, message: where ? `${where}: ${message}` : message, spoils };
}

/** The entry for a damaged stretch of a file: from one place to the next that could be read, or else to the end. */
export function loss(error: unknown, place: Omit<Place, "key">, from: string, to?: string): SourceFailure {
  const where = to === undefined ? `reading stopped at ${from}` : `lost from ${from} to ${to}`;
  return failure(error, { ...place, key: "" }, where);
}
