/** Chooses the headline: the heading that the page's titles agree with, or else a title without the site's name. */

import { Role } from "../../core/metadata/roles.js";
import type { LinkedData } from "./linked-data.js";
import { type Candidate, type PageCandidates, tidy } from "./page-candidates.js";
import { keyOf, SEPARATOR, type SiteNames, withoutSite } from "./site-names.js";

export interface Headline {
  text: string | undefined;
  /** The element that shows it, if one does. */
  heading: Candidate | undefined;
  /** Where it is in the page's text, or 0 if it is not there. */
  start: number;
  end: number;
}

const LONGEST_HEADLINE = 600;
const MOST_SUBHEADINGS = 12;
const MOST_PIECES = 6;
const LEAST_LIKENESS = 0.25;
const CLOSE_LIKENESS = 0.95;
const SHORTEST_PART = 6;
const AFTER_KICKER = /: (.{20,})/;
/** A logo, or a heading that is there for search engines. */
const NO_HEADLINE = /logo|site-?(?:title|name)|blog-?title|breadcrumb|seo-?title/;

/** The share of the longer key that the shorter one covers, in runs of four characters. */
function likeness(one: string, other: string): number {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  if (long.includes(short)) return short.length / long.length;
  let shared = 0;
  for (let at = 0; at + 4 <= short.length; at += 4) if (long.includes(short.slice(at, at + 4))) shared += 4;
  return (0.9 * shared) / long.length;
}

/** A kicker or a button may stand in the heading too, in an element of its own, which the titles leave out. */
function textOf(heading: Candidate, titleKeys: string[]): string {
  const pieces = heading.text.split(/(?=[\t\n])/).filter((piece) => piece.trim() !== "");
  const joined = (start: number, end?: number): string => tidy(pieces.slice(start, end).join("").replaceAll("\t", ""));
  // The sign that links to a heading is no part of it.
  const whole = tidy(heading.text.replaceAll("\t", "")).replace(/ ?[¶🔗\p{Co}]$| #$/u, "");
  if (pieces.length < 2 || pieces.length > MOST_PIECES) return whole;
  const parts = pieces.slice(1).flatMap((_, index) => [joined(index + 1), joined(0, index + 1)]);
  for (const key of titleKeys) {
    if (key === keyOf(whole)) break;
    const part = parts.findLast((each) => keyOf(each) === key);
    if (part !== undefined) return part;
  }
  return whole;
}

/** The titles that the page states, without the site's name, the most trusted first. */
function titlesOf(page: PageCandidates, data: LinkedData, title: string | undefined, site: SiteNames): string[] {
  const metas = page.metas(
    Role.Title,
    /^citation_title/m,
    /^og:title/m,
    /^(?:twitter:|dc\.|dcterms\.)title|^headline/m,
  );
  if (title !== undefined && metas.length > 0) site.learn(title, metas[0]);
  const stated = new Set([data.text("headline"), ...metas, title]);
  return [...stated]
    .filter((each) => each !== undefined)
    .map((each) => withoutSite(each, site, each === title).trim())
    .filter((each) => each !== "");
}

interface Match {
  heading: Candidate;
  text: string;
  likeness: number;
}

function bestMatch(headings: Candidate[], keys: string[], site: SiteNames): Match | undefined {
  let best: Match | undefined;
  for (const heading of headings) {
    if (NO_HEADLINE.test(heading.names)) continue;
    const text = site.trimEnd(textOf(heading, keys));
    const key = keyOf(text);
    if (key === "" || site.match(text)) continue;
    const alike = Math.max(0, ...keys.map((each) => likeness(key, each)));
    if (best === undefined || alike > best.likeness) best = { heading, text, likeness: alike };
    if (alike === 1) break;
  }
  return best;
}

export function chooseHeadline(
  page: PageCandidates,
  data: LinkedData,
  title: string | undefined,
  site: SiteNames,
): Headline {
  const titles = titlesOf(page, data, title, site);
  const wanted = titles.filter((each) => !site.match(each));
  const parts =
    wanted
      .at(-1)
      ?.split(SEPARATOR)
      .filter((part) => part.length >= SHORTEST_PART && !site.match(part)) ?? [];
  const withoutKickers = wanted.flatMap((each) => AFTER_KICKER.exec(each)?.[1] ?? []);
  const keys = [...new Set([...wanted, ...parts, ...withoutKickers])].map(keyOf);
  const headings = page
    .elements(Role.Heading)
    .filter(({ start, end }) => end > start && end - start < LONGEST_HEADLINE);
  const isTop = ({ roles }: Candidate): boolean => (roles & Role.TopHeading) !== 0;

  const tops = headings.filter(isTop);
  const top = bestMatch(tops, keys, site);
  let shown = top;
  if (top === undefined || top.likeness < CLOSE_LIKENESS) {
    const lower = bestMatch(headings.filter((each) => !isTop(each)).slice(0, MOST_SUBHEADINGS), keys, site);
    if (lower !== undefined && lower.likeness >= CLOSE_LIKENESS) shown = lower;
  }
  const place = { heading: shown?.heading, start: shown?.heading.start ?? 0, end: shown?.heading.end ?? 0 };
  // A lone `<title>` such as "Home", or the site's name and its motto, is the same on every page.
  const isGeneric =
    title !== undefined &&
    titles.length === 1 &&
    tops.length === 1 &&
    (!title.includes(" ") || site.match(title.split(SEPARATOR, 1)[0]));
  if (shown !== undefined && (shown.likeness >= LEAST_LIKENESS || wanted.length === 0 || isGeneric)) {
    // The same words as JSON-LD states them are free of the page's styling, and any title is better than capitals.
    const spellings = /\p{Ll}/u.test(shown.text) ? [data.text("headline") ?? ""] : wanted;
    const key = keyOf(shown.text);
    return { text: spellings.find((each) => keyOf(each) === key) ?? shown.text, ...place };
  }
  const firstParts = wanted.map((each) => each.split(" | ", 1)[0]);
  for (const text of firstParts) {
    const start = page.text.indexOf(text);
    if (start >= 0) return { text, heading: undefined, start, end: start + Buffer.byteLength(text) };
  }
  return { text: firstParts[0] ?? titles[0], ...place };
}
