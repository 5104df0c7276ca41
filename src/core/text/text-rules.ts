/** Decides what each element means for the text, and tells the writer. Every rule passes through here once. */

import { Byte } from "../bytes/ascii.js";
import { bit } from "../bytes/numbers.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes, NO_ATTRIBUTES, Watched } from "../html/attributes.js";
import { Category } from "../html/categories.js";
import { ElementStack } from "../html/element-stack.js";
import { keyOf } from "../html/tag-names.js";
import * as Tag from "../html/tags.js";
import { Token, TreeHandler } from "../html/tree-handler.js";
import { Option } from "../options.js";
import { byteAt, findEither, skipBlanks } from "../target.js";
import { AriaRoles } from "./aria-roles.js";
import { openElement, SvgLines } from "./attribute-rules.js";
import { BareListing } from "./bare-listing.js";
import { Boundary } from "./boundary.js";
import { Candidate, mayStartCopyLabel } from "./candidate-text.js";
import { ownLanguage } from "./code-language.js";
import { Effect, stylesFor } from "./element-table.js";
import { FormulaCollector } from "./formula-collector.js";
import { Images, mayStandForText } from "./images.js";
import { withInlineStyle } from "./inline-style.js";
import { PageMetadata } from "./page-metadata.js";
import { Context, isFormula, Pattern, Role } from "./pattern.js";
import { PatternEffects } from "./pattern-effects.js";
import { findPattern } from "./pattern-index.js";
import { Prose } from "./prose.js";
import { withRichStyle } from "./rich-details.js";
import { Selection, SHOWN } from "./selection.js";
import { TextFlow } from "./text-flow.js";
import { UnshownText } from "./unshown-text.js";
import { isCell, isInline, Kind, PageWriter } from "./writer.js";

/** Only the user's choices follow a formatting element into the next block. Unclosed `code` does not. */
const REOPENED = Effect.Dropped | Effect.Selected | Token.Reopens;

const TYPE = new AttributeName("type");
const SCRIPT = Effect.Superscript | Effect.Subscript;

/** Reasons for events to take the long way. In ordinary prose there is none, and one test covers them all. */
const enum SlowPath {
  Dropped = 1,
  /** In or near code, a formula, a highlighter, a button or a table made of roles. */
  Special = 2,
  Unselected = 4,
  /** In code, with nothing held or owed, so that its text can go straight to the writer. */
  Code = 8,
}

export class TextRules implements TreeHandler {
  hasSelected: boolean = false;
  private readonly styles: Int32Array;
  private readonly patternEffects: PatternEffects;
  private readonly roles: AriaRoles;
  private readonly images: Images;
  private readonly bareListing: BareListing;
  private readonly prose: Prose;
  private readonly boundary: Boundary;
  private readonly flow: TextFlow;
  private readonly formulas: FormulaCollector;
  private readonly svgLines: SvgLines = new SvgLines();
  private readonly unshown: UnshownText;
  private readonly isRich: boolean;
  private slowPath: i32 = 0;
  private droppedDepth: i32 = 0;
  private selectedDepth: i32 = 0;
  private highlighterDepth: i32 = 0;
  /** A button is open, and has had no text yet. */
  private awaitsButtonLabel: boolean = false;
  private isButtonCandidate: boolean = false;

  constructor(
    options: i32,
    private readonly stack: ElementStack,
    private readonly selection: Selection,
    private readonly metadata: PageMetadata,
    writer: PageWriter,
  ) {
    const flow = new TextFlow(writer, (options & Option.KeepNewlines) !== 0);
    this.styles = stylesFor(writer.isRich(), (options & Option.CellsAsLines) !== 0, (options & Option.Links) !== 0);
    this.isRich = writer.isRich();
    this.flow = flow;
    this.unshown = new UnshownText(metadata, selection, flow, (options & Option.Links) !== 0);
    this.prose = flow.prose;
    this.boundary = flow.prose.boundary;
    this.patternEffects = new PatternEffects(flow);
    this.roles = new AriaRoles(flow.prose.boundary, (options & Option.CellsAsLines) !== 0);
    this.images = new Images(flow);
    this.bareListing = new BareListing(flow);
    this.formulas = new FormulaCollector(flow);
  }

