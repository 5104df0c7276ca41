/** Decides which files and folders the listing takes, and counts all that it does not. */

import { dirname, extname } from "node:path";
import { exists, within } from "../../storage/folder-entries.js";
import { RESERVED_NAMES, STATE_FOLDER } from "../../storage/output-layout.js";
import { isInside, realPath, splitPath } from "../../storage/paths.js";
import { peek } from "../../storage/storage.js";
import type { Location, ReadHooks } from "../../storage/stored-object.js";
import { causeOf, readFailureReason } from "../../storage/system-errors.js";
import { isRemote } from "../../storage/urls.js";
import { type Filters, Verdict } from "./filters.js";
import { isPageWithQuery, SNIFFED_BYTES, startsAsHtml, withoutQuery } from "./page-sniffing.js";

const MOST_KINDS = 100;
const OUTPUT_NAME = /\.(txt|md)$|(^|\/)(part-[^/]*\.(jsonl|parquet)(\.gz|\.zst)?|_\w+\.(jsonl|ndjson))$/;

export interface SelectionPlan {
  filters: Filters;
  /** The real path of the output folder, which is never read. */
  out: string | undefined;
  hooks?: ReadHooks;
  /** For a folder that cannot be read, a file that cannot be looked into, or a glob that matches nothing. */
  onFailure(path: string, reason: string, message: string): void;
}

export class Selection {
  /** Files that were not taken, by extension or by reason. */
  readonly passedOver: Record<string, number> = {};
  private kinds = 0;
  private lastFolder = { path: "\0", holdsOutputs: false };

  constructor(private readonly plan: SelectionPlan) {}

  /** Always false, so that it can end a filter. */
  passOver(kind: string): false {
    const isNew = !Object.hasOwn(this.passedOver, kind);
    const key = isNew && ++this.kinds > MOST_KINDS ? "other" : kind;
    this.passedOver[key] = (this.passedOver[key] ?? 0) + 1;
    return false;
  }

  /** What the file's name says. `relative` is its path from the top of its input. */
  verdictOn(relative: string, path: string): Verdict {
    const verdict = this.plan.filters.verdictOn(relative);
    if (verdict === Verdict.PassOver) this.passOver(kindOf(relative));
    else if (verdict === Verdict.AskedFor || relative.endsWith(".html") || !this.isOutput(path)) return verdict;
    else this.passOver("earlier output");
    return Verdict.PassOver;
  }

  isAllowed(relative: string, path: string, kind = "excluded"): boolean {
    return !this.plan.filters.excludes(relative, path) || this.passOver(kind);
  }

  /** Leaves out the files whose `isPage` turns out to be false. */
  async confirmed<File extends Location>(files: File[]): Promise<File[]> {
    if (!files.some((file) => file.isPage)) return files;
    const verdicts: (boolean | Promise<boolean>)[] = [];
    for (const file of files) {
      const verdict = !file.isPage || this.holdsHtml(file);
      // Requests overlap. Local files take turns, or hundreds would be open at once.
      verdicts.push(isRemote(file.path) ? verdict : await verdict);
    }
    const kept = await Promise.all(verdicts);
    return files.filter((_, index) => kept[index]);
  }

  /** A link is followed unless its tree is read under another name, or holds one that is, as in a loop. */
  mayEnter(real: string, isLink: boolean, trees: Set<string>): boolean {
    const { out } = this.plan;
    if (real === out || real.endsWith(`/${STATE_FOLDER}`) || RESERVED_NAMES.some((name) => real === `${out}/${name}`)) {
      return false;
    }
    if (!isLink) return !trees.has(real);
    const overlaps = [...trees].some((tree) => isInside(real, tree) || isInside(tree, real));
    if (overlaps || (out !== undefined && isInside(real, out))) return this.passOver("link to a folder already read");
    trees.add(real);
    return true;
  }

  private async holdsHtml(file: Location): Promise<boolean> {
    const [, name] = splitPath(file.path);
    try {
      if (isPageWithQuery(name) || (await startsAsHtml(await peek(file, SNIFFED_BYTES, this.plan.hooks)))) return true;
    } catch (error) {
      const reason = readFailureReason(error);
      if (reason !== "not-found" && reason !== "link-loop") {
        this.plan.onFailure(file.path, reason, `it may be a page, and cannot be read: ${causeOf(error)}`);
        return false;
      }
    }
    return this.passOver(kindOf(name));
  }

  private isOutput(path: string): boolean {
    if (!OUTPUT_NAME.test(path) || isRemote(path)) return false;
    const [folder] = splitPath(path);
    const holdsOutputs = (real: string): boolean =>
      real === this.plan.out ||
      exists(within(real, STATE_FOLDER)) ||
      (dirname(real) !== real && holdsOutputs(dirname(real)));
    if (folder !== this.lastFolder.path)
      this.lastFolder = { path: folder, holdsOutputs: holdsOutputs(realPath(folder)) };
    return this.lastFolder.holdsOutputs;
  }
}

/** A query is left out: it would make a kind of each file, and may hold a secret. */
function kindOf(path: string): string {
  return extname(withoutQuery(splitPath(path)[1])).toLowerCase() || "no extension";
}
