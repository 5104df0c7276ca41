/** Finds the files of a run, each once and always in the same order, and accounts for all that it does not take. */

import { existsSync } from "node:fs";
import { extname, resolve } from "node:path";
import { systemPath } from "../../storage/file-names.js";
import { type FolderEntries, leadsToFolder, readFolder, within } from "../../storage/folder-entries.js";
import { isInside, realPath, splitPath, tidyPath } from "../../storage/paths.js";
import { causeOf, readFailureReason } from "../../storage/system-errors.js";
import { PAGE_EXTENSION } from "../formats.js";
import type { Filters } from "./filters.js";
import type { Inputs, Root } from "./inputs.js";
import type { OutputNames, Renames } from "./output-names.js";

const CHUNK_FILES = 512;
const MOST_KINDS = 100;
const NO_ENTRIES: FolderEntries = { files: [], folders: [], links: new Set() };

export interface InputFile {
  path: string;
  /** From the output folder: a page's file, or the folder for an archive's documents. */
  output: string;
  /** Take only so many of an archive's documents. */
  limit?: number;
  /** An earlier run has written this output. */
  hasOutput?: boolean;
}

export interface ListingPlan {
  inputs: Inputs;
  filters: Filters;
  names: OutputNames;
  /** The real path of the output folder, which is never read. */
  out: string | undefined;
  /** Names at the top of the output folder that are not for documents. */
  reserved: string[];
  /** The further copy of the report, which may be a page among the inputs. */
  report: string | undefined;
  expandGlob: typeof import("./globs.js").expandGlob | undefined;
  /** For a folder that cannot be read, or a glob that matches nothing. */
  onGap(path: string, reason: string, message: string): void;
}

/** A folder on its way through the walk. */
interface Place {
  path: string;
  real: string;
  /** From its root, for the filters. */
  relative: string;
  output: string;
}

export class Listing {
  /** Files that were not taken, by extension or by reason. */
  readonly passedOver: Record<string, number> = {};
  private kinds = 0;
  /** The real folders and own names of the files that were named, listed or matched. */
  private readonly named = new Set<string>();
  private readonly namedOutputs = new Set<string>();
  private readonly parents = new Map<string, { real: string; renames: Renames }>();
  /** Real folders whose trees are read under some name. */
  private readonly trees: Set<string>;

  constructor(private readonly plan: ListingPlan) {
    this.trees = new Set(plan.inputs.roots.filter((root) => root.isWhole).map((root) => root.real));
    if (plan.report !== undefined) this.named.add(realPath(plan.report));
  }

  /** A chunk may be empty. Each comes after a bounded piece of work, so that the caller can breathe between them. */
  *chunks(): Generator<InputFile[]> {
    const { roots, files, filesBase, hasList } = this.plan.inputs;
    const isWanted = (path: string): boolean =>
      leadsToFolder(path) ? this.passOver("listed folder") : !this.plan.filters.hasInclude || this.isIncluded(path);
    const fileNames = hasList ? files.filter(isWanted) : files;
    const reserved = [...this.plan.reserved, ...roots.map((root) => root.output)];
    yield* this.take(fileNames, filesBase, "", reserved);
    for (const root of roots) for (const glob of root.globs) yield* this.match(glob, root);
    for (const root of roots) if (root.isWhole) yield* this.walk({ ...root, relative: "" });
  }

  /** Always false, so that it can end a filter. */
  private passOver(kind: string): false {
    const isNew = !Object.hasOwn(this.passedOver, kind);
    const key = isNew && ++this.kinds > MOST_KINDS ? "other" : kind;
    this.passedOver[key] = (this.passedOver[key] ?? 0) + 1;
    return false;
  }

  private isIncluded(relative: string): boolean {
    return this.plan.filters.includes(relative) || this.passOver(extname(relative).toLowerCase() || "no extension");
  }

  private isAllowed(relative: string, path: string, kind = "excluded"): boolean {
    return !this.plan.filters.excludes(relative, path) || this.passOver(kind);
  }

  private read(folder: string): FolderEntries {
    try {
      return readFolder(folder);
    } catch (error) {
      this.plan.onGap(folder || ".", readFailureReason(error), `the folder cannot be read: ${causeOf(error)}`);
      return NO_ENTRIES;
    }
  }

  /** A link is followed unless its tree is read under another name, or holds one that is, as in a loop. */
  private mayEnter(real: string, isLink: boolean, trees: Set<string>): boolean {
    const { out, reserved } = this.plan;
    if (real === out || reserved.some((name) => real === `${out}/${name}`)) return false;
    if (!isLink) return !trees.has(real);
    const overlaps = [...trees].some((tree) => isInside(real, tree) || isInside(tree, real));
    if (overlaps || (out !== undefined && isInside(real, out))) return this.passOver("link to a folder already read");
    trees.add(real);
    return true;
  }

  private subfolders(place: Place, entries: FolderEntries, trees: Set<string>): [name: string, real: string][] {
    return entries.folders.flatMap((name): [string, string][] => {
      if (!this.isAllowed(within(place.relative, name), within(place.path, name), "excluded folder")) return [];
      const isLink = entries.links.has(name);
      const real = isLink ? realPath(within(place.path, name)) : within(place.real, name);
      return this.mayEnter(real, isLink, trees) ? [[name, real]] : [];
    });
  }

