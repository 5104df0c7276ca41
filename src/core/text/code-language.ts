/** Reads the language of code from its own element, or from a block around it. */

import { Byte, isAnyWord, isLetter, words } from "../bytes/ascii.js";
import { Span } from "../bytes/span.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import { watchClass } from "../html/class-filter.js";
import { reply } from "../reply.js";
import { byteAt } from "../target.js";
import * as host from "./host.js";

const CLASS = new AttributeName("class");
const LANGUAGE_ATTRIBUTES: AttributeName[] = [
  new AttributeName("data-language"),
  new AttributeName("data-lang"),
  new AttributeName("data-enlighter-language"),
];
const LANG = new AttributeName("lang");
const TWO_LETTER_LANGUAGES = words("js ts go py rb sh");

watchClass("language", true);
watchClass("highlight", true);
watchClass("mw-highlight", true);

const language = new Span();

/** In `lang`, two letters mostly name a human language. */
function isHumanLanguage(start: i32, end: i32): boolean {
  const isTwoLetters = end - start === 2 || (end - start > 2 && byteAt(start + 2) === Byte.Dash);
  if (!isTwoLetters || !isLetter(byteAt(start)) || !isLetter(byteAt(start + 1))) return false;
  return !isAnyWord(start, start + 2, TWO_LETTER_LANGUAGES);
}

function namedByClass(attributes: Attributes, isWrapper: boolean): Span {
  const classes = attributes.get(CLASS);
  if (classes.length === 0) return classes;
  host.findLanguage(classes.start, classes.end, isWrapper);
  return language.set(reply.start, reply.end);
}

/** Empty if it has none. */
export function ownLanguage(attributes: Attributes): Span {
  const named = namedByClass(attributes, false);
  if (named.length > 0) return named;
  for (let index = 0; index < LANGUAGE_ATTRIBUTES.length; index++) {
    const entry = attributes.find(LANGUAGE_ATTRIBUTES[index]);
    if (entry !== ABSENT) return attributes.value(entry);
  }
  const lang = attributes.get(LANG);
  return isHumanLanguage(lang.start, lang.end) ? language.set(0, 0) : lang;
}

/** Empty if it has none. */
export function wrapperLanguage(attributes: Attributes): Span {
  const entry = attributes.find(CLASS);
  const mayName = entry !== ABSENT && (attributes.mentions(entry, "lang") || attributes.mentions(entry, "highlight-"));
  return mayName ? namedByClass(attributes, true) : language.set(0, 0);
}
