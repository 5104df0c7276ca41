/** The one list of options. It drives parsing, validation and help, for the command and the library. */

import { QUALITY_GROUPS } from "./options.js";
import {
  ADDRESS,
  BYTES,
  count,
  listOf,
  oneOf,
  SECONDS,
  SELECTORS,
  SHARD,
  SWITCH,
  setOf,
  text,
  type ValueKind,
} from "./values.js";

export interface Flag<Value = unknown> {
  kind: ValueKind<Value>;
  /** What stands for the value in the help. */
  placeholder: string;
  help: string;
}

function flag<Value>(kind: ValueKind<Value>, placeholder: string, help: string): Flag<Value> {
  return { kind, placeholder, help };
}

export const WORKER_COUNT = count(1024);
const GLOBS = listOf(text("a glob"));

const INPUT_FLAGS = {
  include: flag(GLOBS, "GLOB", "Take these files from folders, in place of pages and WARC files. Repeatable"),
  exclude: flag(GLOBS, "GLOB", "Leave out these files and folders. Repeatable"),
  filesFrom: flag(
    text("a file, or - for standard input"),
    "FILE",
    "Take the paths and URLs listed here (-: standard input)",
  ),
  htmlField: flag(
    text("a field's name"),
    "NAME",
    "The JSONL field or Parquet column that holds the page (default: html)",
  ),
  limit: flag(count(), "N", "Take only the first N documents, or preview N"),
};

export const PAGE_FLAGS = {
  mainContent: flag(SWITCH, "", "Keep only the main content, without menus and footers"),
  markdown: flag(SWITCH, "", "Write Markdown in place of plain text"),
  links: flag(SWITCH, "", "In Markdown, keep the targets of links and images"),
  url: flag(ADDRESS, "URL", "The address of the page or of its folder, to resolve links against"),
  select: flag(SELECTORS, "SELECTORS", "Take text only from elements that match these CSS selectors"),
  drop: flag(SELECTORS, "SELECTORS", "Leave out elements that match these CSS selectors"),
  dropHidden: flag(SWITCH, "", "Leave out elements that are marked as hidden"),
  sourceNewlines: flag(oneOf("space", "keep"), "MODE", "A newline in ordinary text: space (default) or keep"),
  cellSeparator: flag(oneOf("tab", "newline"), "MODE", "Between table cells: tab (default) or newline"),
  invalidReferences: flag(
    oneOf("replace", "keep"),
    "MODE",
    "A numeric reference out of range: replace (default) or keep",
  ),
  encoding: flag(text("an encoding's name"), "NAME", "Read every page in this encoding, whatever it declares"),
};

const LANGUAGE_CODES = setOf("two-letter language codes, such as de,fr", (code) =>
  /^[a-z]{2}$/.test(code) ? [code] : [],
);
const RULE_GROUPS = setOf(`all, or a list of ${QUALITY_GROUPS.join(", ")}`, (name) =>
  QUALITY_GROUPS.filter((group) => name === group || name === "all"),
);

const STAGE_FLAGS = {
  metadata: flag(SWITCH, "", "Add the headline, author, date, language and more: as fields, or front matter"),
  minChars: flag(count(undefined, 0), "N", "Keep only texts of N characters or more"),
  language: flag(LANGUAGE_CODES, "CODES", "Keep only texts in these languages, such as en or de,fr"),
  quality: flag(RULE_GROUPS, "RULES", "Keep only texts that pass these: repetition, gopher, c4, fineweb, or all"),
  minhash: flag(SWITCH, "", "Add the MinHash keys by which near copies are found"),
};

/** All that decides a page's record. */
export const DOCUMENT_FLAGS = { ...PAGE_FLAGS, ...STAGE_FLAGS };

const OUTPUT_FLAGS = {
  out: flag(text("a folder"), "DIR", "The output folder. Without it, one page or JSONL goes to standard output"),
  format: flag(oneOf("txt", "jsonl", "parquet"), "FORMAT", "txt (default: a file a document), jsonl or parquet"),
  compress: flag(oneOf("gzip", "zstd"), "METHOD", "Compress JSONL or Parquet with gzip or zstd"),
  report: flag(text("a file"), "FILE", "Also write the report here: a page for .html, else JSON"),
  quiet: flag(SWITCH, "", "Print only failures and errors"),
};

const RUN_FLAGS = {
  workers: flag(WORKER_COUNT, "N", "The most threads to use (default: the cores available)"),
  resume: flag(SWITCH, "", "Do only what is new, changed, failed or missing"),
  prune: flag(SWITCH, "", "Remove outputs whose source is gone"),
  overwrite: flag(SWITCH, "", "Replace files and parts that the run would otherwise refuse to touch"),
  shard: flag(SHARD, "I/N", "Do the files of shard I of N, from 0"),
  timeout: flag(SECONDS, "SECONDS", "Fail a document that takes longer (default: 60; 0: no limit)"),
  maxBytes: flag(BYTES, "SIZE", "Fail a document that is larger once decompressed (default: 256MiB)"),
};

export const CORPUS_FLAGS = { ...INPUT_FLAGS, ...DOCUMENT_FLAGS, ...OUTPUT_FLAGS, ...RUN_FLAGS };

export const COMMAND_FLAGS = {
  preview: flag(text("a file"), "FILE.html", "Show what the options keep and drop on a sample. Writes no text"),
  benchmark: flag(SWITCH, "", "Time extraction at each count of --workers, such as 1,2,4. Writes no text"),
  help: flag(SWITCH, "", "Show this help"),
  version: flag(SWITCH, "", "Show the version"),
};

export const FLAG_GROUPS: Record<string, Record<string, Flag>> = {
  Input: INPUT_FLAGS,
  Text: PAGE_FLAGS,
  Documents: STAGE_FLAGS,
  Output: OUTPUT_FLAGS,
  Run: RUN_FLAGS,
  Other: COMMAND_FLAGS,
};

/** What validation makes of the options in a list of flags. */
export type Values<Flags> = { [Name in keyof Flags]?: Flags[Name] extends Flag<infer Value> ? Value : never };

/** `maxBytes` gives `--max-bytes`. */
export function flagName(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
