/** A state of format 1 does not say where its run stood, nor where its output folder was. Its sources give both away. */

import { existsSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { stampAt } from "../../storage/output-files.js";
import { commonFolder, isInside, tidyPath } from "../../storage/paths.js";
import type { Whereabouts } from "./source-paths.js";

export interface FormerSource {
  path: string;
  /** Holds the size and modification time that it had, among other words. */
  made: string;
}

/** A name alone proves nothing: every site has an `index.html`. */
const isAt = (path: string, { made }: FormerSource): boolean => ` ${made}`.includes(` ${stampAt(path)} `);

/** The path and the folders above it. */
function upFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))];
}

/** The folder from which a run spelled these sources, and its output folder as `out`. */
export function formerCurrentFolder(sources: FormerSource[], out: string, { home, scope }: Whereabouts): string {
  const tail = `/${tidyPath(out)}`;
  const likeliest = !isAbsolute(out) && home.endsWith(tail) ? home.slice(0, -tail.length) || "/" : ".";
  const folders = new Set([likeliest, ".", ...[...scope.filter(isAbsolute), home].flatMap(upFrom)]);
  return [...folders].find((folder) => sources.some((one) => isAt(resolve(folder, one.path), one))) ?? likeliest;
}

/** Where the output folder was if it has come here together with any of these sources, or else where it is. */
export function formerHome(sources: FormerSource[], stateName: string, { home, scope }: Whereabouts): string {
  const strays = sources.filter(({ path }) => !scope.some((input) => isInside(path, input)));
  const gone = strays.filter(({ path }) => !existsSync(path));
  const homes = [...new Set(strays.flatMap((source) => possibleHomes(source, { home, scope })))];
  const original = homes.find((former) => existsSync(`${former}/${stateName}`));
  if (original !== undefined) return original;
  // After a move, the home that brings back the most sources. If none does, only a loss of them all speaks for one.
  let [best, most] = [home, gone.length === sources.length ? -1 : 0];
  for (const former of homes) {
    const count = gone.filter(({ path }) => existsSync(resolve(home, relative(former, path)))).length;
    if (count > most) [best, most] = [former, count];
  }
  return best;
}

/** Those by which a source would now lie under one of this run's inputs, or where it is found unchanged. */
function possibleHomes(source: FormerSource, { home, scope }: Whereabouts): string[] {
  const { path } = source;
  const tails = upFrom(dirname(path)).map((folder) => relative(folder, path));
  const found = upFrom(home).flatMap((folder) => tails.map((tail) => resolve(folder, tail)));
  const homes: string[] = [];
  for (const place of [...scope, ...found.filter((place) => isAt(place, source))]) {
    const shared = commonFolder([place, home]);
    const tail = `/${tidyPath(relative(shared, place))}/`.replace("//", "/");
    for (let at = `${path}/`.indexOf(tail); at >= 0; at = `${path}/`.indexOf(tail, at + 1))
      homes.push(resolve(path.slice(0, at) || "/", relative(shared, home)));
  }
  return homes.filter((former) => former !== home);
}
