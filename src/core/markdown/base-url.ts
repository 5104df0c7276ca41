/**
 * Resolves URLs against the page's base. An ordinary one only needs a part of the base put before it, which is done
 * here on bytes. Any other goes to the host's parser, which gives the same result for the ordinary ones.
 */

import { Byte, isLetter, startsWith } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ALPHANUMERIC, ByteSet } from "../bytes/byte-set.js";
import { literal, Span } from "../bytes/span.js";
import { reply } from "../reply.js";
import { byteAt, findByte, findEither } from "../target.js";
import { PageMetadata } from "../text/page-metadata.js";
import * as host from "./host.js";

/** The URL standard leaves these as they are, in a path, a query and a fragment. */
const UNCHANGED = new ByteSet(`${ALPHANUMERIC}!#$%&()*+,-./:;=?@[]_~`);
const IN_HOST = new ByteSet("abcdefghijklmnopqrstuvwxyz0123456789-");
const IN_SCHEME = new ByteSet(`${ALPHANUMERIC}+-.`);
const ENDS_HOST = new ByteSet("/?#");
const HTTP = literal("http://");
const HTTPS = literal("https://");
const SLASHES = literal("//");
const CURRENT_FOLDER = literal("./");
const PARENT_FOLDER = literal("../");
const url = new ByteBuffer();
const resolved = new Span();

/** The colon after the scheme, or `start` if the URL has no scheme. @inline */
export function schemeEnd(start: i32, end: i32): i32 {
  if (!isLetter(byteAt(start))) return start;
  const at = IN_SCHEME.skip(start, end);
  return at < end && byteAt(at) === Byte.Colon ? at : start;
}

/** What follows `http://` or `https://`, or `start` if the URL starts with neither. @inline */
export function webHostStart(start: i32, end: i32): i32 {
  if (HTTPS.isAt(start, end)) return start + HTTPS.length;
  return HTTP.isAt(start, end) ? start + HTTP.length : start;
}

/** Whether it is a domain that the standard leaves as it is: in lower case, with no port, and not an IP address. */
function isOrdinaryHost(start: i32, end: i32): boolean {
  for (let label = start; !startsWith(label, end, "xn--"); ) {
    const labelEnd = IN_HOST.skip(label, end);
    if (labelEnd === end) return label < end && isLetter(byteAt(label));
    if (byteAt(labelEnd) !== Byte.Period) break;
    label = labelEnd + 1;
  }
  return false;
}

/** Whether a segment of the path starts with a dot, written as it is or as `%2e`. */
function mayHaveDotSegment(start: i32, end: i32): boolean {
  const pathEnd = findEither(Byte.Question, Byte.Hash, start, end);
  for (let at = start; at < pathEnd; at = findByte(Byte.Slash, at, pathEnd) + 1) {
    if (byteAt(at) === Byte.Period || startsWith(at, pathEnd, "%2e")) return true;
  }
  return false;
}

export class BaseUrl {
  /** Empty if the page has no base. */
  private readonly href: ByteBuffer = new ByteBuffer();
  private isKnown: boolean = false;
  private hadBaseElement: boolean = false;
  /** Offsets in `href`. */
  private schemeLength: i32 = 0;
  private pathStart: i32 = 0;
  private pathEnd: i32 = 0;
  private queryEnd: i32 = 0;

  constructor(private readonly metadata: PageMetadata) {}

  begin(): void {
    this.isKnown = false;
  }

  /** The result is valid until the next call, and empty if the URL is not valid. With no base, it is the URL itself. */
  resolve(start: i32, end: i32): Span {
    if (!this.isKnown || this.hadBaseElement !== this.metadata.hasBase) this.find();
    if (this.href.length === 0) return resolved.set(start, end);
    if (this.resolveOrdinary(start, end)) return resolved.set(url.start, url.end);
    host.resolveUrl(this.href.start, this.href.end, start, end);
    return resolved.set(reply.start, reply.end);
  }

  private find(): void {
    const href = this.href;
    this.isKnown = true;
    this.hadBaseElement = this.metadata.hasBase;
    host.findBaseUrl(this.metadata.base.start, this.metadata.base.end);
    href.assign(reply.start, reply.end);
    this.schemeLength = schemeEnd(href.start, href.end) + 1 - href.start;
    this.pathStart = findByte(Byte.Slash, href.start + this.schemeLength + SLASHES.length, href.end) - href.start;
    this.pathEnd = findEither(Byte.Question, Byte.Hash, href.start, href.end) - href.start;
    this.queryEnd = findByte(Byte.Hash, href.start, href.end) - href.start;
  }

  /** Returns whether it could, and then the result is in `url`. */
  private resolveOrdinary(start: i32, end: i32): boolean {
    if (start === end || UNCHANGED.skip(start, end) < end) return false;
    if (SLASHES.isAt(start, end)) return this.joinWithHost(this.schemeLength, start, start + SLASHES.length, end);
    if (byteAt(start) === Byte.Slash) return this.join(this.pathStart, start, end);
    if (byteAt(start) === Byte.Hash) return this.join(this.queryEnd, start, end);
    if (byteAt(start) === Byte.Question) return this.join(this.pathEnd, start, end);
    if (schemeEnd(start, end) > start) {
      const hostStart = webHostStart(start, end);
      return hostStart > start && this.joinWithHost(0, start, hostStart, end);
    }
    let folderEnd = this.folderEndBefore(this.pathEnd);
    let at = CURRENT_FOLDER.isAt(start, end) ? start + CURRENT_FOLDER.length : start;
    for (; PARENT_FOLDER.isAt(at, end); at += PARENT_FOLDER.length) folderEnd = this.folderEndBefore(folderEnd - 1);
    return this.join(folderEnd, at, end);
  }

  /** Just after the last slash before an offset. The root is its own parent. */
  private folderEndBefore(offset: i32): i32 {
    let end = offset;
    while (end > this.pathStart && this.href.at(end - 1) !== Byte.Slash) end--;
    return end > this.pathStart ? end : this.pathStart + 1;
  }

  private join(baseLength: i32, start: i32, end: i32): boolean {
    url.assign(this.href.start, this.href.start + baseLength);
    url.append(start, end);
    return !mayHaveDotSegment(start, end);
  }

  private joinWithHost(baseLength: i32, start: i32, hostStart: i32, end: i32): boolean {
    const hostEnd = ENDS_HOST.find(hostStart, end);
    url.assign(this.href.start, this.href.start + baseLength);
    url.append(start, hostEnd);
    if (hostEnd === end || byteAt(hostEnd) !== Byte.Slash) url.push(Byte.Slash);
    url.append(hostEnd, end);
    return isOrdinaryHost(hostStart, hostEnd) && !mayHaveDotSegment(hostEnd, end);
  }
}
