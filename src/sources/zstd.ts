/** Streams Zstandard data (RFC 8878) through the reference decoder, built as WebAssembly. */

import { ZSTDDecoder } from "zstddec/stream";
import { corrupt, cutShort, unsupported } from "./damage.js";

const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a50;
const BLOCK_HEADER_BYTES = 3;
const RUN_LENGTH_BLOCK = 1;
const CHECKSUM_BYTES = 4;
/** The reference decoder's own limit, which `zstd --long` stays within unless it is given a number. */
const LARGEST_WINDOW_LOG = 27;

const decoder = new ZSTDDecoder();

/** Must resolve before `unzstd` is used. */
export const ready: Promise<void> = decoder.init();

/**
 * The decompressed bytes, in buffers of at most 128 KiB that the caller may keep. Throws a SourceError at damage,
 * after every block before it.
 *
 * zstddec ignores the decoder's errors and calls it again for ever. A sound block takes exactly one call, so we feed
 * one block at a time, and a second call for the same block means that it failed.
 */
export function* unzstd(chunks: Iterable<Buffer>): Generator<Buffer> {
  const pieces = splitFrames(new Input(chunks[Symbol.iterator]()));
  let calls = 0;
  let stopped = false;
  let inputError: unknown;

  // Never throws: zstddec frees its memory only when its input ends.
  function* feed(): Generator<Buffer> {
    try {
      for (const piece of pieces) {
        calls = 0;
        yield piece;
        if (stopped) return;
      }
    } catch (error) {
      inputError = error;
    }
  }

  const output = decoder.decodeStreaming(feed());
  const next = (): Uint8Array | undefined => {
    try {
      return output.next().value ?? undefined;
    } catch {
      inputError ??= cutShort("zstd data");
      return undefined;
    }
  };
  try {
    for (let bytes = next(); bytes; bytes = next()) {
      if (++calls > 1)
        throw corrupt("bad zstd data or checksum, so what was read from this zstd frame may be wrong too");
      if (bytes.length > 0) yield Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    if (inputError) throw inputError;
  } finally {
    stopped = true;
    next();
  }
}

/** Each frame's header, then its blocks. The checksum goes with the last block, which is held back if it is wrong. */
function* splitFrames(input: Input): Generator<Buffer> {
  while (input.has(1)) {
    const magic = input.peek(4).readUInt32LE(0);
    if (magic >>> 4 === SKIPPABLE_MAGIC >>> 4) {
      input.skip(input.take(8).readUInt32LE(4));
      continue;
    }
    if (magic !== FRAME_MAGIC) throw corrupt("the data here is not zstd");
    const { length, hasChecksum } = readFrameHeader(input);
    yield input.take(length);
    for (let last = false; !last; ) {
      const header = input.peek(BLOCK_HEADER_BYTES).readUIntLE(0, BLOCK_HEADER_BYTES);
      last = (header & 1) === 1;
      const size = ((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3;
      yield input.take(BLOCK_HEADER_BYTES + size + (last && hasChecksum ? CHECKSUM_BYTES : 0));
    }
  }
}

function readFrameHeader(input: Input): { length: number; hasChecksum: boolean } {
  const descriptor = input.peek(5)[4];
  const singleSegment = (descriptor & 0x20) !== 0;
  const dictionaryStart = singleSegment ? 5 : 6;
  const dictionaryEnd = dictionaryStart + [0, 1, 2, 4][descriptor & 3];
  const length = dictionaryEnd + [singleSegment ? 1 : 0, 2, 4, 8][descriptor >> 6];
  const header = input.peek(length);
  if (header.subarray(dictionaryStart, dictionaryEnd).some((byte) => byte !== 0)) {
    throw unsupported("the zstd data needs a dictionary; decompress it first");
  }
  const statedSize = length - dictionaryEnd >= 4 ? header.readUInt32LE(dictionaryEnd) : 0;
  if (singleSegment ? statedSize > 2 ** LARGEST_WINDOW_LOG : 10 + (header[5] >> 3) > LARGEST_WINDOW_LOG) {
    throw unsupported("the zstd window is over 128 MiB; decompress the file first with zstd -d --long=31");
  }
  return { length, hasChecksum: (descriptor & 4) !== 0 };
}

/** Exact numbers of bytes from chunks of any size. A chunk is not used again once the next has been asked for. */
class Input {
  private bytes: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: Iterator<Buffer>) {}

  has(length: number): boolean {
    while (this.bytes.length < length) {
      const rest = Buffer.from(this.bytes);
      const { done, value } = this.chunks.next();
      if (done) return false;
      this.bytes = rest.length > 0 ? Buffer.concat([rest, value]) : value;
    }
    return true;
  }

  peek(length: number): Buffer {
    if (!this.has(length)) throw cutShort("zstd data");
    return this.bytes.subarray(0, length);
  }

  take(length: number): Buffer {
    const taken = this.peek(length);
    this.bytes = this.bytes.subarray(length);
    return taken;
  }

  skip(length: number): void {
    for (let left = length; left > 0; ) left -= this.take(Math.min(left, this.bytes.length || 1)).length;
  }
}
