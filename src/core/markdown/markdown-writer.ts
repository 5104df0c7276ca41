/** Lays events out as CommonMark with GitHub tables. It holds each table back until it knows data from layout. */

import { Span } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { EventLog } from "../text/event-log.js";
import { PageMetadata } from "../text/page-metadata.js";
import { Kind, PageWriter } from "../text/writer.js";
import { BlockWriter } from "./block-writer.js";
import { Containers } from "./containers.js";
import { LinkTargets } from "./link-targets.js";
import { TableSurvey } from "./table-survey.js";

/** A longer table is judged by this much of it, and the rest streams. */
const MOST_HELD = 1 << 21;

export class MarkdownWriter implements PageWriter {
  private readonly containers: Containers;
  private readonly targets: LinkTargets;
  private readonly blocks: BlockWriter;
  private readonly log: EventLog = new EventLog();
  /** Of the table that is held back. A table inside it settles it as layout, so there is never more than one. */
  private readonly survey: TableSurvey = new TableSurvey();
  private isHolding: boolean = false;
  private readonly taken: Span = new Span();

  /** Links and images keep the targets that their events carry. */
  constructor(metadata: PageMetadata) {
    const containers = new Containers();
    const targets = new LinkTargets(metadata);
    this.containers = containers;
    this.targets = targets;
    this.blocks = new BlockWriter(containers, targets);
  }

  isRich(): boolean {
    return true;
  }

  ignoresBlanks(): boolean {
    return this.isHolding ? this.survey.isAtLineStart : this.blocks.ignoresBlanks;
  }

  begin(): void {
    this.containers.begin();
    this.targets.begin();
    this.blocks.begin();
    this.isHolding = false;
  }

  open(kind: Kind, detail: i32): void {
    if (this.holds(kind, detail)) {
      this.log.open(kind, detail);
      this.checkBudget();
    } else if (kind === Kind.Table && detail === 0 && this.blocks.acceptsTable) {
      this.isHolding = true;
      this.survey.begin();
      this.log.clear();
    } else {
      this.blocks.open(kind, detail);
    }
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    if (!this.holds(kind, 0)) {
      this.blocks.openWith(kind, start, end);
      return;
    }
    if (kind === Kind.Image && start < end) this.survey.addContent();
    this.log.openWith(kind, start, end);
    this.checkBudget();
  }

  close(kind: Kind): void {
    if (!this.isHolding) {
      this.blocks.close(kind);
      return;
    }
    this.survey.close(kind);
    this.log.close(kind);
    if (kind === Kind.Table) this.release();
    else this.checkBudget();
  }

  text(textStart: i32, end: i32): void {
    if (!this.isHolding) {
      this.blocks.text(textStart, end);
      return;
    }
    const contentStart = trimmedStart(textStart, end);
    const start = this.survey.isAtLineStart ? contentStart : textStart;
    if (start === end) return;
    if (contentStart < end) this.survey.addContent();
    this.log.text(start, end);
    this.checkBudget();
  }

  code(start: i32, end: i32): void {
    if (!this.isHolding) {
      this.blocks.code(start, end);
      return;
    }
    if (trimmedStart(start, end) < end) this.survey.addContent();
    this.log.code(start, end);
    this.checkBudget();
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    if (!this.isHolding) {
      this.blocks.formula(start, end, isDisplayed);
      return;
    }
    this.survey.addContent();
    this.log.formula(start, end, isDisplayed);
    this.checkBudget();
  }

  exponent(): void {
    if (this.isHolding) this.log.exponent();
    else this.blocks.exponent();
  }

  take(): Span {
    const out = this.containers.out;
    this.taken.set(out.start, out.end);
    out.clear();
    return this.taken;
  }

  end(): Span {
    if (this.isHolding) this.release();
    this.blocks.end();
    return this.take();
  }

  /** Shows the survey an element that starts, and returns whether its table is still held back. */
  private holds(kind: Kind, detail: i32): boolean {
    if (!this.isHolding) return false;
    this.survey.open(kind, detail);
    if (this.survey.isLayout) this.release();
    return this.isHolding;
  }

  /** The survey counts only cells that have ended, so it is the same wherever in a run of text the budget ran out. */
  private checkBudget(): void {
    if (this.log.size > MOST_HELD) this.release();
  }

  private release(): void {
    this.isHolding = false;
    this.blocks.openTable(this.survey);
    this.log.replay(this.blocks);
  }
}
