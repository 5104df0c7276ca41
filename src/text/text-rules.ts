/** Decides what each element means for the text, and tells the writer. Every rule passes through here once. */

import { type Attributes, NO_ATTRIBUTES, Watched } from "../html/attributes.js";
import { skipBlanks } from "../html/byte-search.js";
import { Category } from "../html/categories.js";
import type { ElementStack } from "../html/element-stack.js";
import { tagsOf } from "../html/tag-names.js";
import { Token, type TreeHandler } from "../html/tree-handler.js";
import { detailOf, SvgLines } from "./attribute-rules.js";
import { CleanCode } from "./clean-code.js";
import { watchLanguages } from "./code-language.js";
import { mayStartCopyLabel, Suspect } from "./code-trimmings.js";
import { buildStyles, Effect } from "./element-table.js";
import { FormulaCollector } from "./formula-collector.js";
import { withInlineStyle } from "./inline-style.js";
import { MarkupEffects } from "./markup-effects.js";
import { PageLabels } from "./page-labels.js";
import { type Markup, Place, PublishedMarkup, Role } from "./published-markup.js";
import type { Selection } from "./selection.js";
import { TextFlow } from "./text-flow.js";
import type { TextOptions } from "./text-options.js";
import { isCell, isInline, Kind, type PageWriter } from "./writer.js";

const [TD, TH] = tagsOf("td th");
/** Only the user's choices follow a formatting element into the next block. Unclosed `code` does not. */
const REOPENED = Effect.Dropped | Effect.Selected | Token.Reopens;

/** Reasons for events to take the long way. In ordinary prose there is none, and one test covers them all. */
const enum Detour {
  Dropped = 1,
  /** In or near code, a formula, a superscript, a highlighter or a button. */
  Special = 2,
  Unselected = 4,
  /** In code, with nothing held or owed, so that its text can go straight to the writer. */
  Code = 8,
}

export class TextRules implements TreeHandler {
  readonly labels = new PageLabels();
  hasSelected = false;
  private readonly styles: Int32Array;
  private readonly markups: PublishedMarkup;
  private readonly markupEffects = new MarkupEffects();
  private readonly cleanCode: CleanCode;
  private readonly flow: TextFlow;
  private readonly formulas: FormulaCollector;
  private readonly svgLines = new SvgLines();
  private detour = 0;
  private droppedDepth = 0;
  private selectedDepth = 0;
  private highlighterDepth = 0;
  /** A button is open, and has had no text yet. */
  private awaitsButtonLabel = false;
  private isButtonSuspect = false;

  constructor(
    options: TextOptions,
    private readonly stack: ElementStack,
    attributes: Attributes,
    private readonly selection: Selection | undefined,
    private readonly writer: PageWriter,
  ) {
    this.styles = buildStyles(writer.isRich, options.cellSeparator === "newline", options.links === true);
    if (writer.isRich) watchLanguages(attributes);
    this.markups = new PublishedMarkup(attributes);
    this.cleanCode = new CleanCode(attributes);
    this.flow = new TextFlow(writer, options.sourceNewlines === "keep");
    this.formulas = new FormulaCollector(this.flow);
  }

  begin(): void {
    this.labels.begin();
    this.flow.begin();
    this.formulas.clear();
    this.svgLines.begin();
    this.markupEffects.begin();
    this.droppedDepth = this.highlighterDepth = 0;
    this.selectedDepth = this.selection?.isExclusive ? 0 : 1;
    this.hasSelected = this.selectedDepth > 0;
    this.awaitsButtonLabel = this.isButtonSuspect = false;
    this.reroute();
  }

  end(): void {
    this.formulas.flush();
    this.flow.trimmings.end();
  }

  /** Whether the element that has just started is left out with all that it holds. */
  get isDropping(): boolean {
    return this.droppedDepth > 0;
  }

