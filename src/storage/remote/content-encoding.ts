/** Undoes a `Content-Encoding` that a server applied although none was asked for, or that an object was stored with. */

import { pipeline, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from "node:zlib";
import { isGzip } from "../codecs/codecs.js";
import { gunzipHead } from "../codecs/gzip.js";
import { NO_BYTES } from "../object-window.js";
import { type ReadHooks, readRange, type StoredObject } from "../stored-object.js";
import { StreamCursor } from "../stream-cursor.js";
import { codeOf, SpoiledEncoding, StorageError } from "../system-errors.js";
import { stopped, waitFor } from "../waiting.js";
import type { RemoteObject } from "./remote-object.js";

const HEAD_BYTES = 1024;
const CHUNK_BYTES = 1 << 18;
const OPTIONS = { chunkSize: CHUNK_BYTES };

/** Undefined for bytes that are the content already. The sources know zstd by its first bytes, like a file's. */
function decoderFor(coding: string, name: string, head: Buffer): (() => Transform) | undefined {
  if (coding === "br") return () => createBrotliDecompress(OPTIONS);
  // Some servers leave out the zlib header.
  if (coding === "deflate") return () => ((head[0] & 0x0f) === 8 ? createInflate : createInflateRaw)(OPTIONS);
  if (!/^(x-)?gzip$/.test(coding) || !isGzip(head)) return undefined;
  // Many servers label a .gz file so. Left as it is, it keeps the offsets that its records have on disk.
  return /\.(t?gz|gzip)$/i.test(name) && !isGzip(gunzipHead(head) ?? NO_BYTES)
    ? undefined
    : () => createGunzip(OPTIONS);
}

export async function withoutContentEncoding(stored: RemoteObject, name: string): Promise<StoredObject> {
  const coding = (stored.contentEncoding ?? "").replace(/.*,/, "").trim().toLowerCase();
  const head = await readRange(stored, 0, HEAD_BYTES);
  const decoder = head.length > 0 && decoderFor(coding, name, head);
  const { size, version, device, access, contentType, url } = stored;
  const read: StoredObject["read"] = (target, position) =>
    position < head.length ? head.copy(target, 0, position) : stored.read(target, position);
  const whole = { size, version, device, access, contentType, url, read, close: () => stored.close() };
  if (!decoder) return whole;
  // The download now runs ahead of the reader, and its waits are not the reader's.
  const { hooks } = stored.retries;
  stored.retries.hooks = { isStopping: () => hooks.isStopping?.() ?? false };
  return { ...whole, size: undefined, access: "stream", isEncoded: true, ...decoding(whole, decoder(), hooks) };
}

function decoding(stored: StoredObject, decoder: Transform, hooks: ReadHooks): Pick<StoredObject, "read" | "close"> {
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let position = 0; ; ) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const count = await stored.read(chunk, position);
      if (count === 0) return;
      position += count;
      yield chunk.subarray(0, count);
    }
  }
  // An error reaches the cursor, through the stream that `pipeline` destroys.
  const cursor = new StreamCursor(
    pipeline(chunks, decoder, () => {}),
    0,
  );
  return {
    async read(target, position) {
      if (position < cursor.position) throw new StorageError("unreadable", "an encoded answer cannot be read twice");
      try {
        return await cursor.read(target, position, (arrival) => waitFor(arrival, hooks));
      } catch (error) {
        if (error instanceof StorageError) throw error;
        const message = `the Content-Encoding is damaged (${(error as Error).message})`;
        const isCut = codeOf(error) === "Z_BUF_ERROR";
        throw new (isCut ? StorageError : SpoiledEncoding)("bad-compression", message);
      }
    },
    close() {
      cursor.close(stopped());
      stored.close();
    },
  };
}
