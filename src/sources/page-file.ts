/** The source for one page in a file or a pipe: plain, gzipped or zstd-compressed. A large page streams. */

import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from "node:fs";
import { systemPath } from "../storage/file-names.js";
import { isSystemError } from "../storage/system-errors.js";
import { tooLarge } from "./damage.js";
import { SourceError } from "./source.js";

const BAD_COMPRESSION = "bad-compression";
const LARGEST_WHOLE_BYTES = 4 << 20;
const LARGEST_UNPACKED_BYTES = 16 << 20;
const CHUNK_BYTES = 1 << 18;
const SIGNATURE_BYTES = 4;

/** Each chunk is valid until the next is asked for. */
export type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;

export function isNamedXhtml(name: string): boolean {
  return /\.xhtml(\.\w+)?$/i.test(name);
}

/** A cheap first look, so that a plain page loads no decompressor: gzip, zstd, or a skippable zstd frame. */
function mayBeCompressed(bytes: Buffer): boolean {
  return bytes[0] === 0x1f || bytes[0] === 0x28 || bytes[1] === 0x2a;
}

/** Reads one file after another through the same buffer. */
export class PageFile {
  private readonly buffer = Buffer.allocUnsafeSlow(LARGEST_WHOLE_BYTES + 1);
  private descriptor = -1;
  private packed: Buffer | undefined;
  private compression: typeof import("./compression.js") | undefined;

  constructor(private readonly maxBytes: number) {}

  /** Does not wait for a writer if the file is a FIFO. */
  open(path: string): Stats {
    this.descriptor = openSync(systemPath(path), constants.O_RDONLY | constants.O_NONBLOCK);
    return fstatSync(this.descriptor);
  }

  /** The page, or undefined if it is compressed or large and needs `unpack`. Valid until the next file is read. */
  readPlain(size: number): Buffer | undefined {
    const bytes = this.readSmall(size);
    if (bytes === undefined) return undefined;
    if (mayBeCompressed(bytes)) {
      this.packed = bytes;
      return undefined;
    }
    if (bytes.length > this.maxBytes) throw tooLarge(this.maxBytes);
    return bytes;
  }

  /** The page that `readPlain` did not give: whole if it is small, else in chunks. */
  async unpack(): Promise<Buffer | AsyncIterable<Buffer>> {
    if (this.packed !== undefined) {
      this.compression ??= await import("./compression.js");
      const limit = Math.min(this.maxBytes, LARGEST_UNPACKED_BYTES);
      try {
        return await this.compression.decompressPage(this.packed, limit, BAD_COMPRESSION);
      } catch (error) {
        if (limit === this.maxBytes || (error as SourceError).reason !== "too-large") throw error;
      }
    }
    return pageChunks(fileChunks(this.descriptor, 0), this.maxBytes);
  }

  close(): void {
    if (this.descriptor >= 0) closeSync(this.descriptor);
    this.descriptor = -1;
    this.packed = undefined;
  }

  private readSmall(size: number): Buffer | undefined {
    if (size > LARGEST_WHOLE_BYTES) return undefined;
    let length = 0;
    let count: number;
    // One read is enough unless the file has changed since its size was taken.
    do {
      count = readSync(this.descriptor, this.buffer, length, this.buffer.length - length, length);
      length += count;
    } while (count > 0 && length !== size);
    return length > LARGEST_WHOLE_BYTES ? undefined : this.buffer.subarray(0, length);
  }
}

/** Reads from a position to the end. A pipe has no position. */
export function* fileChunks(descriptor: number, start: number | null): Generator<Buffer> {
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  for (let position = start; ; ) {
    const count = readSync(descriptor, buffer, 0, CHUNK_BYTES, position);
    if (count === 0) return;
    if (position !== null) position += count;
    yield buffer.subarray(0, count);
  }
}

/** A file's bytes, from a pipe too. */
export function* chunksOf(path: string): Generator<Buffer> {
  const descriptor = openSync(systemPath(path), "r");
  try {
    yield* fileChunks(descriptor, null);
  } finally {
    closeSync(descriptor);
  }
}

/** Undoes any compression, and throws a SourceError at damage or past the size limit. */
export async function* pageChunks(stored: Chunks, maxBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of decompressed(withWholeSignature(stored))) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    yield chunk;
  }
}

async function* withWholeSignature(chunks: Chunks): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of chunks) {
    if (head === undefined) {
      yield chunk;
      continue;
    }
    head = Buffer.concat([head, chunk]);
    if (head.length < SIGNATURE_BYTES) continue;
    yield head;
    head = undefined;
  }
  if (head !== undefined) yield head;
}

async function* decompressed(chunks: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  const head: Buffer = (await chunks.next()).value;
  const compression = mayBeCompressed(head) ? (await import("./compression.js")).compressionOf(head) : undefined;
  if (compression !== "gzip" && compression !== "zstd") {
    yield head;
    yield* chunks;
    return;
  }
  async function* copies(): AsyncGenerator<Buffer> {
    yield head;
    for await (const chunk of chunks) yield Buffer.from(chunk);
  }
  try {
    if (compression === "gzip") {
      const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
      // An error reaches the loop below, through the stream that `pipeline` destroys.
      yield* pipeline(copies(), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    } else {
      const frames: Buffer[] = [];
      for await (const chunk of copies()) frames.push(chunk);
      const { loadUnzstd } = await import("./compression.js");
      yield* (await loadUnzstd())(frames);
    }
  } catch (error) {
    if (isSystemError(error)) throw error;
    throw new SourceError(BAD_COMPRESSION, `the compressed page is damaged (${(error as Error).message})`);
  }
}
