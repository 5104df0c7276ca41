/** Builds the archives that tests read, and reads them back as plain values. */

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { Encoder } from "@toondepauw/node-zstd";
import { pack } from "tar-stream";
import { afterAll } from "vitest";
import { archiveFormat, loadSource } from "../src/sources/formats.js";

export const scratch = mkdtempSync(join(tmpdir(), "corpus-extract-archives-"));
afterAll(() => rmSync(scratch, { recursive: true }));

export const concat = (...parts) => Buffer.concat(parts.flat().map((part) => Buffer.from(part)));
export const zstd = (bytes) => new Encoder(3).encodeSync(Buffer.from(bytes));
export const gzipEach = (records) => concat(records.map((record) => gzipSync(record)));

/** A page that differs for each number and does not compress to nothing. */
export function page(number, words = 40) {
  const word = (index) => crc32(`${number} ${index}`).toString(36);
  return `<title>Page ${number}</title><p>${Array.from({ length: words }, (_, index) => word(index)).join(" ")}</p>`;
}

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

/** Every entry of an archive, with each page as a string. */
export async function entriesOf(name, bytes, options = {}) {
  const source = await loadSource(archiveFormat(name));
  const entries = [];
  for await (const entry of source(save(name, bytes), { maxBytes: 1 << 28, htmlField: "html", ...options })) {
    entries.push(entry.kind === "document" ? { ...entry, html: Buffer.from(entry.html).toString() } : entry);
  }
  return entries;
}

/** Each entry as its page, or as `skip:` or `failure:` and the reason. */
export async function outcomesOf(name, bytes, options?) {
  return (await entriesOf(name, bytes, options)).map((entry) => entry.html ?? `${entry.kind}:${entry.reason}`);
}

export function withFlippedByte(bytes, position) {
  const copy = Buffer.from(bytes);
  copy[position] ^= 0x55;
  return copy;
}