  open(tag: number, categories: number, attributes: Attributes, depth: number): number {
    const index = (tag << 1) | +((categories & Category.Foreign) !== 0);
    let style = index < this.styles.length ? this.styles[index] : 0;
    if (this.selection !== undefined && this.droppedDepth === 0) {
      const match = this.selection.match(tag, attributes, depth);
      const dropped = this.selection.dropped(style, match, attributes);
      if (dropped !== undefined && !this.isHiddenForm(match, tag, attributes)) {
        return this.openDropped(dropped, attributes);
      }
      if (match & Effect.Selected) style |= Effect.Selected | Token.Reopens;
    }
    if (((this.detour & ~Detour.Unselected) | attributes.watched | (style & ~Effect.KindBits)) !== 0) {
      return this.openWithCare(style, tag, categories, attributes);
    }
    if (style !== Kind.Inline) this.writer.open(style, 0);
    return style;
  }

  reopen(tag: number, token: number, depth: number): number {
    this.selection?.match(tag, NO_ATTRIBUTES, depth);
    return this.droppedDepth > 0 ? Effect.Unseen : this.apply(token & REOPENED, NO_ATTRIBUTES);
  }

  close(token: number, _depth: number, isCrossed: boolean): void {
    if (((this.detour & ~Detour.Unselected) | (token & ~Effect.KindBits)) === 0) {
      if (token !== Kind.Inline) this.writer.close(token);
    } else if (token !== Kind.Inline || this.detour !== Detour.Code) {
      this.closeWithCare(token, isCrossed);
    }
  }

  text(view: DataView, start: number, end: number): void {
    if (this.detour === 0) this.writer.text(view, start, end);
    else if (this.detour === Detour.Code) this.code(view, start, end);
    else this.textWithCare(view, start, end);
  }

  ignoresBlanks(): boolean {
    return this.detour === 0 ? this.writer.ignoresBlanks : this.ignoresText();
  }

  ignoresText(): boolean {
    return (this.detour & (Detour.Dropped | Detour.Unselected)) !== 0 && !this.labels.isInTitle;
  }

  /** A browser would glue the cells of a row that has lost its table. */
  strayTableTag(tag: number): void {
    if (this.droppedDepth > 0 || this.formulas.isOpen || this.flow.codeDepth > 0) return;
    this.formulas.flush();
    this.flow.endSuperscript();
    this.flow.breakLine(tag === TD || tag === TH ? Kind.Apart : Kind.Block);
  }

  /** A hidden form of a formula, such as MathML for screen readers, is still where its source is. */
  private isHiddenForm(match: number, tag: number, attributes: Attributes): boolean {
    if (match & Effect.Dropped) return false;
    return this.formulas.isOpen || (this.markups.find(tag, attributes, Place.Prose)?.role ?? 0) >= Role.Formula;
  }

  private openDropped(style: number, attributes: Attributes): number {
    if (this.formulas.isOpen) return this.apply(Effect.Dropped, attributes);
    this.formulas.flush();
    return this.apply(style, attributes);
  }

  private openWithCare(tableStyle: number, tag: number, categories: number, attributes: Attributes): number {
    if (this.droppedDepth > 0) return Effect.Unseen | (isInline(tableStyle & Effect.KindBits) ? 0 : Kind.Block);
    const { flow, formulas } = this;
    const place = this.place();
    const isExamined =
      place >= Place.Code || ((attributes.watched & Watched.Value) | (tableStyle & Effect.Examined)) !== 0;
    const markup = isExamined ? this.markups.find(tag, attributes, place) : undefined;
    const mayNameLanguage = tableStyle === Kind.Block && attributes.watched & Watched.Value && this.writer.isRich;
    let style = mayNameLanguage ? tableStyle | Effect.Detailed : tableStyle & ~Effect.Examined;
    if (attributes.watched & Watched.Style) {
      style = withInlineStyle(style, attributes, (categories & Category.Foreign) !== 0);
    }
    // Most of what comes this way is a token in code, a cell, a link or an element with an ordinary inline style.
    if (markup === undefined) {
      const kind: Kind = style & Effect.KindBits;
      if (style === Kind.Inline && !formulas.isActive) {
        flow.partLineEnding();
        return kind;
      }
      if (this.detour === 0 && (style & ~Effect.Detailed) === kind) {
        this.writer.open(kind, style & Effect.Detailed ? detailOf(kind, attributes) : 0);
        return kind;
      }
    }
    if (formulas.isOpen || (markup !== undefined && markup.role >= Role.Formula)) {
      return this.openInFormula(style, tag, categories, attributes, markup);
    }
    return this.openWithEffects(style, attributes, markup);
  }