  begin(): void {
    this.metadata.begin();
    this.flow.begin();
    this.formulas.clear();
    this.svgLines.begin();
    this.unshown.begin();
    this.patternEffects.begin();
    this.roles.begin();
    this.bareListing.begin();
    this.droppedDepth = this.highlighterDepth = 0;
    this.selectedDepth = this.selection.isExclusive ? 0 : 1;
    this.hasSelected = this.selectedDepth > 0;
    this.awaitsButtonLabel = this.isButtonCandidate = false;
    this.choosePath();
  }

  end(): void {
    this.formulas.flush();
    this.flow.end();
  }

  open(tag: i32, categories: i32, attributes: Attributes, depth: i32): i32 {
    const key = keyOf(tag, (categories & Category.Foreign) !== 0);
    const style = key < this.styles.length ? this.styles[key] : 0;
    const reasons = this.slowPath | attributes.watched | (style & ~Effect.KindBits) | bit(this.selection.isOn);
    if (reasons !== 0 || (tag === Tag.A && this.isInHeading())) {
      return this.openOther(style, tag, categories, attributes, depth);
    }
    this.boundary.open(tag, attributes, depth, style === Kind.Block || style === Kind.Break);
    if (style !== Kind.Inline) this.prose.open(style, 0);
    return style;
  }

  private openOther(tableStyle: i32, tag: i32, categories: i32, attributes: Attributes, depth: i32): i32 {
    let style = tableStyle;
    if (this.selection.isOn && this.droppedDepth === 0) {
      const match = this.selection.match(tag, attributes, depth);
      const dropped = this.selection.dropped(style, match, attributes);
      if (dropped !== SHOWN && !this.isHiddenForm(match, tag, attributes)) {
        return this.openDropped(dropped, attributes);
      }
      if (match & Effect.Selected) style |= Effect.Selected | Token.Reopens;
    }
    if (this.droppedDepth > 0) return Effect.Unseen | (isInline(style & Effect.KindBits) ? 0 : Kind.Block);
    this.boundary.open(tag, attributes, depth, style === Kind.Block || style === Kind.Break);
    if (tag === Tag.A && this.isInHeading()) style = this.patternEffects.withPlaceInHeading(style, attributes);
    else if (style === Effect.Described && !(attributes.watched & Watched.Class) && !mayStandForText(attributes))
      style = Kind.Inline;
    if (
      this.slowPath === 0 &&
      (style === Effect.Dropped || tag === Tag.SCRIPT) &&
      this.dropsSimply(style, attributes)
    ) {
      this.droppedDepth = 1;
      this.slowPath = SlowPath.Dropped;
      return Effect.Dropped;
    }
    if (((this.slowPath & ~SlowPath.Unselected) | attributes.watched | (style & ~Effect.KindBits)) !== 0) {
      return this.openSlow(style, tag, categories, attributes);
    }
    if (style !== Kind.Inline) this.prose.open(style, 0);
    return style;
  }

  reopen(tag: i32, token: i32, depth: i32): i32 {
    this.selection.match(tag, NO_ATTRIBUTES, depth);
    if (this.droppedDepth > 0) return Effect.Unseen;
    this.boundary.open(tag, NO_ATTRIBUTES, depth, false);
    return this.apply(token & REOPENED, NO_ATTRIBUTES);
  }

  /** @inline */
  close(token: i32, depth: i32, isCrossed: boolean): void {
    if (((this.slowPath & ~SlowPath.Unselected) | (token & ~Effect.KindBits)) !== 0)
      this.closeOther(token, depth, isCrossed);
    else if (token !== Kind.Inline) this.prose.close(token);
    this.boundary.close(depth, isCrossed);
  }

  private closeOther(token: i32, depth: i32, isCrossed: boolean): void {
    if (token === Effect.Dropped && this.slowPath === SlowPath.Dropped && !isCrossed && !this.isRich) {
      if (--this.droppedDepth === 0) this.slowPath = 0;
    } else if (token !== Kind.Inline || this.slowPath !== SlowPath.Code) {
      this.closeSlow(token, depth, isCrossed);
    }
  }

  text(start: i32, end: i32): void {
    if (this.slowPath === 0) this.prose.text(start, end);
    else if (this.slowPath === SlowPath.Code) this.code(start, end);
    else this.textSlow(start, end);
  }

  /** @inline */
  ignoresBlanks(): boolean {
    return this.slowPath === 0 ? this.prose.ignoresBlanks : this.ignoresText();
  }

  ignoresText(): boolean {
    return (
      (this.slowPath & (SlowPath.Dropped | SlowPath.Unselected)) !== 0 &&
      !this.metadata.isInTitle &&
      !this.unshown.isReading
    );
  }

