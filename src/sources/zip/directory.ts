/** The directory at the end of a zip file, and those of any zip files that were joined before it. */

import { ObjectWindow } from "../../storage/object-window.js";
import {
  DIRECTORY_HEADER,
  decodeName,
  LOCAL_HEADER,
  parseExtraFields,
  signatureOf,
  ZIP64_FIELD,
  type ZipEntry,
} from "./entries.js";
import { MovedHeaders } from "./moved-headers.js";

const END_RECORD = "PK\x05\x06";
const END_RECORD_BYTES = 22;
const ZIP64_END_RECORD = "PK\x06\x06";
const ZIP64_END_RECORD_BYTES = 56;
const ZIP64_LOCATOR = "PK\x06\x07";
const ZIP64_LOCATOR_BYTES = 20;
const LONGEST_END_BYTES = ZIP64_END_RECORD_BYTES + ZIP64_LOCATOR_BYTES + END_RECORD_BYTES + 0xffff;
const HEADER_BYTES = 46;
const BATCH_BYTES = 1 << 20;
/** A field with this value stands in the zip64 field. */
const SEE_ZIP64 = 0xffffffff;
const UNIX_FILE_TYPE = 0o170000;
const UNIX_LINK = 0o120000;

/** A directory, or a stretch of one. Writers without zip64 let the count of entries wrap, so only its size is used. */
export interface Directory {
  start: number;
  end: number;
  /** Where its zip file starts, which its offsets count from. */
  base: number;
}

export interface ListedEntry extends ZipEntry {
  /** Where the directory's next header starts. */
  listedUpTo: number;
}

/** The directory of the zip file that ends at an offset, but for padding. */
async function findDirectory(stored: ObjectWindow, fileEnd: number): Promise<Directory | undefined> {
  const tailStart = Math.max(0, fileEnd - LONGEST_END_BYTES);
  const tail = await stored.slice(tailStart, fileEnd - tailStart);
  for (let at = tail.length - END_RECORD_BYTES; at >= 0; at--) {
    at = tail.lastIndexOf(END_RECORD, at, "latin1");
    if (at < 0) break;
    const end = at + END_RECORD_BYTES + tail.readUInt16LE(at + 20);
    if (end > tail.length || /[^\0\s]/.test(tail.toString("latin1", end))) continue;
    const isZip64 = at >= ZIP64_LOCATOR_BYTES && signatureOf(tail, at - ZIP64_LOCATOR_BYTES) === ZIP64_LOCATOR;
    const record = isZip64
      ? tail.lastIndexOf(ZIP64_END_RECORD, at - ZIP64_LOCATOR_BYTES - ZIP64_END_RECORD_BYTES, "latin1")
      : at;
    if (record < 0 || (isZip64 && record + ZIP64_END_RECORD_BYTES > at)) break;
    const size = isZip64 ? Number(tail.readBigUInt64LE(record + 40)) : tail.readUInt32LE(at + 12);
    const offset = isZip64 ? Number(tail.readBigUInt64LE(record + 48)) : tail.readUInt32LE(at + 16);
    const start = tailStart + record - size;
    return start >= offset ? { start, end: start + size, base: start - offset } : undefined;
  }
  return undefined;
}

/** The headers, in batches that end with a whole one. They stop short at damage. */
async function* headerBatches(stored: ObjectWindow, { start, end }: Directory): AsyncGenerator<Buffer[]> {
  for (let position = start; position < end; ) {
    const bytes = await stored.slice(position, Math.min(end - position, BATCH_BYTES));
    const headers: Buffer[] = [];
    let at = 0;
    while (at + HEADER_BYTES <= bytes.length && signatureOf(bytes, at) === DIRECTORY_HEADER) {
      const next =
        at + HEADER_BYTES + bytes.readUInt16LE(at + 28) + bytes.readUInt16LE(at + 30) + bytes.readUInt16LE(at + 32);
      if (next > bytes.length) break;
      headers.push(bytes.subarray(at, next));
      at = next;
    }
    if (at === 0) return;
    position += at;
    yield headers;
  }
}

async function isWhole(stored: ObjectWindow, directory: Directory): Promise<boolean> {
  let end = directory.start;
  for await (const headers of headerBatches(stored, directory)) for (const { length } of headers) end += length;
  return end === directory.end;
}

/** In the file's order. Undefined unless they are whole and account for every member. */
export async function findDirectories({ object }: ObjectWindow): Promise<Directory[] | undefined> {
  const stored = new ObjectWindow(object, 0);
  const directories: Directory[] = [];
  for (let end = object.size ?? 0; end > 0; end = directories[0].base) {
    const directory = await findDirectory(stored, end);
    if (!directory) {
      // The program of a self-extracting file is no loss.
      if (signatureOf(await stored.from(0, 4)) === LOCAL_HEADER) return undefined;
      break;
    }
    if (!(await isWhole(stored, directory))) return undefined;
    directories.unshift(directory);
  }
  return directories.length > 0 ? directories : undefined;
}

/** It reads through a window of its own, so that the members can be read meanwhile. */
export async function* listEntries({ object }: ObjectWindow, directory: Directory): AsyncGenerator<ListedEntry> {
  const moved = new MovedHeaders(object);
  let listedUpTo = directory.start;
  for await (const headers of headerBatches(new ObjectWindow(object, 0), directory)) {
    for (const header of headers) {
      const nameEnd = HEADER_BYTES + header.readUInt16LE(28);
      const fields = parseExtraFields(header.subarray(nameEnd, nameEnd + header.readUInt16LE(30)));
      const zip64 = fields.find(({ id }) => id === ZIP64_FIELD)?.data;
      let taken = 0;
      const wide = (at: number): number => {
        const value = header.readUInt32LE(at);
        return value === SEE_ZIP64 && zip64 && zip64.length >= 8 * ++taken
          ? Number(zip64.readBigUInt64LE(8 * taken - 8))
          : value;
      };
      const flags = header.readUInt16LE(8);
      listedUpTo += header.length;
      yield {
        name: decodeName(header.subarray(HEADER_BYTES, nameEnd), flags, fields),
        // In the order in which the zip64 field has them.
        size: wide(24),
        compressedSize: wide(20),
        offset: directory.base + wide(42),
        isRegularFile: (header.readUInt16LE(40) & UNIX_FILE_TYPE) !== UNIX_LINK,
        flags,
        method: header.readUInt16LE(10),
        checksum: header.readUInt32LE(16),
        findHeader: moved.find,
        listedUpTo,
      };
    }
  }
}
