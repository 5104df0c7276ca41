/** How paths relate to each other. */

import { realpathSync } from "node:fs";
import { basename, dirname, join, normalize, resolve, sep } from "node:path";
import { nameFromBytes, systemPath } from "./file-names.js";
import { isLocal } from "./urls.js";

/** The spelling that ids use: `/` between names, no `./` in front and no `/` behind. The current folder is empty. */
export function tidyPath(path: string): string {
  // `link/..` is not the folder that holds the link, so such a path stays as it is.
  const normal = /[^./][/\\]\.\.([/\\]|$)/.test(path) ? path : normalize(path);
  const tidy = normal.replaceAll(sep, "/").replace(/(?<=[^:])\/$/, "");
  return tidy === "." ? "" : tidy;
}

/** Absolute, with links resolved as far as the path exists. */
export function realPath(path: string): string {
  try {
    return tidyPath(nameFromBytes(realpathSync.native(systemPath(path || "."), "buffer")));
  } catch {
    const [parent, name] = [dirname(path), basename(path)];
    return tidyPath(parent === path ? resolve(path) : join(realPath(parent), name));
  }
}

/** Links stay as they are, so that `latest/a.html` is the same source when `latest` leads elsewhere tomorrow. */
export function absolutePath(path: string): string {
  return isLocal(path) ? resolve(path).replaceAll(sep, "/") : path;
}

const MOST_FOLDERS_KEPT = 10_000;

/**
 * Gives each local file its own name under another spelling of its folder, which is worked out once for each folder.
 * With `realPath`, the result is the same for every spelling of the folder, and different for a link to the file.
 */
export function pathSpeller(spell: (folder: string) => string): (path: string) => string {
  const folders = new Map<string, string>();
  /** Most files follow one of the same folder. */
  let last = { prefix: "\0", spelled: "" };
  return (given) => {
    if (!isLocal(given)) return given;
    const path = sep === "/" ? given : given.replaceAll(sep, "/");
    const start = path.lastIndexOf("/") + 1;
    if (start !== last.prefix.length || !path.startsWith(last.prefix)) {
      const [folder] = splitPath(path);
      if (folders.size === MOST_FOLDERS_KEPT) folders.clear();
      if (!folders.has(folder)) folders.set(folder, `${spell(folder).replace(/\/$/, "")}/`);
      last = { prefix: path.slice(0, start), spelled: folders.get(folder) as string };
    }
    return last.spelled + path.slice(start);
  };
}

/** Also true of the folder itself. Both paths are absolute and tidy. */
export function isInside(path: string, folder: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"))
  );
}

/** Finds the first of the folders that a path `isInside`, in a time that does not grow with their number. */
export function folderFinder(folders: string[]): (path: string) => string | undefined {
  if (folders.length < 2) return (path) => folders.find((folder) => isInside(path, folder));
  const places = new Map(
    folders.map((folder, index): [string, number] => [folder.replace(/\/$/, ""), index]).reverse(),
  );
  return (path) => {
    let first = places.get(path) ?? Infinity;
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
      first = Math.min(first, places.get(path.slice(0, end)) ?? Infinity);
    }
    return folders[first];
  };
}

/** The deepest folder that holds all of these absolute folders. */
export function commonFolder(folders: string[]): string {
  let common = folders[0];
  for (const folder of folders) {
    while (!isInside(folder, common) && dirname(common) !== common) common = dirname(common);
  }
  return common;
}

/** A tidy path's folder and last name. */
export function splitPath(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf("/");
  // Without its slash, `C:` is the current folder on that drive.
  const isTop = slash === 0 || (sep === "\\" && path[slash - 1] === ":");
  return [path.slice(0, isTop ? slash + 1 : Math.max(slash, 0)), path.slice(slash + 1)];
}
