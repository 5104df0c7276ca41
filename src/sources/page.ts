/** A file that is one page: plain, gzipped or zstd-compressed. A small one comes whole, and a large one streams. */

import type { Codec } from "../storage/codecs/codec.js";
import { codecOf, collect, compressionOf, decompress } from "../storage/codecs/codecs.js";
import { ObjectWindow } from "../storage/object-window.js";
import type { Location, StoredObject } from "../storage/stored-object.js";
import { fileNameOf } from "../storage/urls.js";
import { failure, pageError, tooLarge } from "./damage.js";
import { describeType, isNamedXhtml } from "./page-names.js";
import type { Entry, OpenSource, StreamedDocument } from "./source.js";
import { WHOLE_FILE } from "./source.js";

const BAD_COMPRESSION = "bad-compression";
export const LARGEST_WHOLE_BYTES = 4 << 20;

/** The page in some bytes, if they are plain or are one small member. */
function decodeQuickly(bytes: Buffer, codec: Codec | undefined): Buffer | undefined {
  if (!codec) return bytes;
  const member = codec.decodeSmall(bytes);
  return member?.storedLength === bytes.length ? member.bytes : undefined;
}

/** A page held in memory, plain or compressed. Damage throws a SourceError with the given reason. */
export async function decodePage(bytes: Buffer, maxBytes: number, reason: string): Promise<Buffer> {
  try {
    const page =
      decodeQuickly(bytes, await codecOf(bytes)) ?? (await collect(decompress(ObjectWindow.of(bytes)), maxBytes));
    if (page.length > maxBytes) throw tooLarge(maxBytes);
    return page;
  } catch (error) {
    throw pageError(error, reason, maxBytes);
  }
}

export class PageSource implements OpenSource {
  readonly size: number | undefined;
  readonly device: number | undefined;
  readonly isArchive = false;
  position = 0;

  constructor(
    private readonly object: StoredObject,
    readonly version: string | undefined,
    private readonly location: Location,
    private readonly maxBytes: number,
    /** The window through which the first bytes were read, or else a buffer with room for more than a small page. */
    private readonly through: ObjectWindow | Buffer,
  ) {
    this.size = object.size;
    this.device = object.device;
  }

  async split(): Promise<undefined> {}

  /** A small plain page on a local disk takes one read and no promise. */
  entries(): [Entry] | AsyncIterable<Entry> {
    const { object, through } = this;
    if (through instanceof ObjectWindow) return this.decoded(through);
    const bytes = object.access === "local" ? this.readSmall(through) : undefined;
    if (bytes && !compressionOf(bytes)) return [this.entryOf(bytes)];
    return this.decoded(bytes ? ObjectWindow.of(bytes) : new ObjectWindow(object));
  }

  close(): void {
    this.object.close();
  }

  private readSmall(buffer: Buffer): Buffer | undefined {
    const { object, size = Infinity } = this;
    if (size > LARGEST_WHOLE_BYTES) return undefined;
    let count = object.read(buffer, 0) as number;
    let length = count;
    // One read is enough unless the file has changed since its size was taken.
    while (count > 0 && length !== size) {
      count = object.read(buffer.subarray(length), length) as number;
      length += count;
    }
    return length > LARGEST_WHOLE_BYTES ? undefined : buffer.subarray(0, length);
  }

  private async *decoded(stored: ObjectWindow): AsyncGenerator<Entry> {
    const { size = Infinity } = stored.object;
    let codec: Codec | undefined;
    let page: Buffer | undefined;
    if (size <= LARGEST_WHOLE_BYTES) {
      const bytes = await stored.from(0, size);
      try {
        codec = await codecOf(bytes);
      } catch (error) {
        return yield failure(error, WHOLE_FILE);
      }
      page = decodeQuickly(bytes, codec);
    }
    try {
      yield this.entryOf(page ?? this.chunksOf(stored));
    } finally {
      if (page) codec?.release?.(page);
    }
  }

  private async *chunksOf(stored: ObjectWindow): AsyncGenerator<Buffer> {
    let size = 0;
    try {
      for await (const chunk of decompress(stored)) {
        size += chunk.length;
        if (size > this.maxBytes) throw tooLarge(this.maxBytes);
        this.position = Math.min(size, this.size ?? size);
        yield chunk;
      }
    } catch (error) {
      throw pageError(error, BAD_COMPRESSION, this.maxBytes);
    }
  }

  private entryOf(html: StreamedDocument["html"]): Entry {
    if (html instanceof Uint8Array) {
      this.position = this.size ?? 0;
      if (html.length > this.maxBytes) return failure(tooLarge(this.maxBytes), WHOLE_FILE);
    }
    const { contentType, url } = this.object;
    const served = contentType === undefined ? undefined : describeType(contentType);
    const xhtml = served?.xhtml || isNamedXhtml(fileNameOf(this.location.path));
    return { kind: "document", key: "", html, charset: served?.charset, xhtml, url: this.location.pageUrl ?? url };
  }
}
