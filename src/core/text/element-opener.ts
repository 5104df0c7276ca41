/** Opens an element whose meaning takes more than its row in the table: its classes, its inline style and its place. */

import { Attributes, Watched } from "../html/attributes.js";
import { Category } from "../html/categories.js";
import { ElementStack } from "../html/element-stack.js";
import { openElement, SvgLines } from "./attribute-rules.js";
import { ownLanguage } from "./code-language.js";
import { Effect } from "./element-table.js";
import { withInlineStyle } from "./inline-style.js";
import { OpenEffects } from "./open-effects.js";
import { PageMetadata } from "./page-metadata.js";
import { Context, isFormula, Pattern, Role } from "./pattern.js";
import { findPattern } from "./pattern-index.js";
import { withRichStyle } from "./rich-details.js";
import { TextFlow } from "./text-flow.js";
import { isInline, Kind } from "./writer.js";

export class ElementOpener {
  private readonly svgLines: SvgLines = new SvgLines();

  constructor(
    private readonly stack: ElementStack,
    private readonly metadata: PageMetadata,
    private readonly flow: TextFlow,
    private readonly effects: OpenEffects,
    private readonly isRich: boolean,
  ) {}

  begin(): void {
    this.svgLines.begin();
  }

  /** Returns its token. */
  open(tableStyle: i32, tag: i32, categories: i32, attributes: Attributes): i32 {
    const flow = this.flow;
    const formulas = this.effects.formulas;
    const context = this.context();
    this.endWaiting(isInline(tableStyle & Effect.KindBits));
    const isExamined =
      context >= Context.Code || ((attributes.watched & Watched.Class) | (tableStyle & Effect.Examined)) !== 0;
    const pattern = isExamined ? findPattern(tag, attributes, context) : null;
    let style = (this.isRich ? withRichStyle(tableStyle, attributes) : tableStyle) & ~Effect.Examined;
    if (attributes.watched & Watched.Style) {
      style = withInlineStyle(style, attributes, (categories & Category.Foreign) !== 0, flow.prose.boundary);
    }
    if (!formulas.isOpen && !isFormula(pattern)) style = this.withPlace(style, tag, categories, attributes, pattern);
    // Most of what comes this way is a token in code, a cell, a link or an element with an ordinary inline style.
    if (pattern === null) {
      const kind: Kind = style & Effect.KindBits;
      if (style === Kind.Inline && !formulas.isActive) {
        flow.partLineEnding();
        return kind;
      }
      if (this.effects.slowPath === 0 && (style & ~Effect.Detailed) === kind) {
        openElement(flow.prose, style, attributes);
        return kind;
      }
    }
    if (formulas.isOpen || isFormula(pattern)) {
      return this.openInFormula(style, tag, categories, attributes, pattern);
    }
    if (this.isRich && style & Effect.Dropped) this.effects.unshown.open(tag, attributes, this.stack.depth);
    return this.openWithEffects(style, attributes, pattern);
  }

  openDropped(style: i32, attributes: Attributes): i32 {
    if (this.effects.formulas.isOpen) return this.effects.apply(Effect.Dropped, attributes);
    this.effects.formulas.flush();
    return this.effects.apply(style, attributes);
  }

  /** A hidden form of a formula, such as MathML for screen readers, is still where its source is. */
  isHiddenForm(match: i32, tag: i32, attributes: Attributes): boolean {
    if (match & Effect.Dropped) return false;
    return this.effects.formulas.isOpen || isFormula(findPattern(tag, attributes, Context.Prose));
  }

  /** Adds what depends on the elements around it, and on attributes that no pattern asks about. @inline */
  private withPlace(ownStyle: i32, tag: i32, categories: i32, attributes: Attributes, pattern: Pattern | null): i32 {
    const stack = this.stack;
    if (ownStyle & Effect.AltText) {
      return this.effects.images.withMeaning(ownStyle, attributes, pattern !== null && pattern.role === Role.Emoji);
    }
    const isInCode = (this.flow.codeDepth | this.effects.highlighterDepth) !== 0;
    if (isInCode || (ownStyle & Effect.KindBits) === Kind.CodeBlock) {
      const style = isInCode ? ownStyle & ~Effect.Quoted : ownStyle;
      return this.effects.patternEffects.withPlaceInCode(
        style,
        tag,
        attributes,
        stack.tagAt(stack.depth),
        stack.tokenAt(stack.depth),
      );
    }
    const hasRole = (attributes.watched & Watched.Role) !== 0 || this.effects.roles.isInTable;
    return hasRole && pattern === null ? this.effects.roles.withRole(ownStyle, tag, categories, attributes) : ownStyle;
  }

  /** An element starts where the first text would have decided something. @inline */
  private endWaiting(isInlineElement: boolean): void {
    if (!this.flow.quotes.isWaiting && !this.effects.bareListing.isWaiting) return;
    // A mark in front of a block would stand alone on its line.
    if (isInlineElement) this.flow.quotes.mark();
    this.flow.quotes.isWaiting = this.effects.bareListing.isWaiting = false;
    this.effects.choosePath();
  }

  /** @inline */
  private context(): Context {
    if (this.effects.highlighterDepth > 0) return Context.Highlighter;
    if (this.flow.codeDepth > 0) return Context.Code;
    return this.stack.tokenAt(this.stack.depth) & Effect.Frame ? Context.Frame : Context.Prose;
  }

  private openInFormula(style: i32, tag: i32, categories: i32, attributes: Attributes, pattern: Pattern | null): i32 {
    const formula = isFormula(pattern) ? pattern : null;
    if (formula === null && style & Effect.Dropped) return this.effects.apply(Effect.Dropped, attributes);
    const selected = this.effects.selectedDepth === 0 ? style & Effect.Selected : 0;
    if (this.effects.selectedDepth === 0 && selected === 0)
      return this.effects.apply(style & Effect.Dropped, attributes);
    const token = this.effects.apply(selected, attributes) | Effect.Formula;
    this.effects.formulas.open(tag, categories, attributes, formula);
    this.effects.choosePath();
    return token;
  }

  private openWithEffects(ownStyle: i32, attributes: Attributes, pattern: Pattern | null): i32 {
    const flow = this.flow;
    this.effects.formulas.flush();
    if (ownStyle & Effect.Root) this.metadata.readRoot(attributes);
    if (ownStyle & Effect.Base) this.metadata.readBase(attributes);
    const isInCodeBlock = flow.candidates.isInCodeBlock;
    let style =
      pattern === null
        ? ownStyle
        : this.effects.patternEffects.withRole(ownStyle, pattern, this.effects.selectedDepth > 0);
    if (pattern !== null && pattern.role === Role.BareListing && flow.codeDepth === 0) {
      this.effects.bareListing.open(ownLanguage(attributes), this.stack.depth + 1);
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
    return this.effects.apply(style, attributes);
  }
}
