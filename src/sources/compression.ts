/** Undoes the compression of a whole file or of one page. The first bytes say which it is, whatever the name says. */

import { gunzipSync } from "node:zlib";
import type { Chunk } from "./byte-reader.js";
import { tooLarge, unsupported } from "./damage.js";
import { FileWindow } from "./file-window.js";
import { gunzipMembers } from "./gzip-members.js";
import { SourceError } from "./source.js";

const CHUNK_BYTES = 1 << 20;
const SIGNATURE_BYTES = 10;

/** In hexadecimal. A zstd file may open with a skippable frame, as those of pzstd do. */
const SIGNATURES = {
  gzip: /^1f8b/,
  zstd: /^(28b52ffd|5.2a4d18)/,
  bzip2: /^425a683.314159265359/,
  xz: /^fd377a585a00/,
  lz4: /^04224d18/,
  zip: /^504b0304/,
};

type Compression = keyof typeof SIGNATURES;

export function compressionOf(bytes: Buffer): Compression | undefined {
  const start = bytes.toString("hex", 0, SIGNATURE_BYTES);
  return (Object.keys(SIGNATURES) as Compression[]).find((name) => SIGNATURES[name].test(start));
}

export async function loadUnzstd(): Promise<typeof import("./zstd.js").unzstd> {
  const { ready, unzstd } = await import("./zstd.js");
  await ready;
  return unzstd;
}

/** A file's content, in chunks that the caller may keep. Throws a SourceError at damage, after all that precedes it. */
export async function* decompressFile(path: string | Buffer): AsyncGenerator<Chunk> {
  const file = new FileWindow(path);
  try {
    const compression = compressionOf(file.slice(0, SIGNATURE_BYTES));
    if (compression === "gzip") {
      yield* gunzipMembers(file);
    } else if (compression === "zstd") {
      const unzstd = await loadUnzstd();
      for (const bytes of unzstd(file.chunks(CHUNK_BYTES))) yield { bytes };
    } else if (compression) {
      throw unsupported(`the file is compressed with ${compression}; only gzip and zstd are read, so unpack it first`);
    } else {
      for (const bytes of file.chunks(CHUNK_BYTES)) yield { bytes };
    }
  } finally {
    file.close();
  }
}

type ZlibCall = (input: Buffer, options: { chunkSize: number; maxOutputLength: number }) => Buffer;

/** Runs one of zlib's decoders within the size limit. Bad data is counted under the given reason. */
export function decodeWithin(decode: ZlibCall, input: Buffer, maxBytes: number, reason: string): Buffer {
  try {
    // HTML shrinks about five times, so most pages fit one chunk and need no copy.
    const chunkSize = Math.min(1024 + input.length * 8, 4 << 20);
    return decode(input, { chunkSize, maxOutputLength: Math.min(maxBytes, 2 ** 32) });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(maxBytes);
    throw new SourceError(reason, `the compressed page is damaged (${message})`);
  }
}

export async function unzstdWithin(input: Buffer, maxBytes: number, reason: string): Promise<Buffer> {
  const unzstd = await loadUnzstd();
  const parts: Buffer[] = [];
  let size = 0;
  try {
    for (const part of unzstd([input])) {
      size += part.length;
      if (size > maxBytes) break;
      parts.push(part);
    }
  } catch (error) {
    throw new SourceError(reason, `the compressed page is damaged (${(error as Error).message})`);
  }
  if (size > maxBytes) throw tooLarge(maxBytes);
  return Buffer.concat(parts, size);
}

/** A page held in memory, which may be gzipped, zstd-compressed or plain. */
export async function decompressPage(bytes: Buffer, maxBytes: number, reason: string): Promise<Buffer> {
  const compression = compressionOf(bytes);
  if (compression === "gzip") return decodeWithin(gunzipSync, bytes, maxBytes, reason);
  if (compression === "zstd") return unzstdWithin(bytes, maxBytes, reason);
  if (bytes.length > maxBytes) throw tooLarge(maxBytes);
  return bytes;
}

/** The most that a page within the limit takes up once encoded: chunk headers and compression can both add to it. */
export function encodedLimit(maxBytes: number): number {
  return Math.min(2 * maxBytes + 1024, 2 ** 31 - 1);
}
