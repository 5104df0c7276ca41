/** Turns the starts and ends of blocks into paragraphs, headings, containers, listings and table cells. */

import { trimmedStart } from "../unicode-space.js";
import { type Detail, isCell, isCodeBlock, isInline, Kind, type Writer } from "../writer.js";
import { appendAscii, type Containers } from "./containers.js";
import { Setting } from "./draft.js";
import { InlineWriter } from "./inline-writer.js";
import type { LinkTargets } from "./link-targets.js";
import { Listing } from "./listing.js";
import { PhraseWriter } from "./phrase-writer.js";
import { PipeTable } from "./pipe-table.js";
import type { TablePlan } from "./table-survey.js";

const HEADING_MARKERS = ["# ", "## ", "### ", "#### ", "##### ", "###### "];
/** A heading takes in the lines inside it up to this size. Past it, the heading was most likely never closed. */
const LONGEST_HEADING = 200;
/** Further out, `language-en` is about the page. */
const DEEPEST_IN_WRAPPER = 3;

function isHeading(kind: Kind): boolean {
  return kind >= Kind.Heading1 && kind <= Kind.Heading6;
}

export class BlockWriter implements Writer {
  private readonly inline: InlineWriter;
  private readonly listing: Listing;
  private readonly phrases: PhraseWriter;
  /** How many blocks of code are open. The listing outlasts a `CodeLine`, in case another follows. */
  private listingDepth = 0;
  private headingMarker = "";
  /** Of the innermost plain block that names one, and how many plain blocks are open from there on. */
  private wrapperLanguage = "";
  private depthInWrapper = 0;
  private table: PipeTable | undefined;
  /** Tables inside the data table. They come only after its survey has ended, and flow into their cell. */
  private innerTables = 0;
  private isInCell = false;

  constructor(
    private readonly containers: Containers,
    targets: LinkTargets,
  ) {
    this.inline = new InlineWriter(containers, () => this.startBlock());
    this.listing = new Listing(containers, this.inline);
    this.phrases = new PhraseWriter(this.inline, this.listing, targets);
  }

  get ignoresBlanks(): boolean {
    return this.listingDepth > 0 ? this.listing.content.ignoresBlanks : this.phrases.ignoresBlanks;
  }

  get acceptsTable(): boolean {
    return this.listingDepth === 0 && this.table === undefined;
  }

  begin(): void {
    this.inline.begin();
    this.phrases.begin();
    this.listing.isOpen = this.isInCell = false;
    this.listingDepth = this.innerTables = this.depthInWrapper = 0;
    this.wrapperLanguage = "";
    this.table = undefined;
  }

  end(): void {
    this.endBlock();
  }

  /** With no plan, its cells flow as paragraphs. */
  openTable(plan: TablePlan | undefined): void {
    this.endStructure();
    if (plan !== undefined) this.table = new PipeTable(this.containers, plan);
  }

  open(kind: Kind, detail: Detail): void {
    if (this.listingDepth > 0) this.openInListing(kind, detail);
    else if (isInline(kind)) this.openInline(kind, detail);
    else if (this.table !== undefined && this.opensInTable(this.table, kind, detail)) return;
    else if (kind === Kind.Block) this.openPlainBlock(detail);
    else if (kind === Kind.Break) this.endLine(kind);
    else this.openStructure(kind, detail);
  }

  close(kind: Kind): void {
    if (this.listingDepth > 0) this.closeInListing(kind);
    else if (isInline(kind)) this.closeInline(kind);
    else if (kind === Kind.Break || (this.table !== undefined && this.closesInTable(this.table, kind))) return;
    else if (kind === Kind.Block) this.closePlainBlock();
    else this.closeStructure(kind);
  }

  text(view: DataView, start: number, end: number): void {
    if (this.listing.isOpen) {
      if (this.listingDepth > 0) {
        this.listing.text(view, start, end);
        return;
      }
      if (trimmedStart(view, start, end) === end) return;
      this.listing.close();
    }
    this.phrases.text(view, start, end);
  }

  code(view: DataView, start: number, end: number): void {
    if (this.listing.isOpen) this.listing.code(view, start, end);
    else this.phrases.code(view, start, end);
  }

  formula(tex: string, isDisplayed: boolean): void {
    if (this.listingDepth > 0) {
      this.listing.formula(tex, isDisplayed);
      return;
    }
    this.endListing();
    const standsAlone = isDisplayed && this.inline.setting === Setting.Paragraph;
    if (standsAlone) this.endBlock();
    else if (isDisplayed) this.phrases.space();
    this.phrases.formula(tex, isDisplayed);
    if (standsAlone) this.endBlock();
    else if (isDisplayed) this.phrases.space();
  }

  exponent(): void {
    if (this.listing.isOpen) this.listing.content.exponent();
    else this.phrases.exponent();
  }

  private openInline(kind: Kind, detail: Detail): void {
    if (kind === Kind.InlineCode || kind === Kind.Image) this.endListing();
    this.phrases.open(kind, detail, false);
  }

  private closeInline(kind: Kind): void {
    if (kind === Kind.InlineCode) this.endListing();
    this.phrases.close(kind, false);
  }

  private openInListing(kind: Kind, detail: Detail): void {
    if (isCodeBlock(kind)) this.listingDepth++;
    if (detail !== 0 && (kind === Kind.InlineCode || kind === Kind.CodeBlock)) {
      this.listing.suggestLanguage(detail as string);
    }
    if (isInline(kind)) this.phrases.open(kind, detail, true);
    this.listing.content.open(kind, detail);
  }

