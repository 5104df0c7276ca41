/** Reads a labelled corpus: `truth.jsonl.gz`, and beside it `html/ID.html.gz`. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export interface LabelledPage {
  id: string;
  url: string;
  type: string;
  mainContent: string;
  /** The same for all pages of one site, and otherwise as good as random. */
  siteHash: number;
  html(): Buffer;
}

/** The name before the public suffix, so that `shop.example.com` and `example.co.uk` are one site. */
function siteOf(url: string): string {
  if (!URL.canParse(url)) return "";
  const labels = new URL(url).hostname.replace(/\.((co|com|org|net|gov|ac|edu)\.\w\w|[^.]+)$/, "").split(".");
  return labels[labels.length - 1];
}

export function readLabelledPages(folder: string): LabelledPage[] {
  const lines = gunzipSync(readFileSync(join(folder, "truth.jsonl.gz"))).toString();
  return lines
    .trim()
    .split("\n")
    .map((line) => {
      const { id, url, type, mainContent } = JSON.parse(line);
      const siteHash = createHash("sha256").update(siteOf(url)).digest().readUInt32BE(0);
      const html = (): Buffer => gunzipSync(readFileSync(join(folder, "html", `${id}.html.gz`)));
      return { id, url, type, mainContent, siteHash, html };
    });
}
