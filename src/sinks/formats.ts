/** The formats of parts, a row each, and the names of outputs. A format's code is loaded only when it is used. */

import type { DocumentOptions } from "../options/options.js";
import { loadCompressor } from "../storage/codecs/compressors.js";
import { textExtension } from "../storage/output-layout.js";
import type { PartCodec } from "./part-format.js";

type Compression = "gzip" | "zstd";

/** The options that decide the form of the output. */
export interface OutputOptions {
  format: "txt" | keyof typeof PART_FORMATS;
  compress?: Compression;
  page: DocumentOptions;
}

interface PartFormat {
  extension(compression: Compression | undefined): string;
  load(options: OutputOptions): Promise<PartCodec>;
}

const PART_FORMATS = {
  jsonl: {
    extension: (compression) => `.jsonl${compression ? { gzip: ".gz", zstd: ".zst" }[compression] : ""}`,
    load: async ({ compress, page }) =>
      new (await import("./jsonl-format.js")).JsonlCodec(page, compress && (await loadCompressor(compress))),
  },
  parquet: {
    // Parquet compresses inside the file.
    extension: () => ".parquet",
    load: async ({ compress, page }) =>
      new (await import("./parquet-format.js")).ParquetCodec(page, await loadCompressor(compress ?? "snappy")),
  },
} satisfies Record<string, PartFormat>;

const PART_NAME = new RegExp(
  `^(part-(?:\\d+of\\d+-)?[\\da-f]{16})-(\\d{3,})\\.(${Object.keys(PART_FORMATS).join("|")})(?:\\.gz|\\.zst)?$`,
);

export function extensionOf(options: OutputOptions): string {
  return options.format === "txt" ? textExtension(options) : PART_FORMATS[options.format].extension(options.compress);
}

export function loadCodec(options: OutputOptions): Promise<PartCodec> {
  return PART_FORMATS[options.format as keyof typeof PART_FORMATS].load(options);
}

export function partName(group: string, index: number, extension: string): string {
  return `${group}-${String(index).padStart(3, "0")}${extension}`;
}

/** Undefined for a name that no part of ours has. */
export function partNamed(name: string): { group: string; index: number; format: OutputOptions["format"] } | undefined {
  const [, group, index, format] = PART_NAME.exec(name) ?? [];
  return group === undefined ? undefined : { group, index: Number(index), format: format as OutputOptions["format"] };
}
