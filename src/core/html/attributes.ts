/** The attributes of the current start tag, kept as addresses and read only when a rule asks. */

import { Byte, includes, isWhitespace, toLowerCase, Word, wordOf } from "../bytes/ascii.js";
import { bit, grown } from "../bytes/numbers.js";
import { Span } from "../bytes/span.js";
import { byteAt, pairAt, setFour, wordAt } from "../target.js";
import { AttributeName } from "./attribute-name.js";
import { mayHaveWatched } from "./class-filter.js";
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
  Role = 4,
}

const STYLE_ENDING = wordOf("tyle");
const ROLE_ENDING = wordOf("role");
const CLASS_ENDING = wordOf("lass");
const CLASS_OPENING = wordOf(" c");
const CLASS_LENGTH = 5;
const SMALL_C = 0x63;

/** @inline */
function separatesNames(byte: i32): boolean {
  return isWhitespace(byte) || byte === Byte.Slash;
}

/** Whether a name starts with `c` at `nameStart`, in a run of names. */
function startsClass(namesStart: i32, nameStart: i32): boolean {
  const isWhole = nameStart === namesStart || (nameStart > namesStart && separatesNames(byteAt(nameStart - 1)));
  return isWhole && toLowerCase(byteAt(nameStart)) === SMALL_C;
}

export class Attributes {
  /** `Watched` bits. */
  watched: i32 = 0;
  /** The value of `class`, as written. It is empty if there is none. */
  classStart: i32 = 0;
  classEnd: i32 = 0;
  /** Entries run from 0 to here, in steps of `ENTRY_SIZE`. */
  end: i32 = 0;
  private entries: Int32Array = new Int32Array(Field.Count * 16);

  clear(): void {
    this.end = this.watched = this.classStart = this.classEnd = 0;
  }

  get isEmpty(): boolean {
    return this.end === 0;
  }

  /** @inline */
  add(namesStart: i32, namesEnd: i32, valueStart: i32, valueEnd: i32): void {
    const at = this.end;
    if (at === this.entries.length) this.entries = grown(this.entries, 0);
    setFour(this.entries, at, namesStart, namesEnd, valueStart, valueEnd);
    this.end = at + Field.Count;
    const ending = wordAt(namesEnd - 4) | Word.CaseBits;
    this.watched |= (bit(ending === STYLE_ENDING) * Watched.Style) | (bit(ending === ROLE_ENDING) * Watched.Role);
    if (ending === CLASS_ENDING) this.noteClass(namesStart, namesEnd, valueStart, valueEnd);
  }

  /** Whether this is the last name of an entry, which is the one that has the value. @inline */
  isNamed(entry: i32, name: AttributeName): boolean {
    return this.endsWithName(entry, this.namesEnd(entry), name);
  }

  /** The entry of the first attribute with this name and a value, or `ABSENT`. @inline */
  find(name: AttributeName): i32 {
    for (let entry = 0; entry < this.end; entry += Field.Count) {
      if (this.isNamed(entry, name) && this.valueStart(entry) !== ABSENT) return entry;
    }
    return ABSENT;
  }

  /** Or has nothing at all. */
  get hasOnlyClass(): boolean {
    if (this.isEmpty) return true;
    return this.end === Field.Count && this.classEnd !== 0 && this.namesEnd(0) - this.namesStart(0) <= CLASS_LENGTH + 1;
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

  /** @inline */
  private noteClass(namesStart: i32, namesEnd: i32, start: i32, end: i32): void {
    if (this.classEnd !== 0 || start === ABSENT) return;
    const nameStart = namesEnd - CLASS_LENGTH;
    if (pairAt(nameStart - 1) !== CLASS_OPENING && !startsClass(namesStart, nameStart)) return;
    this.classStart = start;
    this.classEnd = end;
    if (mayHaveWatched(start, end)) this.watched |= Watched.Class;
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