  /** A browser would glue the cells of a row that has lost its table. */
  strayTableTag(tag: i32): void {
    if (this.droppedDepth > 0 || this.formulas.isOpen || this.flow.codeDepth > 0) return;
    this.formulas.flush();
    this.flow.breakLine(tag === Tag.TD || tag === Tag.TH ? Kind.Apart : Kind.Block);
  }

  /** A hidden form of a formula, such as MathML for screen readers, is still where its source is. */
  private isHiddenForm(match: i32, tag: i32, attributes: Attributes): boolean {
    if (match & Effect.Dropped) return false;
    return this.formulas.isOpen || isFormula(findPattern(tag, attributes, Context.Prose));
  }

  private openDropped(style: i32, attributes: Attributes): i32 {
    if (this.formulas.isOpen) return this.apply(Effect.Dropped, attributes);
    this.formulas.flush();
    return this.apply(style, attributes);
  }

  private openSlow(tableStyle: i32, tag: i32, categories: i32, attributes: Attributes): i32 {
    const flow = this.flow;
    const formulas = this.formulas;
    const context = this.context();
    this.endWaiting(isInline(tableStyle & Effect.KindBits));
    const isExamined =
      context >= Context.Code || ((attributes.watched & Watched.Class) | (tableStyle & Effect.Examined)) !== 0;
    const pattern = isExamined ? findPattern(tag, attributes, context) : null;
    let style = (this.isRich ? withRichStyle(tableStyle, attributes) : tableStyle) & ~Effect.Examined;
    if (attributes.watched & Watched.Style) {
      style = withInlineStyle(style, attributes, (categories & Category.Foreign) !== 0, this.boundary);
    }
    if (!formulas.isOpen && !isFormula(pattern)) style = this.withPlace(style, tag, categories, attributes, pattern);
    // Most of what comes this way is a token in code, a cell, a link or an element with an ordinary inline style.
    if (pattern === null) {
      const kind: Kind = style & Effect.KindBits;
      if (style === Kind.Inline && !formulas.isActive) {
        flow.partLineEnding();
        return kind;
      }
      if (this.slowPath === 0 && (style & ~Effect.Detailed) === kind) {
        openElement(this.prose, style, attributes);
        return kind;
      }
    }
    if (formulas.isOpen || isFormula(pattern)) {
      return this.openInFormula(style, tag, categories, attributes, pattern);
    }
    if (this.isRich && style & Effect.Dropped) this.unshown.open(tag, attributes, this.stack.depth);
    return this.openWithEffects(style, attributes, pattern);
  }

  /** Adds what depends on the elements around it, and on attributes that no pattern asks about. @inline */
  private withPlace(ownStyle: i32, tag: i32, categories: i32, attributes: Attributes, pattern: Pattern | null): i32 {
    const stack = this.stack;
    if (ownStyle & Effect.Described) {
      return this.images.withMeaning(ownStyle, attributes, pattern !== null && pattern.role === Role.Emoji);
    }
    const isInCode = (this.flow.codeDepth | this.highlighterDepth) !== 0;
    if (isInCode || (ownStyle & Effect.KindBits) === Kind.CodeBlock) {
      const style = isInCode ? ownStyle & ~Effect.Quoted : ownStyle;
      return this.patternEffects.withPlaceInCode(
        style,
        tag,
        attributes,
        stack.tagAt(stack.depth),
        stack.tokenAt(stack.depth),
      );
    }
    const hasRole = (attributes.watched & Watched.Role) !== 0 || this.roles.isInTable;
    return hasRole && pattern === null ? this.roles.withRole(ownStyle, tag, categories, attributes) : ownStyle;
  }

  /** Scripts and styles are many, and in plain text only a script with a formula matters. */
  private dropsSimply(style: i32, attributes: Attributes): boolean {
    if (this.isRich || (style & ~Effect.Examined) !== Effect.Dropped) return false;
    const type = attributes.find(TYPE);
    return type === ABSENT || !attributes.mentions(type, "math/");
  }

  /** @inline */
  private isInHeading(): boolean {
    const stack = this.stack;
    if (stack.depth === 0 || this.flow.codeDepth > 0) return false;
    return ((stack.categoriesAt(stack.depth) | stack.categoriesAt(stack.depth - 1)) & Category.Heading) !== 0;
  }

