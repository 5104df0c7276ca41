/**
 * Reads each WARC file in a folder beside warcio, a second reader, and compares every page byte for byte. Where
 * Common Crawl's own text lies beside a file (`NAME.warc.wet.gz`), compares our text with it word by word.
 *
 *   npm run conformance:warc -- FOLDER_OF_ARCHIVES
 */

import { execFileSync } from "node:child_process";
import { createReadStream, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { WARCParser, type WARCRecord } from "warcio";
import { archiveFormat } from "../../src/sources/formats.js";
import { SourceReader } from "../../src/sources/source-reader.js";

const COMMAND = join(import.meta.dirname, "../../dist/command.cjs");

const folder = process.argv[2];
if (!folder) throw new Error("Name one folder of WARC files");
const names = readdirSync(folder).filter((name) => archiveFormat(name) === "warc");

interface Page {
  url?: string;
  offset?: number;
  html: Buffer;
}

function isPage({ warcType, httpHeaders, warcContentType }: WARCRecord): boolean {
  if (warcType === "resource") return /html/.test(warcContentType ?? "");
  const isHtml = /html/.test(httpHeaders?.headers.get("content-type") ?? "");
  return warcType === "response" && isHtml && /^2/.test(String(httpHeaders?.statusCode));
}

async function readWithWarcio(path: string): Promise<{ records: number; pages: Page[] }> {
  const parser = new WARCParser(createReadStream(path));
  const pages: Page[] = [];
  let records = 0;
  for await (const record of parser) {
    records++;
    if (!isPage(record)) continue;
    const html = Buffer.from(await record.readFully(true));
    pages.push({ url: record.warcTargetURI?.replace(/^<|>$/g, ""), offset: parser.offset, html });
  }
  return { records, pages };
}

console.log("| File | Records: ours, warcio | Pages: ours, warcio | Same URL, offset and bytes | Failures |");
console.log("|---|--:|--:|--:|---|");
for (const name of names) {
  const theirs = await readWithWarcio(join(folder, name));
  const failures: string[] = [];
  const ours = { records: 0, pages: 0, same: 0, onlyOurs: 0 };
  const source = await new SourceReader({ maxBytes: 1 << 28, htmlField: "" }).open({ path: join(folder, name) });
  for await (const entry of source.entries()) {
    ours.records++;
    if (entry.kind === "failure") failures.push(entry.message);
    if (entry.kind !== "document") continue;
    const other = theirs.pages[ours.pages++];
    // Inside a gzip member, a record has no offset in the file to compare.
    const isSamePlace = other?.offset === entry.offset || entry.key.includes("+");
    if (other?.html.equals(entry.html as Uint8Array) && other.url === entry.url && isSamePlace) ours.same++;
    else if (other?.html.length === 0) ours.onlyOurs++;
  }
  source.close();
  // warcio passes a cut record off as whole, so it may count a page where we count a failure. Where a wrong length cuts
  // a gzip body's trailer it gives no bytes, and we give the page and a failure.
  const agrees =
    ours.same + ours.onlyOurs === ours.pages && theirs.pages.length - ours.pages + ours.onlyOurs <= failures.length;
  if (!agrees || ours.records - ours.onlyOurs !== theirs.records) process.exitCode = 1;
  const counts = [`${ours.records}, ${theirs.records}`, `${ours.pages}, ${theirs.pages.length}`, ours.same];
  console.log(`| ${[name, ...counts, failures.join("; ")].join(" | ")} |`);
}

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The words of the first list that the second lacks, repeats counted. */
function lacking(words: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const word of others) left.set(word, (left.get(word) ?? 0) + 1);
  return words.filter((word) => {
    const count = left.get(word) ?? 0;
    left.set(word, count - 1);
    return count <= 0;
  });
}

const describe = (words: string[]): string =>
  `${words.length}${words.length ? `: ${words.slice(0, 12).join(" ")}` : ""}`;

console.log("\n| Page | Words: ours, Common Crawl's | Only in theirs | Only in ours |\n|---|--:|---|---|");
for (const name of names) {
  const wet = join(folder, name.replace(/\.gz$/, ".wet.gz"));
  if (!wet.endsWith(".wet.gz") || !existsSync(wet)) continue;
  const jsonl = execFileSync(process.execPath, [COMMAND, join(folder, name), "--format", "jsonl", "--quiet"], {
    maxBuffer: Infinity,
  });
  const records = jsonl
    .toString()
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  for await (const record of new WARCParser(createReadStream(wet))) {
    if (record.warcType !== "conversion") continue;
    const page = records.find(({ url }) => url === record.warcTargetURI);
    // Their text opens with the page's title, which we keep in a field of its own.
    const ours = wordsOf(`${page?.title ?? ""} ${page?.text ?? ""}`);
    const theirs = wordsOf(await record.contentText());
    const differences = [lacking(theirs, ours), lacking(ours, theirs)].map(describe);
    console.log(`| ${[record.warcTargetURI, `${ours.length}, ${theirs.length}`, ...differences].join(" | ")} |`);
  }
}
