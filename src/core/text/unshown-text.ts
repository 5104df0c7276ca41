/**
 * Looks into the start of elements that give no text, for two things that Markdown needs: a script that renders TeX,
 * and the image that a `noscript` has in place of a placeholder.
 */

import { Byte, endsName, includes, isAnyWord, startsWith, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { min } from "../bytes/numbers.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import { Read, readTagWithHost } from "../html/irregular-tag.js";
import * as Tag from "../html/tags.js";
import { byteAt, findByte, findEither, skipBlanks } from "../target.js";
import { openElement } from "./attribute-rules.js";
import { Effect } from "./element-table.js";
import { declaredValue } from "./inline-style.js";
import { PageMetadata } from "./page-metadata.js";
import { Selection, SHOWN } from "./selection.js";
import { TextFlow } from "./text-flow.js";
import { Kind } from "./writer.js";

const ALT = new AttributeName("alt");
const SRC = new AttributeName("src");
const TYPE = new AttributeName("type");
const WIDTH = new AttributeName("width");
const HEIGHT = new AttributeName("height");
const TEX_RENDERERS = words("mathjax katex tex-chtml tex-svg tex-mml");
const SMALL_X = 0x78;
const PIXEL_SIZES = words("0 1 0px 1px");
const INVISIBLE = words("none");
/** A script that sets MathJax up or loads it says so at once. */
const SCRIPT_BYTES = 160;
const NOSCRIPT_BYTES = 8192;
const image = new Attributes();

function namesRenderer(attributes: Attributes, name: AttributeName): boolean {
  const entry = attributes.find(name);
  if (entry === ABSENT) return false;
  // Each name has an `x`, which few others do.
  const end = attributes.valueEnd(entry);
  if (findEither(SMALL_X, SMALL_X ^ Byte.CaseBit, attributes.valueStart(entry), end) === end) return false;
  for (let index = 0; index < TEX_RENDERERS.length; index++)
    if (attributes.mentions(entry, TEX_RENDERERS[index])) return true;
  return false;
}

function isTrackingPixel(attributes: Attributes): boolean {
  const width = attributes.get(WIDTH);
  if (isAnyWord(width.start, width.end, PIXEL_SIZES)) return true;
  const height = attributes.get(HEIGHT);
  if (isAnyWord(height.start, height.end, PIXEL_SIZES)) return true;
  const display = declaredValue(attributes, "display");
  return isAnyWord(display.start, display.end, INVISIBLE);
}

function hasText(start: i32, end: i32): boolean {
  for (let at = skipBlanks(start, end); at < end; at = skipBlanks(findByte(Byte.GreaterThan, at, end) + 1, end)) {
    if (byteAt(at) !== Byte.LessThan) return true;
  }
  return false;
}

/** Reads the first image in some markup into `image`, and returns whether there is one to show. Among text, it is not. */
function readImage(start: i32, end: i32): boolean {
  for (let at = findByte(Byte.LessThan, start, end); at < end; at = findByte(Byte.LessThan, at + 1, end)) {
    if (!startsWith(at, end - 1, "<img") || !endsName(byteAt(at + "<img".length))) continue;
    const close = readTagWithHost(image, at + 1, end);
    return close !== Read.Cut && !isTrackingPixel(image) && !hasText(start, at) && !hasText(close + 1, end);
  }
  return false;
}

export class UnshownText {
  /** How many bytes are wanted of the element that is open, or 0. */
  private wanted: i32 = 0;
  private depth: i32 = 0;
  private readonly text: ByteBuffer = new ByteBuffer();

  constructor(
    private readonly metadata: PageMetadata,
    private readonly selection: Selection,
    private readonly flow: TextFlow,
    private readonly wantsImages: boolean,
  ) {}

  begin(): void {
    this.wanted = 0;
  }

  get isReading(): boolean {
    return this.wanted > 0;
  }

  open(tag: i32, attributes: Attributes, depth: i32): void {
    this.text.clear();
    this.depth = depth;
    if (tag === Tag.NOSCRIPT && this.wantsImages) this.wanted = NOSCRIPT_BYTES;
    if (tag !== Tag.SCRIPT || this.metadata.rendersTex) return;
    this.metadata.rendersTex = namesRenderer(attributes, attributes.find(SRC) === ABSENT ? TYPE : SRC);
    this.wanted = SCRIPT_BYTES;
  }

  add(start: i32, end: i32): void {
    this.text.append(start, start + min(end - start, this.wanted - this.text.length));
  }

  /** An element that is not `isShown` is outside the user's selection. */
  close(isShown: boolean): void {
    const start = this.text.start;
    const end = this.text.end;
    if (this.wanted === SCRIPT_BYTES) {
      if (includes(start, end, "mathjax")) this.metadata.rendersTex = true;
    } else if (isShown && this.flow.codeDepth === 0 && readImage(start, end) && !this.isDroppedImage()) {
      this.writeImage();
    }
    this.wanted = 0;
  }

  private isDroppedImage(): boolean {
    const selection = this.selection;
    return (
      selection.isOn && selection.dropped(Kind.Image, selection.match(Tag.IMG, image, this.depth + 1), image) !== SHOWN
    );
  }

  private writeImage(): void {
    const writer = this.flow.candidates;
    writer.open(Kind.Fallback, 0);
    openElement(writer, Kind.Image | Effect.Detailed, image);
    const alt = image.get(ALT);
    if (alt.length > 0) this.flow.text(alt.start, alt.end, true);
    writer.close(Kind.Image);
    writer.close(Kind.Fallback);
  }
}
