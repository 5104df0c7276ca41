/** Takes people's names out of bylines such as "Posted by Ann Lee and Bo Park, Staff Writers | May 3". */

import { tidy } from "./page-candidates.js";

const BY = "by|von|par|por|door|av|af|di|przez|od|oleh";
const LABEL = String.raw`authors?|author\(s\)|autor(?:in|en|a|e|es)?|auteure?s?|autorin/autor|text|words|writer|автор|yazar|作者|著者|撰文|记者|記者|文`;
const LEAD_IN = new RegExp(
  String.raw`^(?:(?:\p{L}+\s){0,3}?(?:${BY})(?:\s*:\s*|\s+|$)|(?:about the |über den )?(?:${LABEL})\s*(?:[:：/]\s*|$))`,
  "iu",
);
const ANNOUNCEMENT = new RegExp(
  String.raw`(?:(?:^|[\t|•·,–-] ?|\d,? |(?:written|article|posted|published|geschrieben|veröffentlicht|verfasst|erstellt|artikel|kolumne|interview|kommentar|beitrag|écrit|publié|escrito|publicado) )(?:${BY})[\s:]|(?:^|[\s|])(?:${LABEL})\t? ?[:：])\s*([^\n]{2,})`,
  "gim",
);
const AND = /\s*[,;、，&]\s*(?:and |und )?|\s(?:and|und|et|y|e|en|og|och|i|и|with)\s/;
const END = /\s(?:[-–—/]|on|am|le|el|in|at|for|für|updated|published|posted)(?:\s|$)|[|•·([@]|\s\d/i;
const DATELINE = /^(?:\S+ )?\d/;
const PARTICLE = /^(?:van|von|de[nrl]?|da|di|du|dos?|l[ae]|al|el|bin|ten|ter|zu|of|the)$/;
const JOB =
  /\b(?:editor|writer|reporter|correspondent|contributor|director|manager|founder|ceo|cto|senior|chief|head|specialist|expert|analyst|engineer|lead|educator|institute|university|redakteur(?:in)?|korrespondent(?:in)?|ph\.?d|m\.?d|rdn?|mba|cpa|cfp|m\.?sc?|jr)s?\b/i;
const NO_NAME =
  /^(?:admin(?:istrator)?|authors?|autor(?:in|en)?|unknown|anonymous|null|undefined|none|user|guest|by|posted|written|published|updated|share|follow|home|about|contact|profile|login|asked|via|human|contributors|\P{L}*)$|https?:|\S(?:@|\[at\])\S|\.author$|[<>{}]/iu;
const NO_BYLINE =
  /^(?:view|see|read|more|all|alle|mehr|our|meet|about|über|last|reviewed|edited|fact|photo|foto|image|bild|sign|log)\b/i;

/** One word, which may be a user name, or a few that start as names do. */
function looksLikeName(name: string): boolean {
  if (name.length < 2 || name.length > 48 || NO_NAME.test(name) || NO_BYLINE.test(name) || /[:?!]/.test(name))
    return false;
  const words = name.split(" ");
  return (
    words.length === 1 || (words.length <= 5 && words.every((word) => !/^\p{Ll}/u.test(word) || PARTICLE.test(word)))
  );
}

export function isFullName(text: string): boolean {
  return /^\p{Lu}\p{Ll}+(?: \p{Lu}[\p{L}.'’-]+){1,2}$/u.test(text) && looksLikeName(text) && !JOB.test(text);
}

/** What follows a full name may be more full names. Anything else is a job, a degree or a place. */
function listedNames(list: string): string[] {
  const parts = list
    .split(AND)
    .map((part) => part.trim())
    .filter((part) => part !== "");
  return parts.filter(
    (part, index) =>
      index === 0 || ((part.includes(" ") || !parts[0].includes(" ")) && !JOB.test(part) && looksLikeName(part)),
  );
}

/** From a value meant for programs, which is trusted to be a name. */
export function statedNames(value: string): string[] {
  const list = value.replace(/^(?:by|von|par|por):? /i, "").replace(/ [|–—] .*| \(\p{Ll}+\)$| @\w+$/u, "");
  if (list.length > 200 || NO_NAME.test(list)) return [];
  // "Lee, Ann" is one person, and "Smith & Sons" one firm.
  return /^\S+(?:,| &| and) /.test(list) ? [list] : listedNames(list);
}

/** From an element that is marked as a byline. Its tabs and line feeds show where a name may end. */
export function namesInByline(text: string): string[] {
  const joined = text.replace(/\s*(,|&|\b(?:and|und|et)\b)(\s+|$)/g, (whole, word) =>
    /[\t\n]/.test(whole) ? ` ${word} ` : whole,
  );
  for (const piece of joined.split(/[\t\n]+/, 6)) {
    const line = tidy(piece).replace(LEAD_IN, "");
    if (DATELINE.test(line)) continue;
    const [list] = line.split(END, 1);
    const names = listedNames(list.replace(/(?<=\p{Ll}{3})\.$/u, ""));
    if (names.length > 0 && looksLikeName(names[0])) return names;
  }
  return [];
}

/** From unmarked lines, where a word such as "by" must announce them. */
export function namesAfterBy(lines: string): string[] {
  for (const match of lines.matchAll(ANNOUNCEMENT)) {
    const names = namesInByline(
      match[1]
        .split("\t")
        .filter((piece) => piece.trim())
        .slice(0, 5)
        .join("\t"),
    );
    const isAtStart = names.length > 0 && match[1].trimStart().startsWith(names[0]);
    if (isAtStart && (names[0].includes(" ") || /[\t:：]/.test(match[0]) || /^\p{Lu}/u.test(names[0]))) return names;
  }
  return [];
}