  /** An element starts where the first text would have decided something. @inline */
  private endWaiting(isInlineElement: boolean): void {
    if (!this.flow.quotes.isWaiting && !this.bareListing.isWaiting) return;
    // A mark in front of a block would stand alone on its line.
    if (isInlineElement) this.flow.quotes.mark();
    this.flow.quotes.isWaiting = this.bareListing.isWaiting = false;
    this.choosePath();
  }

  /** @inline */
  private context(): Context {
    if (this.highlighterDepth > 0) return Context.Highlighter;
    if (this.flow.codeDepth > 0) return Context.Code;
    return this.stack.tokenAt(this.stack.depth) & Effect.Frame ? Context.Frame : Context.Prose;
  }

  private openInFormula(style: i32, tag: i32, categories: i32, attributes: Attributes, pattern: Pattern | null): i32 {
    const formula = isFormula(pattern) ? pattern : null;
    if (formula === null && style & Effect.Dropped) return this.apply(Effect.Dropped, attributes);
    const selected = this.selectedDepth === 0 ? style & Effect.Selected : 0;
    if (this.selectedDepth === 0 && selected === 0) return this.apply(style & Effect.Dropped, attributes);
    const token = this.apply(selected, attributes) | Effect.Formula;
    this.formulas.open(tag, categories, attributes, formula);
    this.choosePath();
    return token;
  }

  private openWithEffects(ownStyle: i32, attributes: Attributes, pattern: Pattern | null): i32 {
    const flow = this.flow;
    this.formulas.flush();
    if (ownStyle & Effect.Root) this.metadata.readRoot(attributes);
    if (ownStyle & Effect.Base) this.metadata.readBase(attributes);
    const isInCodeBlock = flow.trimmings.isInCodeBlock;
    let style = pattern === null ? ownStyle : this.patternEffects.withRole(ownStyle, pattern, this.selectedDepth > 0);
    if (pattern !== null && pattern.role === Role.BareListing && flow.codeDepth === 0) {
      this.bareListing.open(ownLanguage(attributes), this.stack.depth + 1);
    }
    if (style & Effect.Placed && this.svgLines.startsLine(attributes)) flow.breakLine(Kind.Apart);
    // Inside a line of code a button is a token that opens a tooltip. Anywhere else in a listing it is a control.
    if (style & Effect.Button && isInCodeBlock) {
      style = flow.lines.isInLine ? style & ~(Effect.Button | Effect.KindBits) : Effect.Dropped;
    }
    if (style & Effect.OwnLine) {
      flow.breakLine();
      // In code, newlines are what end lines, and none is to be taken for this element's own.
      flow.lines.forgetLineEnd();
      if (flow.codeDepth > 0) style &= ~Effect.OwnLine;
    }
    return this.apply(style, attributes);
  }

  /** Starts what a style does, and returns the token that will undo it. */
  private apply(wanted: i32, attributes: Attributes): i32 {
    const flow = this.flow;
    const trimmings = flow.trimmings;
    let style =
      this.selectedDepth > 0 ? wanted & ~(Effect.Selected | Effect.Examined | Effect.Root) : outsideSelection(wanted);
    if (wanted & Effect.Selected && this.selectedDepth > 0 && !(wanted & Effect.Dropped)) style &= ~Token.Reopens;
    const kind: Kind = style & Effect.KindBits;
    flow.partLineEnding();
    if (style & Effect.Selected) {
      this.selectedDepth++;
      this.hasSelected = true;
      flow.breakLine();
    }
    if (this.selectedDepth === 0) style &= ~(Effect.Described | Effect.Quoted);
    if (style & Effect.Code) style &= ~Effect.Quoted;
    if (style & Effect.Candidate && !trimmings.beginCandidate(this.patternEffects.candidate))
      style &= ~Effect.Candidate;
    if (kind === Kind.Break && flow.codeDepth > 0) {
      if (this.selectedDepth > 0) flow.newline();
      style &= ~Effect.KindBits;
    } else if (kind !== Kind.Inline) {
      openElement(trimmings, style, attributes);
    }
    if (style & Effect.Described) this.images.write(attributes);
    if (style & Effect.Code && flow.codeDepth === 0) flow.lines.forgetLineEnd();
    if (style & Effect.Title) this.metadata.startTitle();
    if (style & SCRIPT) flow.startScript((style & Effect.Superscript) !== 0);
    if (style & Effect.Quoted) flow.quotes.open(this.prose.touched);
    if (style & Effect.Button) this.awaitsButtonLabel = true;
    this.count(style, 1);
    return style & ~Effect.Detailed;
  }

