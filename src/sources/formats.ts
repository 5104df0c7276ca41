/** Says which source a file name calls for, and loads each source only when it is used. */

import type { Source } from "./source.js";

/** The formats that hold many documents in one file. */
export type ArchiveFormat = "warc" | "jsonl" | "tar" | "zip";

const NAMES: [ArchiveFormat, RegExp][] = [
  ["warc", /\.warc(\.gz|\.zstd?)?$/i],
  ["jsonl", /\.(jsonl|ndjson)(\.gz|\.zstd?)?$|\.json\.(gz|zstd?)$/i],
  ["tar", /\.(tar(\.gz|\.zstd?)?|tgz|tzst)$/i],
  ["zip", /\.zip$/i],
];

/** The extension of a page, plain or compressed. */
export const PAGE_EXTENSION = /\.(html?|xhtml|shtml)(\.gz|\.zstd?)?$/i;

/** The format of a file that holds many documents, or undefined for any other name. */
export function archiveFormat(name: string): ArchiveFormat | undefined {
  return NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** Folders give pages and WARC files. The other formats are read when they are named or included. */
export function isTakenFromFolders(name: string): boolean {
  return PAGE_EXTENSION.test(name) || archiveFormat(name) === "warc";
}

const LOADERS: Record<ArchiveFormat, () => Promise<Source>> = {
  warc: async () => (await import("./warc.js")).readWarc,
  jsonl: async () => (await import("./jsonl.js")).readJsonl,
  tar: async () => (await import("./tar.js")).readTar,
  zip: async () => (await import("./zip.js")).readZip,
};

export function loadSource(format: ArchiveFormat): Promise<Source> {
  return LOADERS[format]();
}
