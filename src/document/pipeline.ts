/** The one path of a document: from a page's bytes through the extractor and the stages. */

import { ByteBuffer } from "../extractor/byte-buffer.js";
import { bufferOf } from "../extractor/bytes.js";
import { PageExtractor, type PageFacts } from "../extractor/page-extractor.js";
import type { DocumentOptions } from "../options/options.js";
import { SourceError } from "../sources/source.js";
import { now } from "../storage/clock.js";
import { readablePath } from "../storage/file-names.js";
import { type Document, idOf, type PageInput } from "./document.js";
import type { Stage } from "./stage.js";
import { loadStages, needsPlainText } from "./stages.js";

/** A page in memory that is larger than this is fed in pieces, so that it can be stopped. */
export const LARGEST_UNBROKEN_BYTES = 4 << 20;
const PIECE_BYTES = 1 << 18;

/** What became of a page. */
export interface Extraction {
  /** Its text is what `onText` has not taken. */
  document: Document;
  facts: PageFacts;
  bytesIn: number;
  bytesOut: number;
  /** The rule by which a stage dropped it. */
  filteredBy: string | undefined;
}

/** For a page that comes in chunks. */
export interface StreamHooks {
  /** Takes the text as it settles, unless a stage needs it whole. The bytes are valid until it has resolved. */
  onText?: (text: Buffer) => Promise<void> | void;
  /** Comes before each chunk is extracted, and may throw to give the page up. */
  onChunk?: () => void;
}

export function timedOut(seconds: number): SourceError {
  return new SourceError("timeout", `the document took longer than the limit of ${seconds} s (--timeout)`);
}

function* piecesOf(html: Uint8Array): Generator<Buffer> {
  const bytes = bufferOf(html);
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}

export class Pipeline {
  private readonly gathered = new ByteBuffer();
  private readonly options: DocumentOptions;
  /** In seconds. 0 is no limit. */
  private readonly timeout: number;
  private readonly extractor: PageExtractor;
  private readonly stages: Stage[];
  /** Reads each page too, when the output is Markdown and a stage judges the plain text. */
  private readonly plainExtractor: PageExtractor | undefined;
  private readonly gatheredPlain = new ByteBuffer();

  /** Throws an `OptionError` for a bad selector or encoding. */
  constructor({ page, timeout, format }: { page: DocumentOptions; timeout: number; format?: string }) {
    this.options = page;
    this.timeout = timeout;
    this.stages = loadStages(page);
    this.extractor = new PageExtractor({ ...page, textOnly: format === "txt" && this.stages.length === 0 });
    if (page.markdown && needsPlainText(page)) {
      this.plainExtractor = new PageExtractor({
        ...page,
        markdown: false,
        links: false,
        metadata: false,
        textOnly: true,
      });
    }
  }

  /** Returns a promise only if it has to wait, since most documents take less time than a turn of the event loop. */
  run(
    source: string,
    page: PageInput,
    html: Uint8Array | AsyncIterable<Buffer>,
    hooks: StreamHooks,
  ): Extraction | Promise<Extraction> {
    const input = this.options.url === undefined ? page : { ...page, url: page.url ?? this.options.url };
    if (!(html instanceof Uint8Array)) return this.stream(source, input, html, hooks);
    if (html.length > LARGEST_UNBROKEN_BYTES) return this.stream(source, input, piecesOf(html), hooks);
    return this.runWhole(source, input, html);
  }

  /** In one step, whatever the page's size. */
  runWhole(source: string, page: PageInput, html: Uint8Array): Extraction {
    const text = this.extractor.extract(html, page);
    return this.finish(source, page, text, this.plainExtractor?.extract(html, page), html.length, 0);
  }

  private async stream(
    source: string,
    page: PageInput,
    chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
    hooks: StreamHooks,
  ): Promise<Extraction> {
    const { extractor, gathered, plainExtractor, gatheredPlain, timeout } = this;
    const onText = this.stages.length === 0 ? hooks.onText : undefined;
    // Only our own time counts: a pipe or a server may be slow.
    let [bytesIn, bytesSent, busyMilliseconds] = [0, 0, 0];
    gathered.clear();
    gatheredPlain.clear();
    extractor.begin(page);
    plainExtractor?.begin(page);
    for await (const chunk of chunks) {
      hooks.onChunk?.();
      if (timeout > 0 && busyMilliseconds > timeout * 1000) throw timedOut(timeout);
      const start = now();
      const text = extractor.write(chunk);
      if (plainExtractor) gatheredPlain.appendBytes(plainExtractor.write(chunk));
      busyMilliseconds += now() - start;
      bytesIn += chunk.length;
      if (onText === undefined) {
        gathered.appendBytes(text);
      } else if (text.length > 0) {
        bytesSent += text.length;
        await onText(text);
      }
    }
    gathered.appendBytes(extractor.end());
    if (plainExtractor) gatheredPlain.appendBytes(plainExtractor.end());
    return this.finish(source, page, gathered.content(), plainExtractor && gatheredPlain.content(), bytesIn, bytesSent);
  }

  private finish(
    source: string,
    page: PageInput,
    text: Buffer,
    plainText: Buffer | undefined,
    bytesIn: number,
    bytesSent: number,
  ): Extraction {
    const facts = this.extractor.facts();
    const document: Document = {
      id: idOf(source, page),
      text,
      source: readablePath(source),
      url: page.url,
      date: page.date,
      title: facts.title,
      lang: facts.lang,
      encoding: facts.encoding,
      truncated: page.truncated,
      fields: page.fields,
    };
    let filteredBy: string | undefined;
    if (facts.binary === undefined)
      for (const stage of this.stages)
        filteredBy ??= stage.run(document, { page, facts, plainText: plainText ?? text });
    return { document, facts, bytesIn, bytesOut: bytesSent + text.length, filteredBy };
  }
}
