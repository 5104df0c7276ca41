/** The library. */

export type { DocumentRecord } from "./document/document.js";
export { LimitError } from "./extractor/limit-error.js";
export { OptionError } from "./extractor/option-error.js";
export type { TextOptions } from "./extractor/text-options.js";
export { extractCorpus } from "./library/extract-corpus.js";
export { extractDocument, type PageRecord } from "./library/extract-document.js";
export { createExtractStream } from "./library/extract-stream.js";
export { NotHtmlError } from "./library/extractor-cache.js";
export { htmlToText } from "./library/html-to-text.js";
export { type DocumentIterator, type ReadOptions, readDocuments } from "./library/read-documents.js";
export type { CorpusOptions, DocumentOptions, PageOptions, Progress } from "./options/options.js";
export type { Report } from "./report/report.js";
export { RunError } from "./report/run-error.js";
export type { FilteredDocument, Incident } from "./report/statistics.js";
export type { CorpusRecord } from "./sinks/record-blocks.js";
