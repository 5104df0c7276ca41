/** Turns the target of a link or image into a Markdown destination: resolved, safe to follow, and escaped. */

import { Byte, isAnyWord, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ALPHANUMERIC, ByteSet } from "../bytes/byte-set.js";
import { literal } from "../bytes/span.js";
import { trimmedEnd } from "../bytes/unicode-space.js";
import { byteAt, findEither, findUpTo, skipBlanks } from "../target.js";
import { PageMetadata } from "../text/page-metadata.js";
import { BaseUrl, schemeEnd, webHostStart } from "./base-url.js";

const LONGEST_TARGET = 8192;
/** No other scheme is kept: `javascript:`, `vbscript:` and `data:` carry scripts, and an unknown one may. */
const SAFE_SCHEMES = words("https http mailto tel sms ftp ftps");
const IN_WORD = new ByteSet(`${ALPHANUMERIC}_`);
const IN_PLAIN_HOST = new ByteSet(`${ALPHANUMERIC}_.-`);
const IN_PLAIN_PATH = new ByteSet(`${ALPHANUMERIC}_~,=+/.%-`);
const IN_PLAIN_QUERY = new ByteSet(`${ALPHANUMERIC}_~,=+/.%-?#&:`);
const NEVER_ESCAPED = new ByteSet(`${ALPHANUMERIC}!#$%'*+,-./:;=?@[]^_{}~`);
const PERCENT_ENCODED = new ByteSet('"<>\\`|\x7f');
const HEX_DIGITS = "0123456789ABCDEF";
const DESTINATION_START = literal("](");
const withoutNewlines = new ByteBuffer();

/** A whole URL that is fit to be a destination as it is written. */
function isPlain(start: i32, end: i32): boolean {
  const hostStart = webHostStart(start, end);
  if (hostStart === start) return false;
  const path = IN_PLAIN_HOST.skip(hostStart, end);
  if (path === hostStart || path === end || byteAt(path) !== Byte.Slash) return false;
  if (path + 1 < end && (byteAt(path + 1) === Byte.Slash || byteAt(path + 1) === Byte.Period)) return false;
  const query = IN_PLAIN_PATH.skip(path, end);
  if (query === end) return true;
  return (byteAt(query) === Byte.Question || byteAt(query) === Byte.Hash) && IN_PLAIN_QUERY.skip(query, end) === end;
}

function hasUnsafeScheme(start: i32, end: i32): boolean {
  const colon = schemeEnd(start, end);
  return colon > start && !isAnyWord(start, colon, SAFE_SCHEMES);
}

/** Whether its parentheses come in pairs, none inside another. */
function isBalanced(start: i32, end: i32): boolean {
  let isOpen = false;
  for (let at = start; at < end; at++) {
    at = findEither(Byte.LeftParenthesis, Byte.RightParenthesis, at, end);
    if (at === end) break;
    if (isOpen === (byteAt(at) === Byte.LeftParenthesis)) return false;
    isOpen = !isOpen;
  }
  return !isOpen;
}

/** Whether the text after an ampersand has the shape of a character reference. */
function mayBeReference(start: i32, end: i32): boolean {
  const name = start < end && byteAt(start) === Byte.Hash ? start + 1 : start;
  const nameEnd = IN_WORD.skip(name, end);
  return nameEnd > name && nameEnd < end && byteAt(nameEnd) === Byte.Semicolon;
}

function appendEscaped(out: ByteBuffer, start: i32, end: i32): void {
  let copied = start;
  let at = NEVER_ESCAPED.skip(start, end);
  const escapesParentheses = !isBalanced(at, end);
  for (; at < end; at = NEVER_ESCAPED.skip(at + 1, end)) {
    const byte = byteAt(at);
    if (byte <= Byte.Space || PERCENT_ENCODED.has(byte)) {
      out.append(copied, at);
      out.push(Byte.Percent);
      out.push(HEX_DIGITS.charCodeAt(byte >> 4));
      out.push(HEX_DIGITS.charCodeAt(byte & 15));
      copied = at + 1;
    } else if (byte === Byte.Ampersand ? mayBeReference(at + 1, end) : byte <= Byte.LastAscii && escapesParentheses) {
      out.append(copied, at);
      out.push(Byte.Backslash);
      copied = at;
    }
  }
  out.append(copied, end);
}

export class LinkTargets {
  private readonly base: BaseUrl;

  constructor(metadata: PageMetadata) {
    this.base = new BaseUrl(metadata);
  }

  begin(): void {
    this.base.begin();
  }

  /** Makes `ending` hold `](destination)`, or nothing if the target is not kept. */
  writeEnding(ending: ByteBuffer, start: i32, end: i32): void {
    ending.clear();
    if (start === end || end - start > LONGEST_TARGET) return;
    ending.appendSpan(DESTINATION_START);
    if (isPlain(start, end)) ending.append(start, end);
    else this.appendWritten(ending, skipBlanks(start, end), end);
    if (ending.length === DESTINATION_START.length) ending.clear();
    else ending.push(Byte.RightParenthesis);
  }

  /** The URL standard ignores tabs and newlines anywhere. */
  private appendWritten(out: ByteBuffer, start: i32, end: i32): void {
    if (findUpTo(Byte.CarriageReturn, start, end) === end) {
      this.appendResolved(out, start, end);
      return;
    }
    withoutNewlines.clear();
    for (let at = start; at < end; at++) {
      const byte = byteAt(at);
      if (byte !== Byte.Tab && byte !== Byte.LineFeed && byte !== Byte.CarriageReturn) withoutNewlines.push(byte);
    }
    this.appendResolved(out, withoutNewlines.start, withoutNewlines.end);
  }

  private appendResolved(out: ByteBuffer, start: i32, end: i32): void {
    // A base always has a safe scheme, so only the target's own can be unsafe.
    if (hasUnsafeScheme(start, end)) return;
    const url = this.base.resolve(start, trimmedEnd(start, end));
    appendEscaped(out, url.start, url.end);
  }
}
