/** The streaming extractor: the bytes of a page in, the bytes of its text out. Reuse one for many pages. */

import { Collected } from "../core/metadata/roles.js";
import type { PageExtractor as CoreExtractor } from "../core/page-extractor.js";
import { ByteBuffer } from "./byte-buffer.js";
import { CoreInstance, INPUT_BYTES } from "./core-instance.js";
import { CoreOptions } from "./core-options.js";
import { encodingOfLabel } from "./encodings.js";
import { LimitError } from "./limit-error.js";
import { OptionError } from "./option-error.js";
import { PageDecoder, wholeCharacters } from "./page-decoder.js";
import type { Target } from "./target.js";
import type { ExtractorOptions } from "./text-options.js";

/** What is known about a page from outside it. */
export interface PageContext {
  /** The label in its HTTP header. */
  charset?: string;
  url?: string;
  /** It was served or named as XHTML. */
  xhtml?: boolean;
  /** The bytes are UTF-8 made from a string, so no label and no option applies to them. */
  decoded?: boolean;
}

/** What metadata is chosen from, as `CandidateCollector` describes it. Valid until the next page ends. */
export type CollectedBytes = Record<"text" | "candidates" | "strings" | "base", Buffer>;

export interface PageFacts {
  encoding: string;
  /** Nothing named the encoding. */
  guessed: boolean;
  /** Some bytes were not valid in the encoding, and became U+FFFD. */
  replaced: boolean;
  /** The media type of a file that is no page. Its text is empty. */
  binary: string | undefined;
  /** False if `select` was given and matched nothing. */
  selectMatched: boolean;
  /** Each selector of `drop`, if that was given, and for each a 1 if it matched or a 0. */
  drops: { selectors: string[]; matches: Uint8Array } | undefined;
  title: string | undefined;
  lang: string | undefined;
  /** There with the option `metadata`. */
  collected: CollectedBytes | undefined;
}

/** Other ways to the same text, which tests compare. */
export interface Variant {
  target?: Target;
  hostReadsAttributes?: boolean;
}

/** A page's text may be this long, or this many times its HTML so far, whichever is more. */
const TEXT_ALLOWANCE = 64 << 20;
const MOST_GROWTH = 4;
const ASCII_WHITESPACE = /[ \t\n\f\r]+/g;
const NO_BYTES = new Uint8Array(0);

/** The part of the core that has a page, from its first bytes to its last. */
interface OpenPage {
  core: CoreInstance;
  extractor: CoreExtractor;
}

/** Every Buffer that it returns is a view of its own memory, valid until the next call. */
export class PageExtractor {
  private readonly options: CoreOptions;
  private readonly target: Target;
  private readonly encoding: string | undefined;
  private readonly isTextOnly: boolean;
  private readonly decoder: PageDecoder;
  /** A copy, because the core's extractor goes on to other pages. */
  private readonly text = new ByteBuffer();
  private readonly collectedCopy: ByteBuffer | undefined;
  private collected: CollectedBytes | undefined;
  private page: OpenPage | undefined;
  private url: string | undefined;
  private htmlLength = 0;
  private textLength = 0;
  private selectMatched = false;
  private drops: PageFacts["drops"];
  private title: string | undefined;
  private lang: string | undefined;

  /** Throws an `OptionError` for a bad selector or encoding. */
  constructor(options: ExtractorOptions = {}, { target = "webassembly", hostReadsAttributes = false }: Variant = {}) {
    this.encoding = options.encoding === undefined ? undefined : givenEncoding(options.encoding);
    this.options = new CoreOptions(options, hostReadsAttributes);
    this.target = target;
    this.isTextOnly = options.textOnly === true;
    this.decoder = new PageDecoder(target, (utf8, isLast) => this.feed(utf8, isLast));
    this.collectedCopy = options.metadata ? new ByteBuffer() : undefined;
  }

  /** The text of a whole page, with no final newline. */
  extract(page: Uint8Array, context?: PageContext): Buffer {
    this.begin(context);
    return this.finish(page);
  }

  begin({ charset, url, xhtml = false, decoded = false }: PageContext = {}): void {
    this.close();
    const core = CoreInstance.current(this.target);
    this.page = { core, extractor: core.acquire(this.options) };
    core.exports.beginPage(this.page.extractor, xhtml);
    this.decoder.begin(this.encoding, charset, decoded, xhtml);
    this.url = url;
    this.htmlLength = this.textLength = 0;
  }

