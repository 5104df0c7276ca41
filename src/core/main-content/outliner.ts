/** Builds a page's outline from its elements and lines as they stream past. */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { bit, grown, max, min } from "../bytes/numbers.js";
import { Attributes } from "../html/attributes.js";
import { Category } from "../html/categories.js";
import { tagOf } from "../html/tag-names.js";
import * as Tag from "../html/tags.js";
import { setFour } from "../target.js";
import { ElementReader, LinkKind, sharedElementReader } from "./element-reader.js";
import { mixed } from "./hashing.js";
import { LineMeter } from "./line-meter.js";
import { mergeIfPlain, mergeMenu, mergeParagraph } from "./merge-blocks.js";
import { Fact, ImageOwner, Outline } from "./outline.js";
import { PageHead } from "./page-head.js";
import { readTextClues } from "./text-clues.js";
import { Trait } from "./traits.js";

const META = tagOf("meta");
const LINK = tagOf("link");

/** Attributes are not worth their time on links, inside these elements, or this far into a line. */
const SELF_EVIDENT: i32 = Trait.Navigation | Trait.Footer | Trait.Control;
const LONG_LINE: i32 = 60;
const BODY_DEPTH: i32 = 2;
/** The size of `[123]`. */
const LONGEST_NOTE_MARK: i32 = 5;
/** An image this many levels above a block, or further, is not part of it. */
const IMAGE_REACH: i32 = 3;
/** In place of the traits of an element that has no part in the outline. */
const IGNORED: i32 = -1;

/** Elements nested deeper say nothing of their text. Browsers stop nesting here too. */
const MOST_DEPTH: i32 = 512;

const enum Field {
  Traits,
  Names,
  Path,
  Signature,
  FirstBlock,
  FirstContainer,
  /** The page's size when the element started. */
  SizeBefore,
  /** They are set four at a time. */
  Count = 8,
}

export class Outliner {
  readonly outline: Outline = new Outline();
  private readonly reader: ElementReader = sharedElementReader();
  private readonly line: LineMeter = new LineMeter();
  readonly head: PageHead = new PageHead(this.outline.facts);
  /** The fields of each open element, by its depth. */
  private open: Int32Array = new Int32Array(Field.Count);
  private depth: i32 = 0;
  /** The depth of the outermost self-evident element. */
  private skimmedDepth: i32 = MOST_DEPTH;
  private openLinks: i32 = 0;
  /** Of the lines that have ended. */
  pageSize: i32 = 0;
  private innerTraits: i32 = 0;
  private innerNames: i32 = 0;
  private links: i32 = 0;
  private jumps: i32 = 0;
  private noteMarks: i32 = 0;
  private isInJump: boolean = false;
  private images: i32 = 0;
  private hasShownImage: boolean = false;
  /** The least depth since the last block: so far, up to the latest image, and since the first. */
  private leastDepth: i32 = 0;
  private depthBeforeImages: i32 = 0;
  private depthAfterImages: i32 = 0;
  private controls: i32 = 0;

  /** Whether the open line has any. */
  get hasText(): boolean {
    return this.line.size > 0;
  }

  begin(): void {
    this.outline.clear();
    this.depth = this.openLinks = this.pageSize = 0;
    this.skimmedDepth = MOST_DEPTH;
    this.head.begin();
    this.clearLine();
  }

  openElement(tag: i32, categories: i32, attributes: Attributes, depth: i32): void {
    if (depth > MOST_DEPTH) return;
    const at = depth * Field.Count;
    if (at >= this.open.length) this.open = grown(this.open, at + Field.Count);
    const open = this.open;
    const reader = this.reader;
    this.depth = depth;
    if (categories & (Category.Void | Category.Svg | Category.Metadata)) {
      if (tag === Tag.IMG) this.images++;
      else if (tag === Tag.INPUT) this.controls++;
      else if (tag === META) this.head.readMeta(attributes);
      else if (tag === LINK) this.head.readLink(attributes);
      setFour(open, at + Field.Traits, IGNORED, 0, open[at - Field.Count + Field.Path], 0);
      return;
    }
    // The classes of the whole page tell of its kind, not of any part.
    if (tag === Tag.BODY) this.head.readBody(attributes);
    const isSkimmed = tag === Tag.A || depth <= BODY_DEPTH || depth > this.skimmedDepth || this.line.size > LONG_LINE;
    if (isSkimmed) reader.skim(tag, attributes);
    else reader.read(tag, attributes);
    if (reader.traits & SELF_EVIDENT && depth < this.skimmedDepth) this.skimmedDepth = depth;
    if (reader.traits & Trait.Link) this.openLink(reader.linkKind);
    if (reader.traits & Trait.Control) this.controls++;
    const outline = this.outline;
    const path = mixed(open[at - Field.Count + Field.Path] + 1, reader.signature);
    setFour(open, at + Field.Traits, reader.traits, reader.names, path, reader.signature);
    setFour(
      open,
      at + Field.FirstBlock,
      outline.blocks.count,
      outline.containers.count,
      this.pageSize + this.line.size,
      0,
    );
  }

