/** The WARC source (ISO 28500; versions 0.17 to 1.1): finds each record and its place, and stops at damage. */

import { ByteReader } from "./byte-reader.js";
import { decompressFile } from "./compression.js";
import { corrupt, cutShort, damage, failure } from "./damage.js";
import { LARGEST_HEADER_BYTES, readHeaderBlock } from "./header-block.js";
import { type Place, type SourceEntry, SourceError, type SourceOptions } from "./source.js";
import { readPayload, toEntry, type WarcRecord } from "./warc-record.js";

const VERSION_PREFIX = "WARC/";
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

export async function* readWarc(path: string | Buffer, { maxBytes }: SourceOptions): AsyncGenerator<SourceEntry> {
  const reader = new ByteReader(decompressFile(path));
  let place: Place = { key: "0", offset: 0 };
  try {
    if ((await reader.peek(3)).toString("utf8", 0, 3) === "\ufeff") reader.advance(3);
    let more = await skipLineEnds(reader);
    if (!more) throw new SourceError("truncated-archive", "the file holds no WARC record");
    while (more) {
      place = placeOf(reader);
      const member = reader.member?.position === reader.position ? reader.member : undefined;
      const record = await readRecordHeader(reader, place);
      const entry = await readBlock(reader, record, maxBytes);
      try {
        more = await endRecord(reader, member);
      } catch (error) {
        // Damage within a record's own gzip member, or where it should end, puts the record itself in doubt.
        if (member ? member === reader.member : error === WRONG_LENGTH) throw error;
        yield entry;
        place = placeOf(reader);
        throw error;
      }
      yield entry;
    }
  } catch (error) {
    yield damage(error, { offset: place.offset }, describe(place));
  } finally {
    await reader.close();
  }
}

/** A record that opens a gzip member has that member's offset, as in a CDX index. Any other is `member+distance`. */
function placeOf({ member, position }: ByteReader): Place {
  if (!member) return { key: String(position), offset: position };
  if (member.position >= position) return { key: String(member.offset), offset: member.offset };
  return { key: `${member.offset}+${position - member.position}`, offset: position };
}

function describe({ key, offset }: Place): string {
  return `offset ${offset}${key.includes("+") ? " after decompression" : ""}`;
}

async function readRecordHeader(reader: ByteReader, place: Place): Promise<WarcRecord> {
  if (!(await isAtRecord(reader))) throw corrupt(`no WARC record starts here ("${VERSION_PREFIX}" was expected)`);
  const header = await readHeaderBlock(reader, LARGEST_HEADER_BYTES);
  if (!header) {
    const isCut = (await reader.peek(0)).length < LARGEST_HEADER_BYTES;
    throw isCut ? cutShort("a record's header") : corrupt("the record's header does not end");
  }
  const length = header.fields.get("content-length") ?? "";
  if (!/^\d{1,15}$/.test(length)) throw corrupt("the record has no valid Content-Length");
  return { place, fields: header.fields, end: reader.position + Number(length) };
}

/** Consumes the record's block. A bad page fails alone; only damage to the file is thrown. */
async function readBlock(reader: ByteReader, record: WarcRecord, maxBytes: number): Promise<SourceEntry> {
  const payload = await readPayload(reader, record, maxBytes);
  if (!(await reader.skip(record.end - reader.position))) throw cutShort("a record");
  if (typeof payload === "string") return { kind: "skip", ...record.place, reason: payload };
  try {
    if (payload instanceof SourceError) throw payload;
    return await toEntry(record, payload, maxBytes);
  } catch (error) {
    return failure(error, record.place, `record at ${describe(record.place)}`);
  }
}

const WRONG_LENGTH = corrupt("the record does not end where its Content-Length says");

/** Moves on to the next record, which also brings a gzip member to its checksum. False at the end of the file. */
async function endRecord(reader: ByteReader, ownMember: ByteReader["member"]): Promise<boolean> {
  const end = reader.position;
  if (!(await skipLineEnds(reader))) return false;
  const isSuspect = ownMember ? ownMember === reader.member : reader.position - end < 2;
  if (isSuspect && !(await isAtRecord(reader))) throw WRONG_LENGTH;
  return true;
}

async function isAtRecord(reader: ByteReader): Promise<boolean> {
  const ahead = await reader.peek(VERSION_PREFIX.length);
  return VERSION_PREFIX.startsWith(ahead.toString("latin1", 0, VERSION_PREFIX.length));
}

/** Writers differ in how many line ends they put between records. False at the end of the file. */
async function skipLineEnds(reader: ByteReader): Promise<boolean> {
  for (;;) {
    const ahead = await reader.peek(1);
    let count = 0;
    while (ahead[count] === LINE_FEED || ahead[count] === CARRIAGE_RETURN) count++;
    reader.advance(count);
    if (count < ahead.length) return true;
    if (count === 0) return false;
  }
}
