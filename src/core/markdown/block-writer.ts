/** Turns the starts and ends of blocks into paragraphs, headings, containers, fenced code and table cells. */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { Span } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { Checkbox, isCodeBlock, isInline, Kind, Writer } from "../text/writer.js";
import { CellWriter } from "./cell-writer.js";
import { ContainerBlocks } from "./container-blocks.js";
import { BlockType } from "./draft.js";
import { FencedCode } from "./fenced-code.js";
import { ImageWriter } from "./image-writer.js";
import { InlineWriter } from "./inline-writer.js";
import { LinkTargets } from "./link-targets.js";
import { PhraseWriter } from "./phrase-writer.js";
import { PipeTable } from "./pipe-table.js";
import { RawTex } from "./raw-tex.js";
import { TableClassifier } from "./table-classifier.js";

/** A heading takes in the lines inside it up to this size. Past it, the heading was most likely never closed. */
const LONGEST_HEADING = 200;
/** Further out, `language-en` is about the page. */
const DEEPEST_IN_WRAPPER = 3;
const detailText = new Span();

function isHeading(kind: Kind): boolean {
  return kind >= Kind.Heading1 && kind <= Kind.Heading6;
}

function isTablePart(kind: Kind): boolean {
  return kind >= Kind.RowGroup && kind <= Kind.HeaderCell;
}

export class BlockWriter implements Writer {
  private readonly table: PipeTable;
  private readonly inline: InlineWriter;
  private readonly fenced: FencedCode;
  private readonly images: ImageWriter;
  private readonly phrases: PhraseWriter;
  private readonly cells: CellWriter;
  /** How many blocks of code are open. The fenced block outlasts a `CodeLine`, in case another follows. */
  private codeDepth: i32 = 0;
  /** Of the innermost plain block that names one, and how many plain blocks are open from there on. */
  private readonly wrapperLanguage: ByteBuffer = new ByteBuffer();
  private depthInWrapper: i32 = 0;
  /** In a table whose cells make one line. */
  private isInSignature: boolean = false;

  constructor(
    private readonly containers: ContainerBlocks,
    targets: LinkTargets,
    rawTex: RawTex,
  ) {
    const table = new PipeTable(containers);
    const inline = new InlineWriter(containers, table, targets, rawTex);
    const fenced = new FencedCode(containers, inline);
    const images = new ImageWriter(inline, targets);
    const phrases = new PhraseWriter(inline, fenced, images);
    this.table = table;
    this.inline = inline;
    this.fenced = fenced;
    this.images = images;
    this.phrases = phrases;
    this.cells = new CellWriter(table, inline, phrases);
  }

  /** Whether a table or a list that started here could be written as one. */
  get acceptsStructure(): boolean {
    return this.codeDepth === 0 && !this.table.isOpen;
  }

  begin(): void {
    this.inline.begin();
    this.phrases.begin();
    this.wrapperLanguage.clear();
    this.cells.begin();
    this.fenced.isOpen = this.isInSignature = false;
    this.codeDepth = this.depthInWrapper = 0;
  }

  end(): void {
    this.phrases.endBlock();
  }

  /** Unless it holds data, its cells flow as paragraphs. */
  openTable(classifier: TableClassifier): void {
    this.endStructure();
    if (classifier.isData) this.table.open(classifier.columns, classifier.hasHeader);
    this.isInSignature = classifier.isSignature;
    this.images.skipsNext = classifier.hasSpareIcon;
  }

  open(kind: Kind, detail: i32): void {
    this.openElement(kind, detail, null);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    this.openElement(kind, 0, detailText.set(start, end));
  }

  close(kind: Kind): void {
    if (this.codeDepth > 0) this.closeInCode(kind);
    else if (isInline(kind)) this.closeInline(kind);
    else if (kind === Kind.Break || (this.table.isOpen && this.cells.close(kind))) return;
    else if (kind === Kind.Block) this.closePlainBlock();
    else this.closeStructure(kind);
  }

  text(start: i32, end: i32): void {
    if (this.fenced.isOpen) {
      if (this.codeDepth > 0) {
        this.fenced.text(start, end);
        return;
      }
      if (trimmedStart(start, end) === end) return;
      this.fenced.end();
    }
    this.phrases.text(start, end);
  }

