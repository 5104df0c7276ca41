/**
 * Finds the next record after damage in a WARC file. A payload may itself hold records, as when a crawler has fetched a
 * WARC file or a page that quotes one, and those must not be taken for the file's own.
 */

import { type Content, LARGEST_HELD_BYTES, search } from "../content.js";
import { SourceError } from "../source.js";
import { readHttpHead } from "./payload.js";
import { passRecord, readRecordHeader, TAIL_BYTES, VERSION_PREFIX, type WarcRecord } from "./records.js";

const RECORD_OPENING = /WARC\/\d+\.\d+\r?\n[\w-]+:/;
const LARGEST_SOUGHT_HEADER_BYTES = 32 << 10;
/** A length that is off by no more is a writer's miscount, and not a sign of lost bytes. */
const SLIP_BYTES = 16;

/** What is known of a record whose header is sound and whose end is not. */
export interface DamagedRecord {
  statedEnd: number;
  /** The payload opens as a WARC file does. */
  holdsWarc: boolean;
  /** The file goes on with a record, or ends, very near the stated end. */
  isNearlyRight: boolean;
  /** Its bytes, up to a little past the stated end or to the end of its own member, if they were still at hand. */
  copy: Buffer | undefined;
}

export async function examine(content: Content, record: WarcRecord): Promise<DamagedRecord> {
  const { start, blockStart, end, member } = record;
  if (start < content.earliest) return { statedEnd: end, holdsWarc: false, isNearlyRight: false, copy: undefined };
  const length = Math.min((member?.end ?? end + TAIL_BYTES) - start, LARGEST_HELD_BYTES);
  const copy = Buffer.from((await content.from(start, length)).subarray(0, length));
  const block = copy.subarray(blockStart - start);
  const payload = block.subarray(readHttpHead(block).length);
  const opening = RECORD_OPENING.exec(payload.toString("latin1", 0, TAIL_BYTES));
  const isLastInFile = copy.length < length && Math.abs(start + copy.length - end) <= SLIP_BYTES;
  const near = copy.toString("latin1", Math.max(end - SLIP_BYTES, blockStart) - start, end - start + TAIL_BYTES);
  return {
    statedEnd: end,
    holdsWarc: opening?.index === 0,
    isNearlyRight: isLastInFile || RECORD_OPENING.test(near),
    copy,
  };
}

/** A run of sound records, each of which starts where the one before ends. */
interface Chain {
  end: number;
  /** Its last record is closed twice: by its own line ends, and by those of a record around it. */
  closesPayload: boolean;
}

async function follow(content: Content, first: WarcRecord): Promise<Chain> {
  let closed: number | undefined;
  for (let record = first; ; ) {
    const isNear = record.end - first.start <= LARGEST_HELD_BYTES;
    const end = isNear ? await passRecord(content, record, first.start) : undefined;
    const isClosedTwice = end === record.end + 4 * record.header.lineEnd.length;
    // Some writers close every record so.
    if (closed !== undefined)
      return isClosedTwice ? { end: Infinity, closesPayload: false } : { end: closed, closesPayload: true };
    if (end === undefined) return { end: record.start, closesPayload: false };
    const next = await readRecordHeader(content, end, first.start);
    if (next instanceof SourceError || next.member) return { end, closesPayload: isClosedTwice };
    if (isClosedTwice) closed = end;
    record = next;
  }
}

/** The position of the next record of the file's own, or where the content ends or breaks off. */
export async function findRecord(content: Content, start: number, damaged?: DamagedRecord): Promise<number> {
  const { statedEnd = start, holdsWarc, isNearlyRight } = damaged ?? {};
  let mayBeInWarc = holdsWarc ?? true;
  for (let position = start; ; ) {
    position = await search(content, VERSION_PREFIX, position);
    const opening = (await content.from(position, TAIL_BYTES)).toString("latin1", 0, TAIL_BYTES);
    if (opening === "") return position;
    const isOpening = RECORD_OPENING.exec(opening)?.index === 0;
    const record = isOpening && (await readRecordHeader(content, position, position, LARGEST_SOUGHT_HEADER_BYTES));
    if (!record || record instanceof SourceError) {
      position += VERSION_PREFIX.length;
      continue;
    }
    const isInBlock = position < statedEnd - SLIP_BYTES;
    if (record.member || !(isInBlock || mayBeInWarc)) return position;
    const { end, closesPayload } = await follow(content, record);
    // A record in the stated block is the file's own only if the length was too long, and then others follow it.
    const endsInBlock = isInBlock && end <= statedEnd + SLIP_BYTES;
    const isQuoted = endsInBlock && (mayBeInWarc || isNearlyRight || end === position);
    if (!isQuoted && !(mayBeInWarc && closesPayload)) return position;
    if (closesPayload) mayBeInWarc = false;
    position = Math.max(end, position + 1);
  }
}

/** The block of a record of which only the length was wrong, given where the next one starts. */
export function salvageBlock(record: WarcRecord, { copy }: DamagedRecord, next: number): Buffer | undefined {
  const closing = record.header.lineEnd.repeat(2);
  const end = next - closing.length;
  const isVouchedFor = next === record.member?.end || Math.abs(end - record.end) <= SLIP_BYTES;
  const isClosed =
    end >= record.blockStart && copy?.toString("latin1", end - record.start, next - record.start) === closing;
  return isVouchedFor && isClosed ? copy.subarray(record.blockStart - record.start, end - record.start) : undefined;
}
