/** Decodes a Zstandard frame that is too large to hold, or is not whole, a few blocks at a time. */

import type { Transform } from "node:stream";
import * as zlib from "node:zlib";
import { bufferOf } from "../../extractor/bytes.js";
import { CodecError, type MemberInput } from "./codec.js";
import { inSteps, type Step, type StepDecoder } from "./zlib-steps.js";
import {
  BLOCK_HEADER_BYTES,
  type Blocks,
  CHECKSUM_BYTES,
  type FrameHeader,
  LARGEST_BLOCK_BYTES,
  LONGEST_HEADER_BYTES,
  passBlocks,
  readFrameHeader,
} from "./zstd-frames.js";

const BLOCKS_IN_A_STEP = 8;
const STEP_OUTPUT = BLOCKS_IN_A_STEP * LARGEST_BLOCK_BYTES;
const STEP_INPUT = LONGEST_HEADER_BYTES + STEP_OUTPUT + BLOCKS_IN_A_STEP * BLOCK_HEADER_BYTES + CHECKSUM_BYTES;

/** Node has had its own decoder since 22.15. */
const { createZstdDecompress } = zlib as { createZstdDecompress?: (options: { chunkSize: number }) => Transform };

/** For older versions of Node: a decoder in JavaScript, which leaves the checksum to us. */
async function portableDecoder({ hasChecksum }: FrameHeader): Promise<StepDecoder> {
  const [{ Decompress }, { default: loadHashes }] = await Promise.all([import("fzstd"), import("xxhash-wasm")]);
  const hash = (await loadHashes()).create64();
  const output: Buffer[] = [];
  const decoder = new Decompress((bytes) => {
    hash.update(bytes);
    output.push(bufferOf(bytes));
  });
  return {
    write(piece, isLast) {
      try {
        // It keeps parts of its input.
        decoder.push(Buffer.from(piece), isLast);
        const isWrong =
          isLast && hasChecksum && piece.readUInt32LE(piece.length - 4) !== Number(hash.digest() % 2n ** 32n);
        if (isWrong) throw new Error("the checksum is wrong");
        return { output: output.splice(0) };
      } catch (error) {
        return { output: [], error: error as Error };
      }
    },
    close() {},
  };
}

/** Leaves the input after the frame. Throws a CodecError at damage, after the steps that precede it. */
export async function* streamFrame(input: MemberInput): AsyncGenerator<Buffer> {
  const header = readFrameHeader(await input.peek(LONGEST_HEADER_BYTES));
  if (header.needsDictionary)
    throw new CodecError("unsupported", "the zstd data needs a dictionary that the file lacks");
  const decoder = createZstdDecompress
    ? inSteps(createZstdDecompress({ chunkSize: STEP_OUTPUT }))
    : await portableDecoder(header);
  try {
    let step: Step = { output: [] };
    for (let blocks: Blocks | undefined; !blocks?.endsFrame && !step.error; ) {
      const stored = await input.peek(STEP_INPUT);
      let next: Step | Promise<Step>;
      try {
        blocks = passBlocks(stored, blocks ? 0 : header.length, header, STEP_OUTPUT);
        input.position += blocks.end;
        next = decoder.write(stored.subarray(0, blocks.end), blocks.endsFrame);
      } finally {
        yield* step.output;
      }
      step = await next;
    }
    if (step.error) throw new CodecError("corrupt", `bad zstd data (${step.error.message})`);
    yield* step.output;
  } finally {
    decoder.close();
  }
}
