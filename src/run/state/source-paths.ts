/** How the state names a source, and finds it again under another spelling or after a move. */

import { relative, resolve, sep } from "node:path";
import type { Receipt, SourceNote } from "../../sinks/receipt.js";
import { statusOf } from "../../storage/local-file.js";
import { FolderSpellings, isInside, realPath } from "../../storage/paths.js";
import { isRemote, STANDARD_INPUT } from "../../storage/storage.js";

export const isLocal = (path: string): boolean => path !== STANDARD_INPUT && !isRemote(path);

/** Links stay as they are, so that `latest/a.html` is the same source when `latest` leads elsewhere tomorrow. */
export function absolutePath(path: string): string {
  return isLocal(path) ? resolve(path).replaceAll(sep, "/") : path;
}

/** The folder or file that was given as an input. */
export function inputOf({ path, below }: SourceNote): string {
  return path.slice(0, path.length - below);
}

/** Spells many sources quickly: with `absolutePath` for the state, or with `realPath` to tell whether two are one. */
export function sourceSpeller(spell: (folder: string) => string): (path: string) => string {
  const folders = new FolderSpellings(spell);
  return (path) => (isLocal(path) ? folders.of(path) : path);
}

/** Where an output folder is, and the folders and files that it is being given. */
export interface Whereabouts {
  home: string;
  scope: string[];
}

/** Moves the sources of receipts along with their output folder, where they have come too. Undefined if it has not moved. */
export function relocator(oldHome: string, { home, scope }: Whereabouts): ((receipt: Receipt) => Receipt) | undefined {
  if (oldHome === home || realPath(oldHome) === realPath(home)) return undefined;
  const isGiven = (path: string): boolean => scope.some((folder) => isInside(path, folder) || isInside(folder, path));
  let last: { from: string; to: string; device: number | undefined } | undefined;
  const relocate = (note: SourceNote): SourceNote => {
    const from = inputOf(note);
    if (!isLocal(from)) return note;
    if (last?.from !== from) {
      const to = absolutePath(resolve(home, relative(oldHome, from)));
      // After a copy both are there, and the run's inputs tell which is meant.
      const device = statusOf(to)?.dev;
      const hasCome = isGiven(to) || (!isGiven(from) && device !== undefined);
      last = hasCome ? { from, to, device } : { from, to: from, device: undefined };
    }
    return { ...note, path: last.to + note.path.slice(from.length), device: last.device ?? note.device };
  };
  return (receipt) => ({ ...receipt, sources: receipt.sources.map(relocate) });
}
