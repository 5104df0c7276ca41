/**
 * Inflates gzip member by member (RFC 1952). zlib's own gunzip runs members together, which hides the offsets that
 * WARC indexes use and lets a damaged record out before its checksum is seen.
 */

import { constants, crc32, gunzipSync, type ZlibOptions } from "node:zlib";
import { Byte } from "../../extractor/bytes.js";
import { orUndefined } from "../system-errors.js";
import {
  type Codec,
  CodecError,
  cutInside,
  type DecodedMember,
  type MemberInput,
  SMALL_MEMBER_INPUT,
  SMALL_MEMBER_OUTPUT,
} from "./codec.js";
import { inflate, LARGEST_STORED_BLOCK, storedBlocksAround, streamInflate, tryBlocks } from "./deflate.js";
import { release } from "./release.js";

const MAGIC = Buffer.from([0x1f, 0x8b, 0x08]);
const FIXED_HEADER_BYTES = 10;
const TRAILER_BYTES = 8;
const FLAG = { headerChecksum: 2, extra: 4, name: 8, comment: 16, reserved: 0xe0 };
/** The smallest output buffer that zlib takes. With that much to spare, it needs no second one to find the end. */
const SPARE_BYTES = 64;
/** A run this small is still in the processor's cache when its pages are read. */
const RUN_BYTES = 256 << 10;
const MOST_MEMBERS_IN_RUN = 64;

/** Also true of as much of the magic as the bytes have room for. */
function hasMagic(stored: Buffer, index: number): boolean {
  for (let at = 0; at < MAGIC.length && index + at < stored.length; at++) {
    if (stored[index + at] !== MAGIC[at]) return false;
  }
  return index <= stored.length;
}

/** Throws a CodecError unless a whole header opens the bytes. */
function headerLength(stored: Buffer): number {
  const flags = stored[3];
  if (!hasMagic(stored, 0) || flags & FLAG.reserved) throw new CodecError("other-data", "the data here is not gzip");
  let length = FIXED_HEADER_BYTES;
  if (flags & FLAG.extra) length += 2 + (stored[length] | (stored[length + 1] << 8));
  if (flags & FLAG.name) length = stored.indexOf(0, length) + 1 || Infinity;
  if (flags & FLAG.comment) length = stored.indexOf(0, length) + 1 || Infinity;
  if (flags & FLAG.headerChecksum) length += 2;
  if (length > stored.length) throw cutInside("a gzip header");
  return length;
}

function checkTrailer(stored: Buffer, at: number, checksum: number, size: number): void {
  if (stored.length < at + TRAILER_BYTES) throw cutInside("gzip data");
  if (stored.readUInt32LE(at) !== checksum || stored.readUInt32LE(at + 4) !== size % 2 ** 32) {
    throw new CodecError("corrupt", "the gzip checksum is wrong");
  }
}

/** A member states its size just before the next one starts. A right guess saves a copy; a wrong one does no harm. */
function guessSize(stored: Buffer): number {
  const next = stored.indexOf(MAGIC, FIXED_HEADER_BYTES);
  const size = stored.readUInt32LE((next < 0 ? stored.length : next) - 4);
  return size < SMALL_MEMBER_OUTPUT ? size : 256 << 10;
}

function decodeSmall(stored: Buffer): DecodedMember | undefined {
  try {
    const start = headerLength(stored);
    const options = { chunkSize: guessSize(stored) + SPARE_BYTES, maxOutputLength: SMALL_MEMBER_OUTPUT };
    const { bytes, storedLength } = inflate(stored.subarray(start), options);
    checkTrailer(stored, start + storedLength, crc32(bytes), bytes.length);
    return { bytes, storedLength: start + storedLength + TRAILER_BYTES };
  } catch {
    return undefined;
  }
}

/**
 * Setting zlib up costs more than inflating a WARC request record, so gunzip gets many members at once. Each magic is
 * taken for the start of one, with a size before it. Every true start is among them and no size is 0, so if the sizes
 * add up to what comes out, none was false.
 */
