/** Chooses where an input lives by its spelling, and loads only that storage. */

import { fileVersion, LocalFile, statusOf } from "./local-file.js";
import { Pipe } from "./pipe.js";
import type { Location, ReadHooks, StoredObject } from "./stored-object.js";
import { isRemote, isS3 } from "./urls.js";

export { isRemote };

export const STANDARD_INPUT = "-";

/** What tells an input's format: its path, less a URL's query. */
export function fileNameOf(path: string): string {
  return isRemote(path) && !isS3(path) ? new URL(path).pathname : path;
}

/** Throws an error that `isSystemError`. */
export function openObject({ path, isStream }: Location, hooks: ReadHooks = {}): StoredObject | Promise<StoredObject> {
  // Standard input may be a socket, which does not open by its name.
  if (path === STANDARD_INPUT || (isStream && path === "/dev/stdin")) return new Pipe(undefined, hooks);
  return isStream ? new Pipe(path, hooks) : new LocalFile(path);
}

/** The version that `openObject` would give, without reading any content. Undefined if that cannot be told. */
export function versionOf(
  location: Location,
  _hooks: ReadHooks = {},
): string | undefined | Promise<string | undefined> {
  const { path, version, isStream } = location;
  if (version !== undefined || isStream) return version;
  const stats = statusOf(path);
  return stats && fileVersion(stats);
}
