/** Reads one folder's names, whatever bytes they hold, in an order that does not depend on the file system. */

import { type Dirent, existsSync, opendirSync, statSync } from "node:fs";
import { nameFromBytes, systemPath } from "./file-names.js";
import type { Location } from "./stored-object.js";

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

/** Undefined if a name may not be UTF-8. Unlike `readdir`, this holds no object for each of a million names. */
function readNames(path: string, encoding: "utf8" | "buffer"): FolderEntries | undefined {
  const entries: FolderEntries = { files: [], folders: [], links: new Set() };
  const folder = opendirSync(systemPath(path || "."), { encoding: encoding as BufferEncoding, bufferSize: 512 });
  try {
    for (let entry: Dirent | null = folder.readSync(); entry !== null; entry = folder.readSync()) {
      const name = encoding === "utf8" ? entry.name : nameFromBytes(entry.name as unknown as Buffer);
      if (encoding === "utf8" && name.includes("\ufffd")) return undefined;
      const isLink = entry.isSymbolicLink();
      if (isLink) entries.links.add(name);
      const isFolder = isLink ? leadsToFolder(within(path, name)) : entry.isDirectory();
      (isFolder ? entries.folders : entries.files).push(name);
    }
    return entries;
  } finally {
    folder.closeSync();
  }
}

export function leadsToFolder(path: string): boolean {
  try {
    return statSync(systemPath(path)).isDirectory();
  } catch {
    return false;
  }
}

/** Also true of a folder that cannot be read. */
export function exists(path: string): boolean {
  return existsSync(systemPath(path));
}

/** Joins without the cost of normalising. The empty path is the current folder. */
export function within(folder: string, name: string): string {
  return folder === "" || folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}
