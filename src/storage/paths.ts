/** How paths relate to each other. */

import { realpathSync } from "node:fs";
import { basename, dirname, join, normalize, resolve, sep } from "node:path";
import { nameFromBytes, systemPath } from "./file-names.js";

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

const MOST_FOLDERS_KEPT = 10_000;

/** Gives a file its real folder and its own name: the same for every spelling, and different for a link to the file. */
export class RealNames {
  private readonly folders = new Map<string, string>();

  of(path: string): string {
    const [folder, name] = splitPath(path.replaceAll(sep, "/"));
    let real = this.folders.get(folder);
    if (real === undefined) {
      if (this.folders.size === MOST_FOLDERS_KEPT) this.folders.clear();
      real = realPath(folder);
      this.folders.set(folder, real);
    }
    return `${real}/${name}`;
  }
}

/** Also true of the folder itself. Both paths are absolute and tidy. */
export function isInside(path: string, folder: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"))
  );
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
