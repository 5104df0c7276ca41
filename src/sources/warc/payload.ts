/** Decides whether a WARC record holds a page, and decodes the page if so. */

import { encodedLimit, tooLarge } from "../damage.js";
import { HeaderBlock } from "../header-block.js";
import { describeType, isPageType } from "../page-names.js";
import { type Place, type SourceDocument, SourceError, type SourceSkip } from "../source.js";
import { decodeBody } from "./http-body.js";
import type { WarcRecord } from "./records.js";

const OTHER_TYPES = new Set(["warcinfo", "request", "metadata", "revisit", "conversion", "continuation"]);
const INTERIM_STATUSES = new Set([100, 102, 103]);
const NO_TYPE = /^(|unknown\/unknown|application\/unknown|\*\/\*)$/i;
/** Browsers pass over blank lines before it. */
const STATUS_LINE = /^(\s*)HTTP\/(?:[\d.]+\s+(\d{3}))?/i;
const LONGEST_STATUS_OPENING = 48;
/** The openings by which the MIME Sniffing standard knows HTML, also after an XML declaration. */
const OPENS_AS_HTML =
  /^\s*<(!--|(!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)[\s>])/i;
const OPENS_AS_XHTML = /^\s*<\?xml[^>]*>(\s|<\?[^>]*>|<!--(?:(?!-->).)*-->)*<(!doctype\s+html|html)[\s>]/is;

export interface HttpHead {
  /** Where the body starts. */
  length: number;
  /** Missing without a status line, and NaN for a bad one. */
  status?: number;
  /** Missing if they do not end. */
  headers?: HeaderBlock;
}

export function readHttpHead(block: Buffer): HttpHead {
  for (let start = 0; ; ) {
    const line = STATUS_LINE.exec(block.toString("latin1", start, start + LONGEST_STATUS_OPENING));
    if (!line) return { length: start };
    const headers = HeaderBlock.parse(block.subarray(start + line[1].length));
    const status = Number(line[2]);
    start += line[1].length + (headers?.length ?? 0);
    if (!headers || !INTERIM_STATUSES.has(status) || start === block.length) return { length: start, status, headers };
  }
}

/** The head of a payload that may be a page. */
export interface PayloadHead extends HttpHead {
  /** Empty when nothing states it. */
  mediaType: string;
}

/** From the start of a record's block: the head of a page that is worth decoding, else why the record is not read. */
export function readPageHead(record: WarcRecord, block: Buffer, maxBytes: number): PayloadHead | string | SourceError {
  const { type, header } = record;
  if (type !== "response" && type !== "resource") return OTHER_TYPES.has(type) ? `warc-${type}` : "warc-other";
  const head = readHttpHead(block);
  const { status, headers } = head;
  // Some servers close the connection before the empty line, above all on redirects.
  if (status !== undefined && (status < 200 || status > 299)) return `http-${Math.floor(status / 100)}xx`;
  if (status !== undefined && !(headers && status)) {
    return new SourceError("bad-http-header", headers ? "the HTTP status line is bad" : "the HTTP headers do not end");
  }
  // A response without a status line is HTTP/0.9, which has no headers either.
  const types = (headers ?? header)
    .all("content-type")
    .filter((one) => !NO_TYPE.test(one) && !/^application\/http\b/i.test(one));
  if (types.length === 0) types.push(header.get("warc-identified-payload-type") ?? "");
  const last = types[types.length - 1];
  if (last && !isPageType(last)) return "not-html";
  if (record.end - record.blockStart - head.length > encodedLimit(maxBytes)) return tooLarge(maxBytes);
  // The last type counts, and takes its charset from an earlier one if it has none.
  const mediaType = types.length > 1 && !/charset/i.test(last) ? [last, ...types.filter(isPageType)].join() : last;
  return { length: head.length, status, headers, mediaType };
}

/** Throws a SourceError if the page is damaged or too large. */
export async function toEntry(
  record: WarcRecord,
  block: Buffer,
  place: Place,
  maxBytes: number,
): Promise<SourceDocument | SourceSkip> {
  const head = readPageHead(record, block, maxBytes);
  if (head instanceof SourceError) throw head;
  const { key, offset } = place;
  if (typeof head === "string") return { kind: "skip", key, offset, reason: head };
  const { bytes, cut } = await decodeBody(block.subarray(head.length), head.headers, maxBytes);
  let { charset, xhtml } = describeType(head.mediaType);
  if (!head.mediaType) {
    const opening = bytes.toString("utf8", 0, 1024);
    xhtml = OPENS_AS_XHTML.test(opening);
    if (!xhtml && !OPENS_AS_HTML.test(opening)) return { kind: "skip", key, offset, reason: "not-html" };
  }
  const { header } = record;
  let truncated = header.get("warc-truncated");
  if (header.get("warc-segment-number") !== undefined) truncated ??= "segmented record";
  if (head.status === 206) truncated ??= "partial content";
  if (cut) truncated ??= "body cut short";
  return {
    kind: "document",
    key,
    offset,
    html: bytes,
    outputName: key,
    charset,
    xhtml,
    // The grammar of WARC 1.0 put angle brackets round a URI, and Wget followed it.
    url: header.get("warc-target-uri")?.replace(/^<(.*)>$/, "$1"),
    date: header.get("warc-date"),
    warcId: header.get("warc-record-id"),
    truncated,
  };
}
