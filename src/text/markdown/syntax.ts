/** The bytes of Markdown's syntax, and the classes of characters that its flanking rules tell apart. */

import { findEither } from "../../html/byte-search.js";
import { stringOf } from "../../html/bytes.js";

export const enum Sign {
  Dollar = 0x24,
  LeftParenthesis = 0x28,
  RightParenthesis = 0x29,
  Star = 0x2a,
  Plus = 0x2b,
  Dot = 0x2e,
  Colon = 0x3a,
  At = 0x40,
  LeftBracket = 0x5b,
  Backslash = 0x5c,
  Underscore = 0x5f,
  Backtick = 0x60,
  Pipe = 0x7c,
  Tilde = 0x7e,
}

/** Parsers differ on symbols and on rare spaces, so each class says what may hold and what is sure to. */
export const enum Trait {
  MayBeSpace = 1,
  MayBePunctuation = 2,
  /** Whitespace or punctuation to every parser: a delimiter beside it may have punctuation on its other side. */
  GivesRoom = 4,
  Word = 8,
  Space = MayBeSpace | GivesRoom,
  Punctuation = MayBePunctuation | GivesRoom,
}

const traitsByCodePoint = new Uint8Array(0x10000);

function classify(codePoint: number): Trait {
  const character = String.fromCodePoint(codePoint);
  if (/[\p{Zs}\t\n\f\r]/u.test(character)) return Trait.Space;
  if (/[\s\0-\x1f\x85]/.test(character)) return Trait.MayBeSpace;
  if (codePoint <= 0xffff && /[\p{P}$+<=>^`|~]/u.test(character)) return Trait.Punctuation;
  return /[\p{P}\p{S}]/u.test(character) ? Trait.MayBePunctuation : Trait.Word;
}

export function traitsAt(view: DataView, position: number): Trait {
  const lead = view.getUint8(position);
  let codePoint = lead;
  if (lead >= 0xc0) {
    const end = nextCharacter(view, position);
    codePoint = lead & (0x7f >> (end - position));
    for (let at = position + 1; at < end; at++) codePoint = (codePoint << 6) | (view.getUint8(at) & 0x3f);
    if (codePoint > 0xffff) return classify(codePoint);
  }
  traitsByCodePoint[codePoint] ||= classify(codePoint);
  return traitsByCodePoint[codePoint];
}

export function traitsBefore(view: DataView, position: number): Trait {
  return traitsAt(view, previousCharacter(view, position));
}

export function characterAt(view: DataView, position: number): string {
  return stringOf(view, position, nextCharacter(view, position));
}

export function nextCharacter(view: DataView, position: number): number {
  return position + Math.max(1, Math.clz32(~view.getUint8(position) << 24));
}

export function previousCharacter(view: DataView, position: number): number {
  let start = position - 1;
  while ((view.getUint8(start) & 0xc0) === 0x80) start--;
  return start;
}

/** The end of the fewest whole characters that make `count` bytes, or `end` if that comes first. */
export function endOfSlice(view: DataView, start: number, count: number, end: number): number {
  let stop = Math.min(end, start + Math.max(1, count));
  while (stop < end && (view.getUint8(stop) & 0xc0) === 0x80) stop++;
  return stop;
}

/** The length of the longest run of backticks, which the delimiters of code must outdo. */
export function longestBacktickRun(view: DataView, start: number, end: number): number {
  let longest = 0;
  for (let position = start; position < end; ) {
    const runStart = findEither(view, Sign.Backtick, Sign.Backtick, position, end);
    for (position = runStart; position < end && view.getUint8(position) === Sign.Backtick; ) position++;
    longest = Math.max(longest, position - runStart);
  }
  return longest;
}
