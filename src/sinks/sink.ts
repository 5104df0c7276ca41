/** The one interface behind which every destination of documents stands. */

import type { Document } from "../document/document.js";
import type { InputFile } from "../sources/listing/input-file.js";
import type { Range, StreamedDocument } from "../sources/source.js";
import type { SourceNote } from "./receipt.js";

/** An input, with what the plan has found out about its place in the output. */
export interface PlannedFile extends InputFile {
  /** The offset of its group's receipt in the journal, and its place among that receipt's sources. */
  receipt?: number;
  member?: number;
  /** The receipt is that of another source, whose text must be left as it is (`kept`) or may be replaced (`yielded`). */
  rival?: "kept" | "yielded";
  /** Its text file is not as its receipt says, or has none. */
  isDoubtful?: boolean;
  /** It is not to be read, and its documents are to be removed. */
  isGone?: boolean;
}

export interface NumberedRange extends Range {
  index: number;
}

/** What is left to do of an archive that has been split. */
export interface Split {
  /** For the archive, with the counts of the ranges that an earlier run has done. */
  note: SourceNote;
  ranges: NumberedRange[];
  /** The outputs of those ranges. */
  kept: string[];
}

/** What a sink is told of its batch. */
export interface SinkTask {
  /** The group that takes all the files, and the parts of it that are there. */
  group?: string;
  parts?: string[];
  receipt?: number;
  /** Only find out whether the batch would be refused. */
  isCheck?: boolean;
  split?: Pick<Split, "note" | "kept"> & { indexes: number[] };
  range?: NumberedRange;
}

export type Change = "added" | "changed" | "removed";

/** What a sink has done beside writing. */
export interface SinkEvents {
  changed(change: Change, count: number): void;
  /** Documents whose source is gone have been removed. */
  pruned(count: number): void;
  notice(path: string, reason: string, message: string): void;
  failed(path: string, reason: string, message: string): void;
}

/** Where a document stands in its source. */
export type DocumentPlace = Pick<StreamedDocument, "key" | "outputName" | "stream">;

/** A sink serves one batch. Any method may throw an `OutputError`. */
export interface Sink {
  /** Turns to the next file, and returns what was noted when it was last read. */
  select(file: PlannedFile): SourceNote | undefined;
  /** Whether the outputs of that read still stand. */
  isIntact(): boolean;
  /** Removes the file's documents. */
  remove(): void;
  /** Comes before the file's documents. */
  open(note: SourceNote, isArchive: boolean): void;
  /** Takes the next piece of a text that streams, if the sink can. Valid only during the call, as is all text. */
  append?(text: Buffer): void;
  /** A promise is returned when the sink must catch up before the next document. */
  write(document: Document, place: DocumentPlace): Promise<void> | undefined;
  /** Passes on what it has gathered, if the sink has a reader that is waiting. */
  flush?(): void;
  /** Keeps the earlier text of a document that gave none this time, though nothing failed. */
  spare(id: string, place: DocumentPlace): void;
  /** Forgets the pieces of a document that failed. */
  discard(): void;
  /** Takes back the last documents that were written, all of which had a `stream`. Their earlier text stays. */
  takeBack?(count: number): Promise<void> | void;
  /** Ends the file, or its range, with the counts. After the last range of a split archive it comes once more. */
  close(note: SourceNote): void;
  /** Comes in place of `open` for an archive that is to be read in ranges. */
  split(note: SourceNote, ranges: NumberedRange[], isResuming: boolean): Split;
  /** Ends the batch. False if its documents are not in the output, or not yet. */
  end(isComplete: boolean): Promise<boolean>;
}

/** Keeps nothing, and remembers nothing. By itself it serves for timing extraction alone. */
export class NullSink implements Sink {
  select(): undefined {}

  isIntact(): boolean {
    return false;
  }

  remove(): void {}

  open(): void {}

  write(_document: Document): Promise<void> | undefined {
    return undefined;
  }

  spare(): void {}

  discard(): void {}

  close(): void {}

  split(note: SourceNote, ranges: NumberedRange[]): Split {
    return { note, ranges, kept: [] };
  }

  async end(): Promise<boolean> {
    return true;
  }
}
