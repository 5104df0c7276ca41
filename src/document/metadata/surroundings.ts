/** What stands near the headline, where a page puts its byline and its dateline. */

import type { Role } from "../../core/metadata/roles.js";
import type { Headline } from "./headline.js";
import type { Candidate, PageCandidates } from "./page-candidates.js";

const BYTES_BEFORE = 160;
const BYTES_AFTER = 1200;
/** A longer line is prose. */
const LONGEST_LINE = 160;
const MOST_ELEMENTS = 8;
/** "Berlin, 3. Mai 2024 – " or "LONDON (May 3, 2024)". A sentence that starts with a day has no such break. */
const OPENING = /^[^\n\d]{0,30}\d[^\n]{3,20}?\d\d(?=\)| [-–—/|(]|[–—:] )/gm;

export class Surroundings {
  private shortLines: string[] | undefined;

  constructor(
    private readonly page: PageCandidates,
    private readonly headline: Headline,
  ) {}

  /** The nearest elements with a role that are not asides. What comes before the headline counts as farther. */
  elements(role: Role): Candidate[] {
    const { heading, start: top, end } = this.headline;
    const distance = ({ start }: Candidate): number => (start >= top ? Math.max(0, start - end) : 4 * (top - start));
    return this.page
      .elements(role)
      .filter((element) => !element.isAsideFrom(end, heading))
      .sort((one, other) => distance(one) - distance(other))
      .slice(0, MOST_ELEMENTS);
  }

  isNear({ start }: Candidate): boolean {
    return Math.abs(start - this.headline.end) < BYTES_AFTER;
  }

  /** How the first paragraphs start, where a news agency or a press release puts its place and day. */
  openings(): string[] {
    const { end } = this.headline;
    return this.page.text.toString("utf8", end, end + BYTES_AFTER).match(OPENING) ?? [];
  }

  /** The short lines just after the headline, then those just before it. They keep their tabs. */
  get lines(): string[] {
    if (this.shortLines === undefined) {
      const { text } = this.page;
      const { start, end } = this.headline;
      const after = text.toString("utf8", end, end + BYTES_AFTER).split("\n");
      const before = text.toString("utf8", Math.max(0, start - BYTES_BEFORE), start).split("\n");
      if (end + BYTES_AFTER < text.length) after.pop();
      this.shortLines = [...after, ...before.slice(1).reverse()].filter(
        ({ length }) => length > 1 && length <= LONGEST_LINE,
      );
    }
    return this.shortLines;
  }
}
