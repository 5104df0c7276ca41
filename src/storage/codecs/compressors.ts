/** Compresses a block at a time, and loads only the library that it needs. */

import { bufferOf } from "../../extractor/bytes.js";

export interface Compressor {
  name: "gzip" | "zstd" | "snappy";
  /** Gives one whole gzip member, zstd frame or Snappy block. */
  compress(bytes: Uint8Array): Uint8Array;
}

/** On text, gzip's default level takes nearly twice as long to save 3%. */
const GZIP_LEVEL = 4;
const ZSTD_LEVEL = 3;

export async function loadCompressor(name: Compressor["name"]): Promise<Compressor> {
  // The Parquet writer has a Snappy of its own, in JavaScript, which would take a fifth of a run's time.
  if (name === "snappy") return { name, compress: (await import("snappy")).compressSync };
  if (name === "gzip") {
    const { gzipSync } = await import("node:zlib");
    return { name, compress: (bytes) => gzipSync(bytes, { level: GZIP_LEVEL, chunkSize: 1024 + (bytes.length >> 1) }) };
  }
  const encoder = new (await import("@toondepauw/node-zstd")).Encoder(ZSTD_LEVEL);
  return { name, compress: (bytes) => encoder.encodeSync(bufferOf(bytes)) };
}
