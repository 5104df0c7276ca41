/** The table of formats, apart from the plain page. Each is loaded only when it is used. */

import type { Location } from "../storage/stored-object.js";
import { fileNameOf } from "../storage/urls.js";
import { PAGE_EXTENSION } from "./page-names.js";
import type { Format } from "./source.js";

/** Compressions that we cannot undo are named too, so that such a file fails with its cause and is not passed over. */
const COMPRESSED = "(\\.(gz|gzip|zstd?|bz2|xz|lz4))?";
const named = (extensions: string): RegExp => new RegExp(`\\.(${extensions})$`, "i");

/** A file that is only JSON, such as an answer in a mirror of a site, is no JSONL of pages. */
const opensAsJsonl: Format["opens"] = (head, { htmlField, isStream }) => {
  const text = head.replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0/g, "");
  const field = Buffer.from(JSON.stringify(htmlField)).toString("latin1");
  return /^\s*\{\s*"[^"\n]*"\s*:/.test(text) && (isStream === true || text.includes(field));
};

const FORMATS: Format[] = [
  {
    name: "warc",
    extension: named(`warc${COMPRESSED}`),
    opens: (head) => /^(\xef\xbb\xbf)?\s*(WARC\/\d+\.\d+\r?\n|filedesc:\/\/)/.test(head),
    isTakenFromFolders: true,
    load: () => import("./warc/warc.js"),
  },
  {
    name: "tar",
    extension: named(`tar${COMPRESSED}|tgz|tzst|tbz2?|txz`),
    opens: (head) => head.startsWith("ustar", 257) && head.lastIndexOf("\0", 257) >= 0,
    load: () => import("./tar.js"),
  },
  {
    name: "epub",
    extension: named("epub"),
    opens: (head) => head.startsWith("PK\x03\x04") && head.startsWith("mimetypeapplication/epub+zip", 30),
    needsSize: true,
    load: () => import("./zip/epub.js"),
  },
  {
    name: "zip",
    extension: named("zip|wacz"),
    opens: (head) => head.startsWith("PK\x03\x04"),
    needsSize: true,
    load: () => import("./zip/zip.js"),
  },
  {
    name: "parquet",
    extension: named("parquet|pq"),
    opens: (head) => head.startsWith("PAR1\x15"),
    needsSize: true,
    load: () => import("./parquet.js"),
  },
  {
    name: "jsonl",
    extension: named(`(jsonl?|ndjson|jl)${COMPRESSED}`),
    opens: opensAsJsonl,
    load: () => import("./jsonl.js"),
  },
  {
    name: "mhtml",
    extension: named(`(mht|mhtml)${COMPRESSED}`),
    opens: (head) => /^(\xef\xbb\xbf)?([\w-]+:.*\r?\n([ \t].*\r?\n)*)*?content-type:\s*multipart\/related/i.test(head),
    isPage: true,
    isTakenFromFolders: true,
    load: () => import("./mhtml.js"),
  },
];

/** Undefined for a plain page, and for a name that says nothing. */
export function formatOf(name: string): Format | undefined {
  // The coordinator asks about every file, and nearly all are these.
  return name.endsWith(".html") ? undefined : FORMATS.find(({ extension }) => extension.test(name));
}

export function formatOpening(...clues: Parameters<Format["opens"]>): Format | undefined {
  return FORMATS.find(({ opens }) => opens(...clues));
}

/** The format of a file that is named like one that holds many documents. */
export function archiveFormat(name: string): string | undefined {
  const format = formatOf(name);
  return format?.isPage ? undefined : format?.name;
}

/** Before it is opened. Only its first bytes tell what a stream holds. */
export function mayBeArchive({ path, isStream }: Location): boolean {
  return isStream || archiveFormat(fileNameOf(path)) !== undefined;
}

/** The other formats are read when they are named or included. */
export function isTakenFromFolders(name: string): boolean {
  return PAGE_EXTENSION.test(name) || formatOf(name)?.isTakenFromFolders === true;
}
