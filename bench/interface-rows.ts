/** The rows of the interface benchmark: each is an input and a feature, with the peer's way to do the same. */

import { gzipSync } from "node:zlib";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import type { MdreamOptions } from "mdream";
import type { TextOptions } from "../src/extractor/text-options.js";
import { generatePages, type PageRecipe } from "./generated-pages.js";

export interface Feature {
  options: TextOptions;
  peerOptions: MdreamOptions;
  /** These two apply only to a job on files. */
  format?: "jsonl";
  workers?: number;
}

export interface Input extends PageRecipe {
  isGzipped?: boolean;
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
  "--format jsonl": { ...TEXT, format: "jsonl" },
  "--workers 8": { ...TEXT, workers: 8 },
} satisfies Record<string, Feature>;

type FeatureName = keyof typeof FEATURES;
const WRITERS: FeatureName[] = ["text", "--markdown", "--main-content"];
const USUAL = { count: 200, bytes: 100_000 };

const INPUTS: [name: string, input: Input, features?: FeatureName[]][] = [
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

export const ROWS: Row[] = INPUTS.flatMap(([name, input, features = ["text" as const]]) =>
  features.map((feature) => ({ name: `${name}, ${feature}`, input, ...FEATURES[feature] })),
);

/** The pages as they would lie in files. */
export function pagesOf(input: Input): Buffer[] {
  const { charset, isGzipped } = input;
  const encoderOf = charset?.startsWith("windows") ? createSinglebyteEncoder : createMultibyteEncoder;
  const encode = charset ? encoderOf(charset) : (page: string) => page;
  const pages = generatePages(input).map((page) => Buffer.from(encode(page)));
  return isGzipped ? pages.map((page) => gzipSync(page)) : pages;
}
