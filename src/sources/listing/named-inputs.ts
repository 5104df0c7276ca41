/** Takes the inputs that are known one by one: pipes, URLs, and files that were named, listed or matched. */

import { resolve } from "node:path";
import { leadsToFolder, NO_ENTRIES, readFolder, within } from "../../storage/folder-entries.js";
import { RESERVED_NAMES } from "../../storage/output-layout.js";
import { realPath, splitPath, tidyPath } from "../../storage/paths.js";
import type { Location } from "../../storage/stored-object.js";
import { fileNameOf, isRemote, isS3, STANDARD_INPUT } from "../../storage/urls.js";
import { PAGE_EXTENSION } from "../page-names.js";
import { Verdict } from "./filters.js";
import { addPageUrl, type InputFile, inChunks, type ListingPlan } from "./input-file.js";
import { addTo, type Renames } from "./output-names.js";
import type { Selection } from "./selection.js";

/** Where files' paths start from, and where they go in the output folder. */
export interface Mirror {
  base: string;
  prefix: string;
  /** Names that the first part of an output must not have. */
  reserved: string[];
}

export class NamedInputs {
  /** The real folders and own names of the files taken so far. */
  readonly taken = new Set<string>();
  private readonly outputs = new Set<string>();
  private readonly parents = new Map<string, { real: string; renames: Renames }>();

  constructor(
    private readonly plan: ListingPlan,
    private readonly selection: Selection,
  ) {
    if (plan.report !== undefined) this.taken.add(realPath(plan.report));
  }

  async *chunks(): AsyncGenerator<InputFile[]> {
    const { roots, files, filesBase, hasList, streams, urls } = this.plan.inputs;
    const reserved = [...RESERVED_NAMES, ...roots.map((root) => root.output)];
    const isFile = (path: string): boolean => !leadsToFolder(path) || this.selection.passOver("listed folder");
    const verdictOn = (name: string, path: string): Verdict =>
      hasList && this.plan.filters.hasInclude ? this.selection.verdictOn(name, path) : Verdict.Take;
    const mirror = { base: filesBase, prefix: "", reserved };
    yield* this.takeFiles(files, mirror, (path) =>
      !hasList || isFile(path) ? verdictOn(path, path) : Verdict.PassOver,
    );
    const barred = this.folded(reserved);
    if (streams.length > 0) yield streams.flatMap((stream) => this.takeStream(stream, barred));
    if (urls.length === 0) return;
    const { outputOfUrl } = await import("./url-names.js");
    for (const chunk of inChunks(urls)) {
      yield chunk.flatMap((location) => {
        const { path } = location;
        if (isS3(path) && path.endsWith("/")) return this.selection.passOver("listed folder") || [];
        const relative = fileNameOf(path).replace(/^(s3:\/\/[^/]*)?\//, "") || "index.html";
        if (verdictOn(relative, path) === Verdict.PassOver || !this.selection.isAllowed(relative, path)) return [];
        if (isS3(path)) this.taken.add(path);
        return { ...location, output: this.claim(outputOfUrl(path, this.plan.names), path, barred) };
      });
    }
  }

  async *takeFiles(paths: string[], mirror: Mirror, judge: (path: string) => Verdict): AsyncGenerator<InputFile[]> {
    const { names, inputs } = this.plan;
    const barred = this.folded(mirror.reserved);
    const top = within(mirror.base, "");
    const take = (path: string): InputFile | [] => {
      const verdict = judge(path);
      if (verdict === Verdict.PassOver) return [];
      const absolute = tidyPath(resolve(path));
      const [, name] = splitPath(absolute);
      const { real, renames } = this.parent(splitPath(path)[0]);
      const relative = absolute.startsWith(top) ? absolute.slice(top.length) : absolute.replace(/^\/+|:/, "");
      if (!this.selection.isAllowed(relative, path) || !addTo(this.taken, within(real, name))) return [];
      const isPage = verdict === Verdict.Sniff;
      const wanted = within(splitPath(relative)[0], renames.get(name) ?? names.usual(name, isPage));
      const output = this.claim(wanted, absolute, barred, mirror.prefix);
      const file: InputFile = { path, output };
      if (isPage) file.isPage = true;
      if (inputs.namedFiles.has(path)) file.isNamed = true;
      return addPageUrl(file, inputs.siteUrl, relative);
    };
    for (const chunk of inChunks(paths)) yield this.selection.confirmed(chunk.flatMap(take));
  }

  /** Whether it holds one page or many is not known yet, so it claims the name for both. */
  private takeStream(stream: Location, barred: Set<string>): InputFile | [] {
    const { names } = this.plan;
    const { extension } = names.naming;
    const [folder, name] = splitPath(stream.path);
    const identity = stream.path === STANDARD_INPUT ? stream.path : within(realPath(folder), name);
    if (!addTo(this.taken, identity)) return [];
    const usual = stream.path === STANDARD_INPUT ? "stdin" : names.usual(name);
    const stem = usual.endsWith(extension) ? usual.slice(0, -extension.length) : usual;
    const isFree = [stem, stem + extension].every((output) => this.claim(output, identity, barred) === output);
    return { ...stream, output: isFree ? stem : names.hashed(stem, identity, true) };
  }

  /** The wanted output under `prefix`, or a hashed one if that is reserved or taken. */
  private claim(wanted: string, identity: string, barred: Set<string>, prefix = ""): string {
    const { names } = this.plan;
    const allowed = wanted.replace(/^[^/]*/, (first) =>
      barred.has(names.folded(first)) ? names.hashed(first, "", first !== wanted) : first,
    );
    const output = within(prefix, allowed);
    if (!names.naming.mustDiffer || addTo(this.outputs, names.folded(output))) return output;
    const isFolder = !output.endsWith(names.naming.extension);
    const name = names.hashed(splitPath(fileNameOf(identity))[1], identity, isFolder);
    return within(splitPath(output)[0], isRemote(identity) ? names.safe(name) : name);
  }

  private folded(names: string[]): Set<string> {
    return new Set(names.map((name) => this.plan.names.folded(name)));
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
      const { filters, names } = this.plan;
      const pages = entries.files.filter(
        (name) => PAGE_EXTENSION.test(name) || filters.verdictOn(name) > Verdict.Sniff,
      );
      const doubtful = entries.files.filter((name) => filters.verdictOn(name) === Verdict.Sniff);
      parent = { real: realPath(path), renames: names.renames(pages, entries.folders, [], doubtful) };
      this.parents.set(path, parent);
    }
    return parent;
  }
}
