/**
 * What the core exports to its host. In WebAssembly an object crosses as a number, so the host only hands objects back,
 * and reads bytes that a call has left between `resultStart` and `resultEnd`.
 */

import { ByteBuffer } from "./bytes/byte-buffer.js";
import { escapeJson, unescapeJson } from "./bytes/json-string.js";
import { LegacyEncoding } from "./bytes/legacy-text.js";
import { Span } from "./bytes/span.js";
import { AttributeName } from "./html/attribute-name.js";
import { AttributeTest, Step } from "./html/selector.js";
import { madeUpNames, readTag } from "./html/tag-names.js";
import { CandidateCollector } from "./metadata/candidate-collector.js";
import { Collected } from "./metadata/roles.js";
import { Operator } from "./options.js";
import { PageExtractor } from "./page-extractor.js";
import { reply } from "./reply.js";
import { allocate, moveBytes } from "./target.js";

export { countInText, prepareText, sketchText, tokenizeText } from "./stage-exports.js";
export { allocate, collectGarbage } from "./target.js";
export { madeUpNames };

/** The host's references do not keep an object alive. */
const extractors: PageExtractor[] = [];
const encodings: LegacyEncoding[] = [];
const result = new Span();
const converted = new ByteBuffer();

function give(text: Span): void {
  result.set(text.start, text.end);
}

function giveBuffer(text: ByteBuffer): void {
  result.set(text.start, text.end);
}

export function resultStart(): i32 {
  return result.start;
}

export function resultEnd(): i32 {
  return result.end;
}

/** Returns where the host is to write a reply of this length. */
export function prepareReply(length: i32): i32 {
  reply.clear();
  reply.reserve(length);
  reply.length = length;
  return reply.start;
}

/** Takes `Option` bits. The extractor lasts as long as the instance. */
export function newExtractor(options: i32): PageExtractor {
  const extractor = new PageExtractor(options);
  extractors.push(extractor);
  return extractor;
}

export function beginPage(extractor: PageExtractor, isXhtml: boolean): void {
  extractor.begin(isXhtml);
}

/** The result is the text that is settled so far, or all the rest of it. */
export function writePage(extractor: PageExtractor, start: i32, end: i32, isLast: boolean): void {
  give(isLast ? extractor.end(start, end) : extractor.write(start, end));
}

export function readTitle(extractor: PageExtractor): void {
  giveBuffer(extractor.metadata.title);
}

export function readLang(extractor: PageExtractor): void {
  giveBuffer(extractor.metadata.lang);
}

/** Only with `Option.Metadata`. */
export function readCollected(extractor: PageExtractor, part: Collected): void {
  const collector = extractor.collector as CandidateCollector;
  if (part === Collected.Text) giveBuffer(collector.pageText);
  else if (part === Collected.Base) giveBuffer(extractor.metadata.base);
  else giveBuffer(part === Collected.Candidates ? collector.candidates : collector.strings);
}

export function readDropMatches(extractor: PageExtractor): void {
  reply.clear();
  extractor.selection.appendDropMatches(reply);
  giveBuffer(reply);
}

export function hasSelected(extractor: PageExtractor): boolean {
  return extractor.rules.hasSelected;
}

/** The result is the text escaped, with no quotes around it. */
export function escapeForJson(start: i32, end: i32): void {
  converted.clear();
  escapeJson(start, end, converted);
  giveBuffer(converted);
}

/** The result is the content of a JSON string up to the returned position, as `unescapeJson` has it. */
export function unescapeFromJson(start: i32, limit: i32, end: i32): i32 {
  converted.clear();
  const stop = unescapeJson(start, limit, end, converted);
  giveBuffer(converted);
  return stop;
}

/** An encoding with no known character. It lasts as long as the instance. */
export function newEncoding(): LegacyEncoding {
  encodings.push(new LegacyEncoding());
  return encodings[encodings.length - 1];
}

export function characterOf(encoding: LegacyEncoding, pair: i32): i32 {
  return encoding.characters[pair];
}

export function learnCharacter(encoding: LegacyEncoding, pair: i32, character: i32): void {
  encoding.characters[pair] = character;
}

/** The result is the UTF-8 of the text up to the returned position. */
export function convertKnown(encoding: LegacyEncoding, start: i32, end: i32): i32 {
  converted.clear();
  const stop = encoding.convert(start, end, converted);
  giveBuffer(converted);
  return stop;
}

// A selector is built step by step, with no garbage collection in between.

export function newStep(previous: Step | null, isChild: boolean): Step {
  return new Step(previous, isChild);
}

/** `reply` holds the name. */
export function requireTag(step: Step): void {
  step.tag = readTag(reply.start, reply.end);
}

/** `reply` holds the attribute's name, and then the value to compare with. */
export function requireAttribute(step: Step, nameLength: i32, operator: Operator, ignoresCase: boolean): void {
  const start = allocate(reply.length);
  moveBytes(start, reply.start, reply.length);
  const name = new AttributeName("");
  name.become(new Span().set(start, start + nameLength));
  const wanted = new Span().set(start + nameLength, start + reply.length);
  step.tests.push(new AttributeTest(name, operator, wanted, ignoresCase));
}

export function exclude(step: Step, excluded: Step): void {
  step.excluded.push(excluded);
}

export function addSelector(extractor: PageExtractor, lastStep: Step, selects: boolean): void {
  extractor.selection.add(lastStep, selects);
}
