/** The pages that a benchmark runs on: those of a folder, or generated ones when no folder is named. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import glob from "fast-glob";
import { generatePages } from "./generated-pages.js";

export interface Corpus {
  name: string;
  load(): Buffer[];
}

const GENERATED: Corpus = {
  name: "generated pages",
  load: () => generatePages({ count: 400, bytes: 100_000 }).map((page) => Buffer.from(page)),
};

export function corporaOf(folders: string[]): Corpus[] {
  return folders.length > 0 ? folders.map(corpusIn) : [GENERATED];
}

function corpusIn(folder: string): Corpus {
  const cwd = resolve(folder);
  const paths = glob.sync("**/*.{html,htm,xhtml,shtml}{,.gz}", { cwd, absolute: true, caseSensitiveMatch: false });
  if (paths.length === 0) {
    console.error(`No pages found in ${folder}`);
    process.exit(2);
  }
  const read = (path: string): Buffer => (/\.gz$/i.test(path) ? gunzipSync(readFileSync(path)) : readFileSync(path));
  return { name: basename(cwd.replace(/[\\/]html$/, "")), load: () => paths.sort().map(read) };
}

export function sizeOf(pages: Buffer[]): { documents: number; htmlBytes: number } {
  return { documents: pages.length, htmlBytes: pages.reduce((sum, page) => sum + page.length, 0) };
}

/** Whole copies of the pages, enough to reach a size. */
export function repeatedTo(bytes: number, pages: Buffer[]): Buffer[] {
  return Array.from({ length: Math.ceil(bytes / sizeOf(pages).htmlBytes) }, () => pages).flat();
}

/** The pages in turn, and round again if need be, until they reach a size. */
export function cutTo(bytes: number, pages: Buffer[]): Buffer[] {
  let size = 0;
  return repeatedTo(bytes, pages).filter((page) => {
    size += page.length;
    return size - page.length < bytes;
  });
}

/** Makes a folder with a file for each page. */
export function writePages(pages: Buffer[], folder: string, extension = ".html"): void {
  mkdirSync(folder);
  for (const [number, page] of pages.entries()) writeFileSync(join(folder, number + extension), page);
}
