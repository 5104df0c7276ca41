/** Knows the text that would start a block if it stood at the start of a line: a list, a heading, a fence and so on. */

import { Byte, isDigit, isLetter } from "../bytes/ascii.js";
import { ByteSet } from "../bytes/byte-set.js";
import { byteAt, findByte } from "../target.js";

export const NO_MARKER = -1;
const MOST_DIGITS = 9;
const MOST_HASHES = 6;
const IN_RULE = new ByteSet(" ");
const IN_DELIMITER_ROW = new ByteSet(" |:");
const IN_TASK_BOX = new ByteSet(" xX\n");

function isBlankAt(at: i32): boolean {
  return byteAt(at) === Byte.Space || byteAt(at) === Byte.LineFeed;
}

function endOfRun(start: i32): i32 {
  let end = start + 1;
  while (byteAt(end) === byteAt(start)) end++;
  return end;
}

/** How many times the line has `counted`, or 0 if it has anything but that and `others`. */
function countInLine(start: i32, counted: i32, others: ByteSet): i32 {
  let count = 0;
  for (let at = start; byteAt(at) !== Byte.LineFeed; at++) {
    if (byteAt(at) === counted) count++;
    else if (!others.has(byteAt(at))) return 0;
  }
  return count;
}

export function mayStartTag(byte: i32): boolean {
  return isLetter(byte) || byte === Byte.Slash || byte === Byte.Exclamation || byte === Byte.Question;
}

/** Whether it has `]:`. */
function mayDefineLabel(start: i32, end: i32): boolean {
  for (let at = findByte(Byte.Colon, start, end); at < end; at = findByte(Byte.Colon, at + 1, end)) {
    if (byteAt(at - 1) === Byte.RightBracket) return true;
  }
  return false;
}

/** A link definition, a task's box or an alert. */
function startsWithLabel(start: i32, end: i32): boolean {
  const next = byteAt(start + 1);
  if (next === Byte.Exclamation || (byteAt(start + 2) === Byte.RightBracket && IN_TASK_BOX.has(next))) return true;
  return mayDefineLabel(start, end);
}

function startsFootnote(start: i32, end: i32): boolean {
  return byteAt(start + 1) === Byte.Caret && mayDefineLabel(start, findByte(Byte.LineFeed, start, end));
}

function numberMarker(start: i32, isFirstLine: boolean): i32 {
  let end = start;
  let number = 0;
  while (isDigit(byteAt(end)) && end - start < MOST_DIGITS) number = number * 10 + byteAt(end++) - Byte.Zero;
  const isMarker = (byteAt(end) === Byte.Period || byteAt(end) === Byte.RightParenthesis) && isBlankAt(end + 1);
  // Only a list that starts at 1 can interrupt a paragraph.
  return isMarker && (isFirstLine || number === 1) ? end : NO_MARKER;
}

function startsBlock(start: i32, end: i32, isFirstLine: boolean): boolean {
  const byte = byteAt(start);
  switch (byte) {
    case Byte.GreaterThan:
      return true;
    case Byte.Hash:
      return endOfRun(start) - start <= MOST_HASHES && isBlankAt(endOfRun(start));
    case Byte.Plus:
      return isBlankAt(start + 1);
    case Byte.Star:
    case Byte.Underscore:
      return (byte === Byte.Star && isBlankAt(start + 1)) || countInLine(start, byte, IN_RULE) >= 3;
    // A bullet, a rule, the underline of a heading, or the delimiter row of a table.
    case Byte.Dash:
    case Byte.Bar:
    case Byte.Colon:
      return (byte === Byte.Dash && isBlankAt(start + 1)) || countInLine(start, Byte.Dash, IN_DELIMITER_ROW) > 0;
    case Byte.Equals:
      return !isFirstLine && byteAt(endOfRun(start)) === Byte.LineFeed;
    case Byte.Backtick:
    case Byte.Tilde:
      return endOfRun(start) - start >= 3;
    case Byte.LessThan:
      return mayStartTag(byteAt(start + 1));
    case Byte.LeftBracket:
      return isFirstLine ? startsWithLabel(start, end) : startsFootnote(start, end);
    default:
      return false;
  }
}

/** The byte whose escape keeps a line as text, or `NO_MARKER`. Every line ends in a line feed, the last at `end`. */
export function blockMarker(start: i32, end: i32, isFirstLine: boolean): i32 {
  if (isDigit(byteAt(start))) return numberMarker(start, isFirstLine);
  return startsBlock(start, end, isFirstLine) ? start : NO_MARKER;
}
