/** Reads one folder's names, whatever bytes they hold, in an order that does not depend on the file system. */

import { type Dirent, existsSync, lstatSync, opendirSync } from "node:fs";
import { nameFromBytes, systemPath } from "./file-names.js";
import { statusOf } from "./local-file.js";
import type { Location } from "./stored-object.js";
import { orUndefined } from "./system-errors.js";

export interface FolderEntries {
  /** Everything that is not a folder or a link to one, broken links included. */
  files: string[];
  folders: string[];
  /** Which of the names are symbolic links. */
  links: Set<string>;
  /** What a bucket's listing tells of each file. */
  objects?: Map<string, Pick<Location, "size" | "version">>;
}

export const NO_ENTRIES: FolderEntries = { files: [], folders: [], links: new Set() };

/** Throws the system's error for a folder that cannot be read. */
export function readFolder(path: string): FolderEntries {
  const entries = readNames(path, "utf8") ?? (readNames(path, "buffer") as FolderEntries);
  entries.files.sort();
  entries.folders.sort();
  return entries;
}

/** Unlike `readdir`, this holds no object for each of a million names. */
function* entriesIn(path: string, encoding: "utf8" | "buffer"): Generator<Dirent> {
  const folder = opendirSync(systemPath(path || "."), { encoding: encoding as BufferEncoding, bufferSize: 512 });
  try {
    for (let entry = folder.readSync(); entry !== null; entry = folder.readSync()) yield entry;
  } finally {
    folder.closeSync();
  }
}

/** Undefined if a name may not be UTF-8. */
function readNames(path: string, encoding: "utf8" | "buffer"): FolderEntries | undefined {
  const entries: FolderEntries = { files: [], folders: [], links: new Set() };
  for (const entry of entriesIn(path, encoding)) {
    const name = encoding === "utf8" ? entry.name : nameFromBytes(entry.name as unknown as Buffer);
    if (encoding === "utf8" && name.includes("\ufffd")) return undefined;
    if (entry.isSymbolicLink()) entries.links.add(name);
    const isFolder = entry.isSymbolicLink() ? leadsToFolder(within(path, name)) : entry.isDirectory();
    (isFolder ? entries.folders : entries.files).push(name);
  }
  return entries;
}

/** In the file system's order, for a caller that may want only the first. */
export function* namesIn(path: string): Generator<string> {
  for (const { name } of entriesIn(path, "utf8")) yield name;
}

/** False for a folder that cannot be read. */
export function isEmptyFolder(path: string): boolean {
  const isEmpty = (): boolean => {
    const [first] = namesIn(path);
    return first === undefined;
  };
  return orUndefined(isEmpty) ?? false;
}

export function leadsToFolder(path: string): boolean {
  return statusOf(path)?.isDirectory() ?? false;
}

export function isLink(path: string): boolean {
  return orUndefined(() => lstatSync(systemPath(path)).isSymbolicLink()) ?? false;
}

/** Also true of a folder that cannot be read. */
export function exists(path: string): boolean {
  return existsSync(systemPath(path));
}

/** Joins without the cost of normalising. The empty path is the current folder. */
export function within(folder: string, name: string): string {
  return folder === "" || folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}
