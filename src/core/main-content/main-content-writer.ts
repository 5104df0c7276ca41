/** Holds a page's events back while it is outlined, and then writes those of its main content. */

import { max } from "../bytes/numbers.js";
import { literal, Span } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { TreeHandler } from "../html/tree-handler.js";
import { reply } from "../reply.js";
import { EventLog } from "../text/event-log.js";
import { PageMetadata } from "../text/page-metadata.js";
import { TextRules } from "../text/text-rules.js";
import { TextWriter } from "../text/text-writer.js";
import { isCodeBlock, isInline, Kind, PageWriter } from "../text/writer.js";
import { replayChosen } from "./block-filter.js";
import { ElementWatcher } from "./element-watcher.js";
import * as host from "./host.js";
import { shippedModel } from "./model.js";
import { chooserFor } from "./model-chooser.js";
import { MOST_BLOCKS } from "./outline.js";
import { Outliner } from "./outliner.js";
import { SHORTEST_PROSE } from "./page-analysis.js";
import { OutputFormat } from "./postprocess.js";
import { ScriptlessPage, SHORTEST_SCRIPTLESS } from "./scriptless-page.js";
import { Trait } from "./traits.js";
import { Model } from "./trees.js";

/** Of a longer page, this much is judged and all the rest is kept. */
const MOST_HELD: i32 = 1 << 24;
/** A page with less text than this may be a shell for scripts to fill. */
const LARGEST_SHELL: i32 = 400;
/** So may one whose notices come to this much prose, if its JSON-LD has twice as much. */
const MOST_PROSE_IN_SHELL: i32 = 1500;
const CHROME: i32 = Trait.Navigation | Trait.Footer | Trait.Dialog;
const NOTHING = literal("");
const DOLLAR = literal("$");

export class MainContentWriter implements PageWriter {
  /** Training sets the model, and reads the other two once a page has ended. */
  model: Model = shippedModel();
  readonly log: EventLog = new EventLog();
  readonly outliner: Outliner = new Outliner();
  private readonly output: OutputFormat;
  /** Where the article from JSON-LD starts, if it has been added to the page. */
  private firstLinkedBlock: i32 = MOST_BLOCKS;
  private readonly scriptless: ScriptlessPage = new ScriptlessPage();
  private isHolding: boolean = true;
  private isOutlineFull: boolean = false;
  /** How many starts and ends of blocks there have been, and how many before this line. */
  private boundary: i32 = 0;
  private lineStart: i32 = 0;
  private isAtLineStart: boolean = true;
  private lineTraits: i32 = 0;
  private codeDepth: i32 = 0;
  private followsBreak: boolean = false;
  private followsCodeLine: boolean = false;
  /** An image's text is only in Markdown, and must not change what is chosen. */
  private isInImage: boolean = false;

  constructor(
    private readonly writer: PageWriter,
    private readonly metadata: PageMetadata,
    hasLinks: boolean,
  ) {
    this.output = !writer.isRich()
      ? OutputFormat.Plain
      : hasLinks
        ? OutputFormat.MarkdownWithImages
        : OutputFormat.Markdown;
  }

  /** The handler for the parser to call in place of the rules. */
  watching(rules: TextRules): TreeHandler {
    return new ElementWatcher(rules, this.outliner, this.scriptless);
  }

  /** Once its elements have ended: the markup that an all but empty page has for readers without scripts. */
  scriptlessMarkup(): Span {
    const markup = this.scriptless.longest;
    const isShell = this.isHolding && this.outliner.pageSize < LARGEST_SHELL;
    return isShell && markup.length >= SHORTEST_SCRIPTLESS ? new Span().set(markup.start, markup.end) : NOTHING;
  }

  /** Once its elements have ended: the markup of an article that is in its JSON-LD, and that it does not show. */
  linkedArticleMarkup(): Span {
    const data = this.outliner.head.linkedData;
    if (!this.isHolding || data.length === 0) return NOTHING;
    const blocks = this.outliner.outline.blocks;
    let shown = 0;
    for (let block = 0; block < blocks.count && shown <= MOST_PROSE_IN_SHELL; block++) {
      const size = blocks.size[block] - blocks.linkSize[block];
      if (size >= SHORTEST_PROSE * blocks.lines[block] && !(blocks.traits[block] & CHROME)) shown += size;
    }
    if (shown > MOST_PROSE_IN_SHELL) return NOTHING;
    host.readLinkedArticle(data.start, data.end, max(SHORTEST_PROSE, 2 * shown), this.isRich());
    if (reply.length === 0) return NOTHING;
    this.firstLinkedBlock = blocks.count;
    return new Span().set(reply.start, reply.end);
  }

  isRich(): boolean {
    return this.output !== OutputFormat.Plain;
  }

  begin(): void {
    this.writer.begin();
    this.log.clear();
    this.outliner.begin();
    this.scriptless.begin();
    this.firstLinkedBlock = MOST_BLOCKS;
    this.isHolding = this.isAtLineStart = true;
    this.boundary = this.lineStart = this.lineTraits = this.codeDepth = 0;
    this.followsBreak = this.followsCodeLine = this.isInImage = this.isOutlineFull = false;
  }

