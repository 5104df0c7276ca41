/**
 * Inflates a gzip file member by member (RFC 1952). zlib's own gunzip runs members together, which hides the offsets
 * that WARC indexes use and lets a damaged record out before its checksum is seen.
 */

import { createInflateRaw, type InflateRaw, inflateRawSync } from "node:zlib";
import { crc32 } from "@node-rs/crc32";
import type { Chunk } from "./byte-reader.js";
import { corrupt, cutShort } from "./damage.js";
import type { FileWindow } from "./file-window.js";

const MAGIC = Buffer.from([0x1f, 0x8b, 0x08]);
const FIXED_HEADER_BYTES = 10;
const TRAILER_BYTES = 8;
const FLAG = { headerChecksum: 2, extra: 4, name: 8, comment: 16 };

/** A member within both sizes is inflated in one call on this thread. A larger one is streamed. */
const SMALL_MEMBER_INPUT = 1 << 20;
const SMALL_MEMBER_OUTPUT = 16 << 20;

/** Deflate expands at most 1,032 times, so this also bounds what one step of a stream can give. */
const LARGEST_PIECE = 64 << 10;
const SMALLEST_PIECE = 64;

export async function* gunzipMembers(file: FileWindow): AsyncGenerator<Chunk> {
  for (let position = 0; position < file.size; position = skipPadding(file, position)) {
    const memberOffset = position;
    const input = file.from(position, SMALL_MEMBER_INPUT);
    const member = inflateSmallMember(input);
    if (member) {
      yield { bytes: member.bytes, memberOffset };
      position += member.length;
    } else {
      yield { bytes: Buffer.alloc(0), memberOffset };
      position = yield* streamMember(file, position + headerLength(input));
    }
  }
}

/** Tape and block devices pad a file with zeros, and gzip itself passes over them. */
function skipPadding(file: FileWindow, start: number): number {
  let position = start;
  for (;;) {
    const bytes = file.from(position, 1);
    if (bytes.length === 0) return file.size;
    let index = 0;
    while (index < bytes.length && bytes[index] === 0) index++;
    position += index;
    if (index < bytes.length) return position;
  }
}

function headerLength(input: Buffer): number {
  if (MAGIC.some((byte, index) => index < input.length && input[index] !== byte)) {
    throw corrupt("the data here is not gzip");
  }
  const flags = input[3];
  let length = FIXED_HEADER_BYTES;
  if (flags & FLAG.extra) length += 2 + (input[length] | (input[length + 1] << 8));
  if (flags & FLAG.name) length = input.indexOf(0, length) + 1 || Infinity;
  if (flags & FLAG.comment) length = input.indexOf(0, length) + 1 || Infinity;
  if (flags & FLAG.headerChecksum) length += 2;
  if (length > input.length) throw cutShort("a gzip header");
  return length;
}

function checkTrailer(trailer: Buffer, checksum: number, size: number): void {
  if (trailer.length < TRAILER_BYTES) throw cutShort("gzip data");
  if (trailer.readUInt32LE(0) !== checksum || trailer.readUInt32LE(4) !== size % 2 ** 32) {
    throw corrupt("the gzip checksum is wrong, so what was read from this gzip stream may be wrong too");
  }
}

/** A member states its size just before the next one starts. A right guess saves a copy; a wrong one does no harm. */
function guessSize(input: Buffer): number {
  const next = input.indexOf(MAGIC, FIXED_HEADER_BYTES);
  const size = next < 0 ? Infinity : input.readUInt32LE(next - 4);
  return size < SMALL_MEMBER_OUTPUT ? size : 256 << 10;
}

/** The member at the start of the input, checked. Undefined if it is large or damaged: streaming it tells which. */
function inflateSmallMember(input: Buffer): { bytes: Buffer; length: number } | undefined {
  try {
    const start = headerLength(input);
    const options = { info: true, chunkSize: guessSize(input) + 64, maxOutputLength: SMALL_MEMBER_OUTPUT };
    // The typings do not know that `info` changes the result.
    const { buffer, engine } = inflateRawSync(input.subarray(start), options) as unknown as {
      buffer: Buffer;
      engine: InflateRaw;
    };
    const end = start + engine.bytesWritten;
    checkTrailer(input.subarray(end), crc32(buffer), buffer.length);
    return { bytes: buffer, length: end + TRAILER_BYTES };
  } catch {
    return undefined;
  }
}

/** Streams the deflate data that starts at a position, and returns the position after the member. */
async function* streamMember(file: FileWindow, start: number): AsyncGenerator<Chunk, number> {
  const inflate = createInflateRaw({ chunkSize: 1 << 20 });
  const output: Buffer[] = [];
  let fed = 0;
  let settle: (error?: Error | null) => void;
  inflate.on("data", (bytes: Buffer) => output.push(bytes)).on("error", (error) => settle(error));

  const feed = (): Promise<Error | null | undefined> => {
    // zlib drops the output of a step that fails. Steps start small, so that a small file loses next to nothing.
    const piece = file.slice(start + fed, Math.min(LARGEST_PIECE, SMALLEST_PIECE + Math.floor(fed / 32)));
    if (piece.length === 0) throw cutShort("gzip data");
    fed += piece.length;
    return new Promise((resolve) => {
      settle = resolve;
      inflate.write(piece, resolve);
    });
  };

  let checksum = 0;
  let size = 0;
  try {
    let step: ReturnType<typeof feed> | undefined = feed();
    while (step) {
      const error: Error | null | undefined = await step;
      const ready = output.splice(0);
      const goesOn: boolean = !error && inflate.bytesWritten === fed;
      // The next step runs on zlib's thread while the caller works on this one's output.
      step = goesOn && start + fed < file.size ? feed() : undefined;
      for (const bytes of ready) {
        checksum = crc32(bytes, checksum);
        size += bytes.length;
        yield { bytes };
      }
      if (error) throw corrupt(`bad gzip data (${error.message})`);
    }
    const end = start + inflate.bytesWritten;
    checkTrailer(file.slice(end, TRAILER_BYTES), checksum, size);
    return end + TRAILER_BYTES;
  } finally {
    inflate.destroy();
  }
}