  code(start: i32, end: i32): void {
    if (this.fenced.isOpen) this.fenced.code(start, end);
    else this.phrases.code(start, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    if (this.codeDepth > 0) {
      this.fenced.formula(start, end, isDisplayed);
      return;
    }
    this.fenced.end();
    const standsAlone = isDisplayed && this.inline.type === BlockType.Paragraph;
    if (standsAlone) this.phrases.endBlock();
    else if (isDisplayed) this.phrases.space();
    this.phrases.formula(start, end, isDisplayed);
    if (standsAlone) this.phrases.endBlock();
    else if (isDisplayed) this.phrases.space();
  }

  /** `text` is the element's language or target. */
  private openElement(kind: Kind, detail: i32, text: Span | null): void {
    if (this.codeDepth > 0) this.openInCode(kind, detail, text);
    else if (isInline(kind)) this.openInline(kind, detail, text);
    else if (this.table.isOpen && this.cells.open(kind, detail)) return;
    else if (kind === Kind.Block) this.openPlainBlock(text);
    else if (kind === Kind.Break) this.endLine(kind);
    else if (isCodeBlock(kind)) this.openCodeBlock(kind, text);
    else this.openStructure(kind, detail);
  }

  private openInline(kind: Kind, detail: i32, text: Span | null): void {
    if (kind === Kind.InlineCode || kind === Kind.Image) this.fenced.end();
    if (kind !== Kind.Checkbox) {
      this.phrases.open(kind, detail, text, false);
    } else if (detail !== Checkbox.None) {
      this.phrases.release();
      if (this.inline.draft.isEmpty && !this.table.isOpen) this.containers.setCheckbox(detail);
    }
  }

  private closeInline(kind: Kind): void {
    if (kind === Kind.InlineCode) this.fenced.end();
    this.phrases.close(kind, false);
  }

  private openCodeBlock(kind: Kind, language: Span | null): void {
    const fenced = this.fenced;
    if (!fenced.isOpen || kind === Kind.CodeBlock) {
      this.endStructure();
      fenced.open(kind === Kind.CodeBlock && language === null);
      if (this.phrases.language.length > 0) fenced.inheritLanguage(this.phrases.language);
      else if (this.depthInWrapper <= DEEPEST_IN_WRAPPER) fenced.inheritLanguage(this.wrapperLanguage);
    }
    this.openInCode(kind, 0, language);
  }

  private openInCode(kind: Kind, detail: i32, text: Span | null): void {
    if (isCodeBlock(kind)) this.codeDepth++;
    if (text !== null && (kind === Kind.InlineCode || kind === Kind.CodeBlock)) {
      this.fenced.suggestLanguage(text.start, text.end);
    }
    if (isInline(kind)) this.phrases.open(kind, detail, text, true);
    this.fenced.content.open(kind, detail);
  }

  private closeInCode(kind: Kind): void {
    if (isInline(kind)) this.phrases.close(kind, true);
    this.fenced.content.close(kind);
    if (isCodeBlock(kind) && --this.codeDepth === 0 && kind === Kind.CodeBlock) this.fenced.end();
  }

  private openPlainBlock(language: Span | null): void {
    this.endLine(Kind.Block);
    this.depthInWrapper++;
    if (language === null) return;
    this.wrapperLanguage.assign(language.start, language.end);
    this.depthInWrapper = 1;
  }

  private closePlainBlock(): void {
    this.endLine(Kind.Block);
    if (--this.depthInWrapper === 0) this.wrapperLanguage.clear();
  }

  /** `br`, or the edge of a block with no meaning of its own. */
  private endLine(kind: Kind): void {
    const inline = this.inline;
    if (this.fenced.isOpen) {
      this.fenced.content.open(Kind.Block, 0);
      return;
    }
    if (this.phrases.endsLineOfCode()) return;
    if (kind === Kind.Block && inline.type === BlockType.Paragraph && this.images.holdsPastBlock()) return;
    this.phrases.release();
    if (inline.type === BlockType.Heading) {
      if (inline.draft.text.length > LONGEST_HEADING) this.endStructure();
      else inline.space();
    } else if (kind === Kind.Break) {
      inline.breakLine();
    } else {
      inline.endBlock();
    }
  }

  private openStructure(kind: Kind, detail: i32): void {
    const containers = this.containers;
    if (this.passesTablePart(kind)) return;
    this.endStructure();
    if (isHeading(kind)) {
      this.inline.type = BlockType.Heading;
      this.inline.headingLevel = kind - Kind.Heading1 + 1;
    } else if (kind === Kind.Item) containers.openItem(detail);
    else if (kind === Kind.List) containers.openList();
    else if (kind === Kind.NumberedList) containers.openNumberedList(detail);
    else if (kind === Kind.Quote) containers.openQuote();
    else if (kind === Kind.Rule) containers.rule();
    else if (kind === Kind.Term) this.phrases.termDepth++;
  }

  private closeStructure(kind: Kind): void {
    if (this.passesTablePart(kind)) return;
    if (kind === Kind.Table) this.isInSignature = this.images.skipsNext = false;
    this.endStructure();
    if (isHeading(kind)) this.inline.type = BlockType.Paragraph;
    else if (kind === Kind.Item) this.containers.closeItem();
    else if (kind === Kind.Term) this.phrases.termDepth--;
    else if (kind === Kind.List || kind === Kind.NumberedList || kind === Kind.Quote) this.containers.close();
  }

  /** Returns whether it is a row or cell that ends no block, because it lays out code or a signature. @inline */
  private passesTablePart(kind: Kind): boolean {
    if (!isTablePart(kind)) return false;
    if (this.isInSignature) this.phrases.space();
    return this.isInSignature || this.fenced.isOpen;
  }

  /** A heading that has had its text ends here too. @inline */
  private endStructure(): void {
    this.phrases.release();
    const hadText = !this.inline.draft.isEmpty;
    this.phrases.endBlock();
    if (hadText) this.inline.type = BlockType.Paragraph;
  }
}
