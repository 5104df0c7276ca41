/** Sorts the inputs of a run into folders, globs and files, and gives each its place in the output folder. */

import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { OptionError } from "../../html/option-error.js";
import { nameFromBytes, systemPath } from "../../storage/file-names.js";
import { commonFolder, RealNames, realPath, splitPath, tidyPath } from "../../storage/paths.js";
import { causeOf, readFailureReason } from "../../storage/system-errors.js";
import { isTakenFromFolders } from "../formats.js";

/** Named files are told apart in a Set, which holds no more than this. */
const MOST_LISTED = 16_000_000;

/** A folder whose tree the output mirrors. */
export interface Root {
  /** As it was given. */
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
  /** Files that were named or listed. */
  files: string[];
  /** The absolute folder from which their paths are mirrored. */
  filesBase: string;
  /** They come from a list, so nothing is known to bound them. */
  hasList: boolean;
}

interface Given {
  inputs: string[];
  filesFrom?: string;
  include?: string[];
}

/** Throws an `OptionError` for an input that is not there. */
export async function resolveInputs({ inputs, filesFrom, include }: Given): Promise<Inputs> {
  const roots = new Map<string, Root>();
  const rootAt = (path: string): Root => {
    const real = realPath(path);
    if (!roots.has(real)) roots.set(real, { path, real, output: "", isWhole: false, globs: [] });
    return roots.get(real) as Root;
  };
  let files: string[] = [];
  for (const input of inputs) {
    try {
      if (statSync(systemPath(input)).isDirectory()) rootAt(tidyPath(input)).isWhole = true;
      else files.push(tidyPath(input));
    } catch (error) {
      if (input.startsWith("!")) throw new OptionError(`An input cannot be negated: ${input}. Use --exclude.`);
      const { isGlob, baseOf } = await import("./globs.js");
      if (isGlob(input)) rootAt(baseOf(input)).globs.push(input);
      else throw unreadableInput(input, error);
    }
  }
  if (inputs.length === 1 && files.length === 1 && !statSync(systemPath(files[0])).isFile()) {
    throw new OptionError(`${files[0]} is a pipe or a device. Save it to a file, or take its text on standard output.`);
  }
  // What a folder among the inputs gives anyway keeps its place in that folder's tree.
  const wholes = new Set([...roots.values()].filter((root) => root.isWhole).map((root) => root.real));
  const isInWhole = (real: string): boolean =>
    real !== dirname(real) && (wholes.has(dirname(real)) || isInWhole(dirname(real)));
  for (const { real, globs } of roots.values()) if (globs.length === 0 && isInWhole(real)) roots.delete(real);
  if (wholes.size > 0 && include === undefined) {
    const realNames = new RealNames();
    files = files.filter((file) => !(isTakenFromFolders(file) && isInWhole(realNames.of(file))));
  }
  const hasList = filesFrom !== undefined;
  // A list differs from night to night, and its files must not move in the output when it does.
  const parents = hasList || files.length === 0 ? [""] : files.map((file) => splitPath(file)[0]);
  const filesBase = commonFolder(parents.map((parent) => tidyPath(resolve(parent))));
  if (hasList) files = files.concat(await readList(filesFrom));
  if (roots.size > 1 || hasList || files.length > 0) nameSubfolders([...roots.values()]);
  return { roots: [...roots.values()], files, filesBase, hasList };
}

function unreadableInput(input: string, error: unknown): OptionError {
  if (/^https?:\/\//i.test(input)) return new OptionError(`${input} is a URL. Download it, then give the file.`);
  if (input.includes("\ufffd"))
    return new OptionError(`${input} is not UTF-8, so it cannot be an argument. Give its folder.`);
  const isMissing = readFailureReason(error) === "not-found";
  return new OptionError(isMissing ? `No such file or folder: ${input}` : `Cannot read ${input}: ${causeOf(error)}`);
}

/** A folder's own name, with as many of its parents' names in front as it takes to differ from the others. */
function nameSubfolders(roots: Root[]): void {
  const segments = roots.map(({ path }) => tidyPath(resolve(path)).replace(":", "").split("/").filter(Boolean));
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

/** One path a line, or between NULs as `find -print0` writes them. */
async function readList(path: string): Promise<string[]> {
  let bytes: Buffer;
  try {
    bytes = path === "-" ? await buffer(process.stdin) : readFileSync(path);
  } catch (error) {
    throw unreadableInput(path, error);
  }
  const { getBOMEncoding } = await import("@exodus/bytes/encoding-lite.js");
  const encoding = getBOMEncoding(bytes);
  const text = encoding ? new TextDecoder(encoding).decode(bytes) : nameFromBytes(bytes);
  const lines = text.split(text.includes("\0") ? "\0" : /\r\n?|\n/, MOST_LISTED + 1);
  if (lines.length >= MOST_LISTED) {
    throw new OptionError(`The list ${path} has ${MOST_LISTED} lines or more. Split it, or give their folder.`);
  }
  return lines.filter((line) => line.trim() !== "").map(tidyPath);
}
