/** Finds the files of a run, each once and always in the same order, and accounts for all that it does not take. */

import { resolve } from "node:path";
import { exists, type FolderEntries, NO_ENTRIES, readFolder, within } from "../../storage/folder-entries.js";
import { RESERVED_NAMES } from "../../storage/output-layout.js";
import { realPath, tidyPath } from "../../storage/paths.js";
import { listFolder } from "../../storage/storage.js";
import { causeOf, readFailureReason } from "../../storage/system-errors.js";
import { isS3 } from "../../storage/urls.js";
import { PAGE_EXTENSION } from "../page-names.js";
import { Verdict } from "./filters.js";
import { addPageUrl, type InputFile, inChunks, type ListingPlan } from "./input-file.js";
import type { Root } from "./inputs.js";
import { NamedInputs } from "./named-inputs.js";
import { Selection } from "./selection.js";

/** S3 is asked for so many of the next folders at once, since each answer takes a round trip. */
const PREFIXES_AHEAD = 16;

/** A folder on its way through the walk. */
interface Folder {
  path: string;
  real: string;
  /** From its root, for the filters. */
  relative: string;
  output: string;
  entries?: Promise<FolderEntries | Error>;
}

/** What stands before the names in a folder. In S3, `a//b` is another key than `a/b`. */
const prefixOf = (folder: string): string => (isS3(folder) ? `${folder}/` : within(folder, ""));

/**
 * A class and no literal: V8 sees the first chunks outlive a collection, and would from then on make every such literal in
 * its old generation, where a million dead ones take 130 MB.
 */
class FolderFile {
  constructor(
    readonly path: string,
    readonly output: string,
  ) {}
}

export class Listing {
  private readonly selection: Selection;
  private readonly named: NamedInputs;
  /** Real folders whose trees are read under some name. */
  private readonly trees: Set<string>;

  constructor(private readonly plan: ListingPlan) {
    this.selection = new Selection(plan);
    this.named = new NamedInputs(plan, this.selection);
    this.trees = new Set(plan.inputs.roots.filter((root) => root.isWhole).map((root) => root.real));
  }

  /** Files that were not taken, by extension or by reason. It fills as the listing goes on. */
  get passedOver(): Record<string, number> {
    return this.selection.passedOver;
  }

  /** A chunk may be empty. Each comes after a bounded piece of work, so that the caller can yield between them. */
  async *chunks(): AsyncGenerator<InputFile[]> {
    const { roots } = this.plan.inputs;
    yield* this.named.chunks();
    for (const root of roots) for (const glob of root.globs) yield* this.match(glob, root);
    for (const root of roots) if (root.isWhole) yield* this.walk({ ...root, relative: "" });
  }

  private unreadable(folder: string, error: unknown): FolderEntries {
    this.plan.onFailure(folder || ".", readFailureReason(error), `the folder cannot be read: ${causeOf(error)}`);
    return NO_ENTRIES;
  }

  /** The entries of the last of the pending folders. */
  private async readNext(pending: Folder[]): Promise<FolderEntries> {
    const { path, relative } = pending.at(-1) as Folder;
    for (const folder of pending.slice(isS3(path) ? -PREFIXES_AHEAD : -1).reverse()) {
      folder.entries ??= listFolder(folder.path, this.plan.hooks).catch((error: Error) => error);
    }
    const entries = (await pending.at(-1)?.entries) as FolderEntries | Error;
    if (entries instanceof Error) return this.unreadable(path, entries);
    // S3 has no empty folders, so this is the counterpart of a folder that is not there.
    if (isS3(path) && relative === "" && entries.files.length + entries.folders.length === 0) {
      this.plan.onFailure(path, "not-found", "no object has this prefix");
    }
    return entries;
  }

  private subfolders(folder: Folder, entries: FolderEntries, trees: Set<string>): [name: string, real: string][] {
    return entries.folders.flatMap((name): [string, string][] => {
      const path = prefixOf(folder.path) + name;
      if (!this.selection.isAllowed(within(folder.relative, name), path, "excluded folder")) return [];
      const isLink = entries.links.has(name);
      const real = isLink ? realPath(path) : prefixOf(folder.real) + name;
      return this.selection.mayEnter(real, isLink, trees) ? [[name, real]] : [];
    });
  }

