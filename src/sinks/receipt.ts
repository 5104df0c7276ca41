/** What is written down about outputs, so that a later run can keep, replace or remove them. */

import { hexHash } from "../storage/string-hash.js";

/**
 * Stands for a group: some sources, and the files that hold their documents. For text files that is a page and its file,
 * or an archive and its folder. It is written before the outputs appear, and the last one for a group counts.
 */
export interface Receipt {
  /** The text file, the archive's folder, or what the names of the parts start with. */
  group: string;
  /** The fingerprint of the options that parts must share. */
  options?: string;
  /** None once the group is gone. */
  sources: SourceNote[];
  /** The text files of an archive are in its manifest instead. */
  outputs: OutputNote[];
  hasManifest?: boolean;
  /** Parts are being exchanged, so an id may be in two of them. */
  isUnsettled?: boolean;
}

export interface SourceNote {
  /** Absolute, or a URL. */
  path: string;
  /** As ids spell it. */
  name: string;
  /** How many of the path's characters lie below the input that gave it. */
  below: number;
  /** The file system that held it. */
  device?: number;
  /** The source's version, after that of the package and the options with which it was read. */
  made: string;
  found: number;
  written: number;
  /** It had no bytes. */
  isEmpty?: boolean;
  /** The read was no good one: something failed or was left out. */
  isPartial?: boolean;
}

/** False if nothing told the source's version, so that the same `made` may stand for other bytes. */
export const isVersioned = (made: string): boolean => !made.endsWith(" undefined");

export interface OutputNote {
  name: string;
  stamp: string;
  /** The CRC-32 of a text file, by which a copy of it is known. */
  checksum?: number;
  /** The file that it replaces, which a kill may have left in its place. */
  replaces?: Pick<OutputNote, "stamp" | "checksum">;
}

/** A line of the log that an archive has beside its receipt: an output, or the end of a good read of a range. */
export interface ManifestEntry {
  made: string;
  range?: string;
  output?: OutputNote;
  /** The key of the output's document. */
  key?: string;
  done?: Pick<SourceNote, "found" | "written">;
}

export function manifestName(group: string): string {
  return `manifest-${hexHash(group)}.jsonl`;
}

/** Where a sink writes. */
export interface Destination {
  out: string;
  /** A folder for files that are not yet whole. */
  staging: string;
  /** The folder of journals and manifests. */
  receipts: string;
  journal: string;
  /** The log of changes, if the run keeps one. */
  changes: string | undefined;
  /** The fingerprints of the options that decide what an output holds, and of those that parts must share. */
  options: string;
  textOptions: string;
  /** It held nothing when the run began, so nothing can be in the way. */
  isEmpty: boolean;
}
