/** Reads the two labelled corpora, `wcxb` and `web-2013`, from the folder that holds both. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { wordsOf } from "../../test/conformance/word-f1.js";

/** The type of every page of `web-2013`. */
export const NEWS = "news";

export interface LabelledPage {
  id: string;
  url: string;
  type: string;
  mainContent: string;
  /** The same for all pages of one site, and otherwise as good as random. */
  siteHash: number;
  html(): Buffer;
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/** A site is the name before the public suffix, so that `shop.example.com` and `example.co.uk` are one. */
function siteHashOf(url: string): number {
  const host = URL.canParse(url) ? new URL(url).hostname : "";
  const labels = host.replace(/\.((co|com|org|net|gov|ac|edu)\.\w\w|[^.]+)$/, "").split(".");
  return digest(labels[labels.length - 1]).readUInt32BE(0);
}

function recordsOf(jsonl: Buffer): Record<string, string>[] {
  const lines = jsonl.toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

function readWcxb(folder: string): LabelledPage[] {
  return recordsOf(gunzipSync(readFileSync(join(folder, "truth.jsonl.gz")))).map(({ id, url, type, mainContent }) => {
    const html = (): Buffer => gunzipSync(readFileSync(join(folder, "html", `${id}.html.gz`)));
    return { id, url, type, mainContent, siteHash: siteHashOf(url), html };
  });
}

/** The labels hold none of the pages' text: each line or cell of a story is named by a hash of its words. */
function storyIn(fullText: string, marks: string[]): string {
  const lines = fullText.split(/[\n\t]/);
  const lineMarks = lines.map((line) => digest(wordsOf(line).join(" ")).toString("base64url").slice(0, 4));
  return marks.map((mark) => lines[lineMarks.indexOf(mark)] ?? "").join("\n");
}

function readNews(folder: string): LabelledPage[] {
  const files = readdirSync(folder);
  const extractor = new PageExtractor();
  return recordsOf(readFileSync(new URL("news-labels.jsonl", import.meta.url))).map(({ id, url, lines }) => {
    const file = files.find((name) => name.startsWith(id));
    if (file === undefined) throw new Error(`${folder} has no page whose name starts with ${id}`);
    const html = (): Buffer => gunzipSync(readFileSync(join(folder, file)));
    const mainContent = storyIn(extractor.extract(html()).toString(), lines.split(" "));
    return { id, url, type: NEWS, mainContent, siteHash: siteHashOf(url), html };
  });
}

export function readLabelledPages(corpora: string | undefined): LabelledPage[] {
  if (corpora === undefined) throw new Error("Name the folder that holds wcxb/ and web-2013/");
  return [...readWcxb(join(corpora, "wcxb")), ...readNews(join(corpora, "web-2013"))];
}
