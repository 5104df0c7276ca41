/** What a codec is. Compressed data is a row of members, each of which decodes by itself; zstd calls them frames. */

import type { ObjectWindow } from "../object-window.js";

/** Bad compressed data. */
export class CodecError extends Error {
  constructor(
    readonly kind: "cut" | "corrupt" | "other-data" | "unsupported" | "too-large",
    message: string,
  ) {
    super(message);
  }
}

export const cutInside = (what: string): CodecError => new CodecError("cut", `the file ends inside ${what}`);

/** A member within both sizes is decoded in one call. A larger one is streamed. */
export const SMALL_MEMBER_INPUT = 1 << 20;
export const SMALL_MEMBER_OUTPUT = 16 << 20;
/** A decoder may run on for a while before it notices damage, so the search for the next member starts this far back. */
export const LOOK_BACK_BYTES = 1 << 20;

export interface DecodedMember {
  bytes: Buffer;
  storedLength: number;
}

export interface Codec {
  readonly name: "gzip" | "zstd";
  /** What each member opens with. */
  readonly magic: Buffer;
  /** The most bytes that a member can hold as they are, with no header of its own between them. */
  readonly longestVerbatimRun: number;
  /** The member that opens the bytes, checked. Undefined if it is large or damaged: streaming it tells which. */
  decodeSmall(stored: Buffer): DecodedMember | undefined;
  /** The small members that open the bytes, where one call for them all is quicker. Undefined says nothing of them. */
  decodeRun?(stored: Buffer): DecodedMember[] | undefined;
  /** Frees what the call gave that gave these bytes, once nothing will read it again. */
  release?(bytes: Buffer): void;
  /** Leaves the input after the member. Throws a CodecError at damage, after all that precedes it. */
  stream(input: MemberInput): AsyncGenerator<Buffer>;
  /** Whether the magic at an index opens a member, and is neither chance nor the content of a damaged one before it. */
  opensMember(stored: Buffer, index: number): boolean;
}

/** The stored bytes of one member, in order. */
export class MemberInput {
  position: number;

  constructor(
    private readonly stored: ObjectWindow,
    readonly offset: number,
  ) {
    this.position = offset;
  }

  /** The bytes from here on stay at hand, on a stream too. */
  get keptFrom(): number {
    return Math.max(this.offset, this.position - LOOK_BACK_BYTES);
  }

  /** The next `length` bytes, or fewer at the end of the file. */
  async peek(length: number): Promise<Buffer> {
    const behind = this.position - this.keptFrom;
    return (await this.stored.from(this.keptFrom, behind + length)).subarray(behind, behind + length);
  }
}
