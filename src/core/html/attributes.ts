/** The attributes of the current start tag, kept as addresses and read only when a rule asks. */

import { Byte, includes, isWhitespace, Word, wordOf } from "../bytes/ascii.js";
import { bit, grown } from "../bytes/numbers.js";
import { Span } from "../bytes/span.js";
import { byteAt, imul, wordAt } from "../target.js";
import { AttributeName } from "./attribute-name.js";
import { decodeAttribute } from "./references.js";

/**
 * An entry is a run of names and the value of the last one. The tokenizer looks only for `=`, so the names of
 * attributes with no value, such as `hidden`, stay in the run before it.
 */
const enum Field {
  NamesStart,
  NamesEnd,
  ValueStart,
  ValueEnd,
  Count,
}

/** What `find` returns for a missing attribute, and the value's addresses for a run that ends without a value. */
export const ABSENT: i32 = -1;

export const ENTRY_SIZE: i32 = Field.Count;

/** What a tag may have. It is sure not to have what is missing. */
export const enum Watched {
  /** A class that `watchClass` asked for. */
  Class = 1,
  Style = 2,
}

const FILTER_BITS = 14;
const STYLE_ENDING = wordOf("tyle");
const CLASS_ENDING = wordOf("lass");
const AFTER_CLASS = "\"'> \t\n\f\r";

/** `Watched` bits, by a hash of the first four bytes of a class. */
const filter = new Uint8Array(1 << FILTER_BITS);

function filterSlot(nameEnding: i32, valueBeginning: i32): i32 {
  return imul(nameEnding + (valueBeginning | Word.CaseBits), 0x9e3779b1) >>> (32 - FILTER_BITS);
}

/** Has `Watched.Class` set for every tag whose class starts with `firstWord`, and for a few others. */
export function watchClass(firstWord: string): void {
  for (let index = 0; index < AFTER_CLASS.length; index++) {
    const beginning = firstWord.padEnd(4, AFTER_CLASS.charAt(index)).substring(0, 4);
    filter[filterSlot(CLASS_ENDING, wordOf(beginning))] = Watched.Class;
  }
}

function separatesNames(byte: i32): boolean {
  return isWhitespace(byte) || byte === Byte.Slash;
}

export class Attributes {
  /** `Watched` bits. */
  watched: i32 = 0;
  /** Entries run from 0 to here, in steps of `ENTRY_SIZE`. */
  end: i32 = 0;
  private entries: Int32Array = new Int32Array(Field.Count * 16);

  clear(): void {
    this.end = 0;
    this.watched = 0;
  }

  get isEmpty(): boolean {
    return this.end === 0;
  }

  /** @inline */
  add(namesStart: i32, namesEnd: i32, valueStart: i32, valueEnd: i32): void {
    const at = this.end;
    if (at === this.entries.length) this.entries = grown(this.entries, 0);
    const entries = this.entries;
    entries[at + Field.NamesStart] = namesStart;
    entries[at + Field.NamesEnd] = namesEnd;
    entries[at + Field.ValueStart] = valueStart;
    entries[at + Field.ValueEnd] = valueEnd;
    this.end = at + Field.Count;
  }

  /** Updates `watched` from a name's last four bytes and a value's first four, with no branch. @inline */
  screen(nameEnding: i32, valueBeginning: i32): void {
    const ending = nameEnding | Word.CaseBits;
    this.watched |= filter[filterSlot(ending, valueBeginning)] | (bit(ending === STYLE_ENDING) * Watched.Style);
  }

  /** The entry of the first attribute with this name and a value, or `ABSENT`. */
  find(name: AttributeName): i32 {
    for (let entry = 0; entry < this.end; entry += Field.Count) {
      if (this.endsWithName(entry, this.namesEnd(entry), name) && this.valueStart(entry) !== ABSENT) return entry;
    }
    return ABSENT;
  }

  /** Whether this entry, found by this name, is the tag's only attribute. */
  hasOnly(entry: i32, name: AttributeName): boolean {
    return this.end === Field.Count && this.namesEnd(entry) - this.namesStart(entry) <= name.length + 1;
  }

  /** Whether the attribute is there, with a value or without. */
  has(name: AttributeName): boolean {
    for (let entry = 0; entry < this.end; entry += Field.Count) {
      const namesEnd = this.namesEnd(entry);
      for (let end = this.namesStart(entry) + name.length; end <= namesEnd; end++) {
        if (this.endsWithName(entry, end, name) && (end === namesEnd || separatesNames(byteAt(end)))) return true;
      }
    }
    return false;
  }

  namesStart(entry: i32): i32 {
    return this.entries[entry + Field.NamesStart];
  }

  namesEnd(entry: i32): i32 {
    return this.entries[entry + Field.NamesEnd];
  }

  valueStart(entry: i32): i32 {
    return this.entries[entry + Field.ValueStart];
  }

  valueEnd(entry: i32): i32 {
    return this.entries[entry + Field.ValueEnd];
  }

  /** The value of an entry, with its references decoded. It is valid until the next value is read. */
  value(entry: i32): Span {
    return decodeAttribute(this.valueStart(entry), this.valueEnd(entry));
  }

  /** The same by name. It is empty if the attribute is missing. */
  get(name: AttributeName): Span {
    const entry = this.find(name);
    return entry === ABSENT ? decodeAttribute(0, 0) : this.value(entry);
  }

  /** Whether an entry's value, as written, holds `lowerCase` in any letter case. It starts with a letter. */
  mentions(entry: i32, lowerCase: string): boolean {
    return includes(this.valueStart(entry), this.valueEnd(entry), lowerCase);
  }

  /** Whether an entry's names, up to `end`, end with the whole of this one. @inline */
  private endsWithName(entry: i32, end: i32, name: AttributeName): boolean {
    // Even in `<a b=`, the tag has four bytes before the end of a name.
    if (!name.endsLike(wordAt(end - 4))) return false;
    const start = end - name.length;
    const namesStart = this.namesStart(entry);
    return start >= namesStart && name.beginsAt(start) && (start === namesStart || separatesNames(byteAt(start - 1)));
  }
}

/** For an element whose start tag the page left out. */
export const NO_ATTRIBUTES: Attributes = new Attributes();
