/** The options of the library calls, which are the command's flags in camel case. */

import type { TextOptions } from "../extractor/text-options.js";

export const QUALITY_GROUPS = ["repetition", "gopher", "c4", "fineweb"] as const;
export type QualityGroup = (typeof QUALITY_GROUPS)[number];

export interface PageOptions extends TextOptions {
  /** The address of the page or of its folder, against which `links` resolves relative targets. */
  url?: string;
}

export interface DocumentOptions extends PageOptions {
  /** Add the headline, author, date, site, detected language and more to each record. */
  metadata?: boolean;
  /** Keep only texts of so many characters or more. */
  minChars?: number;
  /** Keep only texts that are detected to be in these languages: ISO 639-1 codes, as a list or as in `"de,fr"`. */
  language?: string | readonly string[];
  /** Keep only texts that pass these groups of rules, as a list or as in `"gopher,c4"`. */
  quality?: string | readonly (QualityGroup | "all")[];
  /** Add `minhash`, the band keys by which near copies are found. */
  minhash?: boolean;
}

export interface Progress {
  /** Documents dealt with so far, in any way. */
  done: number;
  failed: number;
  /** Documents in all. Known once the listing has ended, unless an archive is still to be read. */
  total: number | undefined;
  /** How much of the work is done, from 0 to 1. Known once the listing has ended. */
  fraction: number | undefined;
  bytesIn: number;
  seconds: number;
  /** Extracted, or found unchanged. */
  documentsPerSecond: number;
}

export interface CorpusOptions extends DocumentOptions {
  /** Folders, files, globs and URLs. */
  inputs?: string | readonly string[];
  /** Globs of the files to take from folders, in place of pages and WARC files. */
  include?: string | readonly string[];
  /** Globs of files and folders to leave out. */
  exclude?: string | readonly string[];
  /** A file that lists paths and URLs, or `-` for standard input. */
  filesFrom?: string;
  /** The JSONL field or Parquet column that holds the page. Default: `html`. */
  htmlField?: string;
  /** Take only the first documents. */
  limit?: number;
  /** The output folder. */
  out?: string;
  /** Default: `txt`, a file for each document. */
  format?: "txt" | "jsonl" | "parquet";
  compress?: "gzip" | "zstd";
  /** A further copy of the report: a page if the name ends in `.html`, else JSON. */
  report?: string;
  /** The most threads to use. Default: the cores available. */
  workers?: number;
  /** Do only what is new, changed, failed or missing. */
  resume?: boolean;
  /** Remove outputs whose source is gone. */
  prune?: boolean;
  /** Replace files and parts that the run would otherwise refuse to touch. */
  overwrite?: boolean;
  /** `I/N`: do the files of shard I of N, from 0. */
  shard?: string;
  /** Seconds that one document may take, or a duration such as `500ms`. 0 is no limit. Default: 60. */
  timeout?: number | string;
  /** The largest document after decompression, in bytes or as in `10MB`. Default: 256 MiB. */
  maxBytes?: number | string;
  /** Called about five times a second, and once at the end. */
  onProgress?: (progress: Progress) => void;
  /** Stops the run. The call then resolves to a report whose status is `interrupted`. */
  signal?: AbortSignal;
}
