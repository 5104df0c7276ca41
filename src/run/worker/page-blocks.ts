/** How the reader of an archive that cannot be split has other workers extract its pages, and gets them back in order. */

import type { PageInput } from "../../document/document.js";
import { bufferOf } from "../../extractor/bytes.js";
import type { OpenSource } from "../../sources/source.js";
import { now } from "../../storage/clock.js";
import type { PageBlock, PageResult } from "../schedule/batch.js";
import type { Worker } from "./worker.js";
import { STOPPED } from "./worker-status.js";

const BLOCK_BYTES = 4 << 20;
const BLOCK_PAGES = 512;
/** An input that fills no block in this time is slow, and its pages do not wait for one. */
const HOLD_MILLISECONDS = 250;

/** The other workers, as a reader sees them. */
export interface Helpers {
  count: number;
  isWaitingToStart(): boolean;
  /** The reader's input, if it is open already. */
  opened: OpenSource | undefined;
  /** Undefined if the run has stopped. */
  extract(block: PageBlock): Promise<PageResult[] | undefined>;
}

export async function extractBlock(worker: Worker, { source, pages, bytes }: PageBlock): Promise<PageResult[]> {
  const results: PageResult[] = [];
  for (const [index, page] of pages.entries()) {
    const start = now();
    try {
      worker.enter(index, 1);
      const html = Buffer.from(bytes, page.start, page.end - page.start);
      const extraction = await worker.pipeline.run(source, page, html, { onChunk: worker.checkStop });
      extraction.document.text = Buffer.from(extraction.document.text);
      results.push({ ...extraction, milliseconds: now() - start });
    } catch (error) {
      results.push(worker.failureOf(error));
    }
  }
  return results;
}

export class BlockFeeder {
  private block: PageBlock | undefined;
  private readonly sent: [PageBlock, Promise<PageResult[] | undefined>][] = [];
  /** Whether the input has filled a block since the last look. */
  private hasSent = false;
  private readonly spare: SharedArrayBuffer[] = [];

  constructor(
    private readonly source: string,
    private readonly helpers: Helpers,
    private readonly onResult: (page: PageInput, result: PageResult) => Promise<void> | undefined,
  ) {}

  async add(page: PageInput, html: Uint8Array): Promise<void> {
    const { pages = [], bytes } = this.block ?? {};
    if (bytes && ((pages.at(-1)?.end ?? 0) + html.length > bytes.byteLength || pages.length === BLOCK_PAGES)) {
      // Each worker has a block in hand and one that waits.
      await this.send(2 * this.helpers.count);
      this.hasSent = true;
    }
    this.block ??= { source: this.source, pages: [], bytes: this.bytesFor(html.length) };
    const start = this.block.pages.at(-1)?.end ?? 0;
    new Uint8Array(this.block.bytes).set(html, start);
    this.block.pages.push({ ...page, start, end: start + html.length });
  }

  /** The entries as they come. While the input keeps its reader waiting, the pages that have come are seen through. */
  async *paced<Entry>(entries: AsyncIterable<Entry>, onDrained: () => void): AsyncGenerator<Entry> {
    let draining: Promise<void> | undefined;
    let isWaiting = true;
    const timer = setInterval(() => {
      const isSlow = !this.hasSent;
      this.hasSent = false;
      if (!isSlow || !isWaiting || draining) return;
      draining = this.end().then(onDrained);
      // Its error is thrown when the reader goes on.
      draining.catch(() => {});
    }, HOLD_MILLISECONDS);
    try {
      for await (const entry of entries) {
        isWaiting = false;
        await draining;
        draining = undefined;
        yield entry;
        isWaiting = true;
      }
    } finally {
      clearInterval(timer);
      await draining;
    }
  }

  end(): Promise<void> {
    return this.send(0);
  }

  private bytesFor(length: number): SharedArrayBuffer {
    return (length <= BLOCK_BYTES && this.spare.pop()) || new SharedArrayBuffer(Math.max(length, BLOCK_BYTES));
  }

  private async send(mostOutstanding: number): Promise<void> {
    if (this.block) this.sent.push([this.block, this.helpers.extract(this.block)]);
    this.block = undefined;
    for (const [{ pages, bytes }, pending] of this.sent.splice(0, this.sent.length - mostOutstanding)) {
      const results = await pending;
      if (results === undefined) throw STOPPED;
      if (bytes.byteLength === BLOCK_BYTES) this.spare.push(bytes);
      for (const [index, result] of results.entries()) {
        // A Buffer crosses threads as a plain array of bytes.
        if ("document" in result) result.document.text = bufferOf(result.document.text);
        await this.onResult(pages[index], result);
      }
    }
  }
}
