/** Decodes Zstandard frame by frame, with the dictionary that a `.warc.zst` file may open with. */

import { Decoder } from "@toondepauw/node-zstd";
import { type Codec, CodecError, type DecodedMember, type MemberInput, SMALL_MEMBER_OUTPUT } from "./codec.js";
import {
  cutInsideFrame,
  FRAME_MAGIC,
  frameLength,
  LARGEST_BLOCK_BYTES,
  LARGEST_DICTIONARY_BYTES,
  outlineOf,
  passBlocks,
  readFrameHeader,
  SKIPPABLE_HEADER_BYTES,
  skippableLength,
} from "./zstd-frames.js";
import { streamFrame } from "./zstd-stream.js";

/** The skippable frame in which the IIPC's convention for WARC puts the dictionary, itself perhaps compressed. */
const DICTIONARY_MAGIC = 0x184d2a5d;
/** Only the decoder of whole frames takes a dictionary. */
const LARGEST_FRAME_WITH_DICTIONARY = 512 << 20;

const PLAIN_DECODER = new Decoder();

function decodeFrame(decoder: Decoder, stored: Buffer, mostOutput: number): DecodedMember | undefined {
  const storedLength = frameLength(stored, mostOutput);
  if (storedLength === undefined) return undefined;
  try {
    return { bytes: decoder.decodeSync(stored.subarray(0, storedLength)), storedLength };
  } catch {
    return undefined;
  }
}

/** One for each file, since it keeps the file's dictionary. */
export class Zstd implements Codec {
  readonly name = "zstd";
  readonly magic = FRAME_MAGIC;
  readonly longestVerbatimRun = LARGEST_BLOCK_BYTES;
  private decoder = PLAIN_DECODER;

  decodeSmall(stored: Buffer): DecodedMember | undefined {
    return decodeFrame(this.decoder, stored, SMALL_MEMBER_OUTPUT);
  }

  async *stream(input: MemberInput): AsyncGenerator<Buffer> {
    const head = await input.peek(SKIPPABLE_HEADER_BYTES);
    const length = skippableLength(head);
    if (length === undefined) {
      if (this.decoder === PLAIN_DECODER) yield* streamFrame(input);
      else yield await this.decodeWithDictionary(input);
      return;
    }
    if (head.readUInt32LE(0) === DICTIONARY_MAGIC && length <= LARGEST_DICTIONARY_BYTES) {
      this.useDictionary((await input.peek(length)).subarray(SKIPPABLE_HEADER_BYTES));
    }
    input.position += length - 1;
    if ((await input.peek(1)).length === 0) throw cutInsideFrame();
    input.position++;
  }

  /** What a damaged frame holds can be told from what follows it only while the sizes of its blocks are sound. */
  opensMember(stored: Buffer, index: number): boolean {
    const end = frameLength(stored, Infinity) ?? 0;
    const isOutlineSound = end === stored.length || stored.subarray(end, end + FRAME_MAGIC.length).equals(FRAME_MAGIC);
    if (index > 0 && index < end && isOutlineSound) return false;
    const frame = stored.subarray(index);
    if (frameLength(frame, SMALL_MEMBER_OUTPUT) !== undefined) return this.decodeSmall(frame) !== undefined;
    return outlineOf(frame, SMALL_MEMBER_OUTPUT) !== undefined;
  }

  private useDictionary(stored: Buffer): void {
    const unpacked = decodeFrame(PLAIN_DECODER, stored, LARGEST_DICTIONARY_BYTES)?.bytes;
    this.decoder = new Decoder(unpacked ?? Buffer.from(stored));
  }

  private async decodeWithDictionary(input: MemberInput): Promise<Buffer> {
    for (let length = 2 * LARGEST_BLOCK_BYTES; length <= LARGEST_FRAME_WITH_DICTIONARY; length *= 2) {
      const stored = await input.peek(length);
      const header = readFrameHeader(stored);
      const { end, endsFrame } = passBlocks(stored, header.length, header, LARGEST_FRAME_WITH_DICTIONARY);
      if (endsFrame) {
        const frame = decodeFrame(this.decoder, stored, LARGEST_FRAME_WITH_DICTIONARY);
        if (!frame) throw new CodecError("corrupt", "bad zstd data, or a bad dictionary");
        input.position += end;
        return frame.bytes;
      }
      // This throws if it was damage or the end of the file that stopped the blocks.
      const isRoomLeft = stored.length < length || stored.length - end > 2 * LARGEST_BLOCK_BYTES;
      if (isRoomLeft && passBlocks(stored, end, header, LARGEST_BLOCK_BYTES)) break;
    }
    throw new CodecError("unsupported", "a zstd frame that needs a dictionary holds over 512 MiB");
  }
}
