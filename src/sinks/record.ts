/** The record that JSONL and Parquet hold for each document, and the interface behind which both formats stand. */

import type { PassedField } from "../sources/source.js";

export interface OutputRecord {
  /** Stable, unique in the run, and traceable: the source, then `#` and a key for a document in an archive. */
  id: string;
  /** UTF-8 with no final newline. An encoder keeps no reference to it. */
  text: Buffer;
  /** The file that held the document. */
  source: string;
  url?: string;
  date?: string;
  title?: string;
  /** The language that the page declares. */
  lang?: string;
  /** The encoding in which the page was read. */
  encoding?: string;
  /** Why the crawler stored only the start of the page. */
  truncated?: string;
  /** The other fields of a JSONL line. */
  fields?: readonly PassedField[];
}

/** The fields that follow `id` and `text`, in their order. */
export const LABELS = ["source", "url", "date", "title", "lang", "encoding", "truncated"] as const;

/** Takes the next bytes of a part. They are valid only during the call. */
export type WriteBytes = (bytes: Uint8Array) => void;

/** Turns records into the bytes of one part. The same records give the same bytes, and memory stays bounded. */
export interface PartEncoder {
  add(record: OutputRecord): void;
  /** Writes all that is left. A part with no records is valid too. */
  end(): void;
}
