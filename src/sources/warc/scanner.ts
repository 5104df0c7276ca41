/** Walks over the records of a WARC file, and on after damage. Reading and splitting both take this one way. */

import { skipZeros, zerosInPlaceOfData } from "../../storage/codecs/members.js";
import { NO_BYTES } from "../../storage/object-window.js";
import { type Content, isAtEnd, LARGEST_HELD_BYTES, recover } from "../content.js";
import { corrupt, cutShort, failure, loss } from "../damage.js";
import { LARGEST_HEADER_BYTES } from "../header-block.js";
import { type Place, SourceError, type SourceFailure } from "../source.js";
import { readPageHead } from "./payload.js";
import { passRecord, readRecordHeader, skipLineEnds, TAIL_BYTES, type WarcRecord } from "./records.js";
import { examine, findRecord, salvageBlock } from "./recovery.js";

const WRONG_LENGTH = "the record does not end where its Content-Length says";
const BYTE_ORDER_MARK = "\ufeff";

export interface WarcPlace extends Place {
  offset: number;
  /** In words, for a message. */
  where: string;
}

export interface FoundRecord {
  kind: "record";
  record: WarcRecord;
  place: WarcPlace;
  /** Only its start, if it is very large and no page. Valid until the next record is asked for. */
  block: Buffer;
}

async function firstPosition(content: Content): Promise<number> {
  const hasMark = (await content.from(0, 3)).toString("utf8", 0, 3) === BYTE_ORDER_MARK;
  return skipLineEnds(content, hasMark ? 3 : 0);
}

/** Whether places go by the gzip members or zstd frames. For zstd, they do if the first frame holds only one record. */
export async function isPlacedByMember(content: Content): Promise<boolean> {
  if (content.compression !== "zstd") return content.compression === "gzip";
  if (await isAtEnd(content, 0)) return true;
  const record = await readRecordHeader(content, 0);
  return !(record instanceof SourceError) && (record.member?.end ?? Infinity) <= record.end + TAIL_BYTES;
}

export class RecordScanner {
  constructor(
    private readonly content: Content,
    private readonly isByMember: boolean,
    /** The limit of a page. Without one, no block is read. */
    private readonly maxBytes?: number,
  ) {}

  /** From a position in the content, up to the first record at or after an offset in the file. */
  async *records(start: number, endOffset = Infinity): AsyncGenerator<FoundRecord | SourceFailure> {
    const { content } = this;
    for (let position = start || (await firstPosition(content)); ; position = await skipLineEnds(content, position)) {
      if ((await isAtEnd(content, position)) && !content.damage) return;
      if ((content.memberAt(position)?.offset ?? position) >= endOffset) return;
      const place = this.placeOf(position);
      const record = await readRecordHeader(content, position);
      if (record instanceof SourceError) {
        position = yield* this.passOtherData(position, place, record);
        continue;
      }
      const head = await this.headUnlessHeld(record);
      const next = await passRecord(content, record, head ? record.end - 1 : position);
      if (next === undefined) {
        position = yield* this.passDamagedRecord(record, place);
        continue;
      }
      const { blockStart, end } = record;
      const block = head ?? (await content.from(blockStart, end - blockStart)).subarray(0, end - blockStart);
      yield { kind: "record", record, place, block };
      position = next;
    }
  }

  /** A record that opens a member has that member's offset, as in a CDX index. Any other is `member+distance`. */
  private placeOf(position: number): WarcPlace {
    const member = this.isByMember ? this.content.memberAt(position) : undefined;
    const distance = position - (member?.start ?? 0);
    if (member && distance === 0)
      return { key: `${member.offset}`, offset: member.offset, where: `offset ${member.offset}` };
    const key = member ? `${member.offset}+${distance}` : `${distance}`;
    const where = member?.offset
      ? `offset ${key}`
      : `offset ${distance}${this.content.compression ? " after decompression" : ""}`;
    return { key, offset: member?.offset || distance, where };
  }

  /** Undefined for a record that is to be held whole. Else as much of its block as it takes to say why it is not read. */
  private async headUnlessHeld(record: WarcRecord): Promise<Buffer | undefined> {
    if (this.maxBytes === undefined) return NO_BYTES;
    const { start, end, header, member } = record;
    if (end - start <= LARGEST_HELD_BYTES) return undefined;
    const bytes = await this.content.from(start, header.length + LARGEST_HEADER_BYTES, member);
    const head = Buffer.from(bytes.subarray(header.length, header.length + LARGEST_HEADER_BYTES));
    const page = readPageHead(record, head, this.maxBytes);
    return typeof page === "string" || page instanceof SourceError ? head : undefined;
  }

  private async *passOtherData(
    start: number,
    place: WarcPlace,
    error: SourceError,
  ): AsyncGenerator<SourceFailure, number> {
    const { content } = this;
    const end = await skipZeros(content, start);
    const cause = end - start > TAIL_BYTES ? corrupt(zerosInPlaceOfData(end - start)) : error;
    const searchStart = end > start || (await isAtEnd(content, start)) ? end : start + 1;
    const { position, isFound, damage } = await recover(content, searchStart, (from) => findRecord(content, from));
    yield loss(
      damage ?? cause,
      { offset: place.offset },
      place.where,
      isFound ? this.placeOf(position).where : undefined,
    );
    return position;
  }

  private async *passDamagedRecord(
    record: WarcRecord,
    place: WarcPlace,
  ): AsyncGenerator<FoundRecord | SourceFailure, number> {
    const { content } = this;
    const damaged = await examine(content, record);
    const { position, isFound, damage } = await recover(content, record.blockStart, (from, isAfterBreak) =>
      findRecord(content, from, isAfterBreak ? undefined : damaged),
    );
    const block = damage ? undefined : salvageBlock(record, damaged, position);
    const { offset, where } = place;
    if (block) {
      yield { kind: "record", record: { ...record, end: record.blockStart + block.length }, place, block };
      yield failure(
        corrupt(`${WRONG_LENGTH}, so it was read up to the next one`),
        { key: "", offset },
        `record at ${where}`,
      );
    } else {
      const cause = damage ?? (isFound || position > record.end ? corrupt(WRONG_LENGTH) : cutShort("a record"));
      yield loss(cause, { offset }, where, isFound ? this.placeOf(position).where : undefined);
    }
    return position;
  }
}
