/** Decides whether a WARC record holds a page, and reads the page if so. */

import type { ByteReader } from "./byte-reader.js";
import { encodedLimit } from "./compression.js";
import { cutShort, tooLarge } from "./damage.js";
import { LARGEST_HEADER_BYTES, readHeaderBlock } from "./header-block.js";
import { decodeBody } from "./http-body.js";
import { type Place, type SourceDocument, SourceError, type SourceSkip } from "./source.js";

const OTHER_TYPES = new Set(["warcinfo", "request", "metadata", "revisit", "conversion", "continuation"]);
const INTERIM_STATUSES = new Set([100, 102, 103]);
const PAGE_TYPE = /\b(?:text\/html|application\/(xhtml)\+xml)\b/i;
const NO_TYPE = /^(|unknown\/unknown|application\/unknown|\*\/\*)$/i;
const CHARSET = /charset\s*=\s*["']?([^\s"';,]+)/i;
const STATUS_LINE = /^HTTP\/[\d.]+\s+(\d{3})/i;
/** The openings by which the MIME Sniffing standard knows HTML. */
const OPENS_AS_HTML =
  /^\s*<(!--|(!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)[\s>])/i;

export interface WarcRecord {
  place: Place;
  fields: Map<string, string>;
  /** The reader's position at the end of the record's block. */
  end: number;
}

interface Head {
  headers: Map<string, string>;
  /** The server sent only a range of the page. */
  partial?: boolean;
}

/** A payload as the record stores it. */
export interface Payload extends Head {
  /** Empty when nothing states it. */
  mediaType: string;
  stored: Buffer;
}

/** Reads as much of a record's block as it takes: the payload if it may be a page, else why it is not read. */
export async function readPayload(
  reader: ByteReader,
  record: WarcRecord,
  maxBytes: number,
): Promise<Payload | string | SourceError> {
  const type = record.fields.get("warc-type")?.toLowerCase() ?? "";
  if (type !== "response" && type !== "resource") return OTHER_TYPES.has(type) ? `warc-${type}` : "warc-other";
  const head = await readHead(reader, record);
  if (typeof head === "string" || head instanceof SourceError) return head;

  const stated = head.headers.get("content-type") ?? "";
  const mediaType = NO_TYPE.test(stated) ? (record.fields.get("warc-identified-payload-type") ?? "") : stated;
  if (mediaType && !PAGE_TYPE.test(mediaType)) return "not-html";
  const length = record.end - reader.position;
  if (length > encodedLimit(maxBytes)) return tooLarge(maxBytes);
  const stored = await reader.read(length);
  if (!stored) throw cutShort("a record");
  return { ...head, mediaType, stored };
}

async function readHead(reader: ByteReader, { fields, end }: WarcRecord): Promise<Head | string | SourceError> {
  const length = Math.min("HTTP/".length, end - reader.position);
  if ((await reader.peek(length)).toString("latin1", 0, length).toUpperCase() !== "HTTP/") {
    const blockType = fields.get("content-type") ?? "";
    // A response without a status line is HTTP/0.9, which has no headers either.
    return { headers: new Map(/^application\/http\b/i.test(blockType) ? [] : [["content-type", blockType]]) };
  }
  for (;;) {
    const block = await readHeaderBlock(reader, Math.min(end - reader.position, LARGEST_HEADER_BYTES));
    // Some servers close the connection before the empty line, above all on redirects.
    const firstLine = block?.firstLine ?? (await reader.peek(0)).toString("latin1", 0, 32);
    const status = Number(STATUS_LINE.exec(firstLine)?.[1]);
    if (block && INTERIM_STATUSES.has(status) && reader.position < end) continue;
    if (status < 200 || status > 299) return `http-${Math.floor(status / 100)}xx`;
    if (block && status) return { headers: block.fields, partial: status === 206 };
    return new SourceError("bad-http-header", block ? "the HTTP status line is bad" : "the HTTP headers do not end");
  }
}

/** Decodes a payload. Throws a SourceError if it is damaged or too large. */
export async function toEntry(
  { place, fields }: WarcRecord,
  { headers, partial, mediaType, stored }: Payload,
  maxBytes: number,
): Promise<SourceDocument | SourceSkip> {
  const { bytes, cut } = await decodeBody(stored, headers, maxBytes);
  if (!mediaType && !OPENS_AS_HTML.test(bytes.toString("utf8", 0, 1024))) {
    return { kind: "skip", ...place, reason: "not-html" };
  }
  let truncated = fields.get("warc-truncated");
  if (fields.has("warc-segment-number")) truncated ??= "segmented record";
  if (partial) truncated ??= "partial content";
  if (cut) truncated ??= "body cut short";
  return {
    kind: "document",
    ...place,
    html: bytes,
    outputName: place.key,
    charset: CHARSET.exec(mediaType)?.[1],
    xhtml: PAGE_TYPE.exec(mediaType)?.[1] !== undefined,
    // The grammar of WARC 1.0 put angle brackets round a URI, and Wget followed it.
    url: fields.get("warc-target-uri")?.replace(/^<(.*)>$/, "$1"),
    date: fields.get("warc-date"),
    truncated,
  };
}
