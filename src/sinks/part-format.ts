/** The one interface behind which every format of parts stands. */

import type { Document } from "../document/document.js";

/** Takes the next bytes of a part. They are valid only during the call. */
export type WriteBytes = (bytes: Uint8Array) => void;

/** A document in the form in which a format holds it, so that it can pass from part to part unchanged. */
export interface PartRecord<Content = unknown> {
  id: string;
  /** Valid only until the next record is made or read. */
  content: Content;
}

/** Turns records into the bytes of one part. The same records give the same bytes, and memory stays bounded. */
export interface PartWriter<Content = unknown> {
  add(content: Content): void;
  /** Writes what it holds, if the format can be read before its end. */
  flush?(): void;
  /** Writes all that is left. A part with no records is valid too. */
  end(): void;
}

export interface PartCodec<Content = unknown> {
  encode(document: Document): Content;
  /** Two records have the same bytes here if a reader would find them the same. */
  bytesOf(content: Content): Uint8Array;
  createWriter(write: WriteBytes): PartWriter<Content>;
  /** A part's records, some at a time. Throws at damage, after all that precedes it. */
  read(path: string): AsyncIterable<Iterable<PartRecord<Content>>>;
}
