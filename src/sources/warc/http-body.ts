/**
 * Turns a stored HTTP body into the page. Crawlers often decode a body and keep the headers that it came with, so a
 * coding is undone only where the bytes bear it out.
 */

import { brotliDecompressSync, constants, inflateSync, type ZlibOptions } from "node:zlib";
import { CodecError } from "../../storage/codecs/codec.js";
import { collect, compressionOf, decompress, isGzip } from "../../storage/codecs/codecs.js";
import { inflate } from "../../storage/codecs/deflate.js";
import { gunzipLeniently, gzip } from "../../storage/codecs/gzip.js";
import { ObjectWindow } from "../../storage/object-window.js";
import { decodeWithin, pageError, tooLarge } from "../damage.js";
import type { HeaderBlock } from "../header-block.js";
import { SourceError } from "../source.js";

const REASON = "bad-http-body";
const CHUNK_LINE = /^(?:\r?\n)?([0-9a-f]{1,12})[ \t]*(?:;[^\n]*)?\r?\n/i;
const LONGEST_CHUNK_LINE = 256;
const MOST_CODINGS = 4;
const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = constants;

export interface Body {
  bytes: Buffer;
  /** The body ended early, so these bytes are only the start of the page. */
  cut: boolean;
}

export async function decodeBody(stored: Buffer, headers: HeaderBlock | undefined, maxBytes: number): Promise<Body> {
  const declared = [...new Set(headers?.all("content-encoding")), ...new Set(headers?.all("transfer-encoding"))];
  const codings: string[] =
    declared
      .join()
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  // With a coding, the stated length may be that of a body which the crawler has since decoded.
  const isShort = codings.length === 0 && stored.length < Number(headers?.get("content-length"));
  let body = (codings.includes("chunked") && joinChunks(stored)) || { bytes: stored, cut: isShort };
  const compressions = codings.filter((coding) => coding !== "chunked").slice(-MOST_CODINGS);
  // The last round has no name: it catches gzip and zstd that no header admits to.
  for (const coding of [...compressions.reverse(), ""]) {
    const { bytes, cut } = await undoCoding(body.bytes, coding, maxBytes);
    body = { bytes, cut: cut || body.cut };
  }
  if (body.bytes.length > maxBytes) throw tooLarge(maxBytes);
  return body;
}

/** Undoes chunked transfer coding (RFC 9112, 7.1). Undefined if the body is not in chunks after all. */
function joinChunks(stored: Buffer): Body | undefined {
  const joined = Buffer.allocUnsafe(stored.length);
  let length = 0;
  for (let position = 0; ; ) {
    const line = CHUNK_LINE.exec(stored.toString("latin1", position, position + LONGEST_CHUNK_LINE));
    if (!line) {
      if (position === 0) return undefined;
      const rest = stored.toString("latin1", position, position + LONGEST_CHUNK_LINE);
      if (/^\r?\n?[0-9a-f]*\r?$/i.test(rest)) return { bytes: joined.subarray(0, length), cut: true };
      // A decoded page can open with a line that reads as a size, but a line end will hardly follow that many bytes.
      if (!/^\r?\n/.test(rest) && looksLikeText(stored) && position - length === stored.indexOf("\n") + 1) {
        return undefined;
      }
      throw new SourceError(REASON, `the chunked body has a bad chunk size at its byte ${position}`);
    }
    const size = Number.parseInt(line[1], 16);
    if (size === 0) return { bytes: joined.subarray(0, length), cut: false };
    const start = position + line[0].length;
    position = Math.min(start + size, stored.length);
    length += stored.copy(joined, length, start, position);
  }
}

/** True without any of the control bytes that the MIME Sniffing standard calls binary, or with a UTF-16 mark. */
function looksLikeText(bytes: Buffer): boolean {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)) return true;
  return !bytes.subarray(0, 256).some((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b));
}

type Decode = (stored: Buffer, options: ZlibOptions) => Buffer;

const inflateRaw: Decode = (stored, options) => inflate(stored, options).bytes;

async function undoCoding(bytes: Buffer, coding: string, maxBytes: number): Promise<Body> {
  const compression = compressionOf(bytes)?.name;
  if (compression === "gzip") {
    const first = gzip.decodeSmall(bytes);
    const hasMore = first && isGzip(bytes.subarray(first.storedLength));
    if (hasMore) return decodeRow(bytes, maxBytes);
    return first ? { bytes: first.bytes, cut: false } : decodeOrStart(gunzipLeniently, Z_SYNC_FLUSH, bytes, maxBytes);
  }
  if (compression === "zstd") return decodeRow(bytes, maxBytes);
  if (coding !== "br" && coding !== "deflate") return { bytes, cut: false };

  // These two have no signature, so the only test is to try them. Servers send deflate with and without its wrapper.
  const wrapped = (bytes[0] & 0x0f) === 8 && ((bytes[0] << 8) | bytes[1]) % 31 === 0;
  try {
    const body =
      coding === "br"
        ? decodeOrStart(brotliDecompressSync, BROTLI_OPERATION_FLUSH, bytes, maxBytes)
        : decodeOrStart(wrapped ? inflateSync : inflateRaw, Z_SYNC_FLUSH, bytes, maxBytes);
    const doubtful = body.cut || (body.bytes.length === 0 && bytes.length > 8);
    if (!doubtful || !looksLikeText(bytes)) return body;
  } catch (error) {
    if (!looksLikeText(bytes)) throw error;
  }
  return { bytes, cut: false };
}

/** Decodes whole data or, failing that, data that was cut short, as crawlers cut it at their size limit. */
function decodeOrStart(decode: Decode, finishFlush: number, stored: Buffer, maxBytes: number): Body {
  try {
    return { bytes: decodeWithin(decode, stored, maxBytes, REASON), cut: false };
  } catch (error) {
    if ((error as SourceError).reason !== REASON) throw error;
    const bytes = decodeWithin((data, options) => decode(data, { ...options, finishFlush }), stored, maxBytes, REASON);
    if (bytes.length === 0) throw error;
    return { bytes, cut: true };
  }
}

/** As `decodeOrStart`, for a row of gzip members or zstd frames. Text after the last one is ignored. */
async function decodeRow(stored: Buffer, maxBytes: number): Promise<Body> {
  let cut = false;
  async function* untilCut(): AsyncGenerator<Buffer> {
    let hasContent = false;
    try {
      for await (const chunk of decompress(ObjectWindow.of(stored))) {
        hasContent = true;
        yield chunk;
      }
    } catch (error) {
      const kind = hasContent && error instanceof CodecError ? error.kind : undefined;
      if (kind !== "cut" && kind !== "other-data") throw error;
      cut = kind === "cut";
    }
  }
  try {
    return { bytes: await collect(untilCut(), maxBytes), cut };
  } catch (error) {
    throw pageError(error, REASON, maxBytes);
  }
}
