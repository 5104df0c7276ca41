/** Reads a zip file from the front, by each entry's own header. The directory comes last, so any cut takes it. */

import type { ObjectWindow } from "../../storage/object-window.js";
import { type Content, PlainContent, search } from "../content.js";
import { archiveError, corrupt, cutShort, loss } from "../damage.js";
import type { Input, SourceFailure } from "../source.js";
import {
  DIRECTORY_HEADER,
  dataStart,
  LOCAL_HEADER,
  readLocalName,
  signatureOf,
  ZIP64_FIELD,
  type ZipEntry,
} from "./entries.js";

const DATA_DESCRIPTOR = "PK\x07\x08";
const DESCRIPTOR_BYTES = 16;
const ZIP64_DESCRIPTOR_BYTES = 24;
const SIZES_FOLLOW_DATA = 8;
/** Each may have cost a search to the end of the file. */
const MOST_ENDLESS_ENTRIES = 16;

/** The descriptor that ends some data is the first whose stated size is its own distance from the start. */
async function findDescriptor(content: Content, start: number, length: number): Promise<{ at: number; bytes: Buffer }> {
  for (let at = start; ; at++) {
    at = await search(content, DATA_DESCRIPTOR, at);
    const bytes = await content.from(at, length);
    if (bytes.length < length) throw cutShort("a member");
    if (bytes.readUInt32LE(8) === (at - start) % 2 ** 32) return { at, bytes };
  }
}

/** Also says where the next entry starts. Throws a SourceError where none is whole. */
async function readEntry(
  stored: ObjectWindow,
  content: Content,
  offset: number,
  start: number,
): Promise<[ZipEntry, number]> {
  const header = await stored.slice(offset, start - offset);
  if (header.length < start - offset) throw cutShort("a member");
  const { name, fields = [] } = readLocalName(header) ?? {};
  if (name === undefined) throw corrupt("the member's header is damaged");
  const flags = header.readUInt16LE(6);
  const zip64 = fields.find(({ id, data }) => id === ZIP64_FIELD && data.length >= 16)?.data;
  const entry: ZipEntry = {
    name,
    offset,
    size: zip64 ? Number(zip64.readBigUInt64LE(0)) : header.readUInt32LE(22),
    isRegularFile: true,
    flags,
    method: header.readUInt16LE(8),
    checksum: header.readUInt32LE(14),
    compressedSize: zip64 ? Number(zip64.readBigUInt64LE(8)) : header.readUInt32LE(18),
  };
  if (flags & SIZES_FOLLOW_DATA) {
    const length = zip64 ? ZIP64_DESCRIPTOR_BYTES : DESCRIPTOR_BYTES;
    const { at, bytes } = await findDescriptor(content, start, length);
    const size = zip64 ? Number(bytes.readBigUInt64LE(16)) : bytes.readUInt32LE(12);
    return [{ ...entry, size, checksum: bytes.readUInt32LE(4), compressedSize: at - start }, at + length];
  }
  if (start + entry.compressedSize > (stored.object.size ?? 0)) throw cutShort("a member");
  return [entry, start + entry.compressedSize];
}

/** Gives at least one failure, since a file is read so only when its directory is lost. */
export async function* scanEntries(input: Input): AsyncGenerator<ZipEntry | SourceFailure> {
  const { stored } = input;
  const size = stored.object.size ?? 0;
  const content = new PlainContent(input, stored);
  let endless = 0;
  /** A wrong size may have led past the next entry, so the search starts in the last one, unless that is a zip file. */
  let searchStart = 0;
  for (let offset = 0; ; ) {
    let isInZip = false;
    try {
      const isDirectory = signatureOf(await stored.from(offset, 4)) === DIRECTORY_HEADER;
      if (isDirectory) throw corrupt("the zip directory is cut short or damaged");
      const start = await dataStart(stored, offset);
      isInZip = signatureOf(await stored.from(start, 4)) === LOCAL_HEADER;
      searchStart = offset + 1;
      const [entry, end] = await readEntry(stored, content, offset, start);
      yield entry;
      [offset, searchStart] = [end, isInZip ? end : offset + 1];
    } catch (error) {
      const cause = archiveError(error);
      const isOver = isInZip || (cause.reason === "truncated-archive" && ++endless > MOST_ENDLESS_ENTRIES);
      let next = isOver ? size : await search(content, LOCAL_HEADER, searchStart);
      if (next === offset) next = await search(content, LOCAL_HEADER, offset + 1);
      // After a wrong size, what is lost is the rest of the last entry.
      const lost = next < offset ? searchStart - 1 : offset;
      yield loss(cause, { offset: lost }, `offset ${lost}`, next < size ? `offset ${next}` : undefined);
      if (next >= size) return;
      [offset, searchStart] = [next, next + 1];
    }
  }
}
