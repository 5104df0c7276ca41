/** The record of one page, as every sink and library call gets it. */

import type { PassedField, Place, StreamedDocument } from "../sources/source.js";
import { readablePath } from "../storage/file-names.js";
import { FIELD_LIST, type FieldValues } from "./fields.js";

/** What is known of a page apart from its bytes. */
export type PageInput = Omit<StreamedDocument, "kind" | "html">;

export interface Document extends Omit<FieldValues, "text"> {
  /** UTF-8 with no final newline. Valid only until the next page. */
  text: Buffer;
  /** The other fields of a JSONL line. */
  fields?: readonly PassedField[];
}

/** A document as the library gives it. A field that is not known is left out. */
export type DocumentRecord = FieldValues;

export function recordOf(document: Document): DocumentRecord {
  const record: Record<string, unknown> = {};
  for (const { name } of FIELD_LIST) {
    if (document[name] !== undefined) record[name] = name === "text" ? document.text.toString() : document[name];
  }
  return record as DocumentRecord;
}

export function idOf(source: string, { key }: Place): string {
  return key === "" ? readablePath(source) : `${readablePath(source)}#${key}`;
}
