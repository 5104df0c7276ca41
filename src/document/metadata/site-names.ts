/** Knows the site's name in its several spellings, and takes it out of titles. */

export const SEPARATOR = /( [-|–—·•»«›:/~]{1,2} |\s?[|｜]\s?|_(?=[^\0-\x7f])|(?<=[^\0-\u2e7f])[-_–—]+)/;
const SHORTEST_SPELLED_OUT = 13;

/** Only letters and digits, in lower case, for comparing. */
export function keyOf(text: string): string {
  return text.toLowerCase().replace(/[\0-/:-`{-\xbf\u2000-\u206f\u3000-\u303f]+/g, "");
}

function initialsOf(text: string): string {
  return text.replace(/[^A-Z]+/g, "").toLowerCase();
}

export class SiteNames {
  private readonly keys: string[];

  constructor(names: (string | undefined)[]) {
    this.keys = names.map((name) => keyOf(name ?? "")).filter((key) => key !== "");
  }

  /** `<title>` may spell the name out, before a title that the page also states alone. */
  learn(title: string, stated: string): void {
    const before = title.endsWith(stated) ? title.slice(0, -stated.length) : "";
    if (!/(?::| [-|–—»]) $/.test(before)) return;
    const key = keyOf(before);
    if (this.keys.some((site) => key.includes(site))) this.keys.push(key);
  }

  /** For a heading, which ends in the site's name only where it was made from `<title>`. */
  trimEnd(text: string): string {
    const at = text.search(/ [-|–—] [^|–—]+$/);
    return at > 0 && this.keys.includes(keyOf(text.slice(at))) ? text.slice(0, at) : text;
  }

  /** Whether the text is the site's name, little more or less, or what its initials stand for. */
  match(text: string): boolean {
    const key = keyOf(text);
    return this.keys.some(
      (site) =>
        (key.includes(site) && key.length < site.length + 8) ||
        (key.length > 2 && site.startsWith(key)) ||
        (key.length >= SHORTEST_SPELLED_OUT && site.length > 2 && site[0] === key[0] && site === initialsOf(text)),
    );
  }
}

/** The site's name comes first or last, and where it is not known it is the short part at the end. */
export function withoutSite(title: string, site: SiteNames, mayGuess: boolean): string {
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