function decodeRun(stored: Buffer): DecodedMember[] | undefined {
  const ends: number[] = [];
  let total = 0;
  for (let end = 0; total < RUN_BYTES && ends.length < MOST_MEMBERS_IN_RUN; ) {
    end = stored.indexOf(MAGIC, end + FIXED_HEADER_BYTES);
    const size = end < 0 ? 0 : stored.readUInt32LE(end - 4);
    if (size === 0 || total + size > SMALL_MEMBER_OUTPUT) break;
    ends.push(end);
    total += size;
  }
  if (ends.length === 0) return undefined;
  try {
    const bytes = gunzipSync(stored.subarray(0, ends.at(-1)), {
      chunkSize: total + SPARE_BYTES,
      maxOutputLength: total,
    });
    if (bytes.length !== total) return undefined;
    let position = 0;
    return ends.map((end, index) => {
      const start = position;
      position += stored.readUInt32LE(end - 4);
      return { bytes: bytes.subarray(start, position), storedLength: end - (ends[index - 1] ?? 0) };
    });
  } catch {
    return undefined;
  }
}

/**
 * Inflates a member as browsers do, who ignore its trailer and whatever follows, so that servers get away with anything
 * there. Only what shows damaged content is heeded: a true trailer with an unrelated checksum, or more compressed data.
 */
export function gunzipLeniently(stored: Buffer, options: ZlibOptions): Buffer {
  const data = stored.subarray(headerLength(stored));
  const { bytes, storedLength } = inflate(data, options);
  const rest = data.subarray(storedLength);
  const isSizeAt = (at: number): boolean => Math.abs(stored.readUInt32LE(at) - bytes.length) < bytes.length / 2;
  // Damage can make the data end a little before its trailer, or inside it. The data's own last bytes are no size.
  const endsInSize = rest.length > 0 && isSizeAt(stored.length - 4);
  if (rest.length < TRAILER_BYTES) {
    const isSizeAlone = rest.length === 4 && rest.readUInt32LE(0) === bytes.length;
    if (endsInSize && !isSizeAlone) throw new CodecError("corrupt", "the gzip checksum is wrong");
    return bytes;
  }
  const checksum = crc32(bytes);
  const isRelated = [0, 1, 2, 3].filter((at) => rest[at] === ((checksum >>> (8 * at)) & 0xff)).length > 1;
  if (isRelated || [0, checksum].includes(rest.readUInt32BE(0))) return bytes;
  const isTrueTrailer = endsInSize || isSizeAt(stored.length - rest.length + 4);
  const goesOn = rest.subarray(2 * TRAILER_BYTES, 1024).some((byte) => byte > 0 && byte < Byte.Tab);
  if (isTrueTrailer || goesOn) throw new CodecError("corrupt", "the gzip checksum is wrong");
  return bytes;
}

/** What the first bytes of gzip data give, or undefined if they are damaged. */
export function gunzipHead(head: Buffer): Buffer | undefined {
  return orUndefined(() => gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }));
}

async function* stream(input: MemberInput): AsyncGenerator<Buffer> {
  input.position += headerLength(await input.peek(SMALL_MEMBER_INPUT));
  let checksum = 0;
  let size = 0;
  for await (const bytes of streamInflate(input, "gzip")) {
    checksum = crc32(bytes, checksum);
    size += bytes.length;
    yield bytes;
  }
  checkTrailer(await input.peek(TRAILER_BYTES), 0, checksum, size);
  input.position += TRAILER_BYTES;
}

/** Deflate stores what it cannot shrink, so a gzip file inside a member shows through, members and all. */
function isInStoredBlock(stored: Buffer, index: number): boolean {
  for (const end of storedBlocksAround(stored, index)) {
    if (hasMagic(stored, end + TRAILER_BYTES)) return true;
    const rest = end < stored.length ? tryBlocks(stored.subarray(end)) : undefined;
    if (rest === Infinity || (rest !== undefined && hasMagic(stored, end + rest + TRAILER_BYTES))) return true;
  }
  return false;
}

function opensMember(stored: Buffer, index: number): boolean {
  const member = stored.subarray(index);
  try {
    const isSound = decodeSmall(member) !== undefined || tryBlocks(member.subarray(headerLength(member))) === Infinity;
    return isSound && !isInStoredBlock(stored, index);
  } catch {
    return false;
  }
}

export const gzip: Codec = {
  name: "gzip",
  magic: MAGIC,
  longestVerbatimRun: LARGEST_STORED_BLOCK,
  decodeSmall,
  decodeRun,
  release,
  stream,
  opensMember,
};
