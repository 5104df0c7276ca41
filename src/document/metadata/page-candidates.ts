/** What the core collected from a page, read from its bytes only as far as it is asked for. */

import { Role, Slot } from "../../core/metadata/roles.js";
import type { CollectedBytes } from "../../extractor/page-extractor.js";

/** An element with more text than this is a container, such as a biography, and only its start is read. */
const LONGEST_TEXT = 600;
const PEEK_BYTES = 128;

/** A long value is cut by its bytes. */
const CUT_CHARACTER = /\ufffd$/;
const UNTIDY = /[\0-\x1f\xa0\xad\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]| {2}/;

/** On one line, with single spaces and none of the characters that only steer line breaks. */
export function tidy(text: string): string {
  if (!UNTIDY.test(text)) return text.trim();
  return text
    .replace(/[\u00ad\u200b\ufeff\0-\b]/g, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

export class Candidate {
  readonly roles: number;
  readonly start: number;
  readonly end: number;
  private decodedNames: string | undefined;

  constructor(
    private readonly bytes: CollectedBytes,
    private readonly offset: number,
  ) {
    this.roles = this.slot(Slot.Roles);
    this.start = this.slot(Slot.TextStart);
    this.end = this.slot(Slot.TextEnd);
  }

  /** Its `class`, `id`, `name`, `property`, `itemprop` and `rel`, in lower case and each on a line. */
  get names(): string {
    this.decodedNames ??= this.bytes.strings
      .toString("latin1", this.slot(Slot.NamesStart), this.slot(Slot.ValueStart) - 1)
      .toLowerCase();
    return this.decodedNames;
  }

  /** Its `content`, `datetime`, `href` or `title`, or a script's JSON. */
  get value(): string {
    return this.bytes.strings.toString("utf8", this.slot(Slot.ValueStart), this.slot(Slot.ValueEnd));
  }

  /** Enough of its value to tell what a script is about. */
  get valueStart(): string {
    const start = this.slot(Slot.ValueStart);
    return this.bytes.strings.toString("latin1", start, Math.min(start + PEEK_BYTES, this.slot(Slot.ValueEnd)));
  }

  /** With a line feed at the edge of each block in it, and a tab at the edge of any other element. */
  get text(): string {
    return this.bytes.text.toString("utf8", this.start, Math.min(this.end, this.start + LONGEST_TEXT));
  }

  /** Whether it is in navigation, a teaser or a comment. A wrapper with such a name that holds `position` is none. */
  isAsideFrom(position: number, heading: Candidate | undefined): boolean {
    const aside = this.slot(Slot.Aside);
    if (aside === 0 || aside === heading?.slot(Slot.Aside)) return false;
    return this.slot(Slot.AsideStart) > position || this.start < position;
  }

  private slot(slot: Slot): number {
    return this.bytes.candidates.readInt32LE(this.offset + slot * 4);
  }
}

export class PageCandidates {
  readonly text: Buffer;
  private readonly metaElements: Candidate[] = [];
  private readonly otherElements: Candidate[] = [];

  constructor(bytes: CollectedBytes) {
    this.text = bytes.text;
    for (let offset = 0; offset < bytes.candidates.length; offset += Slot.Count * 4) {
      const candidate = new Candidate(bytes, offset);
      (candidate.roles & Role.Meta ? this.metaElements : this.otherElements).push(candidate);
    }
  }

  /** The elements with a role, other than `meta` and `link`, in the page's order. */
  elements(role: Role): Candidate[] {
    return this.otherElements.filter(({ roles }) => roles & role);
  }

  /** The values of the `meta` and `link` elements with a role whose `names` match, in the order of the patterns. */
  metas(role: Role, ...patterns: RegExp[]): string[] {
    const values: string[] = [];
    for (const pattern of patterns) this.addValues(values, role, pattern, Number.POSITIVE_INFINITY);
    return values;
  }

  /** The first of those, without decoding the rest. */
  meta(role: Role, ...patterns: RegExp[]): string | undefined {
    const values: string[] = [];
    for (const pattern of patterns) this.addValues(values, role, pattern, 1);
    return values[0];
  }

  private addValues(values: string[], role: Role, pattern: RegExp, most: number): void {
    for (const meta of this.metaElements) {
      if (values.length === most) return;
      if (!(meta.roles & role && pattern.test(meta.names))) continue;
      const value = tidy(meta.value).replace(CUT_CHARACTER, "");
      if (value !== "") values.push(value);
    }
  }
}
