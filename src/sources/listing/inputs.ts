/** Sorts the inputs of a run into folders, globs, files, pipes and URLs, and gives each its place in the output folder. */

import { dirname, resolve } from "node:path";
import { OptionError } from "../../extractor/option-error.js";
import { kindOf } from "../../storage/local-file.js";
import { commonFolder, pathSpeller, realPath, splitPath, tidyPath } from "../../storage/paths.js";
import type { Location, ReadHooks } from "../../storage/stored-object.js";
import { causeOf, readFailureReason } from "../../storage/system-errors.js";
import { isRemote, isS3, isUrl, STANDARD_INPUT, withoutSecrets } from "../../storage/urls.js";
import { isTakenFromFolders } from "../formats.js";
import { withSlashes } from "./glob-syntax.js";
import { checkUrl, distinctLocations, locationOf, prefixOrObject } from "./url-inputs.js";

/** A folder or an S3 prefix, whose tree the output mirrors. */
export interface Root {
  /** As it was given, with no slash at its end. */
  path: string;
  real: string;
  /** Where its tree starts in the output folder. Empty for the top. */
  output: string;
  /** The folder itself was named, so all of it is read. */
  isWhole: boolean;
  globs: string[];
}

export interface Inputs {
  roots: Root[];
  /** Local files that were named or listed. */
  files: string[];
  /** Those of them that were named. */
  namedFiles: Set<string>;
  /** The absolute folder from which their paths are mirrored. */
  filesBase: string;
  /** They come from a list, so nothing is known to bound them. */
  hasList: boolean;
  /** Standard input, and the pipes and devices that were named. */
  streams: Location[];
  /** Objects behind HTTP or in S3 that were named or listed. */
  urls: Location[];
  /** The address of the folder that the pages' paths start from. */
  siteUrl: string | undefined;
}

interface Given {
  inputs: string[];
  filesFrom?: string;
  include?: string[];
  page?: { url?: string };
}

/** Throws an `OptionError` for a local input that is not there. A URL that is not there will fail by itself. */
export async function resolveInputs({ inputs, filesFrom, include, page }: Given, hooks?: ReadHooks): Promise<Inputs> {
  if (filesFrom === STANDARD_INPUT && inputs.includes(STANDARD_INPUT)) {
    throw new OptionError("Standard input cannot be both an input and the list of inputs.");
  }
  const { roots, streams, urls, files: named } = await sortNamed(inputs, hooks);
  let files = withoutCovered(roots, named, include === undefined);
  const hasList = filesFrom !== undefined;
  // A list differs from night to night, and its files must not move in the output when it does.
  const parents = hasList || files.length === 0 ? [""] : files.map((file) => splitPath(file)[0]);
  const filesBase = commonFolder(parents.map((parent) => tidyPath(resolve(parent))));
  if (hasList) {
    const listed = await listedIn(filesFrom, hooks);
    files = files.concat(listed.filter((entry) => !isRemote(entry)).map(localPathOf));
    for (const entry of listed) if (isRemote(entry)) urls.push(locationOf(entry));
  }
  if (roots.size > 1 || hasList || files.length + streams.length + urls.length > 0) nameSubfolders([...roots.values()]);
  const isOneFile = !hasList && roots.size === 0 && new Set(files).size === 1;
  const siteUrl = isOneFile ? undefined : page?.url;
  const local = { files, namedFiles: new Set(named), filesBase, streams };
  return { roots: [...roots.values()], ...local, hasList, urls: distinctLocations(urls), siteUrl };
}

/** A listed URL of another scheme fails as a file that is not there, and must not show its secrets then. */
const localPathOf = (entry: string): string => tidyPath(withoutSecrets(entry));

async function listedIn(list: string, hooks: ReadHooks | undefined): Promise<string[]> {
  if (isUrl(list)) checkUrl(list);
  try {
    return await (await import("./input-list.js")).readList(list, hooks);
  } catch (error) {
    throw error instanceof OptionError ? error : unreadableInput(withoutSecrets(list), error);
  }
}

