/** Turns the bytes of a page into valid UTF-8, the same however they are cut into chunks. UTF-8 is not copied. */

import { isAscii, isUtf8 } from "node:buffer";
import { ByteBuffer } from "./byte-buffer.js";
import { Byte, bufferOf } from "./bytes.js";
import { declaredEncoding, guessEncoding, sniffMediaType } from "./encodings.js";
import type { Target } from "./target.js";
import { Transcoder } from "./transcoder.js";

const UTF_8 = "utf-8";
/** A file is told from a page by this many bytes, as in the MIME Sniffing standard. */
const HEAD_BYTES = 1445;
/** The encoding is judged on this many bytes from the first that is not ASCII, and labels this far into the page. */
const WINDOW_BYTES = 1 << 20;
/** A stream whose label says UTF-8 this early flows on without waiting for the window to fill. */
const EARLY_LABEL_BYTES = 4096;
const MARKUP_FIRST = /^(\xef\xbb\xbf)?\s*<[^\0]/;

const enum Phase {
  Head,
  Ascii,
  Window,
  Decoding,
  Binary,
}

/** The length of the bytes without a last character that is cut short. */
export function wholeCharacters(bytes: Uint8Array): number {
  for (let back = 1; back <= 3 && back <= bytes.length; back++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - back] << 24));
    if (leadingOnes !== 1) return leadingOnes > back ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

/** ISO-2022-JP is all ASCII bytes, and shows itself by its escapes. */
function isPlainAscii(bytes: Buffer): boolean {
  return isAscii(bytes) && !bytes.includes(Byte.Escape);
}

function plainAsciiLength(bytes: Buffer): number {
  let length = 0;
  for (let step = bytes.length; step > 0 && length < bytes.length; ) {
    if (isPlainAscii(bytes.subarray(length, length + step))) length += step;
    else step >>= 1;
  }
  return Math.min(length, bytes.length);
}

export class PageDecoder {
  encoding = UTF_8;
  guessed = false;
  /** Some bytes were not valid in the encoding, and became U+FFFD. */
  replaced = false;
  /** The media type of a file that is no page. Nothing is emitted for it. */
  binary: string | undefined;

  private phase = Phase.Head;
  private isXhtml = false;
  private httpLabel: string | undefined;
  private givenEncoding: string | undefined;
  private transcoder: Transcoder | undefined;
  private hasEmitted = false;
  private readonly held = new ByteBuffer();
  /** The ASCII that has flowed on, kept for the label in it. */
  private readonly passed = new ByteBuffer();
  private readonly converted = new ByteBuffer();

  constructor(
    private readonly target: Target,
    private readonly emit: (utf8: Buffer, isLast: boolean) => void,
  ) {}

  /** A `givenEncoding` wins over everything. Bytes that `areFromString` are UTF-8, and never a binary file. */
  begin(
    givenEncoding: string | undefined,
    httpLabel: string | undefined,
    areFromString: boolean,
    isXhtml = false,
  ): void {
    this.phase = areFromString ? Phase.Decoding : Phase.Head;
    this.givenEncoding = givenEncoding;
    this.httpLabel = httpLabel;
    this.isXhtml = isXhtml;
    this.encoding = UTF_8;
    this.guessed = this.replaced = this.hasEmitted = false;
    this.binary = this.transcoder = undefined;
    this.held.clear();
    this.passed.clear();
    this.converted.clear();
  }

  write(chunk: Uint8Array, isLast: boolean): void {
    const held = this.held;
    const isJoined = held.length > 0;
    if (isJoined) held.appendBytes(chunk);
    const bytes = isJoined ? held.content() : bufferOf(chunk);
    const done = this.advance(bytes, isLast);
    if (isJoined) held.shift(done);
    else if (done < bytes.length) held.appendBytes(bytes.subarray(done));
  }

  /** Returns how many of the bytes it has dealt with. */
  private advance(bytes: Buffer, isLast: boolean): number {
    if (this.phase === Phase.Head && !this.judgeHead(bytes, isLast)) return 0;
    if (this.phase === Phase.Binary) return bytes.length;
    let start = 0;
    if (this.phase === Phase.Ascii) {
      if (isLast && (isAscii(bytes) ? !bytes.includes(Byte.Escape) : isUtf8(bytes))) {
        this.output(bytes, true);
        return bytes.length;
      }
      start = plainAsciiLength(bytes);
      this.passed.appendBytes(bytes.subarray(0, Math.min(start, WINDOW_BYTES - this.passed.length)));
      this.output(bytes.subarray(0, start), false);
      if (start === bytes.length) return start;
      const early = this.passed.content().subarray(0, EARLY_LABEL_BYTES);
      const isLabelledUtf8 = early.length > 0 && declaredEncoding(early, this.httpLabel, this.isXhtml) === UTF_8;
      this.phase = isLabelledUtf8 ? Phase.Decoding : Phase.Window;
    }
    if (this.phase === Phase.Window) {
      if (!isLast && bytes.length - start < WINDOW_BYTES) return start;
      this.decodeAs(this.judgeWindow(bytes.subarray(start, start + WINDOW_BYTES)));
    }
    return start + this.decode(bytes.subarray(start), isLast);
  }

