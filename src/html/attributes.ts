/** The attributes of the current start tag, kept as offsets and read only when a rule asks. */

import { AttributeName } from "./attribute-name.js";
import { grown } from "./byte-buffer.js";
import { findEither } from "./byte-search.js";
import { Byte, isWhitespace, spells, viewOf, viewOfString, Word } from "./bytes.js";
import { entities } from "./references.js";

/**
 * An entry is a run of names and the value of the last one. The fast lane looks only for `=`, so the names of
 * attributes with no value, such as `hidden`, stay in the run before it.
 */
const enum Field {
  NamesStart,
  NamesEnd,
  ValueStart,
  ValueEnd,
  Count,
}

/** What `find` returns for a missing attribute, and the value offsets of a run that ends without a value. */
export const ABSENT = -1;

export const ENTRY_SIZE: number = Field.Count;

/** What a tag may have. It is sure not to have what is missing. */
export const enum Watched {
  /** A value that `watch` asked for. */
  Value = 1,
  Style = 2,
}

const FILTER_BITS = 14;
const STYLE_ENDING = viewOfString("tyle").getInt32(0, true);

/** Which pairs of a name's ending and a value's beginning may be watched. All parsers share it, as it only grows. */
const filter = new Uint8Array(1 << FILTER_BITS);

const filterSlot = (nameEnding: number, valueBeginning: number): number =>
  Math.imul(nameEnding + (valueBeginning | Word.CaseBits), 0x9e3779b1) >>> (32 - FILTER_BITS);

function separatesNames(byte: number): boolean {
  return isWhitespace(byte) || byte === Byte.Slash;
}

export class Attributes {
  /** The bytes that the offsets point into. */
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = viewOf(this.bytes);
  /** `Watched` bits. */
  watched = 0;
  private entries = new Int32Array(Field.Count * 64);
  private used = 0;

  /** Asks for `watched` to be set when a name of four letters or more has a value that starts with `firstWord`. */
  watch(name: string, firstWord: string): void {
    const nameEnding = viewOfString(name.slice(-4)).getInt32(0, true) | Word.CaseBits;
    for (const next of ['"', "'", ">", " ", "\t", "\n", "\f", "\r"]) {
      filter[filterSlot(nameEnding, viewOfString(firstWord.padEnd(4, next)).getInt32(0, true))] = Watched.Value;
    }
  }

  clear(): void {
    this.used = 0;
    this.watched = 0;
  }

  get isEmpty(): boolean {
    return this.used === 0;
  }

  add(namesStart: number, namesEnd: number, valueStart: number, valueEnd: number): void {
    const at = this.used;
    if (at === this.entries.length) this.entries = grown(this.entries, 0);
    const entries = this.entries;
    entries[at] = namesStart;
    entries[at | Field.NamesEnd] = namesEnd;
    entries[at | Field.ValueStart] = valueStart;
    entries[at | Field.ValueEnd] = valueEnd;
    this.used = (at + Field.Count) | 0;
  }

  /** A last run of names, with no value. */
  addNames(start: number, end: number): void {
    this.add(start, end, ABSENT, ABSENT);
  }

  /** Updates `watched` from a name's last four bytes and a value's first four, with no branch. */
  screen(nameEnding: number, valueBeginning: number): void {
    const ending = nameEnding | Word.CaseBits;
    this.watched |= filter[filterSlot(ending, valueBeginning)] | (+(ending === STYLE_ENDING) << 1);
  }

  /** The entry of the first attribute with this lower-case name and a value, or `ABSENT`. */
  find(name: string): number {
    return this.findPrepared(AttributeName.of(name));
  }

  /** For a caller that asks at every tag. */
  findPrepared(wanted: AttributeName): number {
    const { entries, view } = this;
    for (let at = 0; at < this.used; at += Field.Count) {
      const namesEnd = entries[at | Field.NamesEnd];
      // The shortest tag with a value, `<a b=`, still has four bytes before the end of the name.
      if (entries[at | Field.ValueStart] === ABSENT || !wanted.endsLike(view.getInt32(namesEnd - 4, true))) continue;
      const start = namesEnd - wanted.name.length;
      const namesStart = entries[at];
      if (start < namesStart || !spells(view, start, wanted.beginning)) continue;
      if (start === namesStart || separatesNames(view.getUint8(start - 1))) return at;
    }
    return ABSENT;
  }

  /** Whether this entry, found by this name, is the tag's only attribute. */
  hasOnly(entry: number, name: string): boolean {
    return this.used === Field.Count && this.namesEnd(entry) - this.namesStart(entry) <= name.length + 1;
  }

  /** Whether the attribute is there, with a value or without. */
  has(name: string): boolean {
    const { entries, view } = this;
    const initial = name.charCodeAt(0) | Byte.CaseBit;
    for (let at = 0; at < this.used; at += Field.Count) {
      const namesEnd = entries[at + Field.NamesEnd];
      const namesStart = entries[at + Field.NamesStart];
      for (let start = namesStart; start + name.length <= namesEnd; start++) {
        if ((view.getUint8(start) | Byte.CaseBit) !== initial || !spells(view, start, name)) continue;
        const end = start + name.length;
        const beginsName = start === namesStart || separatesNames(view.getUint8(start - 1));
        if (beginsName && (end === namesEnd || separatesNames(view.getUint8(end)))) return true;
      }
    }
    return false;
  }

  /** Entries run from 0 to here, in steps of `ENTRY_SIZE`. */
  get end(): number {
    return this.used;
  }

  namesStart(entry: number): number {
    return this.entries[entry + Field.NamesStart];
  }

  namesEnd(entry: number): number {
    return this.entries[entry + Field.NamesEnd];
  }

  valueStart(entry: number): number {
    return this.entries[entry + Field.ValueStart];
  }

  valueEnd(entry: number): number {
    return this.entries[entry + Field.ValueEnd];
  }

  /** The value of an entry, with its references decoded. */
  value(entry: number): string {
    const written = this.bytes.toString(undefined, this.valueStart(entry), this.valueEnd(entry));
    return written.includes("&") ? entities().decodeHTMLAttribute(written) : written;
  }

  /** The decoded value, or `undefined` if the attribute is missing or has none. */
  get(name: string): string | undefined {
    const entry = this.find(name);
    return entry === ABSENT ? undefined : this.value(entry);
  }

  /** Whether an entry's value, as written, holds `lowerCase` in any letter case. It starts with a letter. */
  mentions(entry: number, lowerCase: string): boolean {
    const initial = lowerCase.charCodeAt(0);
    const limit = this.valueEnd(entry) - lowerCase.length + 1;
    for (let position = this.valueStart(entry); position < limit; position++) {
      position = findEither(this.view, initial, initial ^ Byte.CaseBit, position, limit);
      if (position < limit && spells(this.view, position, lowerCase)) return true;
    }
    return false;
  }
}

/** For an element whose start tag the page left out. */
export const NO_ATTRIBUTES: Attributes = new Attributes();
