/** The one record that every source gives, and the one interface behind which every source stands. */

import type { ObjectWindow } from "../storage/object-window.js";

/** Where an entry stands in its file. */
export interface Place {
  /**
   * Stable and unique within the file: a WARC record's offset, a JSONL line's number, a member's name. An entry's id
   * is its file, `#` and this key. Empty when the file as a whole is meant.
   */
  key: string;
  /** Bytes from the start of the file: as stored for zip and for WARC compressed by record, else after decompression. */
  offset?: number;
}

export const WHOLE_FILE: Place = { key: "" };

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
  /** The record's `WARC-Record-ID`, with its angle brackets. */
  warcId?: string;
  fields?: PassedField[];
  /** The crawler stored only the start of the page, for this reason. */
  truncated?: string;
  /** It may have come before the checksum that covers it. This many streams with such a late checksum had begun. */
  stream?: number;
}

/** Something that is not a page, such as a request record or an image. */
export interface SourceSkip extends Place {
  kind: "skip";
  /** One of a small set of kebab-case words, to count by. */
  reason: string;
  /** For what a person would want to hear of, unlike the records of an archive that are plainly not pages. */
  message?: string;
}

/** A document that could not be read or, with an empty key, a damaged stretch of the file. */
export interface SourceFailure extends Place {
  kind: "failure";
  /** One of a small set of kebab-case words, to count by. */
  reason: string;
  /** The cause, with the offset or line, but without the file's name. */
  message: string;
  /** This stream is damaged at an unknown place, so every document with this `stream` or a higher one may be wrong. */
  spoils?: number;
}

export type SourceEntry = SourceDocument | SourceSkip | SourceFailure;

export interface SourceOptions {
  /** The largest document, in bytes after decompression. A larger one fails alone as `too-large`. */
  maxBytes: number;
  /** The JSONL field or Parquet column that holds the page. */
  htmlField: string;
  /** Only an output folder needs a stream's version, which means waiting for its first 64 KiB. */
  out?: string;
}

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
  /** For a pipe that goes to an output folder, a hash of its first bytes. */
  readonly version: string | undefined;
  readonly device: number | undefined;
  /** It may hold many documents. */
  readonly isArchive: boolean;
  /** How far reading has come, in stored bytes. */
  readonly position: number;
  /**
   * Ranges that together give the entries of the whole, and depend on its bytes alone. Undefined if it is one piece.
   * They are no smaller than about `smallestBytes`.
   */
  split(smallestBytes?: number): Promise<Range[] | undefined>;
  /**
   * Once only. Bad content comes as a failure. Only the errors of storage and of the module loader are thrown. Memory
   * does not grow with the file. A page that is in memory comes at once.
   */
  entries(range?: Range): [Entry] | AsyncIterable<Entry>;
  close(): void;
}

/** A row of the table of formats. */
export interface Format {
  name: string;
  extension: RegExp;
  /** Knows the format by its first bytes after decompression, as Latin-1, where the name says nothing. */
  opens(head: string, context: SourceOptions & { isStream?: boolean }): boolean;
  /** The file is one document. */
  isPage?: boolean;
  /** A folder gives it unasked, and so does a tar or zip file. */
  isTakenFromFolders?: boolean;
  /** It is read from its end, so a pipe must be held in memory. */
  needsSize?: boolean;
  load(): Promise<FormatReader>;
}

/** What a format's file exports. */
export interface FormatReader {
  /** The same bytes and options give the same entries in the same order. A SourceError ends the file as a failure. */
  read(input: Input, range?: Range): AsyncIterable<SourceEntry>;
  /** Ranges of about that many stored bytes. A file that gives no page stays whole, so that its reader can say so. */
  split?(input: Input, rangeBytes: number): Promise<Range[] | undefined>;
}

/** A file, as a format's reader gets it. */
export interface Input {
  readonly stored: ObjectWindow;
  readonly options: SourceOptions;
  /** The user named this very file, so it must give a document. */
  readonly isNamed?: boolean;
  /** How far reading has come, in stored bytes. The reader keeps it up. */
  position: number;
  /** Counts the streams that give documents before their checksum, those in an archive's members too. */
  readonly streams?: { begun: number };
  /** For the members of an archive. */
  formatOf(name: string): Format | undefined;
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