  /** Returns the text that is settled so far, which may be none. Keeps no reference to the chunk. */
  write(chunk: Uint8Array): Buffer {
    this.text.clear();
    this.decoder.write(chunk, false);
    return this.text.content();
  }

  /** Returns the rest of the text, with no final newline. */
  end(): Buffer {
    return this.finish(NO_BYTES);
  }

  /** About the page that has just ended. */
  facts(): PageFacts {
    const { encoding, guessed, replaced, binary } = this.decoder;
    return {
      encoding,
      guessed,
      replaced,
      binary,
      selectMatched: this.selectMatched,
      drops: this.drops,
      title: this.title,
      lang: this.lang,
      collected: this.collected,
    };
  }

  private finish(lastChunk: Uint8Array): Buffer {
    this.text.clear();
    this.decoder.write(lastChunk, true);
    const { core, extractor } = this.openPage();
    this.selectMatched = Boolean(core.exports.hasSelected(extractor));
    if (this.options.drops.length > 0) {
      core.exports.readDropMatches(extractor);
      this.drops = { selectors: this.options.drops, matches: new Uint8Array(core.result()) };
    }
    if (!this.isTextOnly) this.readTitleAndLang();
    if (this.collectedCopy !== undefined) this.collected = this.copyCollected(this.collectedCopy);
    this.close();
    return this.text.content();
  }

  private readTitleAndLang(): void {
    const { core, extractor } = this.openPage();
    core.exports.readTitle(extractor);
    this.title = core.resultString().replace(ASCII_WHITESPACE, " ").trim() || undefined;
    core.exports.readLang(extractor);
    this.lang = core.resultString().trim() || undefined;
  }

  private copyCollected(copy: ByteBuffer): CollectedBytes {
    const { core, extractor } = this.openPage();
    copy.clear();
    const ends = [Collected.Text, Collected.Candidates, Collected.Strings, Collected.Base].map((part) => {
      core.exports.readCollected(extractor, part);
      copy.appendBytes(core.result());
      return copy.length;
    });
    const all = copy.content();
    const [text, candidates, strings, base] = ends.map((end, index) =>
      all.subarray(index > 0 ? ends[index - 1] : 0, end),
    );
    return { text, candidates, strings, base };
  }

  private openPage(): OpenPage {
    if (this.page === undefined) throw new Error("No page is open.");
    return this.page;
  }

  private close(): void {
    this.page?.core.release(this.options, this.page.extractor);
    this.page = undefined;
  }

  private feed(utf8: Buffer, isLast: boolean): void {
    let rest = utf8;
    while (rest.length > INPUT_BYTES) {
      const length = wholeCharacters(rest.subarray(0, INPUT_BYTES));
      this.feedPiece(rest.subarray(0, length), false);
      rest = rest.subarray(length);
    }
    this.feedPiece(rest, isLast);
  }

  private feedPiece(utf8: Buffer, isLast: boolean): void {
    const { core, extractor } = this.openPage();
    try {
      core.pageUrl = this.url;
      const start = core.place(utf8);
      core.exports.writePage(extractor, start, start + utf8.length, isLast);
      const text = core.result();
      this.count(utf8.length, text.length);
      this.text.appendBytes(text);
      core.tidy(utf8.length);
    } catch (error) {
      this.page = undefined;
      throw core.fail(error);
    }
  }

  /** Spans of cells can make a little markup into a great many tabs. */
  private count(htmlLength: number, textLength: number): void {
    this.htmlLength += htmlLength;
    this.textLength += textLength;
    if (this.textLength > Math.max(TEXT_ALLOWANCE, this.htmlLength * MOST_GROWTH)) {
      throw new LimitError(
        `more than ${TEXT_ALLOWANCE >> 20} MiB of text, and more than ${MOST_GROWTH} times its HTML`,
      );
    }
  }
}

function givenEncoding(label: string): string {
  const encoding = encodingOfLabel(label);
  if (encoding !== undefined) return encoding;
  throw new OptionError(
    `Unknown encoding ${JSON.stringify(label)}. Use a name such as utf-8, windows-1252 or shift_jis.`,
  );
}
