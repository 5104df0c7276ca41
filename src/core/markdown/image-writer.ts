/**
 * Writes images. A page that loads one late often has it twice, as a placeholder and in a `noscript`, in either order.
 * So an image is held until the next thing shows whether it is one of such a pair.
 */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { Span } from "../bytes/span.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { equalBytes } from "../target.js";
import { isPlaceholder, largestCandidate, namesPicture } from "../text/image-source.js";
import { InlineWriter } from "./inline-writer.js";
import { LinkTargets } from "./link-targets.js";

function areEqual(one: ByteBuffer, other: ByteBuffer): boolean {
  return one.length === other.length && equalBytes(one.start, other.start, one.length);
}

class Image {
  readonly description: ByteBuffer = new ByteBuffer();
  /** From the closing bracket on, or empty if it has no target. */
  readonly ending: ByteBuffer = new ByteBuffer();
  isFallback: boolean = false;
  style: i32 = 0;

  get isBlank(): boolean {
    return this.description.length === 0 && this.ending.length === 0;
  }

  get lacksTarget(): boolean {
    return this.ending.length === 0 || isPlaceholder(this.ending.start, this.ending.end);
  }

  get isDescribedPicture(): boolean {
    return this.description.length > 0 && namesPicture(this.ending.start, this.ending.end);
  }

  hasDescriptionOf(other: Image): boolean {
    return this.description.length > 0 && areEqual(this.description, other.description);
  }
}

export class ImageWriter {
  /** Between the start and the end of an image, where text is its description. */
  isOpen: boolean = false;
  isHolding: boolean = false;
  isInFallback: boolean = false;
  skipsNext: boolean = false;
  /** Whitespace has followed the image that is held. */
  owesSpace: boolean = false;
  /** So has the end of its block. */
  private owesBlockEnd: boolean = false;
  private current: Image = new Image();
  /** It stays after it is written, until it has been paired. */
  private last: Image = new Image();
  /** The `srcset` of the first `source` in a `picture`. */
  private readonly sources: ByteBuffer = new ByteBuffer();

  constructor(
    private readonly inline: InlineWriter,
    private readonly targets: LinkTargets,
  ) {}

  begin(): void {
    this.isOpen = this.isHolding = this.isInFallback = this.skipsNext = this.owesBlockEnd = this.owesSpace = false;
    this.last.description.clear();
    this.sources.clear();
  }

  /** Whether the image that is open would write nothing. */
  get isBlank(): boolean {
    return this.current.isBlank;
  }

  offerSources(srcset: Span): void {
    if (this.sources.length === 0) this.sources.appendSpan(srcset);
  }

  open(target: Span | null, style: i32): void {
    const image = this.current;
    const sources = this.sources;
    this.isOpen = true;
    image.description.clear();
    image.ending.clear();
    image.isFallback = this.isInFallback;
    image.style = style;
    if (target !== null) this.targets.writeEnding(image.ending, target.start, target.end);
    if (sources.length > 0 && image.lacksTarget) {
      const source = largestCandidate(sources.start, sources.end);
      if (source.length > 0) this.targets.writeEnding(image.ending, source.start, source.end);
    }
    sources.clear();
  }

  describe(start: i32, end: i32): void {
    const description = this.current.description;
    description.append(description.length > 0 ? start : trimmedStart(start, end), end);
  }

  close(): void {
    const image = this.current;
    const last = this.last;
    const description = image.description;
    this.isOpen = false;
    if (this.skipsNext) {
      this.skipsNext = false;
      return;
    }
    description.length = trimmedEnd(description.start, description.end) - description.start;
    if (image.isFallback !== last.isFallback && this.pairs(image, last)) {
      last.description.clear();
      return;
    }
    this.release();
    this.current = last;
    this.last = image;
    this.isHolding = true;
  }

  release(): void {
    if (!this.isHolding) return;
    const image = this.last;
    // Any other fallback that stands alone is most likely there to count visitors, or is an advertisement.
    if (!image.isFallback || image.isDescribedPicture) this.write(image);
    this.endHolding();
  }

  /** A placeholder that is all of its block waits past the end of that for a fallback. Returns whether one does. */
  holdsPastBlock(): boolean {
    const isWaiting = this.isHolding && !this.last.isFallback && this.last.ending.length === 0;
    this.owesBlockEnd = isWaiting && this.last.description.length > 0 && this.inline.draft.isEmpty;
    return this.owesBlockEnd;
  }

  private endHolding(): void {
    if (this.owesSpace) this.inline.space();
    if (this.owesBlockEnd) this.inline.endBlock();
    this.isHolding = this.owesSpace = this.owesBlockEnd = false;
  }

  /** Returns whether the two are one image, which has then been written. */
  private pairs(image: Image, last: Image): boolean {
    const isSame = image.hasDescriptionOf(last);
    if (!this.isHolding) return isSame && !last.lacksTarget;
    if (!isSame && image.description.length > 0 && last.description.length > 0) return false;
    const shown = image.isFallback ? last : image;
    const fallback = image.isFallback ? image : last;
    if (fallback.ending.length > 0 && (isSame || shown.lacksTarget)) {
      shown.ending.assign(fallback.ending.start, fallback.ending.end);
    }
    if (shown.description.length === 0) shown.description.append(fallback.description.start, fallback.description.end);
    this.write(shown);
    this.endHolding();
    return true;
  }

  /** Without its brackets, a description stands apart from the words around it, as the picture does. */
  private write(image: Image): void {
    const inline = this.inline;
    const description = image.description;
    if (image.ending.length > 0) {
      inline.image(description, image.ending, image.style);
    } else if (description.length > 0) {
      inline.space();
      inline.text(description.start, description.end, image.style);
      inline.space();
    }
  }
}
