/** Tells compressed data by its first bytes, whatever its name says, and loads only the codec that it needs. */

import { Byte } from "../../extractor/bytes.js";
import type { ObjectWindow } from "../object-window.js";
import { type Codec, CodecError } from "./codec.js";
import { decodeMembers } from "./members.js";

export const SIGNATURE_BYTES = 10;

interface Compression {
  name: string;
  /** In hexadecimal. */
  signature: RegExp;
  /** Missing for one that we know only so that we can name it. */
  load?(): Promise<Codec>;
}

let gzip: Codec | undefined;

async function loadGzip(): Promise<Codec> {
  gzip ??= (await import("./gzip.js")).gzip;
  return gzip;
}

const COMPRESSIONS: Compression[] = [
  { name: "gzip", signature: /^1f8b/, load: loadGzip },
  // A zstd file may open with a skippable frame, as those of pzstd do.
  { name: "zstd", signature: /^(28b52ffd|5.2a4d18)/, load: async () => new (await import("./zstd.js")).Zstd() },
  { name: "bzip2", signature: /^425a683.314159265359/ },
  { name: "xz", signature: /^fd377a585a00/ },
  { name: "LZ4", signature: /^04224d18/ },
  { name: "lzip", signature: /^4c5a495001/ },
  { name: "compress", signature: /^1f9d/ },
  { name: "7-Zip", signature: /^377abcaf271c/ },
  { name: "RAR", signature: /^526172211a07/ },
];

export function compressionOf(bytes: Buffer): Compression | undefined {
  // Nearly every page opens so.
  if (bytes[0] === Byte.LessThan) return undefined;
  const start = bytes.toString("hex", 0, SIGNATURE_BYTES);
  return COMPRESSIONS.find(({ signature }) => signature.test(start));
}

export const isGzip = (bytes: Buffer): boolean => compressionOf(bytes)?.name === "gzip";

/** Undefined for plain data. Throws a CodecError for a compression that we do not read. */
export function codecOf(head: Buffer): Promise<Codec> | undefined {
  const compression = compressionOf(head);
  if (!compression || compression.load) return compression?.load?.();
  const cause = `the file is compressed with ${compression.name}; only gzip and zstd are read, so unpack it first`;
  throw new CodecError("unsupported", cause);
}

/** The content, plain or compressed. Each chunk is valid until the next is asked for. Throws a CodecError at damage. */
export async function* decompress(stored: ObjectWindow): AsyncGenerator<Buffer> {
  const first = await stored.from(0, 1);
  const codec = await codecOf(first[0] === Byte.LessThan ? first : await stored.from(0, SIGNATURE_BYTES));
  if (!codec) return yield* stored.chunks();
  for await (const { bytes, damage } of decodeMembers(stored, codec)) {
    if (damage) throw damage;
    if (bytes.length > 0) yield bytes;
  }
}

/** Holds decoded chunks, which must be the caller's to keep, up to a limit. */
export async function collect(chunks: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw new CodecError("too-large", `it holds over ${maxBytes} bytes`);
    parts.push(chunk);
  }
  return parts.length === 1 ? parts[0] : Buffer.concat(parts, size);
}

/** All the content, plain or compressed, up to a limit. Throws a CodecError. */
export function decompressWhole(stored: ObjectWindow, maxBytes: number): Promise<Buffer> {
  async function* copies(): AsyncGenerator<Buffer> {
    for await (const chunk of decompress(stored)) yield Buffer.from(chunk);
  }
  return collect(copies(), maxBytes);
}
