/** Reads the labelled sets from the folder that holds them all. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import glob from "fast-glob";
import { htmlToText } from "../dist/src/index.js";
import { wordsOf } from "../test/conformance/word-f1.js";
import { GENERATOR_SIGNS, MANUALS, type Manual } from "./manuals.js";

export interface LabelledPage {
  set: string;
  id: string;
  /** For a page of a manual, the manual's name. */
  type: string;
  /** Hashes of its site and of its generator, if that is known. A model that is to score the page learns from neither. */
  groups: number[];
  /** The true text. Without one, there are only snippets that must be kept, and ones that must not. */
  mainContent?: string;
  with?: string[];
  without?: string[];
  html(): Buffer;
}

export const FOLDS = 5;

export function foldOf(group: number): number {
  return group % FOLDS;
}

/** A smaller page of a manual is a redirect or a stub. */
const FEWEST_WORDS = 30;

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/** A site is the name before the public suffix, so that `shop.example.com` and `example.co.uk` are one. */
function siteOf(url: string): number {
  const host = URL.canParse(url) ? new URL(url).hostname : "";
  const labels = host.replace(/\.((co|com|org|net|gov|ac|edu)\.\w\w|[^.]+)$/, "").split(".");
  return digest(labels[labels.length - 1]).readUInt32BE(0);
}

/** Generators are numbered, so that they fall evenly into folds. */
function groupOf(generator: string): number {
  return [...new Set(MANUALS.map((manual) => manual.generator))].indexOf(generator);
}

function recordsOf<Fields>(jsonl: Buffer): Fields[] {
  const lines = jsonl.toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** The address that a page gives for itself. */
function ownUrl(html: Buffer): string | undefined {
  const tag = /<[^<>]*(?:rel=["']?canonical|og:url)[^<>]*>/.exec(html.toString("latin1"));
  return /https?:\/\/[^"'\s>]+/.exec(tag?.[0] ?? "")?.[0];
}

function readSet(corpora: string, set: string): LabelledPage[] {
  type Truth = Pick<LabelledPage, "id" | "mainContent" | "with" | "without"> & Partial<Record<string, string>>;
  return recordsOf<Truth>(gunzipSync(readFileSync(join(corpora, set, "truth.jsonl.gz")))).map((truth) => {
    const { id, type = "article", mainContent, without } = truth;
    const html = (): Buffer => gunzipSync(readFileSync(join(corpora, set, "html", `${id}.html.gz`)));
    const markup = type === "documentation" ? html().toString("latin1") : "";
    const generators = Object.keys(GENERATOR_SIGNS).filter((name) => GENERATOR_SIGNS[name].test(markup));
    const site = siteOf(truth.url ?? ownUrl(html()) ?? `https://${truth.site}.test`);
    return { set, id, type, groups: [site, ...generators.map(groupOf)], mainContent, with: truth.with, without, html };
  });
}

/** The labels hold none of the pages' text: each line or cell of a story is named by a hash of its words. */
function storyIn(fullText: string, marks: string[]): string {
  const lines = fullText.split(/[\n\t]/);
  const lineMarks = lines.map((line) => digest(wordsOf(line).join(" ")).toString("base64url").slice(0, 4));
  return marks.map((mark) => lines[lineMarks.indexOf(mark)] ?? "").join("\n");
}

function readOldNews(corpora: string, set: string): LabelledPage[] {
  const folder = join(corpora, set);
  const files = readdirSync(folder);
  const labels = readFileSync(new URL("news-labels.jsonl", import.meta.url));
  return recordsOf<Record<string, string>>(labels).map(({ id, url, lines }) => {
    const file = files.find((name) => name.startsWith(id));
    if (file === undefined) throw new Error(`${folder} has no page whose name starts with ${id}`);
    const html = (): Buffer => gunzipSync(readFileSync(join(folder, file)));
    const mainContent = storyIn(htmlToText(html()), lines.split(" "));
    return { set, id, type: "article", groups: [siteOf(url)], mainContent, html };
  });
}

/** Takes pages in the order of their names' hashes, which is as good as random. */
function readManual(corpora: string, manual: Manual, mostPages: number): LabelledPage[] {
  const { name, generator, select, drop } = manual;
  const cwd = join(corpora, "manuals/usr/share");
  const files = glob.sync(manual.glob, { cwd }).sort((one, other) => digest(one).compare(digest(other)));
  if (files.length === 0) throw new Error(`${cwd} lacks the pages of the package ${manual.debianPackage}`);
  const pages: LabelledPage[] = [];
  for (const id of files) {
    const html = (): Buffer => readFileSync(join(cwd, id));
    const mainContent = htmlToText(html(), { select, drop });
    if (wordsOf(mainContent).length < FEWEST_WORDS) continue;
    if (pages.push({ set: "manuals", id, type: name, groups: [groupOf(generator)], mainContent, html }) === mostPages)
      break;
  }
  return pages;
}

export function readLabelledPages(corpora: string | undefined, mostPagesOfManual: number): LabelledPage[] {
  if (corpora === undefined) throw new Error("Name the folder that holds the labelled sets");
  return [
    ...["wcxb", "magic", "fundus", "europe"].flatMap((set) => readSet(corpora, set)),
    ...readOldNews(corpora, "web-2013"),
    ...MANUALS.flatMap((manual) => readManual(corpora, manual, mostPagesOfManual)),
  ];
}
