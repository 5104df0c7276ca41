/** Expands a glob with fast-glob, which reads folders through our own reader so that it loses no name and no error. */

import fastGlob from "fast-glob";
import { nameFromBytes, systemPath } from "../../storage/file-names.js";
import type { FolderEntries } from "../../storage/folder-entries.js";
import { commonFolder, tidyPath } from "../../storage/paths.js";
import { patternOf } from "./glob-syntax.js";

/** No wildcard of fast-glob matches these, so it is shown them as escaped bytes. */
const LINE_ENDS = /[\n\r\u2028\u2029]/g;

const escaped = (character: string): string =>
  String.fromCharCode(...Array.from(Buffer.from(character), (byte) => 0xdc00 + byte));

function unescaped(path: string): string {
  const bytes = systemPath(path);
  return typeof bytes === "string" ? bytes : nameFromBytes(bytes);
}

export function isGlob(input: string): boolean {
  return /[*?[{\\]/.test(input) && fastGlob.isDynamicPattern(input);
}

/** The folder in front of the first wildcard. */
export function baseOf(glob: string): string {
  const bases = fastGlob.generateTasks(patternOf(glob)).map(({ base }) => tidyPath(base.replace(/\\(.)/g, "$1")));
  return tidyPath(commonFolder(bases.length > 0 ? bases : [""]));
}

/** The files and folders that match, in order. `read` gives a folder's entries by its absolute path, and never throws. */
export function expandGlob(
  glob: string,
  read: (folder: string) => FolderEntries,
): { files: string[]; folders: string[] } {
  const entryOf = (isFolder: boolean) => {
    const isDirectory = (): boolean => isFolder;
    return (name: string) => ({ name: name.replace(LINE_ENDS, escaped), isDirectory });
  };
  const readdirSync = (path: string): unknown[] => {
    const { files, folders } = read(tidyPath(unescaped(path)));
    return [...files.map(entryOf(false)), ...folders.map(entryOf(true))].map((entry) => ({ ...entry, isSymbolicLink }));
  };
  const matches = fastGlob.sync(patternOf(glob), {
    dot: true,
    caseSensitiveMatch: false,
    onlyFiles: false,
    markDirectories: true,
    fs: { readdirSync: readdirSync as fastGlob.FileSystemAdapter["readdirSync"] },
  });
  const paths = (isFolder: boolean): string[] =>
    matches.filter((path) => path.endsWith("/") === isFolder).map((path) => tidyPath(unescaped(path)));
  return { files: paths(false).sort(), folders: paths(true).sort() };
}

/** The reader has followed links already. */
const isSymbolicLink = (): boolean => false;
