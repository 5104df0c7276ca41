/** The record of one page that is held in memory. */

import { type DocumentRecord, recordOf } from "../document/document.js";
import { Pipeline } from "../document/pipeline.js";
import type { DocumentOptions } from "../options/options.js";
import { readDocumentOptions } from "../options/settings.js";
import { refuseBinary } from "./extractor-cache.js";
import { pageBytes } from "./html-to-text.js";

/** A page in memory has no source, and so no id. */
export interface PageRecord extends Omit<DocumentRecord, "id" | "source"> {
  /** The rule by which a filter would drop the page from a run. */
  filtered?: string;
}

let last: { key: string; pipeline: Pipeline } | undefined;

/**
 * Returns a page's text and each field that is known. `metadata` is on unless it is set to false. Takes the page, and
 * throws, as `htmlToText` does.
 */
export function extractDocument(html: string | Uint8Array | ArrayBuffer, options: DocumentOptions = {}): PageRecord {
  const bytes = pageBytes(html);
  const { url, ...page } = { metadata: true, ...readDocumentOptions(options) };
  const key = JSON.stringify(page);
  if (last?.key !== key) last = { key, pipeline: new Pipeline({ page, timeout: 0 }) };
  const { document, facts, filteredBy } = last.pipeline.runWhole(
    "",
    { key: "", url, decoded: typeof html === "string" },
    bytes,
  );
  refuseBinary(facts);
  const { id: _id, source: _source, ...record } = recordOf(document);
  return filteredBy === undefined ? record : { ...record, filtered: filteredBy };
}
