/** What the two headers of a zip entry share (PKWARE's APPNOTE), and the entry's content. */

import { isUtf8 } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl from "yauzl";
import { Byte } from "../../extractor/bytes.js";
import { MemberInput } from "../../storage/codecs/codec.js";
import { decompress } from "../../storage/codecs/codecs.js";
import { streamInflate } from "../../storage/codecs/deflate.js";
import { ObjectWindow, readableOf } from "../../storage/object-window.js";
import { corrupt, cutShort, decodeWithin, encodedLimit, tooLarge, unsupported } from "../damage.js";
import { CORRUPT_MEMBER, type Member, type MemberContent } from "../members.js";
import { decodePage } from "../page.js";
import { type Input, SourceError } from "../source.js";

export const LOCAL_HEADER = "PK\x03\x04";
export const DIRECTORY_HEADER = "PK\x01\x02";
export const LOCAL_HEADER_BYTES = 30;
export const ZIP64_FIELD = 1;
const UNICODE_PATH_FIELD = 0x7075;
const FLAG = { encrypted: 1, utf8: 0x800 };
const METHOD = { stored: 0, deflate: 8, zstd: 93 };
const METHODS = Object.values(METHOD);
const OTHER_METHODS: Record<number, string> = { 9: "Deflate64", 12: "bzip2", 14: "LZMA", 95: "xz", 98: "PPMd" };

export interface ZipEntry extends Member {
  flags: number;
  method: number;
  checksum: number;
  compressedSize: number;
  /** For an entry of the directory whose header is not at its offset. */
  findHeader?(entry: Member): Promise<number | undefined>;
}

export const signatureOf = (bytes: Buffer, at = 0): string => bytes.toString("latin1", at, at + 4);

/** A damaged field costs only what it would have added. */
export function parseExtraFields(bytes: Buffer): yauzl.ExtraField[] {
  try {
    return yauzl.parseExtraFields(bytes);
  } catch {
    return [];
  }
}

/** In Shift_JIS and Big5, the second byte of a character may be that of a backslash. */
function isInCharacter(name: Buffer, index: number): boolean {
  return ["shift_jis", "big5"].some((encoding) => {
    const text = new TextDecoder(encoding).decode(name.subarray(0, index + 1));
    return !/[\\\ufffd\ue000-\uf8ff]$/.test(text);
  });
}

/** macOS and Linux write UTF-8 names without saying so. Other names are in code page 437, unless a field has more. */
export function decodeName(raw: Buffer, flags: number, fields: yauzl.ExtraField[]): string {
  if (isUtf8(raw)) return yauzl.getFileNameLowLevel(flags | FLAG.utf8, raw, fields, false);
  if (fields.some(({ id }) => id === UNICODE_PATH_FIELD)) return yauzl.getFileNameLowLevel(flags, raw, fields, false);
  const name = raw.map((byte, index) =>
    byte === Byte.Backslash && isInCharacter(raw, index) ? Byte.Underscore : byte,
  );
  return yauzl.getFileNameLowLevel(flags, name as Buffer, fields, false);
}

/** Of the local header that opens the bytes. Undefined if that is cut short or damaged. */
export function readLocalName(header: Buffer): { name: string; fields: yauzl.ExtraField[] } | undefined {
  if (header.length < LOCAL_HEADER_BYTES) return undefined;
  const nameEnd = LOCAL_HEADER_BYTES + header.readUInt16LE(26);
  const raw = header.subarray(LOCAL_HEADER_BYTES, nameEnd);
  if (header.length < nameEnd || raw.includes(0)) return undefined;
  const fields = parseExtraFields(header.subarray(nameEnd, nameEnd + header.readUInt16LE(28)));
  return { name: decodeName(raw, header.readUInt16LE(6), fields), fields };
}

/** Where the data of the entry whose header is at an offset starts. */
export async function dataStart(stored: ObjectWindow, offset: number): Promise<number> {
  const header = await stored.from(offset, LOCAL_HEADER_BYTES);
  if (!LOCAL_HEADER.startsWith(signatureOf(header))) throw corrupt("no zip entry starts here");
  if (header.length < LOCAL_HEADER_BYTES) throw cutShort("a member, or before the zip directory");
  return offset + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
}

/** Throws a SourceError unless the entry is there, and of a kind that we read. */
async function findData(stored: ObjectWindow, entry: ZipEntry): Promise<number> {
  const { flags, method, offset } = entry;
  if (flags & FLAG.encrypted) throw unsupported("the member is encrypted; unpack the file with its password first");
  if (!METHODS.includes(method)) {
    const name = OTHER_METHODS[method] ?? `method ${method}`;
    throw unsupported(`the member is compressed with ${name}; unpack the file first`);
  }
  try {
    return await dataStart(stored, offset);
  } catch (error) {
    const moved = error instanceof SourceError ? await entry.findHeader?.(entry) : undefined;
    if (moved === undefined) throw error;
    return dataStart(stored, moved);
  }
}

export function memberContent(input: Input, entry: ZipEntry): MemberContent {
  const { stored } = input;
  const { maxBytes } = input.options;
  const { method, size, compressedSize } = entry;
  const check = (checksum: number): void => {
    if (checksum !== entry.checksum) throw new SourceError(CORRUPT_MEMBER, "the member's checksum is wrong");
  };
  return {
    hasChecksum: true,
    async whole() {
      const start = await findData(stored, entry);
      if (compressedSize > encodedLimit(maxBytes)) throw tooLarge(maxBytes);
      let bytes = await stored.slice(start, compressedSize);
      // A member such as `a.html.gz` can be larger than the page in it, so the limit is never below the stated size.
      const largest = Math.max(size, maxBytes);
      if (method === METHOD.deflate) bytes = decodeWithin(inflateRawSync, bytes, largest, CORRUPT_MEMBER, size);
      if (method === METHOD.zstd) bytes = await decodePage(bytes, largest, CORRUPT_MEMBER);
      check(crc32(bytes));
      return bytes;
    },
    async *chunks() {
      const start = await findData(stored, entry);
      let chunks = stored.chunks(start, start + compressedSize);
      if (method === METHOD.deflate) chunks = streamInflate(new MemberInput(stored, start), "deflate");
      if (method === METHOD.zstd) chunks = decompress(new ObjectWindow(readableOf(chunks)));
      let checksum = 0;
      for await (const chunk of chunks) {
        checksum = crc32(chunk, checksum);
        input.position += Math.floor((chunk.length * compressedSize) / Math.max(size, 1));
        yield chunk;
      }
      check(checksum);
    },
  };
}
