/**
 * Names the output of each entry of a folder. The names depend only on what the folder holds, so every shard and every
 * run agrees on them: `a.html` gives `a.txt`, and an `a.htm` beside it gives `a.htm.txt`.
 */

import { systemPath } from "../../storage/file-names.js";
import { hexHash } from "../../storage/string-hash.js";
import { archiveFormat } from "../formats.js";
import { PAGE_EXTENSION } from "../page-names.js";

const LONGEST_NAME_BYTES = 255;
const OTHER_EXTENSION = /(?<=.)\.[a-z][a-z\d]{0,4}(\.gz|\.zstd?)?$/is;

export interface Naming {
  /** `.txt` or `.md`. */
  extension: string;
  /** False when documents do not get a file each, so that names may be shared. */
  mustDiffer: boolean;
  /** The output folder takes `A.txt` and `a.txt` for one name. */
  ignoresCase: boolean;
}

/** The few entries of a folder that do not get the name they would have alone. */
export type Renames = ReadonlyMap<string, string>;

/** What some file system refuses, or takes for something else than a name. */
const UNSAFE_CHARACTERS = /[\0-\x1f\x7f"*/:<>?\\|]/g;
const UNSAFE_NAME = /^$|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

const NO_RENAMES: Renames = new Map();

const isRegular = (name: string): boolean => name.endsWith(".html");
const fits = (name: string): boolean =>
  name.length * 3 <= LONGEST_NAME_BYTES || Buffer.byteLength(systemPath(name)) <= LONGEST_NAME_BYTES;

export class OutputNames {
  constructor(readonly naming: Naming) {}

  /** An archive keeps its name, for the folder of its documents. `isPage` is for a name that does not say so. */
  usual(file: string, isPage = false): string {
    const { extension } = this.naming;
    if (isRegular(file)) return file.slice(0, -".html".length) + extension;
    if (!isPage && archiveFormat(file)) return file;
    const ending = PAGE_EXTENSION.test(file) ? PAGE_EXTENSION : OTHER_EXTENSION;
    const name = (isPage && file.includes("?") ? file : file.replace(ending, "")) + extension;
    return fits(name) ? name : this.hashed(file, file, false);
  }

  /** A name from a URL or a bucket may be anything, `..` included. One that no disk would hold is hashed. */
  safe(name: string): string {
    const cleaned = name.replace(UNSAFE_CHARACTERS, "_");
    if (cleaned === name && fits(name) && !UNSAFE_NAME.test(name)) return name;
    const { extension } = this.naming;
    const isText = name.endsWith(extension);
    return this.hashed((isText ? cleaned.slice(0, -extension.length) : cleaned).replaceAll(".", "_"), name, !isText);
  }

  /** A name that nothing else has, because it carries a hash of `identity`. */
  hashed(name: string, identity: string, isFolder = archiveFormat(name) !== undefined): string {
    // A character takes at most four bytes.
    return `${[...name].slice(0, 56).join("")}~${hexHash(identity)}${isFolder ? "" : this.naming.extension}`;
  }

  /** What two names have in common if the output folder takes them for one. */
  folded(name: string): string {
    return this.naming.ignoresCase ? name.normalize().toUpperCase().toLowerCase() : name;
  }

  /**
   * Folders choose first, then `.html` files, then the rest in their order, and last the `doubtful` files, which are
   * pages only if their content says so. `files` is sorted.
   */
  renames(files: string[], folders: string[], reserved: string[], doubtful: string[] = []): Renames {
    const { extension, mustDiffer, ignoresCase } = this.naming;
    if (!mustDiffer) return NO_RENAMES;
    const renames = new Map<string, string>();
    const taken = new Set(reserved.map((name) => this.folded(name)));
    const claim = (name: string): boolean => addTo(taken, this.folded(name));
    for (const folder of folders) if (!claim(folder)) renames.set(folder, this.hashed(folder, folder, true));

    // Unless case is ignored, `.html` files cannot meet each other, so they are looked up in place of being held.
    const pageFor = (output: string): string | undefined => {
      const page = `${output.slice(0, -extension.length)}.html`;
      return !ignoresCase && output.endsWith(extension) && includesSorted(files, page) ? page : undefined;
    };
    const regular = ignoresCase ? files.filter(isRegular) : [...taken].flatMap((name) => pageFor(name) ?? []);
    const losers = regular.filter((file) => !claim(this.usual(file)));
    const claimFree = (name: string): boolean => pageFor(name) === undefined && claim(name);
    for (const file of files) if (!isRegular(file) && !claimFree(this.usual(file))) losers.push(file);
    for (const file of losers) {
      const whole = file + extension;
      renames.set(file, !archiveFormat(file) && fits(whole) && claimFree(whole) ? whole : this.hashed(file, file));
    }
    for (const file of doubtful) {
      if (claimFree(this.usual(file, true))) continue;
      const whole = file + extension;
      renames.set(file, fits(whole) && claimFree(whole) ? whole : this.hashed(file, file, false));
    }
    return renames.size > 0 ? renames : NO_RENAMES;
  }
}

/** False if it was there already. */
export function addTo(set: Set<string>, item: string): boolean {
  return set.size < set.add(item).size;
}

function includesSorted(names: string[], name: string): boolean {
  let [low, high] = [0, names.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (names[middle] < name) low = middle + 1;
    else high = middle;
  }
  return names[low] === name;
}
