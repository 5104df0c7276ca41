/** Stamps tell whether a file has changed, without reading it. */

import { type Stats, statSync, unlinkSync } from "node:fs";
import { systemPath } from "../storage/file-names.js";

/** The change time catches an edit that kept the size and put the modification time back, as `cp -p` can. */
export function sourceStamp({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${Math.round(mtimeMs * 1000)} ${Math.round(ctimeMs * 1000)}`;
}

/** Renaming an output moves its change time, so that is left out. */
export function outputStamp({ size, mtimeMs }: Stats): string {
  return `${size} ${Math.round(mtimeMs * 1000)}`;
}

export function statusOf(path: string): Stats | undefined {
  try {
    return statSync(systemPath(path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function stampAt(path: string, stampOf: (stats: Stats) => string): string | undefined {
  const stats = statusOf(path);
  return stats && stampOf(stats);
}

/** A file that was last touched before its stamp was made is the earlier output, whose replacement was cut off. */
export function isAsWritten(stats: Stats, stamp: string): boolean {
  return outputStamp(stats) === stamp || (stats.isFile() && stats.ctimeMs * 1000 + 1 < Number(stamp.split(" ")[1]));
}

/** Removes an output only if it is still the file that was written. */
export function removeOutput(path: string, stamp: string): boolean {
  const stats = statusOf(path);
  if (stats === undefined || !isAsWritten(stats, stamp)) return false;
  unlinkSync(systemPath(path));
  return true;
}
