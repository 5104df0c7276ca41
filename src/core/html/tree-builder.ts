/** Turns tokens into the starts and ends of elements, recovering as a browser does, but builds no tree. */

import { Byte, includes, isWhitespace, startsWith } from "../bytes/ascii.js";
import { bit, min } from "../bytes/numbers.js";
import { literal } from "../bytes/span.js";
import { byteAt, findByte, skipBlanks } from "../target.js";
import { AttributeName } from "./attribute-name.js";
import { Attributes, NO_ATTRIBUTES } from "./attributes.js";
import { BodyTags } from "./body-tags.js";
import { Category, Content, categoriesOf } from "./categories.js";
import { Dispatcher } from "./dispatcher.js";
import { Boundary, ElementStack } from "./element-stack.js";
import { ForeignTags } from "./foreign-tags.js";
import { OpenElements } from "./open-elements.js";
import { RawText } from "./raw-text.js";
import { TableTags } from "./table-tags.js";
import * as Tag from "./tags.js";
import { TreeHandler } from "./tree-handler.js";

const REPLACEMENT_CHARACTER = literal("\ufffd");
const XMLNS = new AttributeName("xmlns");
const XHTML_NAMESPACE = literal("http://www.w3.org/1999/xhtml");
const LONGEST_DECLARATION = 128;

/** States in which a token needs more than the usual steps. While none holds, one test covers them all. */
const enum SlowPath {
  BeforeBody = 1,
  /** Inside `svg` or `math`, or not yet known to have left. */
  Foreign = 2,
  RawText = 4,
  /** A line feed here is not content. */
  SkipLineFeed = 8,
  SkipCarriageReturn = 16,
  SkipNewline = SkipLineFeed | SkipCarriageReturn,
}

export class TreeBuilder {
  /** Says how the bytes after the last start tag are to be read. */
  readonly rawText: RawText = new RawText();
  private readonly events: Dispatcher;
  private readonly elements: OpenElements;
  private readonly body: BodyTags;
  private readonly tables: TableTags;
  private readonly foreign: ForeignTags;
  private slowPath: i32 = SlowPath.BeforeBody;
  private isXhtml: boolean = false;
  /** Without a doctype, a table may stand inside a paragraph. */
  private hasDoctype: boolean = false;
  private hasOpenForm: boolean = false;

  /** The tokenizer fills `attributes` before each `startTag`. */
  constructor(
    private readonly stack: ElementStack,
    private readonly attributes: Attributes,
    private readonly handler: TreeHandler,
  ) {
    const events = new Dispatcher(handler);
    const elements = new OpenElements(stack, events);
    this.events = events;
    this.elements = elements;
    this.body = new BodyTags(stack, elements);
    this.tables = new TableTags(stack, elements);
    this.foreign = new ForeignTags(stack, elements);
  }

  begin(isXhtml: boolean): void {
    this.elements.clear();
    this.rawText.begin(Content.Markup, 0);
    this.slowPath = SlowPath.BeforeBody;
    this.isXhtml = isXhtml;
    this.hasDoctype = false;
    this.hasOpenForm = false;
  }

  end(): void {
    this.elements.closeInside(0);
  }

  /** @inline */
  startTag(tag: i32, isSelfClosing: boolean): void {
    const categories = categoriesOf(tag);
    // Most tags close nothing. One test says so, where a test for each category would often be mispredicted.
    const closers =
      Category.OwnStart |
      (bit(this.stack.find(tag) > 0) * Category.ClosesItsLike) |
      (bit(this.stack.find(Tag.P) > 0) * Category.ClosesParagraph);
    const isSlow = (this.slowPath | (categories & closers)) !== 0 || this.elements.hasFormattingToReconstruct;
    if (isSlow && this.takesStart(tag, categories, isSelfClosing)) return;
    if (categories & Category.Void || (isSelfClosing && this.isXhtml && tag !== Tag.TABLE)) {
      this.elements.openAndClose(tag, categories, this.attributes);
    } else {
      this.elements.open(tag, categories, this.attributes);
      if (categories & (Category.ContentBits | Category.SkipsNewline)) this.startContent(tag, categories);
    }
  }

  /** @inline */
  endTag(tag: i32): void {
    const stack = this.stack;
    this.slowPath &= ~(SlowPath.RawText | SlowPath.SkipNewline);
    if (stack.endsSimply(tag) && !this.elements.hasFormattingToReconstruct) {
      const depth = stack.depth;
      this.events.close(stack.pop(), depth, false);
    } else {
      this.endOutOfTurn(tag);
    }
  }

