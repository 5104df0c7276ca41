/** `include` and `exclude`. Each is asked about a path from the top of its input folder. */

import { isTakenFromFolders } from "../formats.js";

export interface Filters {
  hasInclude: boolean;
  includes(path: string): boolean;
  /** For files and folders alike, and all that an excluded folder holds. `spelled` is the path with its input in front. */
  excludes(path: string, spelled: string): boolean;
}

/** A glob with no slash matches a name at any depth, as in `.gitignore`. */
async function matcherOf(globs: string[], withContent = false): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import("picomatch");
  const anchored = globs
    .map((glob) => glob.replace(/(?<=.)\/$/, ""))
    .map((glob) => (glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`));
  // Without the `s` flag, no wildcard would match a newline in a name.
  const matches = picomatch(withContent ? anchored.flatMap((glob) => [glob, `${glob}/**`]) : anchored, {
    dot: true,
    flags: "is",
  });
  return (path) => matches(path);
}

export async function loadFilters(include: string[] = [], exclude: string[] = []): Promise<Filters> {
  const isExcluded = exclude.length > 0 ? await matcherOf(exclude, true) : undefined;
  const withSlash = exclude.filter((glob) => /\/./.test(glob));
  const isExcludedAsSpelled = withSlash.length > 0 ? await matcherOf(withSlash, true) : undefined;
  return {
    hasInclude: include.length > 0,
    includes: include.length > 0 ? await matcherOf(include) : isTakenFromFolders,
    excludes: (path, spelled) => !!(isExcluded?.(path) || isExcludedAsSpelled?.(spelled.replace(/^\//, ""))),
  };
}
