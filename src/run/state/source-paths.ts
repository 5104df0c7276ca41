/** Finds the sources of receipts again after they have been moved together with their output folder. */

import { relative, resolve } from "node:path";
import type { Receipt, SourceNote } from "../../sinks/receipt.js";
import { statusOf } from "../../storage/local-file.js";
import { absolutePath, isInside, realPath } from "../../storage/paths.js";
import { isLocal } from "../../storage/urls.js";

/** The folder or file that was given as an input. */
export function inputOf({ path, below }: SourceNote): string {
  return path.slice(0, path.length - below);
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
