/** `include` and `exclude`. Each is asked about a path from the top of its input folder. */

import { archiveFormat, isTakenFromFolders } from "../formats.js";
import { patternOf, withSlashes } from "./glob-syntax.js";
import { mayBePage } from "./page-sniffing.js";

export const enum Verdict {
  PassOver,
  /** Take it if its first bytes are HTML. */
  Sniff,
  /** It is of a kind that we read. */
  Take,
  /** `include` names its kind. */
  AskedFor,
}

export interface Filters {
  hasInclude: boolean;
  verdictOn(path: string): Verdict;
  /** For files and folders alike, and all that an excluded folder holds. `spelled` is the path with its input in front. */
  excludes(path: string, spelled: string): boolean;
}

type Matcher = (path: string) => boolean;

/** A glob with no slash matches a name at any depth, as in `.gitignore`. */
async function matcherOf(globs: string[], withContent = false): Promise<Matcher> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const anchored = globs
    .map((glob) => patternOf(glob.normalize()).replace(/(?<=.)\/$/, ""))
    .map((glob) => (glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`));
  // Without the `s` flag, no wildcard would match a newline in a name.
  const matches = picomatch(withContent ? anchored.flatMap((glob) => [glob, `${glob}/**`]) : anchored, {
    dot: true,
    flags: "is",
  });
  // macOS may store `é` as two characters where a keyboard gives one.
  return (path) => matches(path.normalize());
}

function usualVerdict(path: string): Verdict {
  if (isTakenFromFolders(path)) return Verdict.Take;
  return mayBePage(path.slice(path.lastIndexOf("/") + 1)) ? Verdict.Sniff : Verdict.PassOver;
}

/** `*` and `docs/**` say where, and not of what kind. `*.php*` does. */
const namesNoKind = (glob: string): boolean => /\*\/?$/.test(glob) && !/\.[a-z][^/]*\/?$/i.test(glob);

export async function loadFilters(include: string[] = [], exclude: string[] = []): Promise<Filters> {
  const [included, excluded] = [include, exclude].map((globs) => globs.map((glob) => withSlashes(glob)));
  const withSlash = excluded.filter((glob) => /\/./.test(glob));
  const isExcluded = await matcherOf(excluded, true);
  const isExcludedAsSpelled = await matcherOf(withSlash, true);
  const isAskedFor = await matcherOf(included.filter((glob) => !namesNoKind(glob)));
  const isCovered = await matcherOf(included.filter(namesNoKind));
  const includedVerdict = (path: string): Verdict => {
    if (isAskedFor(path)) return Verdict.AskedFor;
    if (!isCovered(path)) return Verdict.PassOver;
    // A site's `.json` files are not JSONL of pages, and `view.php?file=a.zip` may be a page.
    const isArchive = archiveFormat(path) && !/(\.json(\.\w+)?|\?[^/]*)$/i.test(path);
    return isArchive ? Verdict.Take : usualVerdict(path);
  };
  return {
    hasInclude: include.length > 0,
    verdictOn: include.length > 0 ? includedVerdict : usualVerdict,
    excludes: (path, spelled) =>
      exclude.length > 0 && (isExcluded(path) || isExcludedAsSpelled(spelled.replace(/^\//, ""))),
  };
}
