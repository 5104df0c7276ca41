/** Reads a Parquet file through an object, a row group at a time. */

import { brotliDecompressSync, gunzipSync } from "node:zlib";
import {
  type AsyncBuffer,
  type CompressionCodec,
  type Compressors,
  type FileMetaData,
  type ParquetParsers,
  parquetMetadataAsync,
  parquetReadObjects,
} from "hyparquet";
import { bufferOf } from "../../extractor/bytes.js";
import { type ReadableObject, readRange } from "../stored-object.js";
import { isSystemError } from "../system-errors.js";
import { CodecError } from "./codec.js";

type Decompress = (stored: Uint8Array, size: number) => Uint8Array;

const DECOMPRESSORS: Partial<Record<CompressionCodec, () => Promise<Decompress>>> = {
  GZIP: async () => (stored, size) => gunzipSync(stored, { chunkSize: size + 64, maxOutputLength: size + 1 }),
  BROTLI: async () => (stored, size) => brotliDecompressSync(stored, { maxOutputLength: size + 1 }),
  async SNAPPY() {
    const { uncompressSync } = await import("snappy");
    return (stored) => uncompressSync(bufferOf(stored)) as Buffer;
  },
  async ZSTD() {
    const decoder = new (await import("@toondepauw/node-zstd")).Decoder();
    return (stored) => decoder.decodeSync(bufferOf(stored));
  },
};

export interface RowGroup {
  /** From 0, with the end left out. */
  rowStart: number;
  rowEnd: number;
  storedBytes: number;
  decodedBytes: number;
}

export interface GroupOptions {
  /** All of them by default. */
  columns?: string[];
  /** Gives strings as the bytes that the file holds. */
  asBytes?: boolean;
  /** hyparquet documents this option in its types. */
  parsers?: Partial<ParquetParsers>;
}

/** hyparquet throws plain errors at bad content. */
async function decoding<Result>(reading: Promise<Result>): Promise<Result> {
  try {
    return await reading;
  } catch (error) {
    if (isSystemError(error)) throw error;
    const { message } = error as Error;
    throw new CodecError(/supported/.test(message) ? "unsupported" : "corrupt", `bad Parquet data (${message})`);
  }
}

function asyncBufferOf(object: ReadableObject): AsyncBuffer {
  const byteLength = object.size ?? 0;
  return {
    byteLength,
    async slice(start, end = byteLength) {
      if (start < 0 || end > byteLength) throw new Error("it points outside the file");
      const bytes = await readRange(object, start, end - start);
      if (bytes.length < end - start) throw new Error("the file ends early");
      return bytes.buffer as ArrayBuffer;
    },
  };
}

/** Bad content throws a CodecError. */
export class ParquetFile {
  readonly groups: RowGroup[] = [];

  private constructor(
    private readonly file: AsyncBuffer,
    readonly metadata: FileMetaData,
    private readonly compressors: Compressors,
  ) {
    let rowStart = 0;
    for (const { num_rows, total_byte_size, columns } of metadata.row_groups) {
      const storedBytes = columns.reduce(
        (sum, { meta_data }) => sum + Number(meta_data?.total_compressed_size ?? 0),
        0,
      );
      const rowEnd = rowStart + Number(num_rows);
      this.groups.push({ rowStart, rowEnd, storedBytes, decodedBytes: Number(total_byte_size) });
      rowStart = rowEnd;
    }
  }

  /** The object must know its size. */
  static async open(object: ReadableObject): Promise<ParquetFile> {
    const file = asyncBufferOf(object);
    const metadata = await decoding(parquetMetadataAsync(file, { geoparquet: false }));
    const codecs = metadata.row_groups.flatMap(({ columns }) =>
      columns.flatMap(({ meta_data }) => meta_data?.codec ?? []),
    );
    const compressors: Compressors = {};
    for (const codec of new Set(codecs)) compressors[codec] = await DECOMPRESSORS[codec]?.();
    return new ParquetFile(file, metadata, compressors);
  }

  /** A column without a type of its own comes as bytes. */
  readGroup({ rowStart, rowEnd }: RowGroup, options: GroupOptions = {}): Promise<Record<string, unknown>[]> {
    const { file, metadata, compressors } = this;
    const { columns, asBytes } = options;
    const parsers = { ...options.parsers, ...(asBytes && { stringFromBytes: (bytes: Uint8Array) => bytes }) };
    return decoding(
      parquetReadObjects({ file, metadata, compressors, columns, parsers, rowStart, rowEnd, utf8: false }),
    );
  }
}
