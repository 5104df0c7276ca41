/** Holds a page's events back while it is outlined, and then writes those of its main content. */

import { viewOfString } from "../../html/bytes.js";
import type { TreeHandler } from "../../html/tree-handler.js";
import { EventLog } from "../markdown/event-log.js";
import { trimmedStart } from "../unicode-space.js";
import { type Detail, isCodeBlock, isInline, Kind, type PageWriter } from "../writer.js";
import { BlockFilter } from "./block-filter.js";
import { ElementWatcher } from "./element-watcher.js";
import { shippedModel } from "./model.js";
import { ModelChooser } from "./model-chooser.js";
import { MOST_BLOCKS } from "./outline.js";
import { Outliner } from "./outliner.js";
import { ScriptlessPage } from "./scriptless-page.js";
import { Trait } from "./vocabulary.js";

/** Of a longer page, this much is judged and all the rest is kept. */
const MOST_HELD = 1 << 24;
/** A page with less text than this may be a shell for scripts to fill. */
const LARGEST_SHELL = 400;
const NOTHING = Buffer.alloc(0);

export class MainContentWriter implements PageWriter {
  readonly isRich: boolean;
  /** Training reads its features, and gives it other models. */
  readonly chooser: ModelChooser;
  readonly log = new EventLog();
  private readonly outliner: Outliner;
  private readonly scriptless = new ScriptlessPage();
  private isHolding = true;
  /** How many starts and ends of blocks there have been, and how many before this line. */
  private boundary = 0;
  private lineStart = 0;
  private isAtLineStart = true;
  private lineTraits = 0;
  private codeDepth = 0;
  private followsBreak = false;
  private followsCodeLine = false;
  /** An image's text is only in Markdown, and must not change what is chosen. */
  private isInImage = false;

  constructor(
    private readonly writer: PageWriter,
    titleOfPage: () => string | undefined,
  ) {
    this.isRich = writer.isRich;
    this.outliner = new Outliner(titleOfPage);
    this.chooser = new ModelChooser(this.outliner.outline, shippedModel());
  }

  /** The handler for the parser to call in place of the rules. */
  watching(rules: TreeHandler): TreeHandler {
    return new ElementWatcher(rules, this.outliner, this.scriptless);
  }

  /** Once its elements have ended: the markup that an all but empty page has for readers without scripts. */
  get scriptlessMarkup(): Buffer | undefined {
    return this.isHolding && this.outliner.pageSize < LARGEST_SHELL ? this.scriptless.markup : undefined;
  }

  get ignoresBlanks(): boolean {
    return this.isHolding ? this.isAtLineStart : this.writer.ignoresBlanks;
  }

  begin(url: string | undefined): void {
    this.writer.begin(url);
    this.log.clear();
    this.outliner.begin();
    this.scriptless.begin();
    this.isHolding = this.isAtLineStart = true;
    this.boundary = this.lineStart = this.lineTraits = this.codeDepth = 0;
    this.followsBreak = this.followsCodeLine = this.isInImage = false;
  }

  open(kind: Kind, detail: Detail): void {
    if (!this.isHolding) return void this.writer.open(kind, detail);
    if (this.isSpareBreak(kind)) return;
    this.log.open(kind, detail);
    if (!isInline(kind)) this.passBoundary(kind, false);
    if (isCodeBlock(kind)) this.codeDepth++;
    else if (kind === Kind.Image) this.isInImage = true;
    if (kind === Kind.Image) this.isAtLineStart = false;
    this.checkBudget();
  }

  close(kind: Kind): void {
    if (!this.isHolding) return void this.writer.close(kind);
    if (this.isSpareBreak(kind)) return;
    this.log.close(kind);
    if (isCodeBlock(kind)) this.codeDepth--;
    if (!isInline(kind)) this.passBoundary(kind, true);
    this.isInImage = false;
  }

  text(view: DataView, textStart: number, end: number): void {
    if (!this.isHolding) return void this.writer.text(view, textStart, end);
    const start = this.isAtLineStart ? trimmedStart(view, textStart, end) : textStart;
    if (start === end) return;
    this.log.text(view, start, end);
    // Space after an image is in the Markdown, but is no more the start of the line's text than it is without one.
    this.measure(view, this.isAtLineStart || this.outliner.hasText ? start : trimmedStart(view, start, end), end);
  }

  code(view: DataView, start: number, end: number): void {
    if (!this.isHolding) return void this.writer.code(view, start, end);
    this.log.code(view, start, end);
    this.measure(view, start, end);
  }

  formula(tex: string, isDisplayed: boolean): void {
    if (!this.isHolding) return void this.writer.formula(tex, isDisplayed);
    this.log.formula(tex, isDisplayed);
    const view = viewOfString(`$${tex}$`);
    this.lineTraits |= Trait.Code;
    this.measure(view, 0, view.byteLength);
  }

  exponent(): void {
    (this.isHolding ? this.log : this.writer).exponent();
  }

  take(): Buffer {
    return this.isHolding ? NOTHING : this.writer.take();
  }

  end(): Buffer {
    if (this.isHolding) {
      this.codeDepth = 0;
      this.passBoundary(Kind.Block, true);
      this.release(false);
    }
    return this.writer.end();
  }

  /** In plain text a break after a break does nothing, and most are such. Only the line's traits need to hear of it. */
  private isSpareBreak(kind: Kind): boolean {
    const isBreak = kind <= Kind.Break && !this.isRich;
    const isSpare = isBreak && this.followsBreak;
    this.followsBreak = isBreak;
    if (isSpare && this.codeDepth === 0) this.lineTraits = kind === Kind.Break ? Trait.Broken : 0;
    return isSpare;
  }

  private measure(view: DataView, start: number, end: number): void {
    this.isAtLineStart = this.followsBreak = false;
    if (!this.isInImage) this.outliner.text(view, start, end);
    this.checkBudget();
  }

  /** Ends the line, except inside a listing, which is one block. So are neighbouring lines of code. */
  private passBoundary(kind: Kind, isClosing: boolean): void {
    this.boundary++;
    if (this.codeDepth > 0) return;
    const broken = kind === Kind.Break ? Trait.Broken : 0;
    if (!this.isAtLineStart) {
      const isCodeLine = isClosing && kind === Kind.CodeLine;
      const traits = this.lineTraits | broken | (isClosing && isCodeBlock(kind) ? Trait.Code : 0);
      if (this.outliner.endLine(this.lineStart, this.boundary, traits, isCodeLine && this.followsCodeLine)) {
        this.followsCodeLine = isCodeLine;
      }
    }
    this.lineStart = this.boundary;
    this.lineTraits = broken;
    this.isAtLineStart = true;
  }

  /** The open line is not judged, so it does not matter where in a run of text the budget ran out. */
  private checkBudget(): void {
    if (this.log.size > MOST_HELD || this.outliner.outline.blocks.count >= MOST_BLOCKS - 1) this.release(true);
  }

  private release(goesOn: boolean): void {
    this.isHolding = false;
    const outline = this.outliner.finish();
    // A story's text is without its headline, but a Markdown document opens with one.
    const chosen = this.chooser.choose(this.isRich);
    this.log.replay(new BlockFilter(this.writer, outline.blocks, chosen, goesOn));
  }
}
