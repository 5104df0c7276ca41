/** Reads a list of inputs: one on each line, or between NULs as `find -print0` writes them. */

import { constants } from "node:buffer";
import { OptionError } from "../../extractor/option-error.js";
import { CodecError } from "../../storage/codecs/codec.js";
import { decompressWhole } from "../../storage/codecs/codecs.js";
import { nameFromBytes } from "../../storage/file-names.js";
import { kindOf } from "../../storage/local-file.js";
import { ObjectWindow } from "../../storage/object-window.js";
import { openObject } from "../../storage/storage.js";
import type { Location, ReadHooks } from "../../storage/stored-object.js";
import { isRemote, isUrl, STANDARD_INPUT } from "../../storage/urls.js";
import { locationOf } from "./url-inputs.js";

/** Named files are told apart in a Set, which holds no more than this. */
const MOST_LISTED = 16_000_000;
const LARGEST_LIST_BYTES = constants.MAX_STRING_LENGTH;

function tooLong(path: string, size: string): OptionError {
  return new OptionError(`The list ${path} has ${size} or more. Split it, or give their folder.`);
}

async function bytesOf(location: Location, hooks: ReadHooks | undefined): Promise<Buffer> {
  const object = await openObject(location, hooks);
  try {
    return await decompressWhole(new ObjectWindow(object), LARGEST_LIST_BYTES);
  } catch (error) {
    if (!(error instanceof CodecError)) throw error;
    if (error.kind === "too-large") throw tooLong(location.path, `${Math.floor(LARGEST_LIST_BYTES / 1e6)} MB`);
    throw new OptionError(`The list ${location.path} cannot be unpacked: ${error.message}.`);
  } finally {
    object.close();
  }
}

/** The list may be compressed, and behind a URL. Throws an `OptionError`, or the error of its storage. */
export async function readList(list: string, hooks: ReadHooks | undefined): Promise<string[]> {
  const location = isRemote(list)
    ? locationOf(list)
    : { path: list, isStream: list === STANDARD_INPUT || kindOf(list) === "stream" };
  const bytes = await bytesOf(location, hooks);
  const { getBOMEncoding } = await import("@exodus/bytes/encoding-lite.js");
  const encoding = getBOMEncoding(bytes);
  const text = encoding ? new TextDecoder(encoding).decode(bytes) : nameFromBytes(bytes);
  const lines = text.split(text.includes("\0") ? "\0" : /\r\n?|\n/, MOST_LISTED + 1);
  if (lines.length >= MOST_LISTED) throw tooLong(location.path, `${MOST_LISTED} lines`);
  // A path may start or end with a blank. A URL does not.
  const entries = lines.filter((line) => line.trim() !== "").map((line) => (isUrl(line.trim()) ? line.trim() : line));
  if (isRemote(list) && !entries.every(isUrl)) {
    throw new OptionError(`The list ${location.path} holds paths. One that is behind a URL must hold whole URLs.`);
  }
  return entries;
}
