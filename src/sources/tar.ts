/** The tar source: the pages among the members of a tar file, plain or compressed. */

import { type Extract, extract } from "tar-stream";
import { nameFromBytes, readablePath } from "../storage/file-names.js";
import { decompressFile } from "./compression.js";
import { corrupt, cutShort, damage } from "./damage.js";
import { Members } from "./members.js";
import type { SourceEntry, SourceOptions } from "./source.js";

const BLOCK_BYTES = 512;

export async function* readTar(path: string | Buffer, { maxBytes }: SourceOptions): AsyncGenerator<SourceEntry> {
  // The oldest tar format has no signature. The checksum of each header still tells it from other data.
  const tar = extract({ allowUnknownFormat: true, filenameEncoding: "latin1" } as object);
  const members = new Members(maxBytes);
  const feeding = feed(path, tar);
  /** Where the last whole member ends. */
  let offset = 0;
  let tarError: Error | undefined;
  try {
    for await (const stream of tar) {
      const { size, type } = stream.header;
      const name = nameOf(stream.header);
      const member = { name, size, offset, isRegularFile: type === "file" || type === "contiguous-file" };
      const wanted = members.wants(member);
      const parts: Buffer[] = [];
      if (type !== "directory") for await (const part of stream) if (wanted) parts.push(part as Buffer);
      // The oldest format marks a folder only by its slash.
      if (type !== "directory" && !name.endsWith("/")) {
        yield await members.toEntry(member, () => (parts.length === 1 ? parts[0] : Buffer.concat(parts)));
      }
      offset = stream.offset + BLOCK_BYTES + (type === "directory" ? 0 : Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES);
    }
  } catch (error) {
    tarError = error as Error;
  } finally {
    tar.destroy();
    await feeding;
  }

  const { length, ended, error } = await feeding;
  const isBadHeader = tarError && (!ended || /header/i.test(tarError.message));
  let cause = isBadHeader ? corrupt("there is no valid tar header here") : error;
  // Only the missing end marker shows a cut that falls between two members.
  if (tarError || length < offset + BLOCK_BYTES) cause ??= cutShort("a member, or before the archive's end marker");
  if (cause) yield damage(cause, { offset }, `offset ${offset} of the tar data`);
  else if (members.isEmpty) yield { kind: "skip", key: "", reason: "empty-file" };
}

/** A pax header's name is UTF-8. Any other is bytes, which read as the name of a file on disk does. */
function nameOf({ name, pax }: { name: string; pax?: unknown }): string {
  return (pax as { path?: string } | null)?.path || readablePath(nameFromBytes(Buffer.from(name, "latin1")));
}

/** Writes the file into the parser. An error ends the input and is returned, so the members before it still come out. */
async function feed(path: string | Buffer, tar: Extract): Promise<{ length: number; ended: boolean; error?: unknown }> {
  let length = 0;
  let error: unknown;
  let wake = (): void => {};
  tar.on("drain", () => wake()).on("close", () => wake());
  try {
    for await (const { bytes } of decompressFile(path)) {
      if (tar.destroying) return { length, ended: false };
      length += bytes.length;
      if (bytes.length > 0 && !tar.write(bytes)) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } catch (thrown) {
    error = thrown;
  }
  tar.end(undefined);
  return { length, ended: true, error };
}
