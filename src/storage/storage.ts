/** Chooses where an input lives by its spelling, and loads only that storage. */

import { type FolderEntries, readFolder } from "./folder-entries.js";
import { fileVersion, kindOf, LocalFile, statusOf } from "./local-file.js";
import { Pipe } from "./pipe.js";
import type { Location, ReadHooks, StoredObject } from "./stored-object.js";
import { readRange } from "./stored-object.js";
import { readFailureReason } from "./system-errors.js";
import { isRemote, isS3, STANDARD_INPUT } from "./urls.js";

const loadRemote = (): Promise<typeof import("./remote/remote.js")> => import("./remote/remote.js");

/** Throws an error that `isSystemError`. */
export function openObject(location: Location, hooks: ReadHooks = {}): StoredObject | Promise<StoredObject> {
  const { path, isStream } = location;
  // Standard input may be a socket, which does not open by its name.
  if (isStream && (path === STANDARD_INPUT || path === "/dev/stdin")) return new Pipe(undefined, hooks);
  if (isRemote(path)) return loadRemote().then(({ openRemote }) => openRemote(location, hooks));
  return isStream ? new Pipe(path, hooks) : new LocalFile(path);
}

/** A URL's location with its size and version, and without reading its content. Throws as `openObject` would. */
export async function describe(location: Location, hooks: ReadHooks = {}): Promise<Location> {
  return (await loadRemote()).describeRemote(location, hooks);
}

/** The version that `openObject` would give, without reading any content. Undefined if that cannot be told. */
export function versionOf(location: Location, hooks?: ReadHooks): string | undefined | Promise<string | undefined> {
  const { path, version, isStream } = location;
  if (version !== undefined || isStream) return version;
  if (isRemote(path)) {
    // Opening it will fail too, and say why.
    return describe(location, hooks).then(
      (found) => found.version,
      () => undefined,
    );
  }
  const stats = statusOf(path);
  return stats && fileVersion(stats);
}

/** Whether an S3 object is known not to exist. A web address that was not given is never asked. */
export async function isGone(path: string, hooks?: ReadHooks): Promise<boolean> {
  try {
    if (isS3(path)) await describe({ path }, hooks);
    return false;
  } catch (error) {
    return readFailureReason(error) === "not-found";
  }
}

/** The entries of a folder or an S3 prefix. S3 is asked for only the first `most`, if that is given. */
export async function listFolder(path: string, hooks: ReadHooks = {}, most?: number): Promise<FolderEntries> {
  return isS3(path) ? (await import("./remote/s3.js")).readPrefix(path, hooks, most) : readFolder(path);
}

/** A file's first bytes. A pipe or a device has none, since opening one disturbs it. */
export async function peek(location: Location, length: number, hooks?: ReadHooks): Promise<Buffer> {
  const read = async (): Promise<Buffer> => {
    const object = await openObject(location, hooks);
    try {
      return await readRange(object, 0, length);
    } finally {
      object.close();
    }
  };
  if (!isRemote(location.path)) return kindOf(location.path) === "file" ? read() : Buffer.alloc(0);
  return location.size === 0 ? Buffer.alloc(0) : (await import("./remote/request-limit.js")).withinRequestLimit(read);
}