type Named = Pick<Inputs, "files" | "streams" | "urls"> & { roots: Map<string, Root> };

async function sortNamed(inputs: string[], hooks: ReadHooks | undefined): Promise<Named> {
  const named: Named = { roots: new Map(), files: [], streams: [], urls: [] };
  const rootAt = (path: string): Root => {
    const real = isS3(path) ? path : realPath(path);
    if (!named.roots.has(real)) named.roots.set(real, { path, real, output: "", isWhole: false, globs: [] });
    return named.roots.get(real) as Root;
  };
  for (const input of new Set(inputs.filter((input) => !isUrl(input)))) {
    try {
      const kind = input === STANDARD_INPUT ? "stream" : kindOf(input);
      // `./-` is a file, and must not be taken for standard input once it is tidy.
      const path = tidyPath(input) === STANDARD_INPUT ? input : tidyPath(input);
      if (kind === "folder") rootAt(path).isWhole = true;
      else if (kind === "file") named.files.push(path);
      else named.streams.push({ path, isStream: true, isNamed: true });
    } catch (error) {
      if (input.startsWith("!")) throw new OptionError(`An input cannot be negated: ${input}. Use --exclude.`);
      const { isGlob, baseOf } = await import("./globs.js");
      const glob = withSlashes(input);
      if (isGlob(glob)) rootAt(baseOf(glob)).globs.push(glob);
      else throw unreadableInput(input, error);
    }
  }
  const urls = inputs.filter(isUrl);
  for (const url of urls) checkUrl(url);
  for (const found of await Promise.all(
    urls.map((url) => (isS3(url) ? prefixOrObject(url, hooks) : locationOf(url))),
  )) {
    if (typeof found === "string") rootAt(found).isWhole = true;
    else named.urls.push({ ...found, isNamed: true });
  }
  return named;
}

/** What a folder among the inputs gives anyway keeps its place in that folder's tree. Removes such roots too. */
function withoutCovered(roots: Map<string, Root>, files: string[], takesUsualKinds: boolean): string[] {
  const wholeFolders = new Set([...roots.values()].filter((root) => root.isWhole).map((root) => root.real));
  const isInWhole = (real: string): boolean =>
    real !== dirname(real) && (wholeFolders.has(dirname(real)) || isInWhole(dirname(real)));
  for (const { real, globs } of roots.values()) if (globs.length === 0 && isInWhole(real)) roots.delete(real);
  if (wholeFolders.size === 0 || !takesUsualKinds) return files;
  const realNameOf = pathSpeller(realPath);
  return files.filter((file) => !(isTakenFromFolders(file) && isInWhole(realNameOf(file))));
}

function unreadableInput(input: string, error: unknown): OptionError {
  if (input.includes("\ufffd"))
    return new OptionError(`${input} is not UTF-8, so it cannot be an argument. Give its folder.`);
  const isMissing = readFailureReason(error) === "not-found" && !isUrl(input);
  return new OptionError(isMissing ? `No such file or folder: ${input}` : `Cannot read ${input}: ${causeOf(error)}`);
}

/** A folder's own name, with as many of its parents' names in front as it takes to differ from the others. */
function nameSubfolders(roots: Root[]): void {
  const segments = roots
    .map(({ path }) => (isS3(path) ? path : tidyPath(resolve(path))))
    .map((path) => path.replace(":", "").split("/").filter(Boolean));
  const depths = roots.map(() => 1);
  for (let hasClash = true; hasClash; ) {
    const names = segments.map((names, index) => names.slice(-depths[index]).join("-") || "root");
    const firstWith = new Map(names.map((name, index) => [name.toLowerCase(), index] as const).reverse());
    const repeated = new Set(names.map((name) => name.toLowerCase()).filter((name, at) => firstWith.get(name) !== at));
    hasClash = false;
    for (const [index, name] of names.entries()) {
      const clashes = repeated.has(name.toLowerCase());
      roots[index].output = clashes ? `${name}~${index + 1}` : name;
      if (!clashes || depths[index] >= segments[index].length) continue;
      depths[index]++;
      hasClash = true;
    }
  }
}
