/** Builds the archives that tests read, and reads them back as plain values. */

import { createHash } from "node:crypto";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { Encoder } from "@toondepauw/node-zstd";
import { pack } from "tar-stream";
import loadHashes from "xxhash-wasm";
import { formatOf } from "../src/sources/formats.js";
import { SourceReader } from "../src/sources/source-reader.js";
import { LocalFile } from "../src/storage/local-file.js";
import { ObjectWindow } from "../src/storage/object-window.js";

export const scratch = mkdtempSync(join(tmpdir(), "archives-"));

const { h64Raw } = await loadHashes();

export const concat = (...parts) => Buffer.concat(parts.flat().map((part) => Buffer.from(part)));
export const zstd = (bytes) => new Encoder(3).encodeSync(Buffer.from(bytes));
export const checkedZstd = (bytes) => {
  const frame = zstd(bytes);
  frame[4] |= 4;
  return concat(frame, little(4, Number(h64Raw(Buffer.from(bytes)) % 2n ** 32n)));
};
export const gzipEach = (records) => concat(records.map((record) => gzipSync(record)));

/** A page that differs for each number and does not compress to nothing. */
export function page(number, words = 40) {
  const word = (index) => crc32(`${number} ${index}`).toString(36);
  return `<title>Page ${number}</title><p>${Array.from({ length: words }, (_, index) => word(index)).join(" ")}</p>`;
}

/** As `pages`, and quick to make at any size. */
export const largePages = (count, bytes) =>
  Array.from({ length: count }, (_, number) => {
    const noise = createHash("shake128", { outputLength: (bytes * 3) / 4 }).update(`${number}`);
    return `<p>${noise.digest("base64")}</p>`;
  });

export const pages = (count, words?) => Array.from({ length: count }, (_, number) => page(number, words));

function headerBlock(firstLine, fields, eol) {
  const lines = Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`));
  return [firstLine, ...lines, "", ""].join(eol);
}

export function warcRecord(type, block, fields = {}, { version = "1.1", eol = "\r\n" } = {}) {
  const all = {
    "WARC-Type": type,
    "WARC-Record-ID": `<urn:example:${crc32(block)}>`,
    "WARC-Date": "2024-05-18T01:58:10Z",
    "WARC-Target-URI": "https://example.com/",
    "Content-Type": `application/http; msgtype=${type}`,
    "Content-Length": Buffer.byteLength(block),
    ...fields,
  };
  return concat(headerBlock(`WARC/${version}`, all, eol), block, eol, eol);
}

export function http(body, headers = {}, { status = "200 OK", eol = "\r\n" } = {}) {
  return concat(headerBlock(`HTTP/1.1 ${status}`, { "Content-Type": "text/html", ...headers }, eol), body);
}

export const response = (body, headers = {}, fields = {}) => warcRecord("response", http(body, headers), fields);

/** Members are `[name, content, header fields]`. */
export function tarOf(members) {
  const tar = pack();
  for (const [name, content, header] of members) tar.entry({ name, ...header }, content);
  tar.finalize();
  return buffer(tar);
}

const little = (width, ...values) =>
  values.map((value) => Buffer.from(Array.from({ length: width }, (_, at) => (value >>> (8 * at)) & 0xff)));

/** Members are `[name, content, { method, flags, mode }]`. Flag 8 puts the sizes after the data. */
export function zipOf(members) {
  const body = [];
  const directory = [];
  let offset = 0;
  for (const [name, content, { method = 8, flags = 0, mode = 0o100644 } = {}] of members) {
    const data = method === 8 ? deflateRawSync(content) : method === 93 ? zstd(content) : Buffer.from(content);
    const start = little(2, 20, flags, method, 0, 33);
    const sizes = little(4, crc32(content), data.length, Buffer.byteLength(content));
    const lengths = little(2, Buffer.byteLength(name), 0);
    const [before, after] = flags & 8 ? [little(4, 0, 0, 0), ["PK\x07\x08", ...sizes]] : [sizes, []];
    const entry = concat("PK\x03\x04", start, before, lengths, name, data, after);
    const rest = [...little(2, 0, 0, 0), ...little(4, mode << 16, offset)];
    directory.push(concat("PK\x01\x02\x14\x03", start, sizes, lengths, rest, name));
    body.push(entry);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const counts = little(2, 0, 0, members.length, members.length);
  return concat(Buffer.concat(body), listing, "PK\x05\x06", counts, little(4, listing.length, offset), "\0\0");
}

export function save(name, bytes) {
  const path = join(scratch, name);
  writeFileSync(path, bytes);
  return path;
}

const OPTIONS = { maxBytes: 1 << 28, htmlField: "html" };

/** Entries as plain values, with each page as a string. */
async function plain(source) {
  const entries = [];
  for await (const entry of source) {
    if (entry.kind !== "document") entries.push(entry);
    else if (entry.html instanceof Uint8Array) entries.push({ ...entry, html: Buffer.from(entry.html).toString() });
    else {
      const chunks = [];
      for await (const chunk of entry.html) chunks.push(Buffer.from(chunk));
      entries.push({ ...entry, html: Buffer.concat(chunks).toString() });
    }
  }
  return entries;
}

/** Opens an input, and closes it after the callback. */
export async function withSource(location, use, options = {}) {
  const source = await new SourceReader({ ...OPTIONS, ...options }).open(location);
  try {
    return await use(source);
  } finally {
    source.close();
  }
}

export const entriesAt = (location, options?, range?) =>
  withSource(location, (source) => plain(source.entries(range)), options);

export const entriesOf = (name, bytes, options?) => entriesAt({ path: save(name, bytes) }, options);

/** Splits a file into ranges far smaller than a run would, and reads each by itself. Undefined if it does not split. */
export async function inRanges(name, bytes, rangeBytes) {
  const path = save(name, bytes);
  const file = new LocalFile(path);
  const input = { stored: new ObjectWindow(file), options: OPTIONS, position: 0, formatOf };
  const ranges = await (await formatOf(name).load()).split(input, rangeBytes).finally(() => file.close());
  if (!ranges) return undefined;
  const entries = [];
  for (const range of JSON.parse(JSON.stringify(ranges))) entries.push(...(await entriesAt({ path }, {}, range)));
  return { ranges, entries };
}

/** Repeatable numbers below a limit. */
export function randomFrom(seed) {
  let count = 0;
  return (limit) => createHash("md5").update(`${seed} ${count++}`).digest().readUInt32LE() % limit;
}

export const offsetsOf = (parts) => {
  let offset = 0;
  return parts.map(({ length }) => {
    offset += length;
    return offset - length;
  });
};

/** Each entry as its page, or as `skip:` or `failure:` and the reason. */
export async function outcomesOf(name, bytes, options?) {
  return (await entriesOf(name, bytes, options)).map((entry) => entry.html ?? `${entry.kind}:${entry.reason}`);
}

export function withFlippedByte(bytes, position) {
  const copy = Buffer.from(bytes);
  copy[position] ^= 0x55;
  return copy;
}