  private closeInListing(kind: Kind): void {
    if (isInline(kind)) this.phrases.close(kind, true);
    this.listing.content.close(kind);
    if (isCodeBlock(kind) && --this.listingDepth === 0 && kind === Kind.CodeBlock) this.listing.close();
  }

  private openPlainBlock(language: Detail): void {
    this.endLine(Kind.Block);
    this.depthInWrapper++;
    if (language === 0) return;
    this.wrapperLanguage = language as string;
    this.depthInWrapper = 1;
  }

  private closePlainBlock(): void {
    this.endLine(Kind.Block);
    if (--this.depthInWrapper === 0) this.wrapperLanguage = "";
  }

  /** `br`, or the edge of a block with no meaning of its own. */
  private endLine(kind: Kind): void {
    const { inline, phrases } = this;
    if (this.listing.isOpen) {
      this.listing.content.open(Kind.Block, 0);
      return;
    }
    if (phrases.endsLineOfCode()) return;
    phrases.release();
    if (inline.setting === Setting.Heading) {
      if (inline.draft.text.length > LONGEST_HEADING) this.endStructure();
      else inline.space();
    } else if (kind === Kind.Break) {
      inline.breakLine();
    } else {
      inline.endBlock();
    }
  }

  private openStructure(kind: Kind, detail: Detail): void {
    const { containers, listing } = this;
    if (listing.isOpen && (kind === Kind.CodeLine || (kind >= Kind.RowGroup && kind <= Kind.HeaderCell))) {
      if (kind === Kind.CodeLine) this.openInListing(kind, detail);
      return;
    }
    this.endStructure();
    if (isCodeBlock(kind)) {
      const outerLanguage = this.depthInWrapper <= DEEPEST_IN_WRAPPER ? this.wrapperLanguage : "";
      listing.open(this.phrases.codeLanguage || outerLanguage, kind === Kind.CodeBlock && detail === 0);
      this.openInListing(kind, detail);
    } else if (isHeading(kind)) {
      this.inline.setting = Setting.Heading;
      this.headingMarker = HEADING_MARKERS[kind - Kind.Heading1];
    } else if (kind === Kind.Item) containers.openItem();
    else if (kind === Kind.List) containers.openList();
    else if (kind === Kind.NumberedList) containers.openNumberedList(detail as number);
    else if (kind === Kind.Quote) containers.openQuote();
    else if (kind === Kind.Rule) containers.rule();
  }

  private closeStructure(kind: Kind): void {
    if (this.listing.isOpen && kind >= Kind.RowGroup && kind <= Kind.HeaderCell) return;
    this.endStructure();
    if (isHeading(kind)) this.inline.setting = Setting.Paragraph;
    else if (kind === Kind.Item) this.containers.closeItem();
    else if (kind === Kind.List || kind === Kind.NumberedList || kind === Kind.Quote) this.containers.close();
  }

  /** Returns whether the element is dealt with. A cell is one line, so every block in it is a space. */
  private opensInTable(table: PipeTable, kind: Kind, detail: Detail): boolean {
    if (this.isInCell || kind === Kind.Table || this.innerTables > 0) {
      if (kind === Kind.Table) this.innerTables++;
      if (!this.isInCell) return false;
      this.phrases.space();
      if (isCodeBlock(kind)) this.phrases.open(Kind.InlineCode, 0, false);
    } else if (isCell(kind)) {
      this.endBlock();
      table.column = Math.min(table.grid.placeCell(detail), table.columns - 1);
      this.inline.setting = Setting.Cell;
      this.isInCell = true;
    } else if (kind === Kind.Row) {
      table.grid.startRow();
    } else if (kind === Kind.RowGroup) {
      table.grid.startRowGroup();
    } else {
      return false;
    }
    return true;
  }

  private closesInTable(table: PipeTable, kind: Kind): boolean {
    const { inline } = this;
    if (this.innerTables > 0 || (this.isInCell && !isCell(kind) && kind !== Kind.Row)) {
      if (kind === Kind.Table) this.innerTables--;
      if (!this.isInCell) return false;
      if (isCodeBlock(kind)) this.phrases.close(Kind.InlineCode, false);
      this.phrases.space();
      return true;
    }
    if (!isCell(kind) && kind !== Kind.Row && kind !== Kind.Table) return false;
    if (isCell(kind) && table.column === table.columns - 1) {
      // A parser drops the cells past the last column, so they go on in that one.
      this.phrases.space();
      return true;
    }
    this.endBlock();
    if (this.isInCell) inline.setting = Setting.Paragraph;
    this.isInCell = false;
    if (kind === Kind.Row) table.endRow();
    else if (kind === Kind.Table) this.table = undefined;
    return true;
  }

  /** A heading that has had its text ends here too. */
  private endStructure(): void {
    const { inline } = this;
    this.phrases.release();
    const hadText = !inline.draft.isEmpty;
    this.endBlock();
    if (hadText) inline.setting = Setting.Paragraph;
  }

  private endBlock(): void {
    this.phrases.release();
    this.endListing();
    this.inline.endBlock();
  }

  private endListing(): void {
    if (this.listing.isOpen) this.listing.close();
  }

  private startBlock(): void {
    const { setting } = this.inline;
    if (setting === Setting.Cell) {
      this.table?.startCell();
      return;
    }
    this.containers.startBlock();
    if (setting === Setting.Heading) appendAscii(this.containers.out, this.headingMarker);
  }
}
