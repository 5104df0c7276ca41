/** `include` and `exclude`. Each is asked about a path from the top of its input folder. */

import { isTakenFromFolders } from "../formats.js";

export interface Filters {
  includes(path: string): boolean;
  /** For files and folders alike. */
  excludes(path: string): boolean;
}

/** A glob with no slash matches a name at any depth, as in `.gitignore`. */
async function matcherOf(globs: string[]): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import("picomatch");
  const anchored = globs
    .map((glob) => glob.replace(/(?<=.)\/$/, ""))
    .map((glob) => (glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`));
  // Without the `s` flag, no wildcard would match a newline in a name.
  const matches = picomatch(anchored, { dot: true, flags: "is" });
  return (path) => matches(path);
}

export async function loadFilters(include: string[] = [], exclude: string[] = []): Promise<Filters> {
  return {
    includes: include.length > 0 ? await matcherOf(include) : isTakenFromFolders,
    excludes: exclude.length > 0 ? await matcherOf(exclude) : () => false,
  };
}
