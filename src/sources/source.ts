/** The one record that every source gives, and the one interface behind which every source stands. */

/** Where an entry stands in its file. */
export interface Place {
  /**
   * Stable and unique within the file: a WARC record's offset, a JSONL line's number, a member's name. An entry's id
   * is its file, `#` and this key. Empty when the file as a whole is meant.
   */
  key: string;
  /** Bytes from the start of the file: on disk for zip and for WARC gzipped by record, else after decompression. */
  offset?: number;
  /** From 1. */
  line?: number;
}

/** A field that passes through to the output: its name, and its value as the JSON text that the input had. */
export type PassedField = readonly [name: string, json: string];

/** One page. It can be given to the extractor as its own context. */
export interface SourceDocument extends Place {
  kind: "document";
  /** The page, free of any compression or transfer coding. Valid only until the next entry is asked for. */
  html: Uint8Array;
  /**
   * A relative path with `/` and no extension, for a sink that writes a file for each document. It is unique within
   * the file whatever the letter case, and cannot lead out of the folder that it is joined to.
   */
  outputName: string;
  /** The charset label of the HTTP header. */
  charset?: string;
  /** The page was served or named as XHTML. */
  xhtml?: boolean;
  /** The bytes come from a string, so they are UTF-8 whatever the page declares. */
  decoded?: boolean;
  url?: string;
  date?: string;
  fields?: PassedField[];
  /** The crawler stored only the start of the page, for this reason. */
  truncated?: string;
}

/** Something that is not a page, such as a request record or an image. */
export interface SourceSkip extends Place {
  kind: "skip";
  /** One of a small set of kebab-case words, to count by. */
  reason: string;
}

/** A document that could not be read, or damage to the file. Damage is the file's last entry. */
export interface SourceFailure extends Place {
  kind: "failure";
  /** One of a small set of kebab-case words, to count by. */
  reason: string;
  /** The cause, with the offset or line, but without the file's name. */
  message: string;
}

export type SourceEntry = SourceDocument | SourceSkip | SourceFailure;

export interface SourceOptions {
  /** The largest document, in bytes after decompression. A larger one fails alone as `too-large`. */
  maxBytes: number;
  /** The JSONL field that holds the page. */
  htmlField: string;
}

/**
 * Reads a file that holds many documents. The same file and options give the same entries in the same order. Bad
 * content never throws: it comes as a failure. Only the system's errors (ENOENT, EACCES, EIO) are thrown, with their
 * `code`. Leaving the loop early closes the file. Memory does not grow with the file.
 */
export type Source = (path: string | Buffer, options: SourceOptions) => AsyncIterable<SourceEntry>;

/** Bad content, with the reason under which it is counted. */
export class SourceError extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }
}
