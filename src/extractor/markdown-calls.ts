/** The host's side of Markdown: Unicode's classes of characters, character references, TeX and the URL parser. */

import { Bracket, CharacterClass } from "../core/markdown/character-class.js";
import type { CoreAccess } from "./core-access.js";
import { entities } from "./libraries.cjs";
import { delimitedTex } from "./markdown-tex.js";

/** Every relative link repeats it. */
const LONGEST_BASE = 2048;

function classifyCharacter(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  if (/[\p{Zs}\t\n\f\r]/u.test(character)) return CharacterClass.Space;
  if (/[\s\0-\x1f\x85]/.test(character)) return CharacterClass.MayBeSpace;
  if (codePoint > 0xffff || !/[\p{P}$+<=>^`|~]/u.test(character)) {
    return /[\p{P}\p{S}]/u.test(character) ? CharacterClass.MayBePunctuation : CharacterClass.Word;
  }
  const opening = /[\p{Ps}\p{Pi}"']/u.test(character) ? Bracket.Opening : 0;
  const closing = /[\p{Pe}\p{Pf}"']/u.test(character) ? Bracket.Closing : 0;
  return CharacterClass.Punctuation | opening | closing;
}

function baseUrl(pageUrl: string | undefined, declared: string): string {
  const page = pageUrl === undefined ? null : URL.parse(pageUrl);
  const base = [declared === "" ? null : URL.parse(declared, page?.href), page].find(
    (url) => url && /^(?:https?|ftp):/.test(url.href) && url.href.length <= LONGEST_BASE,
  );
  if (!base) return "";
  // A password in the page's own URL is not the page's to publish.
  base.username = base.password = "";
  return base.href;
}

export function markdownCalls(core: CoreAccess): typeof import("../core/markdown/host.js") {
  return {
    classifyCharacter,
    isCharacterReference(start, end) {
      const written = core.string(start, end);
      return entities().decodeHTMLStrict(written) !== written;
    },
    delimitTex(start, end, isDisplayed, isInCell) {
      core.reply(delimitedTex(core.string(start, end), isDisplayed, isInCell));
    },
    findBaseUrl(start, end) {
      core.reply(baseUrl(core.pageUrl, core.string(start, end)));
    },
    resolveUrl(baseStart, baseEnd, start, end) {
      core.reply(URL.parse(core.string(start, end), core.string(baseStart, baseEnd))?.href ?? "");
    },
  };
}
