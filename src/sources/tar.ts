/** The tar format, plain or compressed: the pages among its members. */

import { isPadding, skipZeros, zerosInPlaceOfData } from "../storage/codecs/members.js";
import { type Content, isAtEnd, LARGEST_HELD_BYTES, openContent, recover, search } from "./content.js";
import { archiveError, corrupt, encodedLimit, loss } from "./damage.js";
import { type MemberContent, Members } from "./members.js";
import type { Input, SourceEntry } from "./source.js";
import { BLOCK_BYTES, cutTar, isHeader, MAGIC, MAGIC_START, readMember, type TarMember } from "./tar-header.js";

const END_MARKER_BYTES = 2 * BLOCK_BYTES;
/** No page ends so, in any encoding or compression. */
const ZERO_TAIL = Buffer.alloc(16);

export async function* read(input: Input): AsyncGenerator<SourceEntry> {
  const content = await openContent(input);
  const members = new Members(input);
  /** Files joined with `cat` are each padded by themselves. */
  let archiveStart = 0;
  try {
    for (let offset = 0; ; ) {
      let searchStart = offset + 1;
      try {
        const end = await skipZeros(content, offset);
        if (end > offset) {
          searchStart = end;
          if (await endsFile(content, offset, end, archiveStart)) return;
          offset = archiveStart = end;
          continue;
        }
        const member = await readMember(content, offset);
        const isPage = members.kindOf(member) === "page" && member.size <= encodedLimit(input.options.maxBytes);
        searchStart = member.dataStart;
        if (isPage || member.size <= LARGEST_HELD_BYTES) await checkEnd(content, member, isPage);
        if (!member.isFolder) yield* members.entriesOf(member, memberContent(content, member));
        offset = member.end;
      } catch (error) {
        const cause = archiveError(error);
        const { position, isFound, damage } = await recover(content, searchStart, (start) =>
          findHeader(content, start),
        );
        yield loss(
          damage ?? cause,
          { offset },
          `offset ${offset} of the tar data`,
          isFound ? `offset ${position}` : undefined,
        );
        if (!isFound) return;
        offset = position;
      }
    }
  } finally {
    await content.close();
  }
}

/** For zeros in place of a header. False if another archive follows them. Throws unless they are an end marker. */
async function endsFile(content: Content, start: number, end: number, archiveStart: number): Promise<boolean> {
  const isLast = await isAtEnd(content, end);
  const length = end - start;
  if (isLast && (length < BLOCK_BYTES || content.damage)) throw cutTar();
  const isMarker = length >= (isLast ? BLOCK_BYTES : END_MARKER_BYTES);
  if (isMarker && isPadding(Math.max(0, length - END_MARKER_BYTES), end - archiveStart, isLast)) return isLast;
  throw corrupt(zerosInPlaceOfData(length));
}

/** Content has no checksum. If no header follows a member, its last block shows whether the damage began inside it. */
async function checkEnd(content: Content, { dataStart, size, end }: TarMember, isPage: boolean): Promise<void> {
  const bytes = await content.from(dataStart, end - dataStart + BLOCK_BYTES);
  if (bytes.length < size) throw cutTar();
  if (isHeader(bytes.subarray(end - dataStart))) return;
  if (bytes.subarray(size, end - dataStart).some((byte) => byte !== 0)) {
    throw corrupt("the member does not end where its header says");
  }
  if (isPage && bytes.subarray(Math.max(0, size - ZERO_TAIL.length), size).equals(ZERO_TAIL)) {
    throw corrupt("the member ends in zeros where data should be, as in a download that stopped");
  }
}

function memberContent(content: Content, { dataStart, size }: TarMember): MemberContent {
  return {
    whole: async () => (await content.from(dataStart, size)).subarray(0, size),
    async *chunks() {
      for (let done = 0; done < size; ) {
        const bytes = (await content.from(dataStart + done, 1)).subarray(0, size - done);
        if (bytes.length === 0) return;
        done += bytes.length;
        yield bytes;
      }
    },
  };
}

/** Lost bytes may have moved the headers off their blocks, so this goes by their signature. */
async function findHeader(content: Content, start: number): Promise<number> {
  for (let position = start; ; position++) {
    const found = await search(content, MAGIC, position + MAGIC_START, MAGIC_START);
    if (found - MAGIC_START < position) return found;
    position = found - MAGIC_START;
    const block = await content.from(position, BLOCK_BYTES);
    if (block.length < BLOCK_BYTES) return position + block.length;
    if (isHeader(block)) return position;
  }
}
