/** The text of one page that is held in memory. */

import { types } from "node:util";
import { ByteBuffer } from "../extractor/byte-buffer.js";
import type { PageOptions } from "../options/options.js";
import { CachedExtractor, refuseBinary } from "./extractor-cache.js";

/** Strings are converted here, so that a call allocates nothing but its result. */
const utf8 = new ByteBuffer();

/**
 * Returns a page's text, with no final newline. The encoding of bytes is detected; a string is taken as it is. Throws
 * an `OptionError` for a bad option, a `NotHtmlError` for a binary file, and a `LimitError` for a page past a limit.
 */
export function htmlToText(html: string | Uint8Array | ArrayBuffer, options?: PageOptions): string {
  const decoded = typeof html === "string";
  const bytes = pageBytes(html);
  const cached = new CachedExtractor(options);
  const text = cached.extractor.extract(bytes, { url: cached.url, decoded }).toString();
  cached.release();
  if (text === "") refuseBinary(cached.extractor.facts());
  return text;
}

/** Those of a string are valid until the next call. */
export function pageBytes(html: unknown): Uint8Array {
  if (typeof html === "string") {
    utf8.clear();
    utf8.appendString(html);
    return utf8.content();
  }
  if (types.isUint8Array(html)) return html;
  if (types.isAnyArrayBuffer(html)) return new Uint8Array(html);
  throw new TypeError(`The page must be a string or bytes, not ${html === null ? "null" : typeof html}.`);
}