  private closeSlow(token: i32, depth: i32, isCrossed: boolean): void {
    const flow = this.flow;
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
    this.bareListing.close(depth);
    if (token & SCRIPT) flow.scripts.endScript();
    if (token & Effect.Quoted) flow.quotes.close();
    if (token & Effect.TablePart) this.roles.closePart();
    if (token & Effect.Button) this.endButton();
    if (kind !== Kind.Inline) flow.trimmings.close(kind);
    if (token & Effect.Candidate && flow.trimmings.endCandidate()) this.boundary.leaveGap();
    if (token & Effect.Title) this.metadata.endTitle();
    if (this.unshown.isReading) this.unshown.close(this.selectedDepth > 0);
    if (token & Effect.Selected) this.selectedDepth--;
    if (token & (Effect.Selected | Effect.OwnLine) || (isCrossed && token & Effect.Dropped)) flow.breakLine();
    this.count(token, -1);
  }

  private code(start: i32, end: i32): void {
    const isClean = findEither(Byte.CarriageReturn, Byte.Nul, start, end) === end;
    if (isClean && !this.stack.isIn(Category.TableFrame)) this.prose.code(start, end);
    else this.textSlow(start, end);
  }

  private textSlow(start: i32, end: i32): void {
    if (this.slowPath & (SlowPath.Dropped | SlowPath.Unselected)) {
      if (this.metadata.isInTitle) this.metadata.addToTitle(start, end);
      if (this.unshown.isReading) this.unshown.add(start, end);
      return;
    }
    const flow = this.flow;
    const formulas = this.formulas;
    if (formulas.isOpen) {
      formulas.text(start, end);
      return;
    }
    const nonBlank = formulas.isActive || this.awaitsButtonLabel ? skipBlanks(start, end) : start;
    if (formulas.isActive && flow.codeDepth === 0) {
      if (nonBlank > start) formulas.space();
      if (nonBlank === end) return;
    }
    let from = formulas.isActive && flow.codeDepth === 0 ? nonBlank : start;
    formulas.flush();
    if (this.awaitsButtonLabel && nonBlank < end) {
      this.awaitsButtonLabel = false;
      this.isButtonCandidate = mayStartCopyLabel(byteAt(nonBlank)) && flow.trimmings.beginCandidate(Candidate.Button);
    }
    if (flow.quotes.isWaiting) from = flow.quotes.beforeText(from, end);
    if (this.bareListing.isWaiting) from = this.bareListing.beforeText(from, end);
    if (from < end) flow.text(from, end, this.stack.isIn(Category.TableFrame));
    this.choosePath();
  }

  private endButton(): void {
    if (this.isButtonCandidate) this.flow.trimmings.endCandidate();
    this.awaitsButtonLabel = this.isButtonCandidate = false;
  }

  /** Counts an element in or out of the effects that last while it is open. */
  private count(style: i32, step: i32): void {
    if (style & Effect.Dropped) this.droppedDepth += step;
    if (style & Effect.Code) this.flow.codeDepth += step;
    if (style & Effect.KeepsNewlines) this.flow.newlineDepth += step;
    if (style & Effect.Highlighter) {
      this.highlighterDepth += step;
      this.flow.lines.indentsWithNoBreakSpaces = this.highlighterDepth > 0;
    }
    this.choosePath();
  }

  private choosePath(): void {
    const flow = this.flow;
    let path: i32 = SlowPath.Special;
    if (!this.formulas.isActive && !this.awaitsButtonLabel && !this.bareListing.isWaiting && !this.roles.isInTable) {
      if (flow.isPlain && this.highlighterDepth === 0) path = 0;
      else if (flow.passesCode) path = SlowPath.Code;
    }
    this.slowPath =
      path | (this.droppedDepth > 0 ? SlowPath.Dropped : 0) | (this.selectedDepth > 0 ? 0 : SlowPath.Unselected);
  }
}

/** Outside the selection an element gives no text, only a context. A selected cell has a line, not a column. */
function outsideSelection(style: i32): i32 {
  const kind: Kind = style & Effect.KindBits;
  const isMute = !(style & Effect.Selected) && (kind === Kind.Image || kind === Kind.Rule);
  return isCell(kind) || isMute ? (style & ~(Effect.KindBits | Effect.Detailed)) | Kind.Block : style;
}
