/** Builds WARC files as Common Crawl lays them out, a gzip member for each record, and runs the command on them. */

import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Report } from "../src/report/report.js";
import { COMMAND, reportIn, runNode } from "./harness.js";

/** The three records of one page. Gzip members can be joined, so an archive of any size repeats these. */
export interface Capture {
  gzipped: Buffer;
  htmlBytes: number;
}

export interface Archives {
  paths: string[];
  documents: number;
  htmlBytes: number;
  gzippedBytes: number;
}

function record(type: string, url: string, contentType: string, block: Buffer): Buffer {
  const header = [
    "WARC/1.0",
    `WARC-Type: ${type}`,
    "WARC-Date: 2024-05-18T01:58:10Z",
    `WARC-Record-ID: <urn:uuid:${randomUUID()}>`,
    `Content-Length: ${block.length}`,
    `Content-Type: ${contentType}`,
    `WARC-Target-URI: ${url}`,
  ];
  return gzipSync(Buffer.concat([Buffer.from(`${header.join("\r\n")}\r\n\r\n`), block, Buffer.from("\r\n\r\n")]));
}

export function crawl(pages: Buffer[]): Capture[] {
  return pages.map((page, number) => {
    const url = `https://example.com/${number}`;
    const request = `GET /${number} HTTP/1.1\r\nHost: example.com\r\nAccept: text/html\r\n\r\n`;
    const head = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: ${page.length}\r\n\r\n`;
    const gzipped = Buffer.concat([
      record("request", url, "application/http; msgtype=request", Buffer.from(request)),
      record("response", url, "application/http; msgtype=response", Buffer.concat([Buffer.from(head), page])),
      record("metadata", url, "application/warc-fields", Buffer.from("fetchTimeMs: 258\r\n")),
    ]);
    return { gzipped, htmlBytes: page.length };
  });
}

/** Writes files of the same content into a new folder, each of at least the given size on disk. */
export function writeArchives(captures: Capture[], folder: string, files: number, bytesEach: number): Archives {
  mkdirSync(folder);
  const archives: Archives = { paths: [], documents: 0, htmlBytes: 0, gzippedBytes: 0 };
  for (let file = 0; file < files; file++) {
    const path = join(folder, `${file}.warc.gz`);
    archives.paths.push(path);
    for (let written = 0, next = 0; written < bytesEach; next++) {
      const { gzipped, htmlBytes } = captures[next % captures.length];
      appendFileSync(path, gzipped);
      written += gzipped.length;
      archives.documents++;
      archives.htmlBytes += htmlBytes;
      archives.gzippedBytes += gzipped.length;
    }
  }
  return archives;
}

/** Runs the command to JSONL, and checks that it wrote every page. */
export function extractArchives(archives: Archives, out: string, workers: number, flags: string[] = []): Report {
  runNode([COMMAND, ...archives.paths, "--out", out, "--format", "jsonl", `--workers=${workers}`, "--quiet", ...flags]);
  const report = reportIn(out);
  const extracted = report.documents.written + report.documents.empty;
  if (extracted !== archives.documents) throw new Error(`${extracted} of ${archives.documents} pages were extracted`);
  return report;
}
