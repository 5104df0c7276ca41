/** The text rules' work on strings: the language that a highlighter's classes name, and a formula's TeX. */

import type * as Host from "../core/text/host.js";
import type { CoreAccess } from "./core-access.js";
import { entities } from "./libraries.cjs";

/** Most highlighters, SyntaxHighlighter, Pandoc and highlight.js. */
const OWN_CLASSES = [
  /(?:^|\s)(?:language-|lang-|highlight-source-|gatsby-code-|brush:\s*)([\w+#.-]+)/i,
  /^(?:sourceCode(?: numberSource)?|hljs) ([\w+#]+)(?!\S)/,
];
/** Rouge, VuePress and MkDocs; GitHub; MediaWiki; Sphinx. */
const WRAPPER_CLASSES = [
  /(?:^|\s)language-([\w+#.-]+)/,
  /(?:^|\s)highlight-(?:source|text)-([\w+#]+)/,
  /(?:^|\s)mw-highlight-lang-([\w+#-]+)/,
  /^highlight-([\w+#-]+)(?: notranslate|$)/,
];

const DELIMITERS = [
  { opening: "$$", closing: "$$", isDisplayed: true },
  { opening: "\\[", closing: "\\]", isDisplayed: true },
  { opening: "\\(", closing: "\\)", isDisplayed: false },
  { opening: "$", closing: "$", isDisplayed: false },
];
/** MediaWiki wraps every formula so. It says how to draw it, and is no part of it. */
const STYLE_WRAPPER = /^\{\\(?:display|text)style (.*)\}$/;
/** Jekyll and others wrap a script's source so, for XML parsers. */
const CDATA_MARKS = /%? ?<!\[CDATA\[|%? ?\]\]>/g;

/** A command with an argument or a script, or one that is common without. A Windows path has neither. */
const TEX_COMMAND =
  /\\[a-z]{2,} ?[{^_]|\\(?:alpha|beta|gamma|delta|theta|lambda|pi|sigma|sum|int|infty|cdot|times|[lg]eq?)\b/i;
const FILE_NAME = /^[a-z]:\\|\.(?:png|jpe?g|gif|svg|webp)$/i;
/** CodeCogs, mimeTeX, mathTeX, WordPress, Zhihu, Google Charts, GitHub and their like, up to the formula in the query. */
const DRAWING_SERVICE =
  /(?:latex\.codecogs\.com\/[^?]{0,64}\?|\/m(?:ime|ath)tex\.cgi\?|[?&](?:latex|tex|math)=|[?&]cht=tx&(?:[^&]*&){0,16}chl=)([^&]*)/;
/** CodeCogs takes its settings in front of the formula. */
const DRAWING_SETTINGS = /^(?:\\(?:inline|dpi\{\d+\}|bg[_{]\w+\}?|fn[_{]\w+\}?|large|small|huge) ?)+/i;

function named(patterns: RegExp[], classes: string): string | undefined {
  for (const pattern of patterns) {
    const match = pattern.exec(classes);
    if (match !== null) return match[1];
  }
  return undefined;
}

/** The TeX of a text that is one formula between delimiters, and nothing else. */
function withoutDelimiters(text: string): { tex: string; isDisplayed: boolean } | undefined {
  const pair = DELIMITERS.find(({ opening }) => text.startsWith(opening));
  if (pair === undefined || text.indexOf(pair.closing, pair.opening.length) !== text.length - pair.closing.length)
    return undefined;
  return { tex: text.slice(pair.opening.length, -pair.closing.length), isDisplayed: pair.isDisplayed };
}

/** As `a} + {b` does. */
function closesOuterGroup(tex: string): boolean {
  let depth = 0;
  for (const [token] of tex.matchAll(/\\.|[{}]/g)) {
    if (token === "{") depth++;
    else if (token === "}" && --depth < 0) return true;
  }
  return false;
}

/** A TeX comment would swallow the rest of the formula once the lines are joined. */
function oneLine(tex: string): string {
  const joined = tex
    .replace(CDATA_MARKS, "")
    .replace(/\\[\s\S]|%[^\n]*\n?/g, (match) => (match[0] === "%" && match.endsWith("\n") ? " " : match));
  const line = joined.replace(/[\0 \t\n\f\r]+/g, " ").trim();
  const wrapped = STYLE_WRAPPER.exec(line)?.[1];
  return wrapped === undefined || closesOuterGroup(wrapped) ? line : wrapped.trim();
}

/** The TeX that an image's address asks a service to draw. */
function texInAddress(src: string): string | undefined {
  const query = DRAWING_SERVICE.exec(src.replaceAll("&space;", " ").replaceAll("&plus;", "%2B"));
  if (query === null) return undefined;
  // Only in a named parameter is a plus a space.
  const encoded = query[0].endsWith(`=${query[1]}`) ? query[1] : query[1].replaceAll("+", "%2B");
  return new URLSearchParams(`tex=${encoded}`).get("tex")?.replace(DRAWING_SETTINGS, "");
}

export function textCalls(core: CoreAccess): typeof Host {
  return {
    findLanguage(start, end, isWrapper) {
      core.reply(named(isWrapper ? WRAPPER_CLASSES : OWN_CLASSES, core.string(start, end)) ?? "");
    },
    readTex(start, end, isSource) {
      const text = core.string(start, end);
      const delimited = withoutDelimiters(text.trim());
      core.reply(oneLine(delimited?.tex ?? (isSource ? text : "")));
      return delimited?.isDisplayed === true;
    },
    readImageTex(altStart, altEnd, srcStart, srcEnd) {
      const alt = entities().decodeHTMLAttribute(core.string(altStart, altEnd)).trim();
      const delimited = withoutDelimiters(alt);
      const isTex = TEX_COMMAND.test(alt) && !FILE_NAME.test(alt);
      const src = core.string(srcStart, srcEnd).replaceAll("&amp;", "&");
      core.reply(oneLine(delimited?.tex ?? (isTex ? alt : texInAddress(src)) ?? ""));
      return delimited?.isDisplayed === true;
    },
  };
}
