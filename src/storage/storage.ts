/** Chooses where an input lives by its spelling, and loads only that storage. */

import { fileVersion, LocalFile, statusOf } from "./local-file.js";
import type { Location, StoredObject } from "./stored-object.js";

export const STANDARD_INPUT = "-";

export function isRemote(path: string): boolean {
  return /^(https?|s3):\/\//i.test(path);
}

/** Throws the system's error, with its `code`. */
export function openObject({ path }: Location): StoredObject | Promise<StoredObject> {
  return new LocalFile(path);
}

/** The version that `openObject` would give, without reading any content. Undefined if that cannot be told. */
export function versionOf({ path, version }: Location): string | undefined | Promise<string | undefined> {
  const stats = version === undefined ? statusOf(path) : undefined;
  return stats ? fileVersion(stats) : version;
}
