/** Decides what each element means for the text. Most events take a short way here, and the rest are passed on. */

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
import { findEither } from "../target.js";
import { openElement } from "./attribute-rules.js";
import { ElementOpener } from "./element-opener.js";
import { Effect, stylesFor } from "./element-table.js";
import { mayStandForText } from "./images.js";
import { OpenEffects, SlowPath } from "./open-effects.js";
import { PageMetadata } from "./page-metadata.js";
import { Prose } from "./prose.js";
import { Selection, SHOWN } from "./selection.js";
import { TextFlow } from "./text-flow.js";
import { WordBoundary } from "./word-boundary.js";
import { isInline, Kind, PageWriter } from "./writer.js";

/** Only the user's choices follow a formatting element into the next block. Unclosed `code` does not. */
const REOPENED = Effect.Dropped | Effect.Selected | Token.Reopens;

const TYPE = new AttributeName("type");

export class TextRules implements TreeHandler {
  readonly boundary: WordBoundary;
  private readonly styles: Int32Array;
  private readonly flow: TextFlow;
  private readonly prose: Prose;
  private readonly effects: OpenEffects;
  private readonly opener: ElementOpener;
  private readonly isRich: boolean;

  constructor(
    options: i32,
    private readonly stack: ElementStack,
    private readonly selection: Selection,
    private readonly metadata: PageMetadata,
    writer: PageWriter,
  ) {
    const flow = new TextFlow(writer, (options & Option.KeepNewlines) !== 0);
    const effects = new OpenEffects(options, stack, selection, metadata, flow);
    this.styles = stylesFor(writer.isRich(), (options & Option.CellsAsLines) !== 0, (options & Option.Links) !== 0);
    this.isRich = writer.isRich();
    this.flow = flow;
    this.prose = flow.prose;
    this.boundary = flow.prose.boundary;
    this.effects = effects;
    this.opener = new ElementOpener(stack, metadata, flow, effects, writer.isRich());
  }

  get hasSelected(): boolean {
    return this.effects.hasSelected;
  }

  begin(): void {
    this.metadata.begin();
    this.flow.begin();
    this.opener.begin();
    this.effects.begin();
  }

  end(): void {
    this.effects.formulas.flush();
    this.flow.end();
  }

  open(tag: i32, categories: i32, attributes: Attributes, depth: i32): i32 {
    const key = keyOf(tag, (categories & Category.Foreign) !== 0);
    const style = key < this.styles.length ? this.styles[key] : 0;
    const reasons = this.effects.slowPath | attributes.watched | (style & ~Effect.KindBits) | bit(this.selection.isOn);
    if (reasons !== 0 || (tag === Tag.A && this.isInHeading())) {
      return this.openOther(style, tag, categories, attributes, depth);
    }
    this.boundary.open(tag, attributes, depth, style === Kind.Block || style === Kind.Break);
    if (style !== Kind.Inline) this.prose.open(style, 0);
    return style;
  }

  reopen(tag: i32, token: i32, depth: i32): i32 {
    this.selection.match(tag, NO_ATTRIBUTES, depth);
    if (this.effects.droppedDepth > 0) return Effect.Unseen;
    this.boundary.open(tag, NO_ATTRIBUTES, depth, false);
    return this.effects.apply(token & REOPENED, NO_ATTRIBUTES);
  }

  /** @inline */
  close(token: i32, depth: i32, isCrossed: boolean): void {
    if (((this.effects.slowPath & ~SlowPath.Unselected) | (token & ~Effect.KindBits)) !== 0)
      this.closeOther(token, depth, isCrossed);
    else if (token !== Kind.Inline) this.prose.close(token);
    this.boundary.close(depth, isCrossed);
  }

  text(start: i32, end: i32): void {
    if (this.effects.slowPath === 0) this.prose.text(start, end);
    else this.textOther(start, end);
  }

  /** @inline */
  ignoresBlanks(): boolean {
    return this.effects.slowPath === 0 ? this.prose.ignoresBlanks : this.ignoresText();
  }

  ignoresText(): boolean {
    const effects = this.effects;
    return (
      (effects.slowPath & (SlowPath.Dropped | SlowPath.Unselected)) !== 0 &&
      !this.metadata.isInTitle &&
      !effects.unshown.isReading
    );
  }

  /** A browser would glue the cells of a row that has lost its table. */
  strayTableTag(tag: i32): void {
    const effects = this.effects;
    if (effects.droppedDepth > 0 || effects.formulas.isOpen || this.flow.codeDepth > 0) return;
    effects.formulas.flush();
    this.flow.breakLine(tag === Tag.TD || tag === Tag.TH ? Kind.Apart : Kind.Block);
  }

  private openOther(tableStyle: i32, tag: i32, categories: i32, attributes: Attributes, depth: i32): i32 {
    const effects = this.effects;
    let style = tableStyle;
    if (this.selection.isOn && effects.droppedDepth === 0) {
      const match = this.selection.match(tag, attributes, depth);
      const dropped = this.selection.dropped(style, match, attributes);
      if (dropped !== SHOWN && !this.opener.isHiddenForm(match, tag, attributes)) {
        return this.opener.openDropped(dropped, attributes);
      }
      if (match & Effect.Selected) style |= Effect.Selected | Token.Reopens;
    }
    if (effects.droppedDepth > 0) return Effect.Unseen | (isInline(style & Effect.KindBits) ? 0 : Kind.Block);
    this.boundary.open(tag, attributes, depth, style === Kind.Block || style === Kind.Break);
    if (tag === Tag.A && this.isInHeading()) style = effects.patternEffects.withPlaceInHeading(style, attributes);
    else if (style === Effect.AltText && !(attributes.watched & Watched.Class) && !mayStandForText(attributes))
      style = Kind.Inline;
    // No pattern knows a cell by its tag alone.
    else if (tag === Tag.TD && attributes.isEmpty) style &= ~Effect.Examined;
    if (
      effects.slowPath === 0 &&
      (style === Effect.Dropped || tag === Tag.SCRIPT) &&
      this.dropsSimply(style, attributes)
    ) {
      effects.droppedDepth = 1;
      effects.slowPath = SlowPath.Dropped;
      return Effect.Dropped;
    }
    if ((effects.slowPath | attributes.watched) === 0 && (style & ~Effect.KindBits) === Effect.Detailed) {
      openElement(this.prose, style, attributes);
      return style & Effect.KindBits;
    }
    if (((effects.slowPath & ~SlowPath.Unselected) | attributes.watched | (style & ~Effect.KindBits)) !== 0) {
      return this.opener.open(style, tag, categories, attributes);
    }
    if (style !== Kind.Inline) this.prose.open(style, 0);
    return style;
  }

  private closeOther(token: i32, depth: i32, isCrossed: boolean): void {
    const effects = this.effects;
    if (token === Effect.Dropped && effects.slowPath === SlowPath.Dropped && !isCrossed && !this.isRich) {
      if (--effects.droppedDepth === 0) effects.slowPath = 0;
    } else if (token !== Kind.Inline || effects.slowPath !== SlowPath.Code) {
      effects.close(token, depth, isCrossed);
    }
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

  private textOther(start: i32, end: i32): void {
    const isCleanCode =
      this.effects.slowPath === SlowPath.Code && findEither(Byte.CarriageReturn, Byte.Nul, start, end) === end;
    if (isCleanCode && !this.stack.isIn(Category.TableFrame)) this.prose.code(start, end);
    else this.effects.text(start, end);
  }
}
