/** What sinks write down about their outputs, so that a later run can keep or remove them. */

import { rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { systemPath } from "../storage/file-names.js";
import { hexHash } from "../storage/string-hash.js";
import { JsonLog } from "./json-log.js";
import { removeOutput } from "./stamps.js";

/** For a page's file or an archive's folder. It is written before its output appears, and holds if the stamps match. */
export interface TextReceipt {
  output: string;
  /** Absolute. Missing once the output has been removed. */
  source?: string;
  /** The file system that held the source. */
  device?: number;
  /** The fingerprint of the run, and the source's stamp. Missing while an archive is not done. */
  made?: string;
  /** A page's output's stamp. An archive's stamps are in its manifest. */
  stamp?: string;
  /** An archive's documents, and how many of them gave a file. */
  found?: number;
  written?: number;
}

export interface PartMember {
  path: string;
  device: number;
  /** Missing if the file must be read again. */
  stamp?: string;
  found: number;
}

/** For a group of files and the parts that hold their documents. With no members, the group is gone. */
export interface PartReceipt {
  /** The group's name. */
  output: string;
  fingerprint: string;
  parts: [name: string, stamp: string][];
  members: PartMember[];
}

/** Where a sink writes. */
export interface Destination {
  out: string;
  /** A folder for files that are not yet whole. */
  staging: string;
  /** The log of receipts. */
  journal: string;
  /** The folder of archives' manifests. */
  manifests: string;
  /** Stands for the options and the version that decide the text. */
  fingerprint: string;
}

/** The files that an archive gave, each with its stamp. */
export type Manifest = JsonLog<[output: string, stamp: string]>;

export function manifestOf({ manifests }: Destination, output: string): Manifest {
  return new JsonLog(`${manifests}/${hexHash(output)}.jsonl`);
}

/** Removes an output that is still as it was written, and the folders that this leaves empty. */
export function removeText(out: string, output: string, stamp: string): boolean {
  if (output.split("/").includes("..") || !removeOutput(`${out}/${output}`, stamp)) return false;
  try {
    for (let folder = dirname(output); folder !== "."; folder = dirname(folder))
      rmdirSync(systemPath(`${out}/${folder}`));
  } catch {
    // The first folder that still holds something ends it.
  }
  return true;
}

export function removeArchiveTexts(destination: Destination, output: string): void {
  const manifest = manifestOf(destination, output);
  for (const entry of manifest.entries()) if (entry) removeText(destination.out, ...entry);
  rmSync(manifest.path, { force: true });
}
