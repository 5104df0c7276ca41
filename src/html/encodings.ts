/** Asks the libraries what bytes are. Each is loaded on first use, and most pages need none of them. */

import { createRequire } from "node:module";
import { bufferOf } from "./bytes.js";

const require = createRequire(import.meta.url);

/** The sniffer never stops by itself, so it is fed in steps until it has met a label. */
const SNIFF_STEP = 512;
/** Text for the guesser. More makes it slower, and no more often right. */
const SAMPLE_BYTES = 4096;
const SAMPLE_RUNS = /[^<>"\n]{0,80}[\x80-\xff\x1b][^<\n]{0,400}/g;

export interface TextDecoding {
  decode(bytes: Uint8Array, options: { stream: boolean }): string;
}

/** Node's own decoder is wrong for windows-1252, GBK, EUC-KR and Big5. */
function whatwg(): typeof import("@exodus/bytes/encoding.js") {
  return require("@exodus/bytes/encoding.js");
}

/** The standard's lower-case name for a label, unless it names nothing that can be decoded. */
export function encodingOfLabel(label: string): string | undefined {
  const encoding = whatwg().normalizeEncoding(label);
  return encoding === null || encoding === "replacement" ? undefined : encoding;
}

export function createDecoding(encoding: string): TextDecoding {
  return new (whatwg().TextDecoder)(encoding, { ignoreBOM: true });
}

/** What the byte order mark, the HTTP header, or a `meta` or XML declaration says, in that order. */
export function declaredEncoding(bytes: Uint8Array, httpLabel: string | undefined): string | undefined {
  const { Sniffer, ResultType }: typeof import("encoding-sniffer/sniffer") = require("encoding-sniffer/sniffer");
  const sniffer = new Sniffer({ maxBytes: bytes.length, transportLayerEncodingLabel: httpLabel });
  let position = 0;
  do {
    sniffer.write(bytes.subarray(position, position + SNIFF_STEP));
    position += SNIFF_STEP;
  } while (position < bytes.length && sniffer.resultType > ResultType.META_TAG);
  return sniffer.resultType === ResultType.DEFAULT ? undefined : encodingOfLabel(sniffer.encoding);
}

/** The guesser sees only the runs of text that are not ASCII, because markup drowns them. */
export function guessEncoding(bytes: Uint8Array): string {
  let sample = "";
  for (const [run] of bufferOf(bytes).toString("latin1").matchAll(SAMPLE_RUNS)) {
    sample += `${run} `;
    if (sample.length > SAMPLE_BYTES) break;
  }
  const { analyse }: typeof import("chardet") = require("chardet");
  const guesses = analyse(Buffer.from(sample, "latin1")).map(({ name }) => encodingOfLabel(name));
  return guesses.find((encoding) => encoding !== undefined && !encoding.startsWith("utf-16")) ?? "windows-1252";
}

/** The media type of a file's first bytes, by the MIME Sniffing standard. */
export function sniffMediaType(head: Uint8Array): string {
  const { computedMIMEType }: typeof import("whatwg-mimetype") = require("whatwg-mimetype");
  return computedMIMEType(head).essence;
}