  private *walk(top: Place): Generator<InputFile[]> {
    const { names, reserved } = this.plan;
    for (const pending = [top]; pending.length > 0; ) {
      const place = pending.pop() as Place;
      const entries = this.read(place.path);
      const rivals: string[] = [];
      const files = entries.files.filter((name) => {
        const relative = within(place.relative, name);
        const isTaken = this.isIncluded(relative) && this.isAllowed(relative, within(place.path, name));
        if (isTaken || PAGE_EXTENSION.test(name)) rivals.push(name);
        return isTaken && (this.named.size === 0 || !this.named.has(within(place.real, name)));
      });
      const renames = names.renames(rivals, entries.folders, place.output === "" ? reserved : []);
      for (const [name, real] of this.subfolders(place, entries, this.trees).reverse()) {
        const output = within(place.output, renames.get(name) ?? name);
        pending.push({ path: within(place.path, name), real, relative: within(place.relative, name), output });
      }
      yield* inChunks(files, (name) => ({
        path: within(place.path, name),
        output: within(place.output, renames.get(name) ?? names.usual(name)),
      }));
    }
  }

  /** A glob that ends in `*` says nothing of kinds, so it takes what a folder would give. */
  private *match(glob: string, root: Root): Generator<InputFile[]> {
    const base = tidyPath(resolve(root.path));
    const trees = new Set([root.real]);
    const relativeOf = (path: string): string => tidyPath(resolve(path)).slice(within(base, "").length);
    const matches = this.plan.expandGlob?.(glob, (path) => {
      if (!existsSync(systemPath(path))) return NO_ENTRIES;
      const entries = this.read(path);
      const place = { path, real: realPath(path), relative: relativeOf(path), output: "" };
      return { ...entries, folders: this.subfolders(place, entries, trees).map(([name]) => name) };
    }) ?? { files: [], folders: [] };
    if (matches.files.length + matches.folders.length === 0)
      this.plan.onGap(glob, "no-match", "no file matches this glob");
    const files = /\*\/?$/.test(glob)
      ? matches.files.filter((path) => this.isIncluded(relativeOf(path)))
      : matches.files;
    yield* this.take(files, base, root.output, root.output === "" ? this.plan.reserved : []);
    // `**` has been through every folder that it matched.
    if (/\*\*(\/\*)?$/.test(glob)) return;
    for (const path of matches.folders) {
      const [real, relative] = [realPath(path), relativeOf(path)];
      if (root.isWhole || this.trees.has(real)) continue;
      this.trees.add(real);
      yield* this.walk({ path, real, relative, output: within(root.output, relative) });
    }
  }

  /** Files that are known by their paths, mirrored from `base` to `prefix`. */
  private *take(paths: string[], base: string, prefix: string, reserved: string[]): Generator<InputFile[]> {
    const { names } = this.plan;
    const barred = new Set(reserved.map((name) => names.folded(name)));
    const top = within(base, "");
    yield* inChunks(paths, (path) => {
      const absolute = tidyPath(resolve(path));
      const [folder, name] = splitPath(absolute);
      const { real, renames } = this.parent(splitPath(path)[0]);
      const relative = absolute.startsWith(top) ? absolute.slice(top.length) : absolute.replace(/^\/+|:/, "");
      if (!this.isAllowed(relative, path) || this.named.size === this.named.add(within(real, name)).size)
        return undefined;
      let output = within(splitPath(relative)[0], renames.get(name) ?? names.usual(name));
      output = output.replace(/^[^/]*/, (first) =>
        barred.has(names.folded(first)) ? names.hashed(first, "", first !== output) : first,
      );
      output = within(prefix, output);
      const isFree =
        !names.naming.mustDiffer || this.namedOutputs.size < this.namedOutputs.add(names.folded(output)).size;
      return { path, output: isFree ? output : within(splitPath(output)[0], names.hashed(name, within(folder, name))) };
    });
  }

  /** A named file gets the output that its folder would give it, whichever of its neighbours are named too. */
  private parent(path: string): { real: string; renames: Renames } {
    let parent = this.parents.get(path);
    if (parent === undefined) {
      let entries = NO_ENTRIES;
      try {
        entries = readFolder(path);
      } catch {
        // Its files may still open. Those that do not will fail by themselves.
      }
      const pages = entries.files.filter((name) => PAGE_EXTENSION.test(name) || this.plan.filters.includes(name));
      parent = { real: realPath(path), renames: this.plan.names.renames(pages, entries.folders, []) };
      this.parents.set(path, parent);
    }
    return parent;
  }
}

function* inChunks(names: string[], toFile: (name: string) => InputFile | undefined): Generator<InputFile[]> {
  for (let start = 0; start === 0 || start < names.length; start += CHUNK_FILES) {
    yield names
      .slice(start, start + CHUNK_FILES)
      .map(toFile)
      .filter((file) => file !== undefined);
  }
}
