/** Lays events out as CommonMark with GitHub tables. It holds each table back until it knows data from layout. */

import { trimmedStart } from "../unicode-space.js";
import { type Detail, Kind, type PageWriter } from "../writer.js";
import { BlockWriter } from "./block-writer.js";
import { Containers } from "./containers.js";
import { EventLog } from "./event-log.js";
import { LinkTargets } from "./link-targets.js";
import { TableSurvey } from "./table-survey.js";

/** A longer table is judged by this much of it, and the rest streams. */
const MOST_HELD = 1 << 21;

export class MarkdownWriter implements PageWriter {
  readonly isRich = true;
  private readonly containers = new Containers();
  private readonly targets: LinkTargets;
  private readonly blocks: BlockWriter;
  private readonly log = new EventLog();
  /** Of the table that is held back. A table inside it settles it as layout, so there is never more than one. */
  private survey: TableSurvey | undefined;

  /** Links and images keep the targets that their events carry. `baseOfPage` is the page's `base`, if it has one. */
  constructor(baseOfPage: () => string | undefined) {
    this.targets = new LinkTargets(baseOfPage);
    this.blocks = new BlockWriter(this.containers, this.targets);
  }

  get ignoresBlanks(): boolean {
    return this.survey === undefined ? this.blocks.ignoresBlanks : this.survey.isAtLineStart;
  }

  begin(url: string | undefined): void {
    this.containers.begin();
    this.targets.begin(url);
    this.blocks.begin();
    this.survey = undefined;
  }

  open(kind: Kind, detail: Detail): void {
    if (this.survey !== undefined) {
      this.survey.open(kind, detail);
      if (!this.survey.isLayout) {
        this.log.open(kind, detail);
        this.checkBudget();
        return;
      }
      this.release();
    }
    if (kind === Kind.Table && !detail && this.blocks.acceptsTable) {
      this.survey = new TableSurvey();
      this.log.clear();
    } else {
      this.blocks.open(kind, detail);
    }
  }

  close(kind: Kind): void {
    if (this.survey === undefined) {
      this.blocks.close(kind);
      return;
    }
    this.survey.close(kind);
    this.log.close(kind);
    if (kind === Kind.Table) this.release();
    else this.checkBudget();
  }

  text(view: DataView, textStart: number, end: number): void {
    if (this.survey === undefined) {
      this.blocks.text(view, textStart, end);
      return;
    }
    const ink = trimmedStart(view, textStart, end);
    const start = this.survey.isAtLineStart ? ink : textStart;
    if (start === end) return;
    if (ink < end) this.survey.ink();
    this.log.text(view, start, end);
    this.checkBudget();
  }

  code(view: DataView, start: number, end: number): void {
    if (this.survey === undefined) {
      this.blocks.code(view, start, end);
      return;
    }
    if (trimmedStart(view, start, end) < end) this.survey.ink();
    this.log.code(view, start, end);
    this.checkBudget();
  }

  formula(tex: string, isDisplayed: boolean): void {
    this.survey?.ink();
    (this.survey === undefined ? this.blocks : this.log).formula(tex, isDisplayed);
    this.checkBudget();
  }

  exponent(): void {
    (this.survey === undefined ? this.blocks : this.log).exponent();
  }

  take(): Buffer {
    const { out } = this.containers;
    const text = out.content();
    out.length = 0;
    return text;
  }

  end(): Buffer {
    this.release();
    this.blocks.end();
    this.containers.out.reserve(1);
    return this.take();
  }

  /** The plan counts only cells that have ended, so it is the same wherever in a run of text the budget ran out. */
  private checkBudget(): void {
    if (this.log.size > MOST_HELD) this.release();
  }

  private release(): void {
    if (this.survey === undefined) return;
    const plan = this.survey.plan();
    this.survey = undefined;
    this.blocks.openTable(plan);
    this.log.replay(this.blocks);
  }
}
