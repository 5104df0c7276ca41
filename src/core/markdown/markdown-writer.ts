/**
 * Lays events out as CommonMark with GitHub tables. It holds a table back until it knows data from layout, and a
 * reversed list until it has counted the items.
 */

import { Span } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { EventLog } from "../text/event-log.js";
import { PageMetadata } from "../text/page-metadata.js";
import { COUNTS_DOWN_TO_ONE, countsDownFrom, Kind, PageWriter } from "../text/writer.js";
import { BlockWriter } from "./block-writer.js";
import { ContainerBlocks } from "./container-blocks.js";
import { ItemCount } from "./item-count.js";
import { LinkTargets } from "./link-targets.js";
import { Lookahead } from "./lookahead.js";
import { RawTex } from "./raw-tex.js";
import { TableClassifier } from "./table-classifier.js";
import { WordLists } from "./word-lists.js";

/** A longer element is judged by this much of it, and the rest streams. */
const MOST_HELD = 1 << 21;
/** Each reversed list inside another is held again, so only so many may nest. */
const DEEPEST_COUNTED = 8;
/** What is written from one log may be held again in another. They are all back here between calls. */
const spareLogs: EventLog[] = [];

export class MarkdownWriter implements PageWriter {
  private readonly containers: ContainerBlocks;
  private readonly targets: LinkTargets;
  private readonly rawTex: RawTex;
  private readonly blocks: BlockWriter;
  private readonly wordLists: WordLists;
  private readonly tableClassifier: TableClassifier = new TableClassifier();
  private readonly itemCount: ItemCount = new ItemCount();
  /** Of the element that is held back in the log. */
  private lookahead: Lookahead | null = null;
  private log: EventLog = new EventLog();
  private readonly taken: Span = new Span();

  /** Links and images keep the targets that their events carry. */
  constructor(metadata: PageMetadata) {
    const containers = new ContainerBlocks();
    const targets = new LinkTargets(metadata);
    const rawTex = new RawTex(containers.out, metadata);
    const blocks = new BlockWriter(containers, targets, rawTex);
    this.containers = containers;
    this.targets = targets;
    this.rawTex = rawTex;
    this.blocks = blocks;
    this.wordLists = new WordLists(blocks);
  }

  isRich(): boolean {
    return true;
  }

  begin(): void {
    this.containers.begin();
    this.targets.begin();
    this.rawTex.begin();
    this.blocks.begin();
    this.wordLists.begin();
    this.lookahead = null;
  }

  open(kind: Kind, detail: i32): void {
    const lookahead = this.lookahead;
    if (lookahead !== null) {
      lookahead.open(kind, detail);
      this.log.open(kind, detail);
      if (this.isReleaseDue(lookahead)) this.release();
    } else if (kind === Kind.Paragraph && detail > 0 && this.blocks.acceptsStructure) {
      this.wordLists.openItem(detail);
    } else {
      if (this.wordLists.isActive) this.wordLists.passElement(kind, false);
      if (!this.startsLookahead(kind, detail)) this.blocks.open(kind, detail);
    }
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    const lookahead = this.lookahead;
    if (lookahead !== null) {
      lookahead.open(kind, 0);
      if (kind === Kind.Image && start < end) lookahead.addContent();
      this.log.openWith(kind, start, end);
      if (this.isReleaseDue(lookahead)) this.release();
    } else {
      if (this.wordLists.isActive) this.wordLists.passElement(kind, false);
      this.blocks.openWith(kind, start, end);
    }
  }

  close(kind: Kind): void {
    const lookahead = this.lookahead;
    if (lookahead !== null) {
      lookahead.close(kind);
      this.log.close(kind);
      if (this.isReleaseDue(lookahead)) this.release();
    } else {
      if (this.wordLists.isActive) this.wordLists.passElement(kind, true);
      this.blocks.close(kind);
    }
  }

  text(textStart: i32, end: i32): void {
    const lookahead = this.lookahead;
    if (lookahead !== null) {
      const start = lookahead.ignoresBlanks ? trimmedStart(textStart, end) : textStart;
      if (start === end) return;
      lookahead.addText(start, end);
      this.log.text(start, end);
      if (this.isReleaseDue(lookahead)) this.release();
    } else {
      const start = this.wordLists.isActive ? this.wordLists.text(textStart, end) : textStart;
      if (start < end) this.blocks.text(start, end);
    }
  }

  code(start: i32, end: i32): void {
    const lookahead = this.lookahead;
    if (lookahead !== null) {
      lookahead.addText(start, end);
      this.log.code(start, end);
      if (this.isReleaseDue(lookahead)) this.release();
    } else {
      if (this.wordLists.isActive) this.wordLists.passContent(false);
      this.blocks.code(start, end);
    }
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    const lookahead = this.lookahead;
    if (lookahead !== null) {
      lookahead.addText(start, end);
      this.log.formula(start, end, isDisplayed);
      if (this.isReleaseDue(lookahead)) this.release();
    } else {
      if (this.wordLists.isActive) this.wordLists.passContent(false);
      this.blocks.formula(start, end, isDisplayed);
    }
  }

  take(): Span {
    return this.rawTex.isWaiting ? this.taken.set(0, 0) : this.takeAll();
  }

  end(): Span {
    while (this.lookahead !== null) this.release();
    this.wordLists.end();
    this.blocks.end();
    this.rawTex.settle();
    return this.takeAll();
  }

  private takeAll(): Span {
    const out = this.containers.out;
    this.taken.set(out.start, out.end);
    out.clear();
    this.rawTex.begin();
    return this.taken;
  }

  private startsLookahead(kind: Kind, detail: i32): boolean {
    if (kind === Kind.Table && detail === 0 && this.blocks.acceptsStructure) {
      this.tableClassifier.begin();
      this.lookahead = this.tableClassifier;
    } else if (
      detail === COUNTS_DOWN_TO_ONE &&
      this.blocks.acceptsStructure &&
      this.containers.depth < DEEPEST_COUNTED
    ) {
      this.itemCount.begin();
      this.lookahead = this.itemCount;
    } else {
      return false;
    }
    this.log.clear();
    return true;
  }

  /** A lookahead counts only elements, so it is the same wherever in a run of text the budget ran out. @inline */
  private isReleaseDue(lookahead: Lookahead): boolean {
    return lookahead.isSettled || this.log.size > MOST_HELD;
  }

  private release(): void {
    const log = this.log;
    if (this.lookahead === this.itemCount) this.blocks.open(Kind.NumberedList, countsDownFrom(this.itemCount.items));
    else this.blocks.openTable(this.tableClassifier);
    this.lookahead = null;
    this.log = spareLogs.length > 0 ? (spareLogs.pop() as EventLog) : new EventLog();
    log.replay(this);
    spareLogs.push(log);
  }
}
