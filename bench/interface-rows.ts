/** The rows of the interface benchmark: each is an input and a feature, with the peer's way to do the same. */

import { gzipSync } from "node:zlib";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import type { MdreamOptions } from "mdream";
import type { DocumentOptions } from "../src/options/options.js";
import { corporaOf } from "./corpus.js";
import { generatePages, type PageRecipe } from "./generated-pages.js";

export interface Feature {
  options: DocumentOptions;
  /** Its options are for records, so no call that gives only text takes them. */
  hasStages?: boolean;
  peerOptions: MdreamOptions;
  /** These two apply only to a job on files. */
  format?: "jsonl";
  workers?: number;
}

export interface Input extends PageRecipe {
  isGzipped?: boolean;
  /** Real pages from this folder take the place of generated ones. */
  folder?: string;
}

export interface Row extends Feature {
  name: string;
  input: Input;
}

const TEXT: Feature = { options: {}, peerOptions: { format: "text" } };
const DROPPED = ["nav", "footer", ".card"];
const SELECTED = ["p", ".highlight"];
const filtered = (filter: MdreamOptions["filter"]): MdreamOptions => ({ format: "text", filter });

const FEATURES = {
  text: TEXT,
  "--markdown": { options: { markdown: true }, peerOptions: {} },
  "--markdown --links": { options: { markdown: true, links: true }, peerOptions: {} },
  "--main-content": { options: { mainContent: true }, peerOptions: { format: "text", isolateMain: true } },
  "--main-content --markdown": { options: { mainContent: true, markdown: true }, peerOptions: { isolateMain: true } },
  "--drop": { options: { drop: DROPPED.join() }, peerOptions: filtered({ exclude: DROPPED }) },
  "--select": { options: { select: SELECTED.join() }, peerOptions: filtered({ include: SELECTED }) },
  "--drop-hidden": { options: { dropHidden: true }, peerOptions: filtered({ exclude: ["[hidden]"] }) },
  // The peer reads only the head's meta tags, and has no filters, so these two rows compare unequal work.
  "--markdown --metadata": {
    options: { markdown: true, metadata: true },
    hasStages: true,
    peerOptions: { frontmatter: true },
  },
  "the training recipe": {
    options: { mainContent: true, language: "en", quality: "all", minhash: true },
    hasStages: true,
    peerOptions: { format: "text", isolateMain: true },
  },
  "--format jsonl": { ...TEXT, format: "jsonl" },
  "--workers 8": { ...TEXT, workers: 8 },
} satisfies Record<string, Feature>;

type FeatureName = keyof typeof FEATURES;
const WRITERS: FeatureName[] = ["text", "--markdown", "--main-content"];
const USUAL = { count: 200, bytes: 100_000 };

type NamedInput = [name: string, input: Input, features?: FeatureName[]];

const INPUTS: NamedInput[] = [
  ["200 pages of 100 KB", USUAL, Object.keys(FEATURES) as FeatureName[]],
  ["one page of 100 KB", { ...USUAL, count: 1 }],
  ["ten pages of 100 KB", { ...USUAL, count: 10 }],
  ["one page of 1 KB", { count: 1, bytes: 1000 }],
  ["10,000 pages of 1 KB", { count: 10_000, bytes: 1000 }, WRITERS],
  ["one page of 50 MB", { count: 1, bytes: 50e6 }],
  ["all text", { ...USUAL, kind: "text" }, WRITERS],
  ["all entities", { ...USUAL, kind: "entities" }],
  ["all tables", { ...USUAL, kind: "tables" }, WRITERS],
  ["all code", { ...USUAL, kind: "code" }, WRITERS],
  ["all script", { ...USUAL, kind: "script" }],
  ["Chinese", { ...USUAL, language: "chinese" }, WRITERS],
  ["Japanese", { ...USUAL, language: "japanese" }],
  ["Russian", { ...USUAL, language: "russian" }],
  ["windows-1252", { ...USUAL, language: "french", charset: "windows-1252" }],
  ["windows-1251", { ...USUAL, language: "russian", charset: "windows-1251" }],
  ["Shift_JIS", { ...USUAL, language: "japanese", charset: "shift_jis" }],
  ["GBK", { ...USUAL, language: "chinese", charset: "gbk" }],
  ["gzipped pages", { ...USUAL, isGzipped: true }],
];

export function rowsOf(folder: string | undefined): Row[] {
  const real: NamedInput[] = [
    [
      "200 real pages",
      { ...USUAL, folder },
      [...WRITERS, "--markdown --links", "--markdown --metadata", "the training recipe"],
    ],
    ["one real page", { ...USUAL, count: 1, folder }],
  ];
  return [...(folder ? real : []), ...INPUTS].flatMap(([name, input, features = ["text" as const]]) =>
    features.map((feature) => ({ name: `${name}, ${feature}`, input, ...FEATURES[feature] })),
  );
}

/** Spread evenly over the folder. */
function realPages(folder: string, count: number): Buffer[] {
  const pages = corporaOf([folder])[0].load();
  return Array.from({ length: count }, (_, index) => pages[Math.floor(((index + 0.5) * pages.length) / count)]);
}

/** The pages as they would lie in files. */
export function pagesOf(input: Input): Buffer[] {
  const { charset, isGzipped } = input;
  const encoderOf = charset?.startsWith("windows") ? createSinglebyteEncoder : createMultibyteEncoder;
  const encode = charset ? encoderOf(charset) : (page: string) => page;
  const pages = input.folder
    ? realPages(input.folder, input.count)
    : generatePages(input).map((page) => Buffer.from(encode(page)));
  return isGzipped ? pages.map((page) => gzipSync(page)) : pages;
}
