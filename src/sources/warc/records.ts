/** Where a WARC record starts and ends, and whether it ends where it says. */

import { Byte } from "../../extractor/bytes.js";
import type { CompressedMember, Content } from "../content.js";
import { corrupt, cutShort, unsupported } from "../damage.js";
import { HeaderBlock, LARGEST_HEADER_BYTES } from "../header-block.js";
import type { SourceError } from "../source.js";

export const VERSION_PREFIX = "WARC/";
/** How much is looked at after a record's block. */
export const TAIL_BYTES = 64;

/** Positions are those of the content. */
export interface WarcRecord {
  start: number;
  blockStart: number;
  /** Of the block, as its header states it. */
  end: number;
  header: HeaderBlock;
  type: string;
  /** The gzip member or zstd frame that opens with this record. */
  member: CompressedMember | undefined;
}

/** Also true of as much of the prefix as the bytes have room for. */
function opensRecord(bytes: Buffer, at: number): boolean {
  return VERSION_PREFIX.startsWith(bytes.toString("latin1", at, at + VERSION_PREFIX.length));
}

function countLineEnds(bytes: Buffer, start: number): number {
  let at = start;
  while (bytes[at] === Byte.LineFeed || bytes[at] === Byte.CarriageReturn) at++;
  return at - start;
}

/** Writers differ in how many line ends they put between records. */
export async function skipLineEnds(content: Content, start: number): Promise<number> {
  for (let position = start; ; ) {
    const bytes = await content.from(position, 1);
    const count = countLineEnds(bytes, 0);
    position += count;
    if (count < bytes.length || count === 0) return position;
  }
}

/** The content from `keptFrom` on stays at hand. */
export async function readRecordHeader(
  content: Content,
  start: number,
  keptFrom = start,
  limit = LARGEST_HEADER_BYTES,
): Promise<WarcRecord | SourceError> {
  for (let length = 1; ; ) {
    const bytes = (await content.from(keptFrom, start - keptFrom + length)).subarray(start - keptFrom);
    if (!opensRecord(bytes, 0)) {
      if (bytes.toString("latin1", 0, 9) === "filedesc:")
        return unsupported("this is an ARC file; convert it to WARC first");
      return corrupt(`no WARC record starts here ("${VERSION_PREFIX}" was expected)`);
    }
    const header = HeaderBlock.parse(bytes, limit);
    if (header) return recordOf(header, start, content.memberAt(start));
    if (bytes.length >= limit) return corrupt("the record's header does not end");
    if (bytes.length < length) return cutShort("a record's header");
    length = 2 * bytes.length;
  }
}

function recordOf(header: HeaderBlock, start: number, member: CompressedMember | undefined): WarcRecord | SourceError {
  const [length = "", ...others] = header.all("content-length");
  if (!/^\d{1,15}$/.test(length) || others.some((other) => other !== length)) {
    return corrupt("the record has no valid Content-Length");
  }
  const type = header.get("warc-type")?.toLowerCase();
  if (type === undefined) return corrupt("the record has no WARC-Type");
  const blockStart = start + header.length;
  const end = blockStart + Number(length);
  return { start, blockStart, end, header, type, member: member?.start === start ? member : undefined };
}

/**
 * The position after the line ends that follow a record, which also brings its own member to its checksum. Undefined if
 * the record does not end where it says, or is cut short or damaged. The content stays at hand from `keptFrom`,
 * which lies before the record's end.
 */
export async function passRecord(content: Content, record: WarcRecord, keptFrom: number): Promise<number | undefined> {
  const { end, member, header } = record;
  let tailEnd = end + TAIL_BYTES;
  if (member) {
    if (member.end === undefined) await content.from(keptFrom, tailEnd - keptFrom, member);
    if (member.end !== undefined && member.end >= end) tailEnd = Math.min(tailEnd, member.end);
    else if (await endsBeforeNextRecord(content, record)) return undefined;
  }
  const bytes = await content.from(keptFrom, tailEnd - keptFrom);
  if (bytes.length < end - keptFrom) return undefined;
  const tail = bytes.subarray(end - keptFrom, tailEnd - keptFrom);
  const count = countLineEnds(tail, 0);
  const isInOwnMember = member !== undefined && (member.end === undefined || member.end > end + count);
  if (count === tail.length) return isInOwnMember && content.damage ? undefined : end + count;
  if (opensRecord(tail, count)) return end + count;
  // Other data follows. After the two line ends that close a record, it is rather the next record that is damaged.
  return !isInOwnMember && tail.toString("latin1").startsWith(header.lineEnd.repeat(2)) ? end + count : undefined;
}

/** Whether a record's own member ends inside its block, and the next member opens with a record. */
async function endsBeforeNextRecord(content: Content, { member, blockStart }: WarcRecord): Promise<boolean> {
  if (member?.end === undefined || member.end <= blockStart) return false;
  const { earliest } = content;
  const bytes = await content.from(earliest, member.end - earliest + VERSION_PREFIX.length);
  return opensRecord(bytes, member.end - earliest);
}
