/** The zip source: the pages among the members of a zip file. A damaged member fails alone. */

import { inflateRawSync } from "node:zlib";
import { crc32 } from "@node-rs/crc32";
import { decodeWithin, encodedLimit, unzstdWithin } from "./compression.js";
import { damage, tooLarge, unsupported } from "./damage.js";
import { FileWindow } from "./file-window.js";
import { Members } from "./members.js";
import { type SourceEntry, SourceError, type SourceOptions } from "./source.js";
import { dataStart, listDirectory, readLocalEntry, type ZipEntry } from "./zip-entries.js";

const REASON = "corrupt-member";
const ENCRYPTED = 1;
const METHOD = { stored: 0, deflate: 8, zstd: 93 };
const OTHER_METHODS: Record<number, string> = { 9: "Deflate64", 12: "bzip2", 14: "LZMA", 95: "xz", 98: "PPMd" };

export async function* readZip(path: string | Buffer, { maxBytes }: SourceOptions): AsyncGenerator<SourceEntry> {
  const file = new FileWindow(path);
  const members = new Members(maxBytes);
  const isFolder = ({ name }: ZipEntry): boolean => name.endsWith("/");
  const toEntry = (entry: ZipEntry): Promise<SourceEntry> =>
    members.toEntry(entry, () => readContent(file, entry, maxBytes));
  let lastListed = -1;
  let offset = 0;
  try {
    try {
      for await (const entry of listDirectory(path)) {
        lastListed = Math.max(lastListed, entry.offset);
        if (!isFolder(entry)) yield await toEntry(entry);
      }
      if (members.isEmpty) yield { kind: "skip", key: "", reason: "empty-file" };
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).syscall) throw error;
    }
    // The directory comes last, so any cut takes it. The members before the cut can still be read from the front.
    for (;;) {
      const { entry, end } = readLocalEntry(file, offset);
      if (offset > lastListed && !isFolder(entry)) yield await toEntry(entry);
      offset = end;
    }
  } catch (error) {
    yield damage(error, { offset }, `offset ${offset}`);
  } finally {
    file.close();
  }
}

async function readContent(file: FileWindow, entry: ZipEntry, maxBytes: number): Promise<Buffer> {
  if (entry.flags & ENCRYPTED) throw unsupported("the member is encrypted; unpack the file with its password first");
  if (!Object.values(METHOD).includes(entry.method)) {
    const method = OTHER_METHODS[entry.method] ?? `method ${entry.method}`;
    throw unsupported(`the member is compressed with ${method}; unpack the file first`);
  }
  if (entry.compressedSize > encodedLimit(maxBytes)) throw tooLarge(maxBytes);
  let content = file.slice(dataStart(file, entry.offset), entry.compressedSize);
  // A member such as `a.html.gz` can be larger than the page in it, so the limit here is never below the stated size.
  const largest = Math.max(entry.size, maxBytes);
  if (entry.method === METHOD.deflate) content = decodeWithin(inflateRawSync, content, largest, REASON);
  if (entry.method === METHOD.zstd) content = await unzstdWithin(content, largest, REASON);
  if (crc32(content) !== entry.checksum) throw new SourceError(REASON, "the member's checksum is wrong");
  return content;
}
