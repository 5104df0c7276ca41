/** Knows the text that would start a block if it stood at the start of a line: a list, a heading, a fence and so on. */

import { Byte, isDigit, isLetter } from "../../html/bytes.js";
import { Sign } from "./syntax.js";

export const NO_MARKER = -1;
const MOST_DIGITS = 9;
const MOST_HASHES = 6;

function isBlank(byte: number): boolean {
  return byte === Byte.Space || byte === Byte.LineFeed;
}

function endOfRun(bytes: Buffer, start: number): number {
  let end = start + 1;
  while (bytes[end] === bytes[start]) end++;
  return end;
}

/** How many times the line has `counted`, or 0 if it has anything but that and `others`. */
function countInLineOf(bytes: Buffer, start: number, counted: number, others: string): number {
  let count = 0;
  for (let position = start; bytes[position] !== Byte.LineFeed; position++) {
    if (bytes[position] === counted) count++;
    else if (!others.includes(String.fromCharCode(bytes[position]))) return 0;
  }
  return count;
}

export function mayStartTag(byte: number): boolean {
  return isLetter(byte) || byte === Byte.Slash || byte === Byte.Exclamation || byte === Byte.Question;
}

/** A link definition, a task's box or an alert. */
function startsWithLabel(bytes: Buffer, start: number, end: number): boolean {
  const next = bytes[start + 1];
  if (next === Byte.Exclamation) return true;
  if (bytes[start + 2] === Byte.RightBracket && " xX\n".includes(String.fromCharCode(next))) return true;
  return bytes.subarray(start, end).includes("]:");
}

function startsFootnote(bytes: Buffer, start: number): boolean {
  return bytes[start + 1] === Byte.Caret && bytes.subarray(start, bytes.indexOf(Byte.LineFeed, start)).includes("]:");
}

function numberMarker(bytes: Buffer, start: number, isFirstLine: boolean): number {
  let end = start;
  let number = 0;
  while (isDigit(bytes[end]) && end - start < MOST_DIGITS) number = number * 10 + (bytes[end++] & 15);
  const isMarker = (bytes[end] === Sign.Dot || bytes[end] === Sign.RightParenthesis) && isBlank(bytes[end + 1]);
  // Only a list that starts at 1 can interrupt a paragraph.
  return isMarker && (isFirstLine || number === 1) ? end : NO_MARKER;
}

function startsBlock(bytes: Buffer, start: number, end: number, isFirstLine: boolean): boolean {
  const byte = bytes[start];
  switch (byte) {
    case Byte.GreaterThan:
      return true;
    case Byte.Hash:
      return endOfRun(bytes, start) - start <= MOST_HASHES && isBlank(bytes[endOfRun(bytes, start)]);
    case Sign.Plus:
      return isBlank(bytes[start + 1]);
    case Sign.Star:
    case Sign.Underscore:
      return (byte === Sign.Star && isBlank(bytes[start + 1])) || countInLineOf(bytes, start, byte, " ") >= 3;
    // A bullet, a rule, the underline of a heading, or the delimiter row of a table.
    case Byte.Dash:
    case Sign.Pipe:
    case Sign.Colon:
      return (byte === Byte.Dash && isBlank(bytes[start + 1])) || countInLineOf(bytes, start, Byte.Dash, " |:") > 0;
    case Byte.Equals:
      return !isFirstLine && bytes[endOfRun(bytes, start)] === Byte.LineFeed;
    case Sign.Backtick:
    case Sign.Tilde:
      return endOfRun(bytes, start) - start >= 3;
    case Byte.LessThan:
      return mayStartTag(bytes[start + 1]);
    case Sign.LeftBracket:
      return isFirstLine ? startsWithLabel(bytes, start, end) : startsFootnote(bytes, start);
    default:
      return false;
  }
}

/** A quick test of a line's first byte, which most lines fail. */
export function mayStartBlock(byte: number): boolean {
  return byte <= Byte.LastAscii && !isLetter(byte);
}

/** The byte whose escape keeps a line as text, or `NO_MARKER`. Every line ends in a line feed, the last at `end`. */
export function blockMarker(bytes: Buffer, start: number, end: number, isFirstLine: boolean): number {
  if (!mayStartBlock(bytes[start])) return NO_MARKER;
  if (isDigit(bytes[start])) return numberMarker(bytes, start, isFirstLine);
  return startsBlock(bytes, start, end, isFirstLine) ? start : NO_MARKER;
}
