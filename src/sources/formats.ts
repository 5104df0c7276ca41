/** Says which source a file name calls for, and loads each source only when it is used. */

import type { Source } from "./source.js";

/** The formats that hold many documents in one file. */
export type ArchiveFormat = "warc" | "jsonl" | "tar" | "zip";

/** Compressions that we cannot undo are named too, so that such a file fails with its cause and is not passed over. */
const ARCHIVE_NAME =
  /\.(?:(?:(warc)|(jsonl?|ndjson|jl)|(tar))(?:\.(?:gz|gzip|zstd?|bz2|xz|lz4))?|(tgz|tzst|tbz2?|txz)|zip|wacz)$/i;

/** The extension of a page, plain or compressed. */
export const PAGE_EXTENSION = /\.(html?|xhtml|shtml)(\.gz|\.zstd?)?$/i;

/** The format of a file that holds many documents, or undefined for any other name. */
export function archiveFormat(name: string): ArchiveFormat | undefined {
  // The coordinator asks about every file, and nearly all are these.
  const match = !name.endsWith(".html") && ARCHIVE_NAME.exec(name);
  if (!match) return undefined;
  const [, warc, jsonl, tar, shortTar] = match;
  return warc ? "warc" : jsonl ? "jsonl" : tar || shortTar ? "tar" : "zip";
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
