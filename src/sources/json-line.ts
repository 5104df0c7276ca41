/**
 * Takes one line of JSONL apart. The page goes from escaped bytes to plain bytes without becoming a string, and the
 * other fields keep their JSON text, so that no number is rounded.
 */

import { isUtf8 } from "node:buffer";
import { ByteBuffer } from "../extractor/byte-buffer.js";
import { Byte } from "../extractor/bytes.js";
import { appendJsonContent } from "../extractor/json-string.js";
import { type PassedField, SourceError } from "./source.js";

const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

export interface JsonLine {
  /** Undefined unless the page's field is there and is a string. Valid until the next line is parsed. */
  html: Buffer | undefined;
  fields: PassedField[];
}

function badLine(cause: string): SourceError {
  return new SourceError("bad-json", cause);
}

export function skipSpace(line: Buffer, start: number): number {
  let at = start;
  while (line[at] === Byte.Space || line[at] === Byte.Tab || line[at] === Byte.CarriageReturn) at++;
  return at;
}

/** The position after the string that opens at `start`. */
function stringEnd(line: Buffer, start: number): number {
  for (let at = line.indexOf(Byte.DoubleQuote, start + 1); at >= 0; at = line.indexOf(Byte.DoubleQuote, at + 1)) {
    let backslashes = 0;
    while (line[at - 1 - backslashes] === Byte.Backslash) backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  throw badLine("the line ends inside a string");
}

/** The position of the comma or brace that follows a value. Whether the value is valid is left to `JSON.parse`. */
function valueEnd(line: Buffer, start: number): number {
  let depth = 0;
  for (let at = start; at < line.length; at++) {
    const byte = line[at];
    if (byte === Byte.DoubleQuote) at = stringEnd(line, at) - 1;
    else if (byte === OPEN_BRACE || byte === Byte.LeftBracket) depth++;
    else if (depth === 0 && (byte === Byte.Comma || byte === CLOSE_BRACE)) return at;
    else if (byte === CLOSE_BRACE || byte === Byte.RightBracket) depth--;
  }
  throw badLine("the line ends inside the object; JSONL has one whole object on each line");
}

function parse(json: string, at: number): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw badLine(`not valid JSON from byte ${at + 1} of the line`);
  }
}

export class JsonLineParser {
  private readonly page = new ByteBuffer();

  constructor(private readonly htmlField: string) {}

  /** Parses the object that opens at `start`. Throws a SourceError unless that is all that the line holds. */
  parse(line: Buffer, start: number): JsonLine {
    if (line[start] === 0 || line[start + 1] === 0) throw badLine("the line has NUL bytes; save the file as UTF-8");
    if (line[start] !== OPEN_BRACE) throw badLine("the line is not a JSON object; JSONL has one object on each line");
    if (!isUtf8(line)) throw badLine("the line is not UTF-8, as JSON must be; save the file as UTF-8");
    const fields = new Map<string, string>();
    let html: Buffer | undefined;
    let at = skipSpace(line, start + 1);
    for (let more = line[at] !== CLOSE_BRACE; more; ) {
      const nameEnd = stringEnd(line, this.expect(line, at, Byte.DoubleQuote));
      const name = parse(line.toString("utf8", at, nameEnd), at) as string;
      const valueStart = skipSpace(line, this.expect(line, skipSpace(line, nameEnd), Byte.Colon) + 1);
      if (name === this.htmlField && line[valueStart] === Byte.DoubleQuote) {
        at = skipSpace(line, this.unescape(line, valueStart + 1));
        html = this.page.content();
        fields.delete(name);
      } else {
        at = valueEnd(line, valueStart);
        const json = line.toString("utf8", valueStart, at);
        parse(json, valueStart);
        // In valid JSON a carriage return is only ever space, but some readers end a line at it.
        fields.set(name, json.trimEnd().replaceAll("\r", " "));
        if (name === this.htmlField) html = undefined;
      }
      more = line[at] === Byte.Comma;
      if (more) at = skipSpace(line, at + 1);
    }
    if (skipSpace(line, this.expect(line, at, CLOSE_BRACE) + 1) < line.length) {
      throw badLine("more follows the object; JSONL has one object on each line, and lines end in LF or CRLF");
    }
    return { html, fields: [...fields] };
  }

  private expect(line: Buffer, at: number, byte: number): number {
    if (line[at] === byte) return at;
    if (at >= line.length) throw badLine("the line ends inside the object; JSONL has one whole object on each line");
    throw badLine(`not valid JSON: ${String.fromCharCode(byte)} was expected at byte ${at + 1} of the line`);
  }

  /** Copies a string's content into `page` and returns the position after its closing quote. */
  private unescape(line: Buffer, start: number): number {
    this.page.clear();
    const at = appendJsonContent(this.page, line, start);
    if (line[at] === Byte.DoubleQuote) return at + 1;
    const place = `at byte ${at + 1} of the line`;
    if (line[at] < Byte.Space) throw badLine(`not valid JSON: a control character is unescaped ${place}`);
    throw badLine(at + 1 < line.length ? `not valid JSON: a bad escape ${place}` : "the line ends inside a string");
  }
}
