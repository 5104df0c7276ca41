/** The outline of a Zstandard frame (RFC 8878): its header and the sizes of its blocks, read without decoding them. */

import { CodecError, cutInside } from "./codec.js";

export const FRAME_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
export const LONGEST_HEADER_BYTES = 18;
export const BLOCK_HEADER_BYTES = 3;
export const LARGEST_BLOCK_BYTES = 128 << 10;
export const CHECKSUM_BYTES = 4;
export const LARGEST_DICTIONARY_BYTES = 32 << 20;
const SKIPPABLE_MAGIC = 0x184d2a50;
export const SKIPPABLE_HEADER_BYTES = 8;
const RUN_LENGTH_BLOCK = 1;
const RESERVED_BLOCK = 3;
const RESERVED_BIT = 8;
/** The reference decoder's own limit, which `zstd --long` stays within unless it is given a number. */
const LARGEST_WINDOW_LOG = 27;

export interface FrameHeader {
  length: number;
  hasChecksum: boolean;
  needsDictionary: boolean;
}

export const cutInsideFrame = (): CodecError => cutInside("zstd data");

/** The length of the skippable frame that opens the bytes, if one does. */
export function skippableLength(stored: Buffer): number | undefined {
  if (stored.length < SKIPPABLE_HEADER_BYTES || stored.readUInt32LE(0) >>> 4 !== SKIPPABLE_MAGIC >>> 4)
    return undefined;
  return SKIPPABLE_HEADER_BYTES + stored.readUInt32LE(4);
}

/** Throws a CodecError unless the bytes open with a header that we can follow. */
export function readFrameHeader(stored: Buffer): FrameHeader {
  const magic = stored.subarray(0, FRAME_MAGIC.length);
  if (!magic.equals(FRAME_MAGIC.subarray(0, magic.length)))
    throw new CodecError("other-data", "the data here is not zstd");
  const descriptor = stored[4];
  const isSingleSegment = (descriptor & 0x20) !== 0;
  const sizeStart = (isSingleSegment ? 5 : 6) + [0, 1, 2, 4][descriptor & 3];
  const length = sizeStart + [isSingleSegment ? 1 : 0, 2, 4, 8][descriptor >> 6];
  if (length > stored.length) throw cutInsideFrame();
  const statedSize = length - sizeStart >= 4 ? stored.readUIntLE(sizeStart, Math.min(length - sizeStart, 6)) : 0;
  if (isSingleSegment ? statedSize > 2 ** LARGEST_WINDOW_LOG : 10 + (stored[5] >> 3) > LARGEST_WINDOW_LOG) {
    const cause = "the zstd window is over 128 MiB; decompress the file first with zstd -d --long=31";
    throw new CodecError("unsupported", cause);
  }
  return { length, hasChecksum: (descriptor & 4) !== 0, needsDictionary: (descriptor & 3) !== 0 };
}

export interface Blocks {
  /** Where the last whole one ends, with the frame's checksum if it is the frame's last. */
  end: number;
  endsFrame: boolean;
}

/** Passes over whole blocks that give at most `mostOutput` bytes. Throws a CodecError if not even one is there. */
export function passBlocks(stored: Buffer, start: number, { hasChecksum }: FrameHeader, mostOutput: number): Blocks {
  let end = start;
  for (let room = mostOutput; room >= LARGEST_BLOCK_BYTES; room -= LARGEST_BLOCK_BYTES) {
    if (end + BLOCK_HEADER_BYTES > stored.length) break;
    const header = stored.readUIntLE(end, BLOCK_HEADER_BYTES);
    const [endsFrame, type, size] = [(header & 1) === 1, (header >> 1) & 3, header >> 3];
    // Zeros read as empty blocks, of which no writer gives two in a row.
    const isZeros = header === 0 && stored.subarray(end, end + 2 * BLOCK_HEADER_BYTES).every((byte) => byte === 0);
    if (type === RESERVED_BLOCK || size > LARGEST_BLOCK_BYTES || isZeros) {
      if (end === start) throw new CodecError("corrupt", "bad zstd data (a block has no valid header)");
      break;
    }
    const length =
      BLOCK_HEADER_BYTES + (type === RUN_LENGTH_BLOCK ? 1 : size) + (endsFrame && hasChecksum ? CHECKSUM_BYTES : 0);
    if (end + length > stored.length) break;
    end += length;
    if (endsFrame) return { end, endsFrame };
  }
  if (end === start) throw cutInsideFrame();
  return { end, endsFrame: false };
}

/** The whole blocks of the frame that opens the bytes, as far as they give at most `mostOutput`. Undefined for none. */
export function outlineOf(stored: Buffer, mostOutput: number): Blocks | undefined {
  if (!FRAME_MAGIC.equals(stored.subarray(0, FRAME_MAGIC.length)) || stored[4] & RESERVED_BIT) return undefined;
  try {
    const header = readFrameHeader(stored);
    return passBlocks(stored, header.length, header, mostOutput);
  } catch {
    return undefined;
  }
}

/** The length of the frame that opens the bytes, if it is whole and gives at most `mostOutput` bytes. */
export function frameLength(stored: Buffer, mostOutput: number): number | undefined {
  const blocks = outlineOf(stored, mostOutput);
  return blocks?.endsFrame ? blocks.end : undefined;
}
