/** Finds the images that stand for text: emoji, and formulas that carry their TeX. */

import { Byte, includes, isLetter, startsWith, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { min } from "../bytes/numbers.js";
import { Span } from "../bytes/span.js";
import { codePointAt, nextCharacter } from "../bytes/utf8.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import { reply } from "../reply.js";
import { byteAt, findByte } from "../target.js";
import { Effect } from "./element-table.js";
import * as host from "./host.js";
import { TextFlow } from "./text-flow.js";
import { Kind } from "./writer.js";

const ALT = new AttributeName("alt");
const SRC = new AttributeName("src");
const QUERY_STARTS = words("latex= tex= math= cht=tx");
const HOST_REACH = 16;
const KEYCAP = 0x20e3;

/** By block: arrows and technical signs, shapes, symbols and dingbats, and the planes of pictographs and of flags' tags. */
function isEmojiPart(character: i32): boolean {
  return (
    (character >= 0x2300 && character <= 0x23ff) ||
    (character >= 0x2600 && character <= 0x27bf) ||
    (character >= 0x2b00 && character <= 0x2bff) ||
    (character >= 0x1f000 && character <= 0x1faff) ||
    (character >= 0xe0020 && character <= 0xe007f) ||
    character === 0x200d ||
    character === 0xfe0f ||
    character === KEYCAP
  );
}

function isEmoji(text: Span): boolean {
  for (let at = text.start; at < text.end; at = nextCharacter(at)) {
    const next = nextCharacter(at);
    // A variation selector makes an emoji of an ordinary sign, and so does a keycap.
    const isStyled = next < text.end && (codePointAt(next) === 0xfe0f || codePointAt(next) === KEYCAP);
    if (!isStyled && !isEmojiPart(codePointAt(at))) return false;
  }
  return true;
}

/** Whether its `alt` is emoji, or what was typed for one that `isMarked` as such, as in `:)` and `:heart:`. */
function showsEmoji(attributes: Attributes, isMarked: boolean): boolean {
  const entry = attributes.find(ALT);
  if (entry === ABSENT || attributes.valueStart(entry) === attributes.valueEnd(entry)) return false;
  if (isLetter(byteAt(attributes.valueStart(entry)))) return false;
  return (isMarked && byteAt(attributes.valueStart(entry)) <= Byte.LastAscii) || isEmoji(attributes.value(entry));
}

/** Such services take the formula first in the query, or are named for TeX. */
function mayBeDrawn(start: i32, end: i32): boolean {
  const query = findByte(Byte.Question, start, end) + 1;
  if (query >= end) return false;
  for (let index = 0; index < QUERY_STARTS.length; index++)
    if (startsWith(query, end, QUERY_STARTS[index])) return true;
  return (
    includes(start, min(query, start + HOST_REACH), "latex.") ||
    (query - start > 8 && startsWith(query - 8, end, "tex.cgi"))
  );
}

/** Rules most images out. */
export function mayStandForText(attributes: Attributes): boolean {
  const alt = attributes.find(ALT);
  if (alt !== ABSENT) {
    const start = attributes.valueStart(alt);
    const end = attributes.valueEnd(alt);
    if (start < end && (!isLetter(byteAt(start)) || findByte(Byte.Backslash, start, end) < end)) return true;
  }
  const src = attributes.find(SRC);
  return src !== ABSENT && mayBeDrawn(attributes.valueStart(src), attributes.valueEnd(src));
}

/** Leaves the TeX in `reply`, which is empty if there is none. Returns whether the formula is displayed. */
function readTex(attributes: Attributes): boolean {
  const alt = attributes.find(ALT);
  const src = attributes.find(SRC);
  const altStart = alt === ABSENT ? 0 : attributes.valueStart(alt);
  const altEnd = alt === ABSENT ? 0 : attributes.valueEnd(alt);
  const srcStart = src === ABSENT ? 0 : attributes.valueStart(src);
  const srcEnd = src === ABSENT ? 0 : attributes.valueEnd(src);
  const mayBeTex = findByte(Byte.Backslash, altStart, altEnd) < altEnd || startsWith(altStart, altEnd, "$");
  reply.clear();
  return (mayBeTex || mayBeDrawn(srcStart, srcEnd)) && host.readImageTex(altStart, altEnd, srcStart, srcEnd);
}

export class Images {
  /** Of the last image, if it is a formula. */
  private readonly tex: ByteBuffer = new ByteBuffer();
  private isDisplayed: boolean = false;
  private isEmoji: boolean = false;

  constructor(private readonly flow: TextFlow) {}

  /** An image's style. It keeps `Effect.AltText` if it has text to write, and is no image if it stands for that text. */
  withMeaning(style: i32, attributes: Attributes, isMarkedAsEmoji: boolean): i32 {
    const asText = style & ~(Effect.KindBits | Effect.Detailed);
    this.tex.clear();
    this.isEmoji = showsEmoji(attributes, isMarkedAsEmoji);
    if (this.isEmoji) return asText;
    if (this.flow.codeDepth === 0) {
      this.isDisplayed = readTex(attributes);
      this.tex.append(reply.start, reply.end);
    }
    if (this.tex.length > 0) return asText;
    const isInProse = this.flow.codeDepth === this.flow.styledDepth;
    return (style & Effect.KindBits) === Kind.Image && isInProse ? style : style & ~Effect.AltText;
  }

  write(attributes: Attributes): void {
    const alt = attributes.get(ALT);
    if (this.tex.length > 0) this.flow.formula(this.tex.start, this.tex.end, this.isDisplayed);
    else if (alt.length > 0) this.flow.text(alt.start, alt.end, this.flow.codeDepth === 0 || !this.isEmoji);
  }
}