  /** @inline */
  text(start: i32, end: i32): void {
    if (this.slowPath === 0 && !this.elements.hasFormattingToReconstruct) this.events.text(start, end);
    else this.textSlow(start, end);
  }

  /** @inline */
  ignoresBlanks(): boolean {
    if (this.slowPath & SlowPath.Foreign || this.elements.hasFormattingToReconstruct) return false;
    return this.events.ignoresBlanks();
  }

  /** A comment, doctype or processing instruction, from its `<` to after its `>`. */
  comment(start: i32, end: i32): void {
    this.slowPath &= ~SlowPath.SkipNewline;
    if (this.stack.depth > 0) return;
    const isDoctype = startsWith(start, end, "<!doctype");
    const isXml = startsWith(start, end, "<?xml") && isWhitespace(byteAt(start + "<?xml".length));
    if (isDoctype) this.hasDoctype = true;
    if (isXml || (isDoctype && includes(start, min(end, start + LONGEST_DECLARATION), "xhtml"))) this.isXhtml = true;
  }

  /** Whether `<![CDATA[` starts a section of text here, and not a comment. */
  allowsCData(): boolean {
    return this.stack.isIn(Category.Foreign);
  }

  private startContent(tag: i32, categories: i32): void {
    if (categories & Category.SkipsNewline) this.slowPath |= SlowPath.SkipNewline;
    if (!(categories & Category.ContentBits)) return;
    this.slowPath |= SlowPath.RawText;
    this.rawText.begin(categories & Category.ContentBits, tag);
  }

  /** Returns whether the tag is dealt with. If not, the way is clear to open it. */
  private takesStart(tag: i32, categories: i32, isSelfClosing: boolean): boolean {
    this.slowPath &= ~SlowPath.SkipNewline;
    if (this.slowPath & SlowPath.Foreign) {
      if (!this.foreign.isInside()) this.noteIfForeignEnded();
      else if (this.foreign.start(tag, categories, this.attributes, isSelfClosing)) return true;
    }
    if (this.slowPath & SlowPath.BeforeBody && this.takesStartBeforeBody(tag, categories)) return true;
    const mayClose = categories & (Category.OwnStart | Category.ClosesItsLike | Category.ClosesParagraph);
    if (mayClose && this.takesOwnStart(tag, categories, isSelfClosing)) return true;
    if (!(categories & Category.Special)) this.elements.reconstructFormatting();
    return false;
  }

  private takesStartBeforeBody(tag: i32, categories: i32): boolean {
    const stack = this.stack;
    const elements = this.elements;
    const attributes = this.attributes;
    if (stack.find(Tag.TEMPLATE) > 0) return false;
    if (tag === Tag.HTML) {
      if (attributes.get(XMLNS).equals(XHTML_NAMESPACE)) this.isXhtml = true;
      if (stack.depth === 0) elements.open(Tag.HTML, categories, attributes);
      return true;
    }
    if (stack.depth === 0) elements.openImplied(Tag.HTML);
    if (tag === Tag.HEAD || categories & Category.Metadata) {
      if (stack.depth === 1)
        elements.open(Tag.HEAD, categoriesOf(Tag.HEAD), tag === Tag.HEAD ? attributes : NO_ATTRIBUTES);
      return tag === Tag.HEAD;
    }
    this.startBody(tag === Tag.BODY ? attributes : NO_ATTRIBUTES);
    return tag === Tag.BODY;
  }

  private startBody(attributes: Attributes): void {
    if (this.stack.depth === 0) this.elements.openImplied(Tag.HTML);
    this.elements.closeInside(1);
    this.elements.open(Tag.BODY, categoriesOf(Tag.BODY), attributes);
    this.slowPath &= ~SlowPath.BeforeBody;
  }

