/** Turns a glob as people write it into a pattern for picomatch and fast-glob. */

import { sep } from "node:path";

/** On Windows a backslash separates names, and those libraries would take it for an escape. */
export function withSlashes(glob: string, separator: string = sep): string {
  return glob.replaceAll(separator, "/");
}

/** Those libraries read `(a|b)` as in a regular expression, and `site (copy)` is a far more common thing to mean. */
export function patternOf(glob: string): string {
  return glob.replace(/\\.|\[[^\]/]+\]|[()|]/gs, (token) => (token.length === 1 ? `\\${token}` : token));
}
