/** Decodes a file member by member, and finds the next member after damage. */

import { NO_BYTES, type ObjectWindow } from "../object-window.js";
import {
  type Codec,
  CodecError,
  type DecodedMember,
  LOOK_BACK_BYTES,
  MemberInput,
  SMALL_MEMBER_INPUT,
  SMALL_MEMBER_OUTPUT,
} from "./codec.js";

/** What tar, and so tape, pads to unless it is told otherwise. */
const USUAL_BLOCK_BYTES = 10_240;
const SMALLEST_BLOCK_BYTES = 512;
const LARGEST_BLOCK_BYTES = 1 << 20;
const ZEROS = Buffer.alloc(4096);
const COMPARED_TAIL_BYTES = 8;
/** Whatever spoiled a run would spoil the next one too. */
const SINGLES_AFTER_FAILED_RUN = 16;

export interface Chunk {
  /** The caller may keep them. */
  bytes: Buffer;
  /** Where the member that gave the bytes starts in the file. */
  offset: number;
  /** The member ends here, and is sound. */
  isLast?: boolean;
  /** The data breaks off here. Any later chunk is of the next member that was found. */
  damage?: CodecError;
  /** With `damage`: the bytes that the member gave before it may be wrong too. */
  spoilsMember?: boolean;
  /** How far the file has been read. */
  position: number;
  /** May be called once these bytes, and all before them, will not be read again. */
  release?(): void;
}

/** Whether zeros only fill up a block, as tapes and tar have it. Any others stand where data should be. */
export function isPadding(length: number, end: number, endsFile: boolean): boolean {
  if (length < USUAL_BLOCK_BYTES && (endsFile || end % USUAL_BLOCK_BYTES === 0)) return true;
  const block = Math.max(SMALLEST_BLOCK_BYTES, 2 ** Math.ceil(Math.log2(length + 1)));
  return end % block === 0 && block <= (endsFile ? LARGEST_BLOCK_BYTES : SMALLEST_BLOCK_BYTES);
}

/** Where the zeros that start at a position end. */
export async function skipZeros(data: Pick<ObjectWindow, "from">, start: number): Promise<number> {
  for (let position = start; ; ) {
    const bytes = await data.from(position, 1);
    let count = 0;
    while (bytes.subarray(count, count + ZEROS.length).equals(ZEROS)) count += ZEROS.length;
    while (bytes[count] === 0) count++;
    position += count;
    if (count < bytes.length || count === 0) return position;
  }
}

export function zerosInPlaceOfData(length: number): string {
  return `${length} zero bytes stand where data should be, as in a download that stopped`;
}

/** The members from an offset on. */
export async function* decodeMembers(stored: ObjectWindow, codec: Codec, start = 0): AsyncGenerator<Chunk> {
  let singlesLeft = 0;
  for (let offset: number | undefined = start; offset !== undefined; ) {
    const bytes: Buffer = await stored.slice(offset, SMALL_MEMBER_INPUT);
    if (bytes.length === 0) return;
    const run: DecodedMember[] | undefined = singlesLeft === 0 ? codec.decodeRun?.(bytes) : undefined;
    if (!run) singlesLeft = (singlesLeft || SINGLES_AFTER_FAILED_RUN) - 1;
    const last: DecodedMember | undefined = run?.at(-1) ?? codec.decodeSmall(bytes);
    if (last) {
      for (const member of run ?? [last]) {
        const release = member === last ? () => codec.release?.(last.bytes) : undefined;
        yield { bytes: member.bytes, offset, isLast: true, position: offset + member.storedLength, release };
        offset += member.storedLength;
      }
    } else if (bytes[0] === 0) {
      offset = yield* passZeros(stored, codec, offset);
    } else {
      offset = yield* streamMember(stored, codec, offset);
    }
  }
}

async function* passZeros(
  stored: ObjectWindow,
  codec: Codec,
  offset: number,
): AsyncGenerator<Chunk, number | undefined> {
  const end = await skipZeros(stored, offset);
  const endsFile = (await stored.from(end, 1)).length === 0;
  const next = await findMember(stored, codec, end, end);
  if ((next === end || endsFile) && isPadding(end - offset, end, endsFile)) return next;
  const damage = new CodecError("corrupt", zerosInPlaceOfData(end - offset));
  yield { bytes: NO_BYTES, offset, damage, position: end };
  return next;
}

/** Returns the offset of the next member. The start of the output is held back, in case the member is a damaged small one. */
async function* streamMember(
  stored: ObjectWindow,
  codec: Codec,
  offset: number,
): AsyncGenerator<Chunk, number | undefined> {
  const input = new MemberInput(stored, offset);
  const chunkOf = (bytes: Buffer): Chunk => ({ bytes, offset, position: input.position });
  const held: Buffer[] = [];
  let tail: Buffer = NO_BYTES;
  let size = 0;
  let isHolding = true;
  try {
    for await (const bytes of codec.stream(input)) {
      held.push(bytes);
      size += bytes.length;
      if (bytes.length > 0) tail = bytes.subarray(-COMPARED_TAIL_BYTES);
      isHolding &&= size <= SMALL_MEMBER_OUTPUT && input.position - offset <= SMALL_MEMBER_INPUT;
      if (!isHolding) yield* held.splice(0).map(chunkOf);
    }
  } catch (error) {
    if (!(error instanceof CodecError)) throw error;
    const { keptFrom } = input;
    // A decoder that gave the file's last bytes as they are was cut in a stored block, and nothing follows that.
    const kept = error.kind === "cut" ? await stored.from(keptFrom, input.position - keptFrom + 1) : NO_BYTES;
    const isCutVerbatim = tail.length > 0 && kept.subarray(-tail.length).equals(tail);
    const next = isCutVerbatim ? undefined : await findMember(stored, codec, keptFrom, keptFrom + 1);
    const isCut = error.kind === "cut" && next === undefined;
    // What precedes a cut is sound. What any other damaged member gave may be wrong.
    if (isCut) yield* held.map(chunkOf);
    const damage = error.kind === "cut" && !isCut ? new CodecError("corrupt", `bad ${codec.name} data`) : error;
    yield { ...chunkOf(NO_BYTES), damage, spoilsMember: !isCut && !isHolding };
    return next;
  }
  yield* held.map(chunkOf);
  yield { ...chunkOf(NO_BYTES), isLast: true };
  return input.position;
}

/** The first member from `start` on. The codec also sees what precedes it, back to `floor`. */
async function findMember(
  stored: ObjectWindow,
  codec: Codec,
  floor: number,
  start: number,
): Promise<number | undefined> {
  for (let offset = start; ; ) {
    const base = Math.max(floor, offset - LOOK_BACK_BYTES);
    const length = offset - base + SMALL_MEMBER_INPUT;
    const bytes = await stored.slice(base, length);
    const index = bytes.indexOf(codec.magic, offset - base);
    if (index < 0 && bytes.length < length) return undefined;
    if (index < 0) offset = base + length - codec.magic.length;
    else if (base + index > offset) offset = base + index;
    else if (codec.opensMember(bytes, index)) return offset;
    else offset++;
  }
}
