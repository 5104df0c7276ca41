/** Chooses the headline: the heading that the page's titles agree with, or else a title without the site's name. */

import { Role } from "../../core/metadata/roles.js";
import type { LinkedData } from "./linked-data.js";
import { type Candidate, type PageCandidates, tidy } from "./page-candidates.js";

export interface Headline {
  text: string | undefined;
  /** The element that shows it, if one does. */
  heading: Candidate | undefined;
  /** Where it is in the page's text, or 0 if it is not there. */
  start: number;
  end: number;
}

const SEPARATOR = /( [-|–—·•»«›:/~]{1,2} |\s?[|｜]\s?|_(?=[^\0-\x7f])|(?<=[^\0-\u2e7f])[-_–—]+)/;
const LONGEST_HEADLINE = 600;
const MOST_SUBHEADINGS = 12;
const MOST_PIECES = 6;
const LEAST_LIKENESS = 0.25;
const CLOSE_LIKENESS = 0.95;
const LOGO = /logo|site-?(?:title|name)|blog-?title/;

/** Only letters and digits, in lower case, for comparing. */
export function keyOf(text: string): string {
  return text.toLowerCase().replace(/[\0-/:-`{-\xbf\u2000-\u206f\u3000-\u303f]+/g, "");
}

/** The share of the longer key that the shorter one covers, in runs of four characters. */
function likeness(one: string, other: string): number {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  if (long.includes(short)) return short.length / long.length;
  let shared = 0;
  for (let at = 0; at + 4 <= short.length; at += 4) if (long.includes(short.slice(at, at + 4))) shared += 4;
  return (0.9 * shared) / long.length;
}

export class SiteNames {
  private readonly keys: string[];

  constructor(names: (string | undefined)[]) {
    this.keys = names.map((name) => keyOf(name ?? "")).filter((key) => key !== "");
  }

  /** Whether the text is the site's name, or little more or less. */
  match(text: string): boolean {
    const key = keyOf(text);
    return this.keys.some(
      (site) => (key.includes(site) && key.length < site.length + 8) || (key.length > 2 && site.startsWith(key)),
    );
  }
}

/** The site's name comes first or last, and where it is not known it is the short part at the end. */
function withoutSite(title: string, site: SiteNames, mayGuess: boolean): string {
  const colon = title.indexOf(": ");
  if (colon > 0 && site.match(title.slice(0, colon))) return title.slice(colon + 2);
  const parts = title.split(SEPARATOR);
  if (parts.length === 1) return title;
  const named = parts.findLastIndex((part, index) => index % 2 === 0 && index > 0 && site.match(part));
  if (named > 0) return parts.slice(0, named - 1).join("");
  if (site.match(parts[0])) return parts.slice(2).join("");
  const isGuessable = mayGuess || parts[parts.length - 2].includes("|");
  const rest = parts.slice(0, -2).join("");
  const last = parts[parts.length - 1];
  if (!isGuessable) return title;
  return last.length > 30 && last.length > 2 * rest.length ? last : rest;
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
  const metas = page.metas(Role.Title, /^citation_title/, /^og:title/, /^(?:twitter:|dc\.|dcterms\.)title|^headline/);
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
    const text = textOf(heading, keys);
    const key = keyOf(text);
    if (key === "" || site.match(text) || LOGO.test(heading.names)) continue;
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
      .filter((part) => part.length > 12) ?? [];
  const keys = [...new Set([...wanted, ...parts])].map(keyOf);
  const headings = page
    .elements(Role.Heading)
    .filter(({ start, end }) => end > start && end - start < LONGEST_HEADLINE);
  const isTop = ({ roles }: Candidate): boolean => (roles & Role.TopHeading) !== 0;

  const top = bestMatch(headings.filter(isTop), keys, site);
  let shown = top;
  if (top === undefined || top.likeness < CLOSE_LIKENESS) {
    const lower = bestMatch(headings.filter((each) => !isTop(each)).slice(0, MOST_SUBHEADINGS), keys, site);
    if (lower !== undefined && lower.likeness >= CLOSE_LIKENESS) shown = lower;
  }
  const place = { heading: shown?.heading, start: shown?.heading.start ?? 0, end: shown?.heading.end ?? 0 };
  if (shown !== undefined && (shown.likeness >= LEAST_LIKENESS || wanted.length === 0)) {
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