  private place(): Place {
    if (this.highlighterDepth > 0) return Place.Highlighter;
    if (this.flow.codeDepth > 0) return Place.Code;
    return this.stack.tokenAt(this.stack.depth) & Effect.Frame ? Place.Frame : Place.Prose;
  }

  private openInFormula(
    style: number,
    tag: number,
    categories: number,
    attributes: Attributes,
    markup: Markup | undefined,
  ): number {
    const formula = markup !== undefined && markup.role >= Role.Formula ? markup : undefined;
    if (formula === undefined && style & Effect.Dropped) return this.apply(Effect.Dropped, attributes);
    const selected = this.selectedDepth === 0 ? style & Effect.Selected : 0;
    if (this.selectedDepth === 0 && selected === 0) return this.apply(style & Effect.Dropped, attributes);
    const token = this.apply(selected, attributes) | Effect.Formula;
    this.formulas.open(tag, categories, attributes, formula);
    this.reroute();
    return token;
  }

  private openWithEffects(ownStyle: number, attributes: Attributes, markup: Markup | undefined): number {
    const { flow } = this;
    this.formulas.flush();
    if (ownStyle & Effect.Root) this.labels.readRoot(attributes);
    if (ownStyle & Effect.Base) this.labels.base ??= attributes.get("href");
    const { isInCodeBlock } = flow.trimmings;
    let style = markup
      ? this.markupEffects.withRole(ownStyle, markup, isInCodeBlock, this.selectedDepth > 0)
      : ownStyle;
    if (style & Effect.Placed && this.svgLines.startsLine(attributes)) flow.breakLine(Kind.Apart);
    // Inside a line of code a button is a token that opens a tooltip. Anywhere else in a listing it is a control.
    if (style & Effect.Button && isInCodeBlock) {
      style = flow.lines.isInLine ? style & ~(Effect.Button | Effect.KindBits) : Effect.Dropped;
    }
    if (style & Effect.OwnLine) {
      flow.endSuperscript();
      flow.breakLine();
      // In code, newlines are what end lines, and none is to be taken for this element's own.
      flow.lines.forgetLineEnd();
      if (flow.codeDepth > 0) style &= ~Effect.OwnLine;
    }
    return this.apply(style, attributes);
  }

  /** Starts what a style does, and returns the token that will undo it. */
  private apply(wanted: number, attributes: Attributes): number {
    const { flow } = this;
    const { trimmings } = flow;
    let style =
      this.selectedDepth > 0 ? wanted & ~(Effect.Selected | Effect.Examined | Effect.Root) : outsideSelection(wanted);
    if (wanted & Effect.Selected && this.selectedDepth > 0 && !(wanted & Effect.Dropped)) style &= ~Token.Reopens;
    const kind: Kind = style & Effect.KindBits;
    flow.partLineEnding();
    if (!isInline(kind)) flow.endSuperscript();
    if (style & Effect.Selected) {
      this.selectedDepth++;
      this.hasSelected = true;
      flow.breakLine();
    }
    if (style & Effect.Gutter && !trimmings.beginSuspect(isCell(kind) ? Suspect.GutterCell : Suspect.Gutter)) {
      style &= ~Effect.Gutter;
    }
    if (kind === Kind.Break && flow.codeDepth > 0) {
      if (this.selectedDepth > 0) flow.newline();
      style &= ~Effect.KindBits;
    } else if (kind !== Kind.Inline) {
      trimmings.open(kind, style & Effect.Detailed ? detailOf(kind, attributes) : 0);
      if (kind === Kind.Image) flow.imageText(attributes);
    }
    if (style & Effect.Code && flow.codeDepth === 0) flow.lines.forgetLineEnd();
    if (style & Effect.Title) this.labels.startTitle();
    if (style & Effect.Superscript) flow.startSuperscript();
    if (style & Effect.Button) this.awaitsButtonLabel = true;
    this.count(style, 1);
    return style & ~Effect.Detailed;
  }

