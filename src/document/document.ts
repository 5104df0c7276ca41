/** The record of one page, as every sink and library call gets it. */

import type { PassedField, Place, StreamedDocument } from "../sources/source.js";
import { readablePath } from "../storage/file-names.js";

/** What is known of a page apart from its bytes. */
export type PageInput = Omit<StreamedDocument, "kind" | "html">;

export interface Document {
  /** Stable, unique in the run, and traceable: the source, then `#` and a key for a document in an archive. */
  id: string;
  /** UTF-8 with no final newline. Valid only until the next page. */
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

export function idOf(source: string, { key }: Place): string {
  return key === "" ? readablePath(source) : `${readablePath(source)}#${key}`;
}
