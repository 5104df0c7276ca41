/** Builds a page's outline from its elements and lines as they stream past. */

import type { Attributes } from "../../html/attributes.js";
import { Category } from "../../html/categories.js";
import { tagsOf } from "../../html/tag-names.js";
import { ElementReader } from "./element-reader.js";
import * as hashing from "./hashing.js";
import { LineMeter } from "./line-meter.js";
import { Outline } from "./outline.js";
import { PageHead } from "./page-head.js";
import { Trait } from "./vocabulary.js";
import { keepWhole, lumpMenu } from "./wholes.js";
import { Wording } from "./wording.js";

const { mixed } = hashing;
const [A, IMG, INPUT, META, BODY] = tagsOf("a img input meta body");

/** Attributes are not worth their time on links, inside these elements, or this far into a line. */
const SELF_EVIDENT = Trait.Navigation | Trait.Footer | Trait.Control;
const LONG_LINE = 60;
const BODY_DEPTH = 2;
/** In place of the traits of an element that has no part in the outline. */
const IGNORED = -1;

/** Elements nested deeper say nothing of their text. Browsers stop nesting here too. */
const MOST_DEPTH = 512;

const enum Field {
  Traits,
  Names,
  Path,
  Family,
  FirstBlock,
  FirstContainer,
  /** The page's size when the element started. */
  SizeBefore,
  Count,
}

export class Outliner {
  readonly outline = new Outline();
  private readonly reader = new ElementReader();
  private readonly line = new LineMeter(this.outline.blocks);
  private readonly head = new PageHead();
  private readonly wording = new Wording();
  private readonly open = new Int32Array((MOST_DEPTH + 1) * Field.Count);
  private depth = 0;
  /** The depth of the outermost self-evident element. */
  private skimmedDepth = MOST_DEPTH;
  private openLinks = 0;
  /** Of the lines that have ended. */
  pageSize = 0;
  private innerTraits = 0;
  private innerNames = 0;
  private links = 0;
  private images = 0;
  private controls = 0;

  constructor(private readonly titleOfPage: () => string | undefined) {}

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

  openElement(tag: number, categories: number, attributes: Attributes, depth: number): void {
    if (depth > MOST_DEPTH) return;
    const { open, reader } = this;
    const at = depth * Field.Count;
    this.depth = depth;
    if (categories & (Category.Void | Category.Svg | Category.Metadata)) {
      if (tag === IMG) this.images++;
      else if (tag === INPUT) this.controls++;
      else if (tag === META) this.head.readMeta(attributes);
      open[at + Field.Traits] = IGNORED;
      open[at + Field.Path] = open[at - Field.Count + Field.Path];
      open[at + Field.Family] = 0;
      return;
    }
    // The classes of the whole page tell of its kind, not of any part.
    if (tag === BODY) this.head.readBody(attributes);
    const isSkimmed = tag === A || depth <= BODY_DEPTH || depth > this.skimmedDepth || this.line.size > LONG_LINE;
    if (isSkimmed) reader.skim(tag, attributes);
    else reader.read(tag, attributes);
    if (reader.traits & SELF_EVIDENT && depth < this.skimmedDepth) this.skimmedDepth = depth;
    if (reader.traits & Trait.Link) this.openLinks++;
    if (reader.traits & Trait.Control) this.controls++;
    open[at + Field.Traits] = reader.traits;
    open[at + Field.Names] = reader.names;
    open[at + Field.Path] = mixed(open[at - Field.Count + Field.Path] + 1, reader.family);
    open[at + Field.Family] = reader.family;
    open[at + Field.FirstBlock] = this.outline.blocks.count;
    open[at + Field.FirstContainer] = this.outline.containers.count;
    open[at + Field.SizeBefore] = this.pageSize + this.line.size;
  }

  closeElement(depth: number, isCrossed: boolean): void {
    if (depth > MOST_DEPTH) return;
    const { open, outline } = this;
    const at = depth * Field.Count;
    const traits = open[at + Field.Traits];
    if (!isCrossed) this.depth = depth - 1;
    if (traits === IGNORED) return;
    open[at + Field.Traits] = IGNORED;
    if (traits & Trait.Link) this.openLinks--;
    const endsSkimming = depth === this.skimmedDepth;
    if (endsSkimming) this.skimmedDepth = MOST_DEPTH;
    if (isCrossed || this.pageSize + this.line.size === open[at + Field.SizeBefore]) return;
    const first = open[at + Field.FirstBlock];
    if (traits & Trait.Link) this.links++;
    if (first >= outline.blocks.count) {
      this.innerTraits |= traits;
      this.innerNames |= open[at + Field.Names];
      return;
    }
    const path = open[at + Field.Path];
    if (traits & (Trait.List | Trait.Table)) keepWhole(outline, first, open[at + Field.FirstContainer], traits, path);
    if (endsSkimming) lumpMenu(outline, first, open[at + Field.FirstContainer], path);
    outline.enclose(first, traits, open[at + Field.Names], path);
  }

  text(view: DataView, start: number, end: number): void {
    this.line.add(view, start, end, this.openLinks > 0);
  }

  /** Makes a block of the text since the last call, if there is any. `continues` joins it to the block before. */
  endLine(start: number, end: number, traits: number, continues: boolean): boolean {
    const { line } = this;
    if (line.size === 0) return false;
    const { blocks } = this.outline;
    const block = blocks.count++;
    blocks.start[block] = start;
    blocks.end[block] = end;
    blocks.lines[block] = 1;
    blocks.size[block] = line.size;
    blocks.linkSize[block] = line.linkSize;
    blocks.links[block] = this.links;
    blocks.headLength[block] = line.headLength;
    blocks.tail[block] = line.tail;
    blocks.images[block] = this.images;
    blocks.controls[block] = this.controls;
    blocks.traits[block] = traits;
    blocks.names[block] = 0;
    blocks.innerTraits[block] = this.innerTraits;
    blocks.innerNames[block] = this.innerNames;
    const at = this.depth * Field.Count;
    blocks.path[block] = this.open[at + Field.Path];
    blocks.kin[block] = mixed(
      this.open[at + Field.Family],
      this.open[Math.max(0, at - Field.Count) + Field.Family] >> 1,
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
  finish(): Outline {
    this.clearLine();
    while (this.depth > 0) this.closeElement(this.depth, false);
    this.outline.finish();
    this.wording.read(this.outline.blocks, this.titleOfPage() ?? "", this.head.description);
    this.outline.pageWords = this.head.words;
    return this.outline;
  }

  private clearLine(): void {
    this.line.clear();
    this.innerTraits = this.innerNames = this.links = this.images = this.controls = 0;
  }
}
