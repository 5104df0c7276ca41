/** Judges the sources that earlier runs read, and that this run has not listed. */

import { dirname } from "node:path";
import type { SourceNote } from "../../sinks/receipt.js";
import type { Inputs } from "../../sources/listing/inputs.js";
import { readablePath } from "../../storage/file-names.js";
import { isEmptyFolder, isLink } from "../../storage/folder-entries.js";
import { kindOf, LocalFile, statusOf } from "../../storage/local-file.js";
import { absolutePath, isInside, pathSpeller, realPath } from "../../storage/paths.js";
import { isGone } from "../../storage/storage.js";
import type { ReadHooks } from "../../storage/stored-object.js";
import { orUndefined, readFailureReason } from "../../storage/system-errors.js";
import { isLocal } from "../../storage/urls.js";

/** What can be told without extracting it: a local source does not open, or has lost all its bytes. */
export function looksUnreadable({ path, isEmpty }: SourceNote): boolean {
  if (!isLocal(path)) return false;
  const file = orUndefined(() => new LocalFile(path));
  file?.close();
  return file === undefined || (file.size === 0 && !isEmpty);
}

export class MissingSources {
  /** Why the listing was partial, if it was. */
  partialListing: string | undefined;
  readonly roots: string[];
  /** The folders that this run was given, or that hold the files which it was given. */
  readonly scope: string[];
  private readonly realScope: string[];
  private readonly identityOf = pathSpeller(realPath);
  private readonly judged = new Set<string>();

  constructor(
    private readonly inputs: Inputs,
    private readonly hooks: ReadHooks,
  ) {
    this.roots = inputs.roots.map(({ path }) => absolutePath(path));
    this.scope = inputs.files.length > 0 ? [...this.roots, inputs.filesBase] : this.roots;
    this.realScope = this.scope.map((path) => (isLocal(path) ? realPath(path) : path));
  }

  /** Whether it lies under this run's inputs. Of any other source, this run cannot tell why it is missing. */
  isInScope(path: string): boolean {
    if (this.inputs.hasList && isLocal(path)) return true;
    const identity = this.identityOf(path);
    return this.scope.some((folder, index) => isInside(path, folder) || isInside(identity, this.realScope[index]));
  }

  /** Whether all of a folder or file that an earlier run was given lies in a folder that this run is given. */
  covers(input: string): boolean {
    const real = isLocal(input) ? realPath(input) : input;
    return this.roots.some((root, index) => isInside(input, root) || isInside(real, this.realScope[index]));
  }

  /** May find that the listing was partial. So ask about every source before removing the output of any. */
  async isGone({ path, device }: SourceNote): Promise<boolean> {
    if (!isLocal(path)) return this.isInScope(path) && isGone(path, this.hooks);
    // A pipe has no device, and is not expected to stay.
    if (device === undefined) return false;
    try {
      return kindOf(path) === "folder";
    } catch (error) {
      if (readFailureReason(error) !== "not-found") return false;
    }
    if (!this.isInScope(path)) return true;
    const parent = dirname(path);
    if (!this.judged.has(parent)) this.partialListing ??= this.doubtAbout(parent, device);
    this.judged.add(parent);
    return true;
  }

  /** A volume that is not mounted leaves an empty folder on another file system, or a link to nothing. */
  private doubtAbout(parent: string, device: number): string | undefined {
    let folder = parent;
    for (; statusOf(folder) === undefined && dirname(folder) !== folder; folder = dirname(folder)) {
      if (isLink(folder)) return `${readablePath(folder)} is a link to a folder that is not there`;
    }
    const holdsInput = this.roots.some((_, index) => isInside(this.realScope[index], realPath(folder)));
    return (holdsInput || statusOf(folder)?.dev !== device) && isEmptyFolder(folder)
      ? `${readablePath(folder)} is empty, as if it were not mounted`
      : undefined;
  }
}
