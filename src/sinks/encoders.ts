/** Chooses a part's encoder and compressor, and loads only those. */

import type { PartEncoder, WriteBytes } from "./record.js";

export type PartFormat = "jsonl" | "parquet";
export type Compression = "gzip" | "zstd";

export interface Compressor {
  name: Compression | "snappy";
  /** Gives one whole gzip member, zstd frame or Snappy block. */
  compress(bytes: Uint8Array): Uint8Array;
}

/** On text, gzip's default level takes nearly twice as long to save 3%. */
const GZIP_LEVEL = 4;
const ZSTD_LEVEL = 3;
const SUFFIXES = { gzip: ".gz", zstd: ".zst" };

/** Parquet compresses inside the file, so its name stays the same. */
export function partExtension(format: PartFormat, compression?: Compression): string {
  return `.${format}${format === "jsonl" && compression ? SUFFIXES[compression] : ""}`;
}

export async function loadEncoder(
  format: PartFormat,
  compression?: Compression,
): Promise<(write: WriteBytes) => PartEncoder> {
  if (format === "parquet") {
    const { ParquetEncoder } = await import("./parquet-encoder.js");
    const compressor = await loadCompressor(compression ?? "snappy");
    return (write) => new ParquetEncoder(write, compressor);
  }
  const { JsonlEncoder } = await import("./jsonl-encoder.js");
  const compressor = compression && (await loadCompressor(compression));
  return (write) => new JsonlEncoder(write, compressor);
}

async function loadCompressor(name: Compressor["name"]): Promise<Compressor> {
  // The Parquet writer has a Snappy of its own, in JavaScript, which would take a fifth of a run's time.
  if (name === "snappy") return { name, compress: (await import("snappy")).compressSync };
  if (name === "gzip") {
    const { gzipSync } = await import("node:zlib");
    return { name, compress: (bytes) => gzipSync(bytes, { level: GZIP_LEVEL, chunkSize: 1024 + (bytes.length >> 1) }) };
  }
  const encoder = new (await import("@toondepauw/node-zstd")).Encoder(ZSTD_LEVEL);
  return { name, compress: (bytes) => encoder.encodeSync(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)) };
}
