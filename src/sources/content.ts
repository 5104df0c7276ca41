/** A file's bytes after decompression, by position. WARC, JSONL and tar are read from it. */

import type { Codec, CodecError } from "../storage/codecs/codec.js";
import { codecOf, SIGNATURE_BYTES } from "../storage/codecs/codecs.js";
import { type Chunk, decodeMembers } from "../storage/codecs/members.js";
import { NO_BYTES, type ObjectWindow, withRoom } from "../storage/object-window.js";
import { SpoiledStream } from "./damage.js";
import type { Input } from "./source.js";

/** A record or member up to this size stays at hand until its end is seen to be sound, so that no damage in it hides the next. */
export const LARGEST_HELD_BYTES = 16 << 20;

/** A gzip member or zstd frame. */
export interface CompressedMember {
  /** In the file. */
  readonly offset: number;
  /** In the content. The end is known once the member has been read and found sound. */
  readonly start: number;
  end?: number;
}

export interface Content {
  readonly compression?: Codec["name"];
  /** The first position that may still be asked for. */
  readonly earliest: number;
  /** Why the bytes break off, if they do so before the file's end. It may lie beyond what was asked for. */
  readonly damage: CodecError | undefined;
  /**
   * The bytes from a position on: `length` or more, unless they end or break off first, or the given member ends. They
   * are valid until a call asks for bytes beyond them, and such a call may forget all before its position.
   */
  from(position: number, length: number, within?: CompressedMember): Promise<Buffer>;
  /** For a position that has been reached. */
  memberAt(position: number): CompressedMember | undefined;
  /** Lets the bytes go on after damage, with the next member that is sound. */
  resume(): void;
  close(): unknown;
}

export class PlainContent implements Content {
  readonly damage = undefined;

  constructor(
    private readonly input: Pick<Input, "position">,
    private readonly stored: ObjectWindow,
  ) {}

  get earliest(): number {
    return this.stored.earliest;
  }

  from(position: number, length: number): Promise<Buffer> {
    this.input.position = position;
    return this.stored.from(position, length);
  }

  memberAt(): undefined {}
  resume(): void {}
  close(): void {}
}

export class DecodedContent implements Content {
  earliest = 0;
  damage: CodecError | undefined;
  /** From `earliest` to `end`: a chunk as it came, or several that were joined in `joined`. */
  private bytes: Buffer = NO_BYTES;
  private end = 0;
  private joined: Buffer = NO_BYTES;
  private releaseLast: Chunk["release"];
  private readonly members: CompressedMember[] = [];
  /** The number of the last member that came in pieces, and so before its checksum. */
  private stream: number | undefined;

  constructor(
    private readonly input: Pick<Input, "position" | "streams">,
    private readonly chunks: AsyncGenerator<Chunk>,
    readonly compression?: Codec["name"],
  ) {}

  async from(position: number, length: number, within?: CompressedMember): Promise<Buffer> {
    while (this.end < position + length && !this.damage && within?.end === undefined) {
      const { done, value } = await this.chunks.next();
      if (done) break;
      this.take(value, Math.min(position, this.end));
    }
    return this.bytes.subarray(position - this.earliest);
  }

  memberAt(position: number): CompressedMember | undefined {
    let [low, high] = [0, this.members.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.members[middle].start <= position) low = middle + 1;
      else high = middle;
    }
    return this.members[low - 1];
  }

  resume(): void {
    this.damage = undefined;
  }

  close(): unknown {
    return this.chunks.return(undefined);
  }

  private take({ bytes, offset, isLast, damage, spoilsMember, position, release }: Chunk, keptFrom: number): void {
    const { members } = this;
    if (members.at(-1)?.offset !== offset) {
      members.push({ offset, start: this.end, end: undefined });
      if (!isLast && !damage && this.input.streams) this.stream = ++this.input.streams.begun;
    }
    while (members.length > 1 && members[1].start <= keptFrom) members.shift();
    const kept = this.bytes.subarray(keptFrom - this.earliest);
    this.bytes = kept.length === 0 ? bytes : bytes.length === 0 ? kept : this.join(kept, bytes);
    if (bytes.length > 0) {
      this.releaseLast?.();
      this.releaseLast = release;
    }
    this.earliest = keptFrom;
    this.end += bytes.length;
    if (isLast) members[members.length - 1].end = this.end;
    this.damage = damage && spoilsMember ? new SpoiledStream(damage.message, this.stream) : damage;
    this.input.position = position;
  }

  private join(kept: Buffer, more: Buffer): Buffer {
    const length = kept.length + more.length;
    let start = kept.byteOffset - this.joined.byteOffset;
    if (kept.buffer !== this.joined.buffer || start + length > this.joined.length) {
      this.joined = withRoom(this.joined, length);
      kept.copy(this.joined);
      start = 0;
    }
    more.copy(this.joined, start + kept.length);
    return this.joined.subarray(start, start + length);
  }
}

/** The file's codec, ready for any member. Undefined for a plain file. */
export async function openCodec(stored: ObjectWindow, isReadFromStart: boolean): Promise<Codec | undefined> {
  const codec = await codecOf(await stored.from(0, SIGNATURE_BYTES));
  // The first frame may be a dictionary.
  if (codec?.name === "zstd" && !isReadFromStart) await decodeMembers(stored, codec).next();
  return codec;
}

/** Positions in plain content are those of the file. In compressed content they count from the member at `offset`. */
export async function openContent(input: Input, offset = 0): Promise<Content> {
  const codec = await openCodec(input.stored, offset === 0);
  if (!codec) return new PlainContent(input, input.stored);
  return new DecodedContent(input, decodeMembers(input.stored, codec, offset), codec.name);
}

export async function isAtEnd(content: Content, position: number): Promise<boolean> {
  return (await content.from(position, 1)).length === 0;
}

/** The next place of some bytes, or where the content ends or breaks off. The `behind` bytes before it stay at hand. */
export async function search(content: Content, wanted: string, start: number, behind = 0): Promise<number> {
  for (let position = start; ; ) {
    const length = behind + wanted.length;
    const bytes = await content.from(position - behind, length);
    const index = bytes.indexOf(wanted, behind, "latin1");
    if (index >= 0) return position - behind + index;
    if (bytes.length < length) return position - behind + bytes.length;
    position += bytes.length - length + 1;
  }
}

/**
 * Finds the next record or member after damage, through any further breaks in the compressed data. `find` gives its
 * position, or that of the end or the break. The first break is the truer cause, and is returned too.
 */
export async function recover(
  content: Content,
  start: number,
  find: (start: number, isAfterBreak: boolean) => Promise<number>,
): Promise<{ position: number; isFound: boolean; damage: CodecError | undefined }> {
  let damage: CodecError | undefined;
  for (let position = Math.max(start, content.earliest); ; content.resume()) {
    position = await find(position, damage !== undefined);
    const isFound = !(await isAtEnd(content, position));
    if (isFound || !content.damage) return { position, isFound, damage };
    damage ??= content.damage;
  }
}