  closeElement(depth: i32, isCrossed: boolean): void {
    if (depth > MOST_DEPTH) return;
    const open = this.open;
    const outline = this.outline;
    const at = depth * Field.Count;
    const traits = open[at + Field.Traits];
    if (!isCrossed) this.depth = depth - 1;
    this.leastDepth = min(this.leastDepth, this.depth);
    this.depthAfterImages = min(this.depthAfterImages, this.depth);
    if (traits === IGNORED) return;
    open[at + Field.Traits] = IGNORED;
    if (traits & Trait.Link) this.openLinks--;
    const endsSkimming = depth === this.skimmedDepth;
    if (endsSkimming) this.skimmedDepth = MOST_DEPTH;
    if (isCrossed || this.pageSize + this.line.size === open[at + Field.SizeBefore]) return;
    const first = open[at + Field.FirstBlock];
    if (traits & Trait.Link) this.closeLink(this.pageSize + this.line.size - open[at + Field.SizeBefore]);
    if (first >= outline.blocks.count) {
      this.innerTraits |= traits;
      this.innerNames |= open[at + Field.Names];
      return;
    }
    const path = open[at + Field.Path];
    if (traits & (Trait.List | Trait.Table))
      mergeIfPlain(outline, first, open[at + Field.FirstContainer], traits, path);
    if (traits & Trait.Paragraph) mergeParagraph(outline, first, open[at + Field.FirstContainer], path);
    if (endsSkimming) mergeMenu(outline, first, open[at + Field.FirstContainer], path);
    outline.enclose(first, traits, open[at + Field.Names], path);
  }

  text(start: i32, end: i32): void {
    this.line.add(start, end, this.openLinks > 0);
  }

  /** Markdown has an image here. The model does not hear of it, since it must choose alike for plain text. */
  showImage(): void {
    this.depthBeforeImages = this.leastDepth;
    if (!this.hasShownImage) this.depthAfterImages = this.depth;
    this.hasShownImage = true;
  }

  /** Makes a block of the text since the last call, if there is any. `continues` joins it to the block before. */
  endLine(start: i32, end: i32, traits: i32, continues: boolean): boolean {
    const line = this.line;
    if (line.size === 0) return false;
    const blocks = this.outline.blocks;
    const block = blocks.count++;
    blocks.reserve(blocks.count);
    blocks.start[block] = start;
    blocks.end[block] = end;
    blocks.lines[block] = 1;
    blocks.size[block] = line.size;
    blocks.linkSize[block] = line.linkSize;
    blocks.links[block] = this.links;
    blocks.jumps[block] = this.jumps;
    blocks.noteMarks[block] = this.noteMarks;
    blocks.imageOwners[block] = this.imageOwners(block, this.depth);
    blocks.setHead(block, line.head);
    blocks.tail[block] = line.tail;
    blocks.images[block] = this.images;
    blocks.controls[block] = this.controls;
    blocks.traits[block] = traits;
    blocks.names[block] = 0;
    blocks.innerTraits[block] = this.innerTraits;
    blocks.innerNames[block] = this.innerNames;
    const at = this.depth * Field.Count;
    blocks.path[block] = this.open[at + Field.Path];
    blocks.localPath[block] = mixed(
      this.open[at + Field.Signature],
      this.open[max(0, at - Field.Count) + Field.Signature] >> 1,
    );
    blocks.depth[block] = this.depth;
    this.pageSize += line.size;
    if (continues) {
      blocks.mergeFrom(block - 1);
      blocks.traits[block - 1] = traits;
    }
    this.clearLine();
    return true;
  }

  /** Ends the elements that are still open, without the line that is. */
  finish(title: ByteBuffer): Outline {
    const blocks = this.outline.blocks;
    this.line.clear();
    while (this.depth > 0) this.closeElement(this.depth, false);
    // A spare row is for the images after the last block.
    blocks.reserve(blocks.count + 1);
    blocks.imageOwners[blocks.count] = this.imageOwners(blocks.count, MOST_DEPTH);
    this.outline.finish();
    this.head.readLinkedData();
    this.head.readTitle(title);
    readTextClues(blocks, title, this.head);
    return this.outline;
  }

  private openLink(kind: LinkKind): void {
    this.openLinks++;
    this.isInJump = kind === LinkKind.SamePage;
    this.outline.facts[Fact.OutwardLinks] += bit(!this.isInJump);
    this.outline.facts[Fact.FileLinks] += bit(kind === LinkKind.File);
  }

  private closeLink(size: i32): void {
    this.links++;
    this.jumps += bit(this.isInJump);
    this.noteMarks += bit(this.isInJump && size <= LONGEST_NOTE_MARK);
  }

  /**
   * Images belong to the block with which they share the deeper element, if that is near it and is not the body.
   * @inline
   */
  private imageOwners(block: i32, depth: i32): i32 {
    if (!this.hasShownImage) return 0;
    const before = this.depthBeforeImages;
    const after = this.depthAfterImages;
    const previousDepth = block === 0 ? MOST_DEPTH : this.outline.blocks.depth[block - 1];
    const isOfPrevious = before >= after && before > max(BODY_DEPTH, previousDepth - IMAGE_REACH);
    const isOfNext = after >= before && after > max(BODY_DEPTH, depth - IMAGE_REACH);
    return ImageOwner.Any | (isOfPrevious ? ImageOwner.Previous : 0) | (isOfNext ? ImageOwner.Next : 0);
  }

  private clearLine(): void {
    this.line.clear();
    this.innerTraits = this.innerNames = this.links = this.jumps = this.noteMarks = this.images = this.controls = 0;
    this.hasShownImage = false;
    this.leastDepth = this.depth;
  }
}