  open(kind: Kind, detail: i32): void {
    if (!this.isHolding) {
      this.writer.open(kind, detail);
      return;
    }
    if (this.isSpareBreak(kind)) return;
    this.log.open(kind, detail);
    this.enter(kind);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    if (!this.isHolding) {
      this.writer.openWith(kind, start, end);
      return;
    }
    if (this.isSpareBreak(kind)) return;
    this.log.openWith(kind, start, end);
    this.enter(kind);
  }

  close(kind: Kind): void {
    if (!this.isHolding) {
      this.writer.close(kind);
      return;
    }
    if (this.isSpareBreak(kind)) return;
    this.log.close(kind);
    if (isCodeBlock(kind)) this.codeDepth--;
    if (!isInline(kind)) this.passBoundary(kind, true);
    this.isInImage = false;
  }

  text(textStart: i32, end: i32): void {
    if (!this.isHolding) {
      this.writer.text(textStart, end);
      return;
    }
    const start = this.isAtLineStart ? trimmedStart(textStart, end) : textStart;
    if (start === end) return;
    this.log.text(start, end);
    // Space after an image is in the Markdown, but is no more the start of the line's text than it is without one.
    this.measure(this.isAtLineStart || this.outliner.hasText ? start : trimmedStart(start, end), end);
    if (this.isOverBudget()) this.release(true);
  }

  code(start: i32, end: i32): void {
    if (!this.isHolding) {
      this.writer.code(start, end);
      return;
    }
    this.log.code(start, end);
    this.measure(start, end);
    if (this.isOverBudget()) this.release(true);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    if (!this.isHolding) {
      this.writer.formula(start, end, isDisplayed);
      return;
    }
    this.log.formula(start, end, isDisplayed);
    this.lineTraits |= Trait.Code;
    this.measure(DOLLAR.start, DOLLAR.end);
    this.measure(start, end);
    this.measure(DOLLAR.start, DOLLAR.end);
    if (this.isOverBudget()) this.release(true);
  }

  take(): Span {
    return this.isHolding ? NOTHING : this.writer.take();
  }

  end(): Span {
    if (this.isHolding) {
      this.codeDepth = 0;
      this.passBoundary(Kind.Block, true);
      this.release(false);
    }
    return this.writer.end();
  }

  /**
   * In plain text a break after a break does nothing, and most are such. Only the line's traits need to hear of it.
   * @inline
   */
  private isSpareBreak(kind: Kind): boolean {
    const isBreak = kind <= Kind.Break && this.output === OutputFormat.Plain;
    const isSpare = isBreak && this.followsBreak;
    this.followsBreak = isBreak;
    if (isSpare && this.codeDepth === 0) this.lineTraits = kind === Kind.Break ? Trait.Broken : 0;
    return isSpare;
  }

  private enter(kind: Kind): void {
    if (!isInline(kind)) this.passBoundary(kind, false);
    if (isCodeBlock(kind)) this.codeDepth++;
    if (kind === Kind.Image) {
      this.outliner.showImage();
      this.isInImage = true;
      this.isAtLineStart = false;
    }
    if (this.isOverBudget()) this.release(true);
  }

  /** @inline */
  private measure(start: i32, end: i32): void {
    this.isAtLineStart = this.followsBreak = false;
    if (!this.isInImage) this.outliner.text(start, end);
  }

  /** Ends the line, except inside a listing, which is one block. So are neighbouring lines of code. @inline */
  private passBoundary(kind: Kind, isClosing: boolean): void {
    this.boundary++;
    if (this.codeDepth > 0) return;
    const broken = kind === Kind.Break ? Trait.Broken : 0;
    if (!this.isAtLineStart) this.endLine(isClosing ? kind : Kind.Block, this.lineTraits | broken);
    this.lineStart = this.boundary;
    this.lineTraits = broken;
    this.isAtLineStart = true;
  }

  /** `closed` is the element that ends with it. */
  private endLine(closed: Kind, lineTraits: i32): void {
    const isCodeLine = closed === Kind.CodeLine;
    const traits = lineTraits | (isCodeBlock(closed) ? Trait.Code : 0);
    if (this.outliner.endLine(this.lineStart, this.boundary, traits, isCodeLine && this.followsCodeLine)) {
      this.followsCodeLine = isCodeLine;
      this.isOutlineFull = this.outliner.outline.blocks.count >= MOST_BLOCKS - 1;
    }
  }

  /** The open line is not judged, so it does not matter where in a run of text the budget ran out. @inline */
  private isOverBudget(): boolean {
    return this.isOutlineFull || this.log.size > MOST_HELD;
  }

  private release(goesOn: boolean): void {
    this.isHolding = false;
    const outline = this.outliner.finish(this.metadata.title);
    const chooser = chooserFor(outline);
    const isLinked = this.firstLinkedBlock < outline.blocks.count;
    const chosen = isLinked ? chooser.chooseFrom(this.firstLinkedBlock) : chooser.choose(this.model, this.output);
    // Naming the usual writer's class spares each event a call through the interface.
    const writer = this.writer;
    if (writer instanceof TextWriter) replayChosen(this.log, writer as TextWriter, outline.blocks, chosen, goesOn);
    else replayChosen(this.log, writer, outline.blocks, chosen, goesOn);
  }
}