  private closeWithCare(token: number, isCrossed: boolean): void {
    const { flow } = this;
    if (token === Kind.Inline && !this.formulas.isActive) {
      flow.partLineEnding();
      return;
    }
    const kind: Kind = token & Effect.KindBits;
    if (token & Effect.Unseen) {
      // What hid this block has ended first, as in `<s><p></s>text</p>`.
      if (this.droppedDepth === 0 && kind === Kind.Block) flow.breakLine();
      return;
    }
    if (token & Effect.Formula) this.formulas.close();
    if (!this.formulas.isOpen && (!(token & Effect.Formula) || token & Effect.Selected)) this.formulas.flush();
    flow.partLineEnding();
    if (token & (Effect.Superscript | Effect.Code | Effect.OwnLine) || !isInline(kind)) flow.endSuperscript();
    if (token & Effect.Button) this.endButton();
    if (kind !== Kind.Inline) flow.trimmings.close(kind);
    if (token & Effect.Gutter) flow.trimmings.endSuspect();
    if (token & Effect.Title) this.labels.endTitle();
    if (token & Effect.Selected) this.selectedDepth--;
    if (token & (Effect.Selected | Effect.OwnLine) || (isCrossed && token & Effect.Dropped)) flow.breakLine();
    this.count(token, -1);
  }

  private code(view: DataView, start: number, end: number): void {
    const isClean = this.cleanCode.holdsFor(view, start, end);
    if (isClean && !this.stack.isIn(Category.TableFrame)) this.writer.code(view, start, end);
    else this.textWithCare(view, start, end);
  }

  private textWithCare(view: DataView, start: number, end: number): void {
    if (this.detour & (Detour.Dropped | Detour.Unselected)) {
      if (this.labels.isInTitle) this.labels.addToTitle(view, start, end);
      return;
    }
    const { flow, formulas } = this;
    if (formulas.isOpen) {
      formulas.text(view, start, end);
      return;
    }
    const ink = formulas.isActive || this.awaitsButtonLabel ? skipBlanks(view, start, end) : start;
    if (formulas.isActive && flow.codeDepth === 0) {
      if (ink > start) formulas.space();
      if (ink === end) return;
    }
    const from = formulas.isActive && flow.codeDepth === 0 ? ink : start;
    formulas.flush();
    if (this.awaitsButtonLabel && ink < end) {
      this.awaitsButtonLabel = false;
      this.isButtonSuspect = mayStartCopyLabel(view.getUint8(ink)) && flow.trimmings.beginSuspect(Suspect.Button);
    }
    flow.text(view, from, end, this.stack.isIn(Category.TableFrame));
    this.reroute();
  }

  private endButton(): void {
    if (this.isButtonSuspect) this.flow.trimmings.endSuspect();
    this.awaitsButtonLabel = this.isButtonSuspect = false;
  }

  /** Counts an element in or out of the effects that last while it is open. */
  private count(style: number, step: number): void {
    if (style & Effect.Dropped) this.droppedDepth += step;
    if (style & Effect.Code) this.flow.codeDepth += step;
    if (style & Effect.KeepsNewlines) this.flow.newlineDepth += step;
    if (style & Effect.Highlighter) {
      this.highlighterDepth += step;
      this.flow.lines.indentsWithNoBreakSpaces = this.highlighterDepth > 0;
    }
    this.reroute();
  }

  private reroute(): void {
    const { flow } = this;
    let route: number = Detour.Special;
    if (!this.formulas.isActive && !this.awaitsButtonLabel) {
      if (flow.isPlain && this.highlighterDepth === 0) route = 0;
      else if (flow.passesCode) route = Detour.Code;
    }
    this.detour =
      route | (this.droppedDepth > 0 ? Detour.Dropped : 0) | (this.selectedDepth > 0 ? 0 : Detour.Unselected);
  }
}

/** Outside the selection an element gives no text, only a context. A selected cell has a line, not a column. */
function outsideSelection(style: number): number {
  const kind: Kind = style & Effect.KindBits;
  const isMute = !(style & Effect.Selected) && (kind === Kind.Image || kind === Kind.Rule);
  return isCell(kind) || isMute ? (style & ~(Effect.KindBits | Effect.Detailed)) | Kind.Block : style;
}
