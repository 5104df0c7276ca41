/** What the core collected from a page, read from its bytes only as far as it is asked for. */

import { Role, Slot } from "../../core/metadata/roles.js";
import type { CollectedBytes } from "../../extractor/page-extractor.js";

/** An element with more text than this is a container, such as a biography, and only its start is read. */
const LONGEST_TEXT = 600;

/** On one line, with single spaces and none of the characters that only steer line breaks. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff\0-\b]/g, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

export class Candidate {
  readonly roles: number;
  readonly start: number;
  readonly end: number;

  constructor(
    private readonly bytes: CollectedBytes,
    private readonly offset: number,
  ) {
    this.roles = this.slot(Slot.Roles);
    this.start = this.slot(Slot.TextStart);
    this.end = this.slot(Slot.TextEnd);
  }

  /** Its `class`, `id`, `name`, `property`, `itemprop` and `rel`, in lower case. */
  get names(): string {
    return this.bytes.strings
      .toString("latin1", this.slot(Slot.NamesStart), this.slot(Slot.ValueStart) - 1)
      .toLowerCase();
  }

  /** Its `content`, `datetime`, `href` or `title`, or a script's JSON. */
  get value(): string {
    return this.bytes.strings.toString("utf8", this.slot(Slot.ValueStart), this.slot(Slot.ValueEnd));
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
  private readonly all: Candidate[] = [];

  constructor(bytes: CollectedBytes) {
    this.text = bytes.text;
    for (let offset = 0; offset < bytes.candidates.length; offset += Slot.Count * 4) {
      this.all.push(new Candidate(bytes, offset));
    }
  }

  /** The elements with a role, other than `meta` and `link`, in the page's order. */
  elements(role: Role): Candidate[] {
    return this.all.filter(({ roles }) => (roles & (role | Role.Meta)) === role);
  }

  /** The values of the `meta` and `link` elements with a role whose names match, in the order of the patterns. */
  metas(role: Role, ...patterns: RegExp[]): string[] {
    const metas = this.all.filter(({ roles }) => roles & Role.Meta && roles & role);
    const names = metas.map((meta) => meta.names);
    const values: string[] = [];
    for (const pattern of patterns) {
      for (let index = 0; index < metas.length; index++) {
        const value = pattern.test(names[index]) ? tidy(metas[index].value) : "";
        if (value !== "") values.push(value);
      }
    }
    return values;
  }
}
