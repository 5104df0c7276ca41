/** C4's pass over the lines: which it sets aside, and whether one of them drops the document. */

import { Byte, isDigit } from "../bytes/ascii.js";
import { literal } from "../bytes/span.js";
import { byteAt, findByte, setByte } from "../target.js";
import { holdsPhrase } from "../tokens/kernels.js";
import { Line } from "./lines.js";
import { Script } from "./traits.js";
import { WordTokenizer } from "./word-tokenizer.js";

const FEWEST_WORDS = 3;
const LONGEST_WORD = 1000;
/** What stands for three words where no spaces mark them. */
const FEWEST_UNSPACED_CHARACTERS = 6;
const LEFT_BRACE = 0x7b;
const EDIT = literal("[edit]");
const CITATION_NEEDED = literal("[citation needed]");
const COOKIE_PHRASES: string[] = ["cookie policy", "uses cookies", "use of cookies", "use cookies"];

export const enum C4Drop {
  None,
  LoremIpsum,
  CurlyBracket,
}

function isProse(line: Line, script: Script): boolean {
  if (script > Script.Spaced) return line.trimmedLength >= FEWEST_UNSPACED_CHARACTERS;
  return line.chunks >= FEWEST_WORDS && line.longestChunk <= LONGEST_WORD;
}

/** The length of the citation mark at `start`, or 0. */
function citationAt(start: i32, end: i32): i32 {
  if (byteAt(start) !== Byte.LeftBracket) return 0;
  if (EDIT.isAt(start, end)) return EDIT.length;
  if (CITATION_NEEDED.isAt(start, end)) return CITATION_NEEDED.length;
  let at = start + 1;
  while (at < end && isDigit(byteAt(at))) at++;
  return at < end && byteAt(at) === Byte.RightBracket ? at + 1 - start : 0;
}

function removeCitations(text: WordTokenizer, line: Line): void {
  let to = findByte(Byte.LeftBracket, line.start, line.end);
  for (let at = to; at < line.end; ) {
    const citation = citationAt(at, line.end);
    if (citation > 0) at += citation;
    else setByte(to++, byteAt(at++));
  }
  if (to === line.end) return;
  setByte(to, Byte.LineFeed);
  text.readLine(line.start, line);
}

function isPolicy(start: i32, end: i32): boolean {
  if (holdsPhrase(start, end, "terms of use") || holdsPhrase(start, end, "privacy policy")) return true;
  if (!holdsPhrase(start, end, "cookie")) return false;
  for (let index = 0; index < COOKIE_PHRASES.length; index++) {
    if (holdsPhrase(start, end, COOKIE_PHRASES[index])) return true;
  }
  return false;
}

/** Leaves the tokenizer with only the lines that C4 keeps, trimmed and without citation marks. Its totals are spoilt. */
export function keepC4Lines(text: WordTokenizer): C4Drop {
  let kept = 0;
  for (let index = 0; index < text.filledLines; index++) {
    const line = text.lines[index];
    if (!isProse(line, text.script)) continue;
    removeCitations(text, line);
    if (holdsPhrase(line.start, line.end, "lorem ipsum")) return C4Drop.LoremIpsum;
    if (holdsPhrase(line.start, line.end, "javascript")) continue;
    if (findByte(LEFT_BRACE, line.start, line.end) < line.end) return C4Drop.CurlyBracket;
    if (line.chunks === 0 || isPolicy(line.start, line.end)) continue;
    line.length = line.trimmedLength;
    text.moveLine(index, kept++);
  }
  text.filledLines = text.allLines = kept;
  return C4Drop.None;
}
