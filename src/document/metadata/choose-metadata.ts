/** Chooses a page's metadata from its candidates. */

import { Role } from "../../core/metadata/roles.js";
import type { CollectedBytes } from "../../extractor/page-extractor.js";
import { chooseAuthor } from "./author.js";
import { DateReader } from "./dates.js";
import { chooseHeadline } from "./headline.js";
import { LinkedData } from "./linked-data.js";
import { PageCandidates } from "./page-candidates.js";
import { choosePublished } from "./published.js";
import { SiteNames } from "./site-names.js";
import { Surroundings } from "./surroundings.js";

interface PageHints {
  url?: string;
  title?: string;
  /** Declared. */
  lang?: string;
  /** Detected. */
  language?: string;
}

type ChosenMetadata = Partial<
  Record<"headline" | "author" | "published" | "site" | "description" | "canonical", string>
>;

function webAddress(address: string | undefined, base?: URL): URL | undefined {
  const url = address ? URL.parse(address, base?.href) : null;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : undefined;
}

export function chooseMetadata(bytes: CollectedBytes, { url, title, lang, language }: PageHints): ChosenMetadata {
  const page = new PageCandidates(bytes);
  const data = new LinkedData(page.elements(Role.LinkedData));
  const own = webAddress(url);
  const base = webAddress(bytes.base.toString(), own) ?? own;
  const canonical = webAddress(page.meta(Role.Canonical, /(?:^| )canonical(?: |$)/m, /^og:url/m), base);
  const host = (canonical ?? own)?.hostname.replace(/^www\./, "");
  const names = [page.meta(Role.Site, /^og:site_name/m), data.siteName(), page.meta(Role.Site, /^application-name/m)];
  const domain = host?.replace(/(?:\.(?:com?|org|net|gov|ac|edu))?\.\w+$/, "");
  const site = new SiteNames([...names, host, domain, domain?.slice(domain.lastIndexOf(".") + 1)]);
  const headline = chooseHeadline(page, data, title, site);
  const around = new Surroundings(page, headline);
  // `en-US` is what templates declare anywhere, but these regions are chosen.
  const declared = /^(?:en-(?:au|gb|ie|in|nz)|[a-z]{2,3})(?![a-z])/.exec(lang?.toLowerCase() ?? "")?.[0];
  const dates = new DateReader([language, declared].filter((each) => each !== undefined));
  return {
    headline: headline.text,
    author: chooseAuthor(page, data, around, site, dates),
    published: choosePublished(page, data, around, (canonical ?? own)?.pathname, dates),
    site: names.find((name) => name !== undefined) ?? host,
    description:
      page.meta(Role.Description, /^description/m, /^(?:og:|twitter:|dc\.)description/m) ?? data.text("description"),
    canonical: canonical?.href,
  };
}
