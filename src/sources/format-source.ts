/** An open input in one of the table's formats: what holds for them all. */

import { CodecError } from "../storage/codecs/codec.js";
import { ObjectWindow } from "../storage/object-window.js";
import type { StoredObject } from "../storage/stored-object.js";
import { SpoiledEncoding } from "../storage/system-errors.js";
import { failure } from "./damage.js";
import { type Entry, type Format, type Input, type OpenSource, type Range, SourceError, WHOLE_FILE } from "./source.js";

/** For a format that is read from its end, on a pipe. */
const LARGEST_HELD_FILE = 1 << 30;
/** Each range becomes a part, and is what a killed run may have to do again. */
const LARGEST_RANGE_BYTES = 32 << 20;
const SMALLEST_RANGE_BYTES = 2 << 20;
const RANGES_OF_SMALL_ARCHIVE = 16;

export class FormatSource implements OpenSource {
  readonly size: number | undefined;
  readonly device: number | undefined;
  readonly isArchive: boolean;
  private reached = 0;
  private range: Range | undefined;

  constructor(
    private readonly format: Format,
    private readonly object: StoredObject,
    readonly version: string | undefined,
    private input: Input,
  ) {
    this.size = object.size;
    this.device = object.device;
    this.isArchive = !format.isPage;
  }

  /** A reader may look ahead, or go back after damage. This only goes forward, and stays within the range. */
  get position(): number {
    this.reached = Math.min(Math.max(this.reached, this.input.position), this.range?.end ?? this.size ?? Infinity);
    return this.reached;
  }

  async split(smallestBytes = 0): Promise<Range[] | undefined> {
    const { access, size = 0 } = this.object;
    // A server sends on past the end of a range before it hears that we have gone, which only large ranges make up for.
    const share = access === "local" ? Math.ceil(size / RANGES_OF_SMALL_ARCHIVE) : Infinity;
    const rangeBytes = Math.max(smallestBytes, SMALLEST_RANGE_BYTES, Math.min(share, LARGEST_RANGE_BYTES));
    if (access === "stream" || size < 2 * rangeBytes) return undefined;
    const { split } = await this.format.load();
    try {
      const ranges = await split?.({ ...this.input }, rangeBytes);
      return ranges && ranges.length > 1 ? ranges : undefined;
    } catch (error) {
      // Reading will meet the same bad content, and report it.
      if (error instanceof SourceError || error instanceof CodecError) return undefined;
      throw error;
    }
  }

  async *entries(range?: Range): AsyncGenerator<Entry> {
    const { read } = await this.format.load();
    this.range = range;
    const streams = { begun: this.object.isEncoded ? 1 : 0 };
    this.input = { ...this.input, position: range?.start ?? 0, streams };
    const skips = new Map<string, number>();
    let hasResult = range !== undefined;
    try {
      if (this.format.needsSize && this.size === undefined) await this.holdInMemory();
      for await (const entry of read(this.input, range)) {
        if (entry.kind !== "skip") hasResult = true;
        else if (!hasResult) skips.set(entry.reason, (skips.get(entry.reason) ?? 0) + 1);
        if (entry.kind === "document" && streams.begun > 0) entry.stream = streams.begun;
        yield entry.kind === "document" && this.format.isPage ? { ...entry, outputName: undefined } : entry;
      }
    } catch (error) {
      if (!(error instanceof SpoiledEncoding)) yield failure(error, WHOLE_FILE);
      else yield { kind: "failure", ...WHOLE_FILE, reason: error.reason, message: error.message, spoils: 1 };
      return;
    }
    if (hasResult) return;
    if (this.input.isNamed) yield failure(noDocument(skips), WHOLE_FILE);
    else if (skips.size === 0) yield { kind: "skip", ...WHOLE_FILE, reason: "empty-file" };
  }

  close(): void {
    this.object.close();
  }

  private async holdInMemory(): Promise<void> {
    let bytes = await this.input.stored.from(0, 1);
    for (let length = 1; bytes.length >= length; bytes = await this.input.stored.from(0, length)) {
      if (bytes.length > LARGEST_HELD_FILE) {
        throw new SourceError("too-large", `a ${this.format.name} file on a pipe may take 1 GiB; save it first`);
      }
      length = bytes.length + 1;
    }
    this.input = { ...this.input, stored: ObjectWindow.of(bytes) };
  }
}

function noDocument(skips: Map<string, number>): SourceError {
  const counts = [...skips].map(([reason, count]) => `${count} ${reason}`).join(", ");
  return new SourceError("no-document", counts ? `the file holds no page (skipped: ${counts})` : "the file is empty");
}
