/** Reads the language of code from its own element, or from a block around it, as each highlighter names it. */

import { ABSENT, type Attributes } from "../html/attributes.js";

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
/** In `lang`, two letters mostly name a human language. */
const HUMAN_LANGUAGE = /^(?!js|ts|go|py|rb|sh)[a-z]{2}(?:-|$)/i;

function named(patterns: RegExp[], classes: string): string | undefined {
  for (const pattern of patterns) {
    const match = pattern.exec(classes);
    if (match !== null) return match[1];
  }
  return undefined;
}

/** Has `attributes.watched` set for the blocks that may name a language. */
export function watchLanguages(attributes: Attributes): void {
  for (const start of ["language", "highlight", "mw-highlight"]) attributes.watch("class", start);
}

export function ownLanguage(attributes: Attributes): string {
  if (attributes.isEmpty) return "";
  const language =
    named(OWN_CLASSES, attributes.get("class") ?? "") ?? attributes.get("data-language") ?? attributes.get("data-lang");
  if (language !== undefined) return language;
  const lang = attributes.get("lang") ?? "";
  return HUMAN_LANGUAGE.test(lang) ? "" : lang;
}

export function wrapperLanguage(attributes: Attributes): string | undefined {
  const entry = attributes.find("class");
  if (entry === ABSENT || !(attributes.mentions(entry, "lang") || attributes.mentions(entry, "highlight-"))) {
    return undefined;
  }
  return named(WRAPPER_CLASSES, attributes.value(entry));
}
