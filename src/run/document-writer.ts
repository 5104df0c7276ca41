/** Takes one document through the extractor into a sink, and counts it. */

import { bufferOf } from "../extractor/bytes.js";
import type { PageExtractor, PageFacts } from "../extractor/page-extractor.js";
import type { Settings } from "../options/settings.js";
import type { Labels, Sink } from "../sinks/sink.js";
import type { Chunks } from "../sources/page-file.js";
import type { SourceDocument } from "../sources/source.js";
import { readablePath } from "../storage/file-names.js";
import type { Board } from "./board.js";
import { timedOut } from "./faults.js";
import { idOf, type Tally } from "./tally.js";

/** A page in memory that is larger than this is fed in pieces, so that it can be stopped. */
export const LARGEST_UNBROKEN_BYTES = 4 << 20;
const PIECE_BYTES = 1 << 18;

/** What is known of a document apart from its bytes. */
export type Described = Omit<SourceDocument, "kind" | "html" | "outputName"> & { outputName?: string };

/** Thrown out of a document when the run is stopping. */
export const STOPPED = new Error("The run was stopped.");

function* piecesOf(html: Uint8Array): Generator<Buffer> {
  const bytes = bufferOf(html);
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}

export class DocumentWriter {
  /** When work on the current document began, reading included. */
  startedAt = 0;

  constructor(
    private readonly settings: Settings,
    public extractor: PageExtractor,
    private readonly sink: Sink,
    private readonly tally: Tally,
    private readonly board: Board,
    /** Called before waiting for the sink. */
    private readonly onWait: () => void,
  ) {}

  /** Returns a promise only if it has to wait, since most documents take less time than a turn of the event loop. */
  write(path: string, document: Described, html: Uint8Array | Chunks): Promise<void> | undefined {
    const context = this.settings.page.url ? { ...document, url: document.url ?? this.settings.page.url } : document;
    if (!(html instanceof Uint8Array)) return this.stream(path, context, html);
    if (html.length > LARGEST_UNBROKEN_BYTES) return this.stream(path, context, piecesOf(html));
    return this.commit(path, context, this.extractor.extract(html, context), html.length, 0);
  }

  private async stream(path: string, document: Described, chunks: Chunks): Promise<void> {
    const { extractor, settings } = this;
    let [bytesIn, bytesOut] = [0, 0];
    extractor.begin(document);
    for await (const chunk of chunks) {
      if (this.board.isStopping) throw STOPPED;
      if (settings.timeout > 0 && performance.now() - this.startedAt > settings.timeout * 1000) {
        throw timedOut(settings.timeout);
      }
      const text = extractor.write(chunk);
      if (text.length > 0) this.sink.append(text);
      bytesIn += chunk.length;
      bytesOut += text.length;
    }
    await this.commit(path, document, extractor.end(), bytesIn, bytesOut);
  }

  private commit(
    path: string,
    document: Described,
    rest: Buffer,
    bytesIn: number,
    sent: number,
  ): Promise<void> | undefined {
    const { extractor, sink, tally } = this;
    const facts = extractor.facts();
    if (facts.binary !== undefined) {
      tally.skipped(path, document, "binary", `the content is ${facts.binary}, not HTML`);
      return undefined;
    }
    const text = sink.needsLabels ? rest : extractor.withFinalNewline(rest);
    const catchingUp = sink.commit(
      text,
      sink.needsLabels ? labelsOf(path, document, facts) : undefined,
      document.outputName,
    );
    const milliseconds = performance.now() - this.startedAt;
    tally.extracted(path, document, { facts, bytesIn, bytesOut: sent + text.length, milliseconds });
    if (document.truncated !== undefined) {
      tally.notice(
        path,
        document,
        "truncated",
        `the crawler stored only the start of the page (${document.truncated})`,
      );
    }
    if (catchingUp) this.onWait();
    return catchingUp;
  }
}

export function labelsOf(path: string, document: Described, { title, lang, encoding }: PageFacts): Labels {
  const { url, date, truncated, fields } = document;
  return { id: idOf(path, document), source: readablePath(path), url, date, title, lang, encoding, truncated, fields };
}
