/** Chooses a page's authors, from what it states for programs or else from its byline. */

import { Role } from "../../core/metadata/roles.js";
import type { DateReader } from "./dates.js";
import type { LinkedData } from "./linked-data.js";
import type { PageCandidates } from "./page-candidates.js";
import { isFullName, namesAfterBy, namesInByline, statedNames } from "./person-names.js";
import { keyOf, type SiteNames } from "./site-names.js";
import type { Surroundings } from "./surroundings.js";

const BYLINE_LINES = 3;
/** A login, an address or a first name, for which the byline may have the full name. */
const SHORT_NAME = /^[a-zA-Z][a-z\d._-]+$/;
const AUTHOR_META = /^(?:(?:article:|og:|citation_|\w+[.:-])?author|dc(?:terms)?\.creator|byl)$/m;

function firstOf<Item>(items: Item[], namesIn: (item: Item) => string[]): string[] {
  for (const item of items) {
    const names = namesIn(item);
    if (names.length > 0) return names;
  }
  return [];
}

/** A byline with no mark at all: a full name with the date, in the first lines under the headline. */
function nameBesideDate(lines: string[], dates: DateReader): string[] {
  const pieces = lines
    .slice(0, BYLINE_LINES)
    .flatMap((line) => line.split(/[\t|•·]/))
    .map((piece) => piece.trim())
    .filter((piece) => piece.length > 1);
  const at = pieces.findIndex((piece) => dates.find(piece).length > 0);
  return at < 0 ? [] : [pieces[at - 1] ?? "", pieces[at + 1] ?? ""].filter(isFullName).slice(0, 1);
}

export function chooseAuthor(
  page: PageCandidates,
  data: LinkedData,
  around: Surroundings,
  site: SiteNames,
  dates: DateReader,
): string | undefined {
  const sources = [
    () => data.names("author").flatMap(statedNames),
    () => page.metas(Role.Author, /^citation_author$/m).map((name) => name.replace(/^(.+), (.+)$/, "$2 $1")),
    () => firstOf(page.metas(Role.Author, AUTHOR_META), statedNames),
    () => firstOf(around.elements(Role.Author), ({ text }) => namesInByline(text)),
    () => namesAfterBy(around.lines.join("\n")),
    () => nameBesideDate(around.lines, dates),
  ];
  // The site itself is the author only where nobody else is named.
  let siteName: string | undefined;
  let short: string | undefined;
  for (const source of sources) {
    const names = [...new Set(source())];
    if (names.every((name) => site.match(name))) siteName ??= names[0];
    else if (short !== undefined) {
      if (names[0].includes(" ") && keyOf(names[0]).startsWith(keyOf(short))) return names.join("; ");
    } else if (names.length === 1 && SHORT_NAME.test(names[0])) short = names[0];
    else return names.join("; ");
  }
  return short ?? siteName;
}
