/** A document's fields as YAML front matter, in which a page's text can be nothing but a string. */

import type { Document } from "../document/document.js";
import { FIELD_LIST } from "../document/fields.js";
import { unicodeEscape, withoutLoneSurrogates } from "./json-escapes.js";

/**
 * What YAML does not allow bare, or takes for a line break, though JSON does. Also what would start HTML or a link in a
 * Markdown reader that does not know front matter.
 */
const UNSAFE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff<]|\](?=[([])/g;
const SHOWN = FIELD_LIST.filter(({ inFrontMatter }) => inFrontMatter);

/** JSON is YAML, and its quotes keep `no` and `2024-05-03` strings. */
export function frontMatter(document: Document): string {
  let yaml = "";
  for (const { name } of SHOWN) {
    const value = document[name];
    if (value !== undefined) yaml += `${name}: ${JSON.stringify(value)}\n`;
  }
  return `---\n${withoutLoneSurrogates(yaml).replace(UNSAFE, unicodeEscape)}---\n`;
}
