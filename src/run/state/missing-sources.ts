/** Judges the sources that earlier runs read, and that have no output of the same name in this run. */

import { lstatSync, opendirSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { statusOf } from "../../sinks/stamps.js";
import type { Inputs } from "../../sources/listing/inputs.js";
import { readablePath, systemPath } from "../../storage/file-names.js";
import { isInside, RealNames, tidyPath } from "../../storage/paths.js";
import { readFailureReason } from "../../storage/system-errors.js";
import { NameTable } from "./name-table.js";

const enum Source {
  Expected,
  Seen,
}

export class MissingSources {
  /** Why the listing was partial, if it was. */
  partialListing: string | undefined;
  private readonly roots: string[];
  /** The folders that this run can speak for. Undefined for all. */
  private readonly scope: string[] | undefined;
  private readonly realNames = new RealNames();
  private readonly sources = new NameTable();
  private readonly judged = new Set<string>();

  constructor({ roots, files, filesBase, hasList }: Inputs) {
    this.roots = roots.map(({ path }) => tidyPath(resolve(path)));
    this.scope = hasList ? undefined : files.length > 0 ? [...this.roots, filesBase] : this.roots;
  }

  /** For each source of an earlier run, before the listing starts. */
  expect(source: string): void {
    this.sources.set(this.realNames.of(source), Source.Expected);
  }

  /** For each file that is listed, in any shard. */
  see(path: string): void {
    if (this.sources.size === 0) return;
    const name = this.realNames.of(path);
    if (this.sources.get(name) !== undefined) this.sources.set(name, Source.Seen);
  }

  /** It is being read under another spelling, output name or shard, so its old output would be a double. */
  isSuperseded(source: string): boolean {
    return this.sources.get(this.realNames.of(source)) === Source.Seen && statusOf(source) !== undefined;
  }

  /** Whether it lies under this run's inputs. Of any other source, this run cannot tell why it is missing. */
  isInScope(source: string): boolean {
    const path = tidyPath(resolve(source));
    return this.scope?.some((folder) => isInside(path, folder)) ?? true;
  }

  /** May find that the listing was partial. So ask about every source before removing the output of any. */
  isGone(source: string, device: number | undefined): boolean {
    const path = tidyPath(resolve(source));
    try {
      return statSync(systemPath(path)).isDirectory();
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
  private doubtAbout(parent: string, device: number | undefined): string | undefined {
    let folder = parent;
    for (; statusOf(folder) === undefined && dirname(folder) !== folder; folder = dirname(folder)) {
      if (isLink(folder)) return `${readablePath(folder)} is a link to a folder that is not there`;
    }
    const isSuspect = this.roots.some((root) => isInside(root, folder)) || statusOf(folder)?.dev !== device;
    return isSuspect && isEmpty(folder) ? `${readablePath(folder)} is empty, as if it were not mounted` : undefined;
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(systemPath(path)).isSymbolicLink();
  } catch {
    return false;
  }
}

function isEmpty(path: string): boolean {
  try {
    const folder = opendirSync(systemPath(path));
    const first = folder.readSync();
    folder.closeSync();
    return first === null;
  } catch {
    return false;
  }
}
