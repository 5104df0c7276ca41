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
  /** For what a person would want to hear of, unlike the records of an archive that are plainly not pages. */
  message?: string;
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

/** A stretch of an archive that one worker reads by itself. Plain data, which a format may add its own fields to. */
export interface Range {
  /** In stored bytes. They order the ranges and measure progress. */
  start: number;
  end: number;
}

/** A page that may be too large to hold. Each chunk is valid until the next is asked for, and may throw a SourceError. */
export interface StreamedDocument extends Omit<SourceDocument, "html" | "outputName"> {
  html: Uint8Array | AsyncIterable<Buffer>;
  /** Missing when the file as a whole is the page. */
  outputName?: string;
}

export type Entry = StreamedDocument | SourceSkip | SourceFailure;

/** An input that is open, whatever its format and storage. */
export interface OpenSource {
  readonly size: number | undefined;
  /** For a pipe, a hash of its first bytes. */
  readonly version: string | undefined;
  readonly device: number | undefined;
  /** It may hold many documents. */
  readonly isArchive: boolean;
  /** How far reading has come, in stored bytes. */
  readonly position: number;
  /** Ranges that together give the entries of the whole, and depend on its bytes alone. Undefined if it is one piece. */
  split(smallestBytes: number): Promise<Range[] | undefined>;
  /** Once only. */
  entries(range?: Range): Iterable<Entry> | AsyncIterable<Entry>;
  close(): void;
}

/** Bad content, with the reason under which it is counted. */
export class SourceError extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }
}
