/** Asks the libraries what bytes are. Each is loaded on first use, and most pages need none of them. */

import { Byte, bufferOf } from "./bytes.js";
import { encodingSniffer, jschardet, mimeType, whatwgEncoding } from "./libraries.cjs";

/** The sniffer never stops by itself, so it is fed in steps until it has met a label. */
const SNIFF_STEP = 512;
/** Either may run to the end of the bytes. In XHTML a script may be an empty tag. */
const COMMENT_OR_SCRIPT = /<!--[\s\S]*?(?:-->|$)|<script\b(?![^<>]*\/>)[\s\S]*?(?:<\/script\b[^<>]*>?|$)/gi;
/** Text for the guesser. More makes it slower, and no more often right. */
const SAMPLE_BYTES = 4096;
/** A run of text from a byte that is not ASCII, with the words before it. ISO-2022-JP may have `<` inside a character. */
const SAMPLE_RUNS = /\x1b[^\n]*|[\x80-\xff](?<=([^<>"\n]{0,80}).)[^<\n]*/g;
/** Without one word in such an alphabet they are ruled out, or the guesser would take the end of "café" for Greek. */
const OTHER_ALPHABETS = "cp1251 cp1253 cp1255 cp1256 cp874 iso8859-5 iso8859-7 koi8-r koi8-u".split(" ");
const WORD_IN_OTHER_ALPHABET = /(?<![a-z\x80-\xff])[\x80-\xff]{2,}(?![a-z\x80-\xff])/i;
/** The encodings that pages without a label really use: the guesser's name for each, and the standard's if it differs. */
const GUESSES = new Map([
  ..."cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 iso8859-2 iso8859-5 iso8859-7 koi8-r koi8-u gb18030"
    .split(" ")
    .map((name): [string, string] => [name, name]),
  ["cp874", "windows-874"],
  ["cp932", "shift_jis"],
  ["cp949", "euc-kr"],
  ["big5hkscs", "big5"],
  ["euc_jis_2004", "euc-jp"],
  ["iso2022_jp_2", "iso-2022-jp"],
]);

export interface TextDecoding {
  decode(bytes: Uint8Array, options: { stream: boolean }): string;
}

/** The standard's lower-case name for a label, unless it names nothing that can be decoded. */
export function encodingOfLabel(label: string): string | undefined {
  const encoding = whatwgEncoding().normalizeEncoding(label);
  return encoding === null || encoding === "replacement" ? undefined : encoding;
}

export function createDecoding(encoding: string): TextDecoding {
  return new (whatwgEncoding().TextDecoder)(encoding, { ignoreBOM: true });
}

/** What the byte order mark, the HTTP header, a `meta` or an XML declaration says. In XHTML the last two change places. */
export function declaredEncoding(
  bytes: Uint8Array,
  httpLabel: string | undefined,
  isXhtml = false,
): string | undefined {
  const declared = isXhtml
    ? declaredEncoding(bytes.subarray(0, bytes.indexOf(Byte.GreaterThan) + 1), httpLabel)
    : undefined;
  if (declared !== undefined) return declared;
  const { encoding, beforeMeta } = sniff(bytes, httpLabel);
  if (!/<script/i.test(beforeMeta)) return encoding;
  // The sniffer knows no scripts, and would believe a `meta` that one writes into another window.
  const markup = bufferOf(bytes).toString("latin1").replace(COMMENT_OR_SCRIPT, "");
  return sniff(Buffer.from(markup, "latin1"), httpLabel).encoding;
}

function sniff(bytes: Uint8Array, httpLabel: string | undefined): { encoding?: string; beforeMeta: string } {
  const { Sniffer, ResultType } = encodingSniffer();
  const sniffer = new Sniffer({ maxBytes: Number.POSITIVE_INFINITY, transportLayerEncodingLabel: httpLabel });
  let position = 0;
  try {
    do {
      sniffer.write(bytes.subarray(position, position + SNIFF_STEP));
      position += SNIFF_STEP;
    } while (position < bytes.length && sniffer.resultType > ResultType.META_TAG);
  } catch (error) {
    // It spreads a label over the stack, which overflows if a quote was left open. So long a label names nothing.
    if (!(error instanceof RangeError)) throw error;
  }
  return {
    encoding: sniffer.resultType === ResultType.DEFAULT ? undefined : encodingOfLabel(sniffer.encoding),
    beforeMeta: sniffer.resultType === ResultType.META_TAG ? bufferOf(bytes).toString("latin1", 0, position) : "",
  };
}

/** The guesser sees only the runs of text that are not ASCII, because markup drowns them. */
export function guessEncoding(bytes: Uint8Array): string {
  let text = "";
  for (const [run, before = ""] of bufferOf(bytes).toString("latin1").matchAll(SAMPLE_RUNS)) {
    text += `${before}${run} `;
    if (text.length > SAMPLE_BYTES) break;
  }
  const sample = Buffer.from(text.slice(0, SAMPLE_BYTES), "latin1");
  if (isMostlyUtf8(sample)) return "utf-8";
  const { chardet } = jschardet();
  const includeEncodings = [...GUESSES.keys()].filter(
    (name) => !OTHER_ALPHABETS.includes(name) || WORD_IN_OTHER_ALPHABET.test(text),
  );
  const { encoding } = chardet.detect(sample, { includeEncodings, compatNames: false });
  return encodingOfLabel(GUESSES.get(encoding ?? "") ?? "") ?? "windows-1252";
}

/** One stray byte, as from an old footer, would make the guesser rule UTF-8 out and garble the whole page. */
function isMostlyUtf8(sample: Buffer): boolean {
  const characters = sample.toString().replace(/[\0-\x7f]+/g, "");
  return characters.replaceAll("\ufffd", "").length > characters.length * 0.7;
}

/** The media type of a file's first bytes, by the MIME Sniffing standard. */
export function sniffMediaType(head: Uint8Array): string {
  const { computedMIMEType } = mimeType();
  return computedMIMEType(head).essence;
}