  /** Returns false if more bytes are needed. */
  private judgeHead(bytes: Buffer, isLast: boolean): boolean {
    const startsWithTag = bytes[0] === Byte.LessThan && bytes[1] > Byte.Nul;
    const head = startsWithTag ? "" : bytes.toString("latin1", 0, HEAD_BYTES);
    const isMarkup = startsWithTag || MARKUP_FIRST.test(head);
    if (!isMarkup && !isLast && bytes.length < HEAD_BYTES) return false;

    const encoding = this.givenEncoding ?? (isMarkup ? undefined : this.wideEncoding(bytes, head));
    if (!isMarkup && !encoding?.startsWith("utf-16")) this.binary = binaryType(bytes.subarray(0, HEAD_BYTES), head);
    if (this.binary !== undefined) this.phase = Phase.Binary;
    else if (encoding !== undefined) this.decodeAs(encoding);
    else this.phase = Phase.Ascii;
    return true;
  }

  /** The encoding of a page in UTF-16, whose markup is not ASCII bytes. */
  private wideEncoding(bytes: Buffer, head: string): string | undefined {
    if (!/^(\xff\xfe|\xfe\xff)|\0/.test(head)) return undefined;
    const declared = declaredEncoding(bytes.subarray(0, HEAD_BYTES), this.httpLabel);
    if (declared?.startsWith("utf-16")) return declared;
    const unmarked = /^(\0?)(?:\s\0)*<\0[^\0]\0?/.exec(head);
    this.guessed = unmarked !== null;
    return unmarked === null ? undefined : unmarked[1] ? "utf-16be" : "utf-16le";
  }

  private judgeWindow(window: Buffer): string {
    // A download that stopped inside a character is still UTF-8.
    const whole = window.subarray(0, wholeCharacters(window));
    if (isUtf8(whole) && !isAscii(whole)) return UTF_8;
    this.passed.appendBytes(window);
    const declared = declaredEncoding(this.passed.content(), this.httpLabel, this.isXhtml);
    // What has been read as ASCII markup cannot be UTF-16, whatever a header says.
    if (declared !== undefined && !declared.startsWith("utf-16")) return declared;
    this.guessed = true;
    return guessEncoding(this.passed.content());
  }

  private decodeAs(encoding: string): void {
    this.encoding = encoding;
    this.phase = Phase.Decoding;
    if (encoding !== UTF_8) this.transcoder = new Transcoder(encoding, this.target);
  }

  private decode(bytes: Buffer, isLast: boolean): number {
    const { transcoder, converted } = this;
    converted.length = 0;
    if (transcoder !== undefined) {
      transcoder.convert(bytes, isLast, converted);
      this.replaced = transcoder.replaced;
      this.output(converted.content(), isLast);
      return bytes.length;
    }
    const whole = isLast ? bytes : bytes.subarray(0, wholeCharacters(bytes));
    const isValid = isUtf8(whole);
    if (!isValid) converted.appendString(whole.toString());
    this.replaced ||= !isValid;
    this.output(isValid ? whole : converted.content(), isLast);
    return whole.length;
  }

  private output(utf8: Buffer, isLast: boolean): void {
    const hasByteOrderMark = !this.hasEmitted && utf8[0] === 0xef && utf8[1] === 0xbb && utf8[2] === 0xbf;
    this.hasEmitted ||= utf8.length > 0;
    this.emit(hasByteOrderMark ? utf8.subarray(3) : utf8, isLast);
  }
}

/**
 * The standard's answer is overruled twice, so that no page is lost: words can start like a bitmap ("BM") or a sound
 * ("ID3"), and a page can have stray control bytes before its markup.
 */
function binaryType(bytes: Buffer, head: string): string | undefined {
  const isDocument = head.startsWith("%");
  if (!isDocument && !/[\0-\x08\x0e-\x1a\x1c-\x1f]/.test(head)) return undefined;
  const type = sniffMediaType(bytes);
  const isPage = type === "application/octet-stream" && /^[^<]{0,256}<(!doctype|[a-z][a-z1-6]*)[\s>]/i.test(head);
  return type.startsWith("text/") || isPage ? undefined : type;
}
