/** Inflates raw deflate data (RFC 1951), and says where it ends. */

import { constants, createInflateRaw, type InflateRaw, inflateRawSync, type ZlibOptions } from "node:zlib";
import { CodecError, cutInside, type DecodedMember, type MemberInput } from "./codec.js";
import { inSteps, type Step } from "./zlib-steps.js";

export const LARGEST_STORED_BLOCK = 0xffff;
/** Deflate expands at most 1,032 times, so this also bounds what one step of a stream can give. */
const LARGEST_PIECE = 64 << 10;
const SMALLEST_PIECE = 64;
const WINDOW_BYTES = 32 << 10;
/** Bytes that are not deflate data hardly ever pass for this much of it. */
const TRIAL_BYTES = 8 << 10;

/** Inflates the data that opens the bytes. Throws zlib's errors. */
export function inflate(stored: Buffer, options: ZlibOptions): DecodedMember {
  // The typings do not know that `info` changes the result.
  const { buffer, engine } = inflateRawSync(stored, { ...options, info: true }) as unknown as {
    buffer: Buffer;
    engine: InflateRaw;
  };
  return { bytes: buffer, storedLength: engine.bytesWritten };
}

/** Leaves the input after the data. Throws a CodecError at damage, after all that precedes it. */
export async function* streamInflate(input: MemberInput, what: string): AsyncGenerator<Buffer> {
  const start = input.position;
  const engine = createInflateRaw({ chunkSize: 1 << 20 });
  const decoder = inSteps(engine);
  // zlib drops the output of a step that fails. Steps start small, so that a small file loses next to nothing.
  const nextPiece = (): Promise<Buffer> =>
    input.peek(Math.min(LARGEST_PIECE, SMALLEST_PIECE + Math.floor((input.position - start) / 32)));
  try {
    let step: Step = { output: [] };
    while (!step.error && start + engine.bytesWritten === input.position) {
      const piece = await nextPiece();
      input.position += piece.length;
      const next = piece.length > 0 ? decoder.write(piece) : undefined;
      yield* step.output;
      if (!next) throw cutInside(`${what} data`);
      step = await next;
    }
    yield* step.output;
    if (step.error) throw new CodecError("corrupt", `bad ${what} data (${step.error.message})`);
    input.position = start + engine.bytesWritten;
  } finally {
    decoder.close();
  }
}

/**
 * Tries the start of the bytes as deflate blocks, which may refer to earlier ones. Gives where the last block ends,
 * Infinity if they go on, and undefined if they are something else.
 */
export function tryBlocks(stored: Buffer): number | undefined {
  const trial = stored.subarray(0, TRIAL_BYTES);
  try {
    const options = { dictionary: Buffer.alloc(WINDOW_BYTES), finishFlush: constants.Z_SYNC_FLUSH };
    const { storedLength } = inflate(trial, options);
    return storedLength < trial.length ? storedLength : Infinity;
  } catch {
    return undefined;
  }
}

/** The ends of the stored blocks that may hold an index. Such a block opens with its length, and the complement. */
export function* storedBlocksAround(stored: Buffer, index: number): Generator<number> {
  for (let start = index; start >= Math.max(4, index - LARGEST_STORED_BLOCK); start--) {
    if ((stored[start - 4] ^ stored[start - 2]) !== 0xff || (stored[start - 3] ^ stored[start - 1]) !== 0xff) continue;
    const end = start + stored.readUInt16LE(start - 4);
    if (end > index) yield end;
  }
}
