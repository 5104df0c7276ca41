/** The headers of a tar member: ustar and its forerunner, with the long names and sizes of pax and GNU tar. */

import { Byte } from "../extractor/bytes.js";
import { nameFromBytes, readablePath } from "../storage/file-names.js";
import type { Content } from "./content.js";
import { corrupt, cutShort } from "./damage.js";
import type { Member } from "./members.js";
import type { SourceError } from "./source.js";

export const BLOCK_BYTES = 512;
export const MAGIC = "ustar";
export const MAGIC_START = 257;
const FIELD = { name: [0, 100], size: [124, 136], checksum: [148, 156], prefix: [345, 500] } as const;
const TYPE_AT = 156;
const LARGEST_EXTENSION_BYTES = 16 << 20;
/** The types that only say more of the member that follows: pax's two, GNU's long name and long link. */
const EXTENSION_TYPES = "xgLK";
const FILE_TYPES = "0\u00007";
const FOLDER_TYPES = "5D";

export interface TarMember extends Member {
  isFolder: boolean;
  dataStart: number;
  /** After the padding. */
  end: number;
}

export const cutTar = (): SourceError => cutShort("a member, or before the archive's end marker");

function textOf(bytes: Buffer, [start, end]: readonly [number, number]): Buffer {
  const field = bytes.subarray(start, end);
  const length = field.indexOf(0);
  return length < 0 ? field : field.subarray(0, length);
}

/** Octal or, with the first bit set, binary. */
function numberOf(block: Buffer, field: readonly [number, number]): number {
  if (block[field[0]] === 0x80) return block.readUIntBE(field[1] - 6, 6);
  return Number(`0o0${textOf(block, field).toString("latin1").trim()}`);
}

/** The oldest format has no signature, but the checksum tells a header from other data. */
export function isHeader(block: Buffer): boolean {
  if (block.length < BLOCK_BYTES) return false;
  const [start, end] = FIELD.checksum;
  let sum = (end - start) * Byte.Space;
  for (let at = 0; at < start; at++) sum += block[at];
  for (let at = end; at < BLOCK_BYTES; at++) sum += block[at];
  return sum === numberOf(block, FIELD.checksum) && numberOf(block, FIELD.size) >= 0;
}

/** Each record is `LENGTH name=value` and a line feed. */
function readPaxRecords(bytes: Buffer, into: Map<string, Buffer>): void {
  for (let start = 0; start < bytes.length; ) {
    const [opening, length, name] = /^(\d+) ([^=]*)=/.exec(bytes.toString("latin1", start, start + 256)) ?? [];
    if (opening === undefined || Number(length) <= opening.length) return;
    into.set(name, Buffer.from(bytes.subarray(start + opening.length, start + Number(length) - 1)));
    start += Number(length);
  }
}

function nameOf(block: Buffer): Buffer {
  const name = textOf(block, FIELD.name);
  // GNU tar has the same magic but for its last byte, and other fields in place of the prefix.
  const hasPrefix = block[MAGIC_START + MAGIC.length] === 0 && block[MAGIC_START] !== 0 && block[FIELD.prefix[0]] !== 0;
  return hasPrefix ? Buffer.concat([textOf(block, FIELD.prefix), Buffer.from("/"), name]) : name;
}

/** Throws a SourceError unless a member starts at the offset. */
export async function readMember(content: Content, offset: number): Promise<TarMember> {
  const extended = new Map<string, Buffer>();
  for (let start = offset; ; ) {
    const block = await content
      .from(offset, start - offset + BLOCK_BYTES)
      .then((bytes) => bytes.subarray(start - offset));
    if (block.length < BLOCK_BYTES) throw cutTar();
    if (!isHeader(block) || start - offset > LARGEST_EXTENSION_BYTES)
      throw corrupt("there is no valid tar header here");
    const type = String.fromCharCode(block[TYPE_AT]);
    const isExtension = EXTENSION_TYPES.includes(type);
    const paxSize = isExtension ? Number.NaN : Number.parseInt(`${extended.get("size")}`, 10);
    const size = type === "5" ? 0 : paxSize >= 0 ? paxSize : numberOf(block, FIELD.size);
    const dataStart = start + BLOCK_BYTES;
    const end = dataStart + Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
    if (!isExtension) {
      // The name is bytes, which read as the name of a file on disk does.
      const name = readablePath(nameFromBytes(extended.get("path") ?? nameOf(block)));
      // The oldest format marks a folder only by its slash.
      const isFolder = FOLDER_TYPES.includes(type) || name.endsWith("/");
      return { name, offset, size, isRegularFile: FILE_TYPES.includes(type), isFolder, dataStart, end };
    }
    if (size > LARGEST_EXTENSION_BYTES) throw corrupt("the tar header does not end");
    const data = (await content.from(offset, end - offset)).subarray(dataStart - offset, dataStart - offset + size);
    if (type === "x") readPaxRecords(data, extended);
    if (type === "L") extended.set("path", Buffer.from(textOf(data, [0, size])));
    start = end;
  }
}