  private takesOwnStart(tag: i32, categories: i32, isSelfClosing: boolean): boolean {
    const stack = this.stack;
    const elements = this.elements;
    const attributes = this.attributes;
    const body = this.body;
    const tables = this.tables;
    if (categories & Category.TablePart) {
      if (!tables.start(tag, categories, attributes)) this.handler.strayTableTag(tag);
      return true;
    }
    switch (tag) {
      case Tag.SVG:
      case Tag.MATH:
        elements.reconstructFormatting();
        this.slowPath |= SlowPath.Foreign;
        this.foreign.open(tag, tag === Tag.SVG ? Category.Svg : Category.MathMl, attributes, isSelfClosing);
        return true;
      case Tag.TABLE:
        if (tables.isBetweenCells()) tables.end(Tag.TABLE);
        if (this.hasDoctype) body.closeParagraph();
        return false;
      case Tag.FORM:
        return this.takesForm(categories);
      case Tag.SELECT:
        return body.closeWithin(stack.find(Tag.SELECT), Boundary.Scope);
      case Tag.BODY:
        // A browser adds a late body tag's attributes to the body. An inner body lets selectors see them.
        if (stack.depth === 2) elements.open(Tag.BODY, categories, attributes);
        return true;
      case Tag.HTML:
      case Tag.HEAD:
      case Tag.FRAMESET:
        return true;
      default:
        body.makeWayFor(tag, categories);
        return false;
    }
  }

  private takesForm(categories: i32): boolean {
    if (this.stack.find(Tag.TEMPLATE) === 0) {
      if (this.hasOpenForm) return true;
      this.hasOpenForm = true;
    }
    if (!this.tables.isBetweenCells()) {
      this.body.closeParagraph();
      return false;
    }
    this.elements.openAndClose(Tag.FORM, categories, this.attributes);
    return true;
  }

  /** An end tag that does not simply name the current element. */
  private endOutOfTurn(tag: i32): void {
    if (this.stack.isIn(Category.Foreign) && this.foreign.end(tag)) return;
    const categories = categoriesOf(tag);
    if (tag === Tag.BR) {
      this.attributes.clear();
      this.startTag(Tag.BR, false);
    } else if (categories & Category.TablePart || tag === Tag.TABLE) {
      if (!this.tables.end(tag)) this.handler.strayTableTag(tag);
    } else if (tag === Tag.FORM) {
      this.endForm();
    } else if (tag !== Tag.BODY && tag !== Tag.HTML && (tag !== Tag.P || !(this.slowPath & SlowPath.BeforeBody))) {
      this.body.end(tag, categories);
    }
  }

  /** Unlike other end tags, this one leaves the elements inside the form open. */
  private endForm(): void {
    const stack = this.stack;
    const depth = stack.find(Tag.FORM);
    if (stack.find(Tag.TEMPLATE) === 0) this.hasOpenForm = false;
    if (!stack.reaches(depth, Boundary.Scope)) return;
    this.body.closeImplied(0);
    if (depth === stack.depth) this.elements.closeFrom(depth);
    else if (depth < stack.depth) stack.endInPlace(depth);
  }

  private textSlow(textStart: i32, end: i32): void {
    let start = this.slowPath & SlowPath.SkipNewline ? this.skipNewline(textStart, end) : textStart;
    if (this.slowPath & SlowPath.Foreign) this.noteIfForeignEnded();
    const keepsNul = (this.slowPath & SlowPath.RawText) !== 0 || this.foreign.isInside();
    if (keepsNul) {
      if (!this.handler.ignoresText()) this.textWithVisibleNul(start, end);
      return;
    }
    if (this.slowPath & SlowPath.BeforeBody && this.stack.find(Tag.TEMPLATE) === 0) {
      start = skipBlanks(start, end);
      if (start < end) this.startBody(NO_ATTRIBUTES);
    }
    if (start === end) return;
    this.elements.reconstructFormatting();
    this.handler.text(start, end);
  }

  private skipNewline(textStart: i32, end: i32): i32 {
    let start = textStart;
    if (this.slowPath & SlowPath.SkipCarriageReturn && byteAt(start) === Byte.CarriageReturn) start++;
    this.slowPath &= ~SlowPath.SkipCarriageReturn;
    if (start === end) return start;
    this.slowPath &= ~SlowPath.SkipLineFeed;
    return byteAt(start) === Byte.LineFeed ? start + 1 : start;
  }

  /** Raw text and foreign content show NUL as U+FFFD. Elsewhere it is left for the handler to drop. */
  private textWithVisibleNul(textStart: i32, end: i32): void {
    for (let start = textStart; start < end; start++) {
      const nul = findByte(Byte.Nul, start, end);
      if (nul > start) this.handler.text(start, nul);
      if (nul < end) this.handler.text(REPLACEMENT_CHARACTER.start, REPLACEMENT_CHARACTER.end);
      start = nul;
    }
  }

  private noteIfForeignEnded(): void {
    if (this.stack.findForeign(Tag.SVG) === 0 && this.stack.findForeign(Tag.MATH) === 0)
      this.slowPath &= ~SlowPath.Foreign;
  }
}