  /** The files to take, and all those that compete for output names. */
  private sortFiles(folder: Folder, all: string[]): Record<"files" | "pages" | "doubtful", string[]> {
    const { selection, named } = this;
    const [files, pages, doubtful]: string[][] = [[], [], []];
    const [relativePrefix, prefix, realPrefix] = [folder.relative, folder.path, folder.real].map(prefixOf);
    for (const name of all) {
      const relative = relativePrefix + name;
      const path = prefix + name;
      const verdict = selection.verdictOn(relative, path);
      const isTaken = verdict !== Verdict.PassOver && selection.isAllowed(relative, path);
      if (verdict === Verdict.Sniff) doubtful.push(name);
      else if (isTaken || PAGE_EXTENSION.test(name)) pages.push(name);
      if (isTaken && (named.taken.size === 0 || !named.taken.has(realPrefix + name))) files.push(name);
    }
    return { files, pages, doubtful };
  }

  private async *walk(top: Folder): AsyncGenerator<InputFile[]> {
    const { names, inputs } = this.plan;
    const safe = isS3(top.path) ? (name: string): string => names.safe(name) : (name: string): string => name;
    for (const pending = [{ ...top, output: top.output && safe(top.output) }]; pending.length > 0; ) {
      const entries = await this.readNext(pending);
      const folder = pending.pop() as Folder;
      const { files, pages, doubtful } = this.sortFiles(folder, entries.files);
      const [relativePrefix, prefix, outputPrefix] = [folder.relative, folder.path, folder.output].map(prefixOf);
      const renames = names.renames(pages, entries.folders, folder.output === "" ? RESERVED_NAMES : [], doubtful);
      for (const [name, real] of this.subfolders(folder, entries, this.trees).reverse()) {
        const output = outputPrefix + safe(renames.get(name) ?? name);
        pending.push({ path: prefix + name, real, relative: relativePrefix + name, output });
      }
      // V8 interns each string that is looked up, even in an empty collection.
      const toSniff = new Set(doubtful);
      const toFile = (name: string): InputFile => {
        const isPage = toSniff.size > 0 && toSniff.has(name);
        const renamed = renames.size > 0 ? renames.get(name) : undefined;
        const output = outputPrefix + safe(renamed ?? names.usual(name, isPage));
        const file: InputFile = new FolderFile(prefix + name, output);
        if (isPage) file.isPage = true;
        if (entries.objects) Object.assign(file, entries.objects.get(name));
        return addPageUrl(file, inputs.siteUrl, relativePrefix + name);
      };
      for (const chunk of inChunks(files)) yield this.selection.confirmed(chunk.map(toFile));
    }
  }

  /** A glob that ends in `*` says nothing of kinds, so it takes what a folder would give. */
  private async *match(glob: string, root: Root): AsyncGenerator<InputFile[]> {
    const base = tidyPath(resolve(root.path));
    const trees = new Set([root.real]);
    const relativeOf = (path: string): string => tidyPath(resolve(path)).slice(within(base, "").length);
    const matches = this.plan.expandGlob?.(glob, (path) => {
      let entries: FolderEntries;
      try {
        entries = readFolder(path);
      } catch (error) {
        return exists(path) ? this.unreadable(path, error) : NO_ENTRIES;
      }
      const folder = { path, real: realPath(path), relative: relativeOf(path), output: "" };
      return { ...entries, folders: this.subfolders(folder, entries, trees).map(([name]) => name) };
    }) ?? { files: [], folders: [] };
    if (matches.files.length + matches.folders.length === 0)
      this.plan.onFailure(glob, "no-match", "no file matches this glob");
    const isOpen = /\*\/?$/.test(glob);
    const judge = (path: string): Verdict => (isOpen ? this.selection.verdictOn(relativeOf(path), path) : Verdict.Take);
    const reserved = root.output === "" ? RESERVED_NAMES : [];
    yield* this.named.takeFiles(matches.files, { base, prefix: root.output, reserved }, judge);
    // `**` has been through every folder that it matched.
    if (/\*\*(\/\*)?$/.test(glob)) return;
    for (const path of matches.folders) {
      const [real, relative] = [realPath(path), relativeOf(path)];
      if (root.isWhole || this.trees.has(real)) continue;
      this.trees.add(real);
      yield* this.walk({ path, real, relative, output: within(root.output, relative) });
    }
  }
}
