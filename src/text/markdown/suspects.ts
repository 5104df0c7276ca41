/**
 * Finds the few bytes of a draft that may need an escape. Most drafts have none, so the same pass copies the draft to
 * the output, where it stays as far as the first insertion.
 */

import type { ByteBuffer } from "../../html/byte-buffer.js";
import { Byte, spells } from "../../html/bytes.js";
import { DRAFT_START, type Draft, Note } from "./draft.js";
import { Sign } from "./syntax.js";

const SUSPECTS = Buffer.from("\n*_~`[]<&\\|$");
/** Wherever `://` or `www` starts, one of these pairs is at an even offset. */
const URL_PAIRS = [":/", "//", "ww", "WW", "Ww", "wW"];

const enum Pair {
  FirstIsSuspect = 1,
  SecondIsSuspect = 2,
  MayBeInUrl = 4,
}

/** `Pair` bits for every two bytes, first byte lowest. It is filled on first use. */
const pairs = new Uint8Array(1 << 16);

function fillPairs(): void {
  for (const suspect of SUSPECTS) {
    for (let other = 0; other < 256; other++) {
      pairs[suspect | (other << 8)] |= Pair.FirstIsSuspect;
      pairs[other | (suspect << 8)] |= Pair.SecondIsSuspect;
    }
  }
  for (const pair of URL_PAIRS) pairs[Buffer.from(pair).readUInt16LE()] = Pair.MayBeInUrl;
}

export class Suspects {
  readonly positions: number[] = [];
  count = 0;
  /** The colon of each `://` and the dot of each `www.` in page text. */
  readonly urls: number[] = [];
  urlCount = 0;

  constructor(private readonly draft: Draft) {
    if (pairs[Byte.LineFeed] === 0) fillPairs();
  }

  /** The draft is sealed. Its copy lies after the end of `out`, whose length is left as it was. */
  findAndCopy(out: ByteBuffer): void {
    const { view, length } = this.draft.text;
    out.reserve(length + 8);
    const target = out.view;
    const shift = out.length - DRAFT_START;
    this.count = this.urlCount = 0;
    for (let position = DRAFT_START; position < length; position += 8) {
      const low = view.getInt32(position, true);
      const high = view.getInt32(position + 4, true);
      target.setInt32(position + shift, low, true);
      target.setInt32(position + shift + 4, high, true);
      if ((pairs[low & 0xffff] | pairs[low >>> 16] | pairs[high & 0xffff] | pairs[high >>> 16]) !== 0) {
        this.look(view, position);
      }
    }
    // From here on the last line ends as the others do.
    view.setUint8(length, Byte.LineFeed);
  }

  private look(view: DataView, start: number): void {
    for (let position = start; position < start + 8; position += 2) {
      const pair = pairs[view.getUint16(position, true)];
      if (pair & Pair.FirstIsSuspect) this.positions[this.count++] = position;
      if (pair & Pair.SecondIsSuspect) this.positions[this.count++] = position + 1;
      if (pair & Pair.MayBeInUrl && !(this.draft.noteAt(position) & Note.Verbatim)) this.lookForUrl(view, position);
    }
  }

  private lookForUrl(view: DataView, pair: number): void {
    for (let position = pair - 1; position <= pair + 3; position++) {
      const byte = view.getUint8(position);
      const isUrl =
        byte === Sign.Colon
          ? spells(view, position, "://")
          : byte === Sign.Dot && position > 3 && spells(view, position - 3, "www");
      if (isUrl && (this.urlCount === 0 || position > this.urls[this.urlCount - 1]))
        this.urls[this.urlCount++] = position;
    }
  }
}
