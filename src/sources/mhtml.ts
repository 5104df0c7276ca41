/** The MHTML format (RFC 2557), in which browsers save a page with its images. The page is the root part. */

import { Byte } from "../extractor/bytes.js";
import { decompressWhole } from "../storage/codecs/codecs.js";
import { corrupt, cutShort, encodedLimit, pageError, tooLarge, unsupported } from "./damage.js";
import { HeaderBlock } from "./header-block.js";
import { describeType, isPageType } from "./page-names.js";
import type { Input, SourceDocument, SourceEntry } from "./source.js";

const DEEPEST_NESTING = 8;

interface Part {
  headers: HeaderBlock;
  body: Buffer;
}

function parameterOf({ headers }: Part, name: string): string | undefined {
  const match = new RegExp(`;\\s*${name}\\s*=\\s*(?:"([^"]*)"|([^\\s;]+))`, "i").exec(
    headers.get("content-type") ?? "",
  );
  return match?.[1] ?? match?.[2];
}

function partOf(bytes: Buffer): Part {
  const headers = HeaderBlock.parse(bytes);
  if (!headers) throw corrupt("the MHTML headers do not end");
  return { headers, body: bytes.subarray(headers.length) };
}

/** Throws at a part that no boundary closes. */
function* partsOf(multipart: Part): Generator<Part> {
  const boundary = parameterOf(multipart, "boundary");
  if (!boundary) throw corrupt("the MHTML header names no boundary");
  const { body } = multipart;
  const delimiter = `--${boundary}`;
  let start: number | undefined;
  for (let at = body.indexOf(delimiter); at >= 0; at = body.indexOf(delimiter, at + 1)) {
    const end = at + delimiter.length;
    const rest = /^(--|[ \t]*\r?\n)/.exec(body.toString("latin1", end, end + 80))?.[0];
    if (rest === undefined || (at > 0 && body[at - 1] !== Byte.LineFeed)) continue;
    if (start !== undefined) yield partOf(body.subarray(start, at - (body[at - 2] === Byte.CarriageReturn ? 2 : 1)));
    if (rest === "--") return;
    start = end + rest.length;
  }
  throw cutShort("a part of the MHTML");
}

/** The part that the `start` parameter names, or else the first that is a page. Later ones are the page's frames. */
function findPage(part: Part, depth: number): Part | undefined {
  const type = part.headers.get("content-type") ?? "";
  if (!/^multipart\//i.test(type)) return isPageType(type) ? part : undefined;
  const root = parameterOf(part, "start")?.replace(/[<>]/g, "");
  let first: Part | undefined;
  for (const inner of depth < DEEPEST_NESTING ? partsOf(part) : []) {
    const page = findPage(inner, depth + 1);
    if (page && (root === undefined || inner.headers.get("content-id")?.replace(/[<>]/g, "") === root)) return page;
    first ??= page;
  }
  return first;
}

/** RFC 2045, section 6. */
function decodeBody({ headers, body }: Part): Buffer {
  const encoding = headers.get("content-transfer-encoding")?.toLowerCase();
  if (encoding === "base64") return Buffer.from(body.toString("latin1"), "base64");
  if (encoding !== "quoted-printable") return body;
  const decoded = body
    .toString("latin1")
    .replace(/=(?:([\da-f]{2})|[ \t]*\r?\n|$)/gi, (_, hex) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : "",
    );
  return Buffer.from(decoded, "latin1");
}

function documentOf(bytes: Buffer, maxBytes: number): SourceDocument {
  const file = partOf(bytes.subarray(bytes.toString("utf8", 0, 3) === "\ufeff" ? 3 : 0));
  const page = findPage(file, 0);
  if (!page) throw unsupported("the MHTML file has no HTML part");
  const html = decodeBody(page);
  if (html.length > maxBytes) throw tooLarge(maxBytes);
  const url = page.headers.get("content-location") ?? file.headers.get("snapshot-content-location");
  const date = new Date(file.headers.get("date") ?? "").toJSON()?.replace(".000", "");
  return {
    kind: "document",
    key: "",
    outputName: "",
    html,
    ...describeType(page.headers.get("content-type") ?? ""),
    url,
    date,
  };
}

export async function* read({ stored, options: { maxBytes } }: Input): AsyncGenerator<SourceEntry> {
  const bytes = await decompressWhole(stored, encodedLimit(maxBytes)).catch((error) => {
    throw pageError(error, "bad-compression", maxBytes);
  });
  yield documentOf(bytes, maxBytes);
}
