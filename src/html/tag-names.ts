/** Turns tag names into small integers, called tags. */

import { ByteCache } from "./byte-cache.js";
import { LimitError } from "./limit-error.js";

/** Tags below this number are the same in every parser. They index the tables of element behaviour. */
export const FIXED_TAGS = 512;

const MOST_NAMES = 4_000_000;
/** Names that pages made up are forgotten between pages, once there are this many. */
const KEPT_NAMES = 4096;
const SLOT_BITS = 12;
const LONGEST_RECALLED = 8;

/** A slot of the cache of short names. */
const enum Slot {
  /** The first four bytes, which may run on past a shorter name. */
  Low,
  /** Which of the next four bytes belong to the name, and those bytes. */
  HighMask,
  High,
  Recalled,
}

/** The fields fill four integers, so that a shift finds them. */
const enum Size {
  Bits = 2,
}

/** What `recall` returns: a name's length, and its tag above that. */
export const enum Recalled {
  LengthBits = 15,
  TagShift = 4,
}

const slotOf = (low: number): number => (Math.imul(low, 0x9e3779b1) >>> (32 - SLOT_BITS)) << Size.Bits;

const fixedTags = new Map<string, number>();

/** The tag of a lower-case name that the code knows. Only parsers that are made afterwards know it. */
export function tagOf(name: string): number {
  let tag = fixedTags.get(name);
  if (tag === undefined) {
    tag = fixedTags.size + 1;
    if (tag >= FIXED_TAGS) throw new Error(`No fixed tag is left for <${name}>`);
    fixedTags.set(name, tag);
  }
  return tag;
}

/** The tags of names that are separated by whitespace. */
export function tagsOf(names: string): number[] {
  return names.trim().split(/\s+/).map(tagOf);
}

export class TagNames {
  /** A module that loads later may fix more names, and must not change the tags that this parser has given out. */
  private readonly lastFixedTag = fixedTags.size;
  private readonly otherTags = new Map<string, number>();
  private readonly pinned: string[] = [];
  private readonly longNames = new ByteCache((name) => this.intern(name));
  private readonly shortNames = new Int32Array(1 << (SLOT_BITS + Size.Bits));

  /** The tag of a name that must keep its number for good. Call it before any page is read. */
  pin(name: string): number {
    const asBytes = Buffer.from(name).toString("latin1");
    this.pinned.push(asBytes);
    return this.intern(asBytes);
  }

  /** Call between pages. */
  tidy(): void {
    if (this.otherTags.size < this.pinned.length + KEPT_NAMES) return;
    this.otherTags.clear();
    this.longNames.clear();
    this.shortNames.fill(0);
    for (const name of this.pinned) this.intern(name);
  }

  read(view: DataView, start: number, end: number): number {
    return this.longNames.get(view, start, end);
  }

  /**
   * The name that last started with these eight bytes, or 0. The name here may go on past its length: the caller checks
   * the byte after it. Looking the bytes up as they are takes a third of the steps of finding the name's end first.
   */
  recall(low: number, high: number): number {
    const slot = slotOf(low);
    const slots = this.shortNames;
    const difference = (slots[slot] ^ low) | (slots[slot | Slot.High] ^ (high & slots[slot | Slot.HighMask]));
    return difference === 0 ? slots[slot | Slot.Recalled] : 0;
  }

  /** The same as `read`, and lets `recall` find the name next time. */
  learn(view: DataView, start: number, end: number): number {
    const tag = this.read(view, start, end);
    const length = end - start;
    if (length > LONGEST_RECALLED || start + LONGEST_RECALLED > view.byteLength) return tag;
    const low = view.getInt32(start, true);
    const highMask = length <= 4 ? 0 : -1 >>> ((LONGEST_RECALLED - length) * 8);
    const slot = slotOf(low);
    const slots = this.shortNames;
    slots[slot] = low;
    slots[slot | Slot.HighMask] = highMask;
    slots[slot | Slot.High] = view.getInt32(start + 4, true) & highMask;
    slots[slot | Slot.Recalled] = (tag << Recalled.TagShift) | length;
    return tag;
  }

  private intern(written: string): number {
    const name = written.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
    const fixed = fixedTags.get(name);
    let tag = fixed !== undefined && fixed <= this.lastFixedTag ? fixed : this.otherTags.get(name);
    if (tag === undefined) {
      if (this.otherTags.size >= MOST_NAMES) throw new LimitError(`more than ${MOST_NAMES} different tag names`);
      tag = FIXED_TAGS + this.otherTags.size;
      this.otherTags.set(name, tag);
    }
    return tag;
  }
}
