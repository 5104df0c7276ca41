/** Turns tag names into small integers, called tags. */

import { ByteCache } from "./byte-cache.js";
import { Word } from "./bytes.js";
import { LimitError } from "./limit-error.js";

/** Tags below this number are the same in every parser. They index the tables of element behaviour. */
export const FIXED_TAGS = 512;

const MOST_NAMES = 4_000_000;
/** Names that pages made up are forgotten between pages, once there are this many. */
const KEPT_NAMES = 4096;
const SLOT_BITS = 11;
const SLOT_SIZE = 4;

const fixedTags = new Map<string, number>();

/** The tag of a lower-case name that the code knows. Call it while a module loads, before any page is read. */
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
  private readonly otherTags = new Map<string, number>();
  private readonly pinned: string[] = [];
  private readonly longNames = new ByteCache((name) => this.intern(name));
  /** Each slot holds a short name as two words, then its tag. */
  private readonly shortNames = new Int32Array(SLOT_SIZE << SLOT_BITS);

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

  /** The same as `read`, for a name already loaded as two words, with its case bits set and zeros after its end. */
  readShort(low: number, high: number, view: DataView, start: number, end: number): number {
    const slot = (Math.imul(low ^ Math.imul(high, 31), 0x9e3779b1) >>> (32 - SLOT_BITS)) * SLOT_SIZE;
    const slots = this.shortNames;
    if (slots[slot] === low && slots[slot + 1] === high) return slots[slot + 2];
    return this.learnShort(slot, low, high, view, start, end);
  }

  private learnShort(slot: number, low: number, high: number, view: DataView, start: number, end: number): number {
    const tag = this.read(view, start, end);
    // Setting the case bit of anything but an ASCII letter would make two names one.
    const isPlain = ((low | high) & Word.HighBits) === 0 && !hasSymbol(low) && !hasSymbol(high);
    if (isPlain) this.shortNames.set([low, high, tag], slot);
    return tag;
  }

  private intern(written: string): number {
    const name = written.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
    let tag = fixedTags.get(name) ?? this.otherTags.get(name);
    if (tag === undefined) {
      if (this.otherTags.size >= MOST_NAMES) throw new LimitError(`more than ${MOST_NAMES} different tag names`);
      tag = FIXED_TAGS + this.otherTags.size;
      this.otherTags.set(name, tag);
    }
    return tag;
  }
}

function hasSymbol(word: number): boolean {
  return /[^\0a-z0-9]/.test(String.fromCharCode(word & 0xff, (word >> 8) & 0xff, (word >> 16) & 0xff, word >>> 24));
}
