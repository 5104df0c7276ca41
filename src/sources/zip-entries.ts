/** Lists the entries of a zip file (PKWARE's APPNOTE): from its directory or, where that is lost, from the front. */

import { isUtf8 } from "node:buffer";
import yauzl from "yauzl";
import { corrupt, cutShort } from "./damage.js";
import { FileWindow } from "./file-window.js";
import type { Member } from "./members.js";

const LOCAL_HEADER = Buffer.from("PK\x03\x04", "latin1");
const DIRECTORY_HEADER = Buffer.from("PK\x01\x02", "latin1");
const DATA_DESCRIPTOR = Buffer.from("PK\x07\x08", "latin1");
const LOCAL_HEADER_BYTES = 30;
const DESCRIPTOR_BYTES = 16;
const ZIP64_DESCRIPTOR_BYTES = 24;
const SIZES_FOLLOW_DATA = 8;
const ZIP64_FIELD = 1;
const UNIX_FILE_TYPE = 0o170000;
const UNIX_LINK = 0o120000;

export interface ZipEntry extends Member {
  flags: number;
  method: number;
  checksum: number;
  compressedSize: number;
}

/** macOS and Linux write UTF-8 names without saying so. Other names are in code page 437 unless a field has more. */
function decodeName(raw: Buffer, flags: number, extraFields: yauzl.ExtraField[]): string {
  return isUtf8(raw) ? raw.toString().replaceAll("\\", "/") : yauzl.getFileNameLowLevel(flags, raw, extraFields, false);
}

/** Lets yauzl read through a window, where it would make two system calls for each entry. */
class WindowReader extends yauzl.RandomAccessReader {
  constructor(private readonly file: FileWindow) {
    super();
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count: number) => void,
  ): void {
    done(null, this.file.slice(position, length).copy(target, offset));
  }
}

/** The entries that the directory at the end of the file lists. Throws if it is missing or damaged. */
export async function* listDirectory(path: string | Buffer): AsyncGenerator<ZipEntry> {
  const file = new FileWindow(path);
  try {
    const options = { decodeStrings: false, validateEntrySizes: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new WindowReader(file), file.size, options);
    // Writers without zip64 let the count of entries wrap at 65,536, so the directory itself says where it ends.
    const countUnlisted = (): void => {
      const goesOn = file.slice(Number(zip.readEntryCursor), 4).equals(DIRECTORY_HEADER);
      if (goesOn && zip.entriesRead === zip.entryCount) zip.entryCount++;
    };
    countUnlisted();
    for await (const entry of zip.eachEntry()) {
      yield {
        name: decodeName(entry.fileNameRaw, entry.generalPurposeBitFlag, entry.extraFields),
        offset: entry.relativeOffsetOfLocalHeader,
        size: entry.uncompressedSize,
        isRegularFile: ((entry.externalFileAttributes >>> 16) & UNIX_FILE_TYPE) !== UNIX_LINK,
        flags: entry.generalPurposeBitFlag,
        method: entry.compressionMethod,
        checksum: entry.crc32,
        compressedSize: entry.compressedSize,
      };
      countUnlisted();
    }
  } finally {
    file.close();
  }
}

/** Where the data of the entry whose header is at an offset starts. */
export function dataStart(file: FileWindow, offset: number): number {
  const header = file.slice(offset, LOCAL_HEADER_BYTES);
  if (!LOCAL_HEADER.subarray(0, header.length).equals(header.subarray(0, 4))) throw corrupt("no zip entry starts here");
  if (header.length < LOCAL_HEADER_BYTES) throw cutShort("a member, or before the zip directory");
  return offset + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
}

/** Reads the entry at an offset from its own header, and says where the next starts. Throws where none is whole. */
export function readLocalEntry(file: FileWindow, offset: number): { entry: ZipEntry; end: number } {
  if (file.slice(offset, 4).equals(DIRECTORY_HEADER)) throw corrupt("the zip directory is cut short or damaged");
  const start = dataStart(file, offset);
  if (start > file.size) throw cutShort("a member");
  const header = Buffer.from(file.slice(offset, start - offset));
  const nameEnd = LOCAL_HEADER_BYTES + header.readUInt16LE(26);
  const flags = header.readUInt16LE(6);
  const extraFields = parseExtraFields(header.subarray(nameEnd));
  const zip64 = extraFields.find(({ id, data }) => id === ZIP64_FIELD && data.length >= 16)?.data;
  const entry: ZipEntry = {
    name: decodeName(header.subarray(LOCAL_HEADER_BYTES, nameEnd), flags, extraFields),
    offset,
    size: zip64 ? Number(zip64.readBigUInt64LE(0)) : header.readUInt32LE(22),
    isRegularFile: true,
    flags,
    method: header.readUInt16LE(8),
    checksum: header.readUInt32LE(14),
    compressedSize: zip64 ? Number(zip64.readBigUInt64LE(8)) : header.readUInt32LE(18),
  };
  if (flags & SIZES_FOLLOW_DATA) {
    const at = findDescriptor(file, start);
    const descriptor = file.slice(at, ZIP64_DESCRIPTOR_BYTES);
    const length = zip64 ? ZIP64_DESCRIPTOR_BYTES : DESCRIPTOR_BYTES;
    if (descriptor.length < length) throw cutShort("a member");
    const size = zip64 ? Number(descriptor.readBigUInt64LE(16)) : descriptor.readUInt32LE(12);
    return {
      entry: { ...entry, size, checksum: descriptor.readUInt32LE(4), compressedSize: at - start },
      end: at + length,
    };
  }
  if (start + entry.compressedSize > file.size) throw cutShort("a member");
  return { entry, end: start + entry.compressedSize };
}

function parseExtraFields(bytes: Buffer): yauzl.ExtraField[] {
  try {
    return yauzl.parseExtraFields(bytes);
  } catch {
    throw corrupt("the member's header is damaged");
  }
}

/** The descriptor that ends some data is the first whose stated size is its own distance from the start. */
function findDescriptor(file: FileWindow, start: number): number {
  for (let position = start; ; ) {
    const bytes = file.from(position, DESCRIPTOR_BYTES);
    if (bytes.length < DESCRIPTOR_BYTES) throw cutShort("a member");
    const found = bytes.indexOf(DATA_DESCRIPTOR);
    if (found === 0 && bytes.readUInt32LE(8) === (position - start) % 2 ** 32) return position;
    position += found < 0 ? bytes.length - DATA_DESCRIPTOR.length : Math.max(found, 1);
  }
}
