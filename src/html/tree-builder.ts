/** Turns tokens into the starts and ends of elements, recovering as a browser does, but builds no tree. */

import { type Attributes, NO_ATTRIBUTES } from "./attributes.js";
import { BodyTags } from "./body-tags.js";
import { findEither, skipBlanks } from "./byte-search.js";
import { Byte, stringOf, viewOfString } from "./bytes.js";
import { Category, Content, categoriesOf } from "./categories.js";
import { Boundary, type ElementStack } from "./element-stack.js";
import { ForeignTags } from "./foreign-tags.js";
import { OpenElements } from "./open-elements.js";
import { RawText } from "./raw-text.js";
import { TableTags } from "./table-tags.js";
import { tagsOf } from "./tag-names.js";
import type { TokenSink } from "./token-sink.js";
import type { TreeHandler } from "./tree-handler.js";

const [HTML, HEAD, BODY, FRAMESET, TEMPLATE] = tagsOf("html head body frameset template");
const [P, BR, FORM, SELECT, TABLE, SVG, MATH] = tagsOf("p br form select table svg math");

const REPLACEMENT_CHARACTER = viewOfString("\ufffd");
const XHTML_DECLARATION = /^<(\?xml\s|!doctype[^>]*xhtml)/i;

/** States in which a token needs more than the usual steps. While none holds, one test covers them all. */
const enum Care {
  BeforeBody = 1,
  /** Inside `svg` or `math`, or not yet known to have left. */
  Foreign = 2,
  RawText = 4,
  /** A line feed here is not content. */
  SkipLineFeed = 8,
  SkipCarriageReturn = 16,
  SkipNewline = SkipLineFeed | SkipCarriageReturn,
}

export class TreeBuilder implements TokenSink {
  /** Says how the bytes after the last start tag are to be read. */
  readonly rawText = new RawText();
  private readonly elements: OpenElements;
  private readonly body: BodyTags;
  private readonly tables: TableTags;
  private readonly foreign: ForeignTags;
  private care: number = Care.BeforeBody;
  private isXhtml = false;
  /** Without a doctype, a table may stand inside a paragraph. */
  private hasDoctype = false;
  private hasOpenForm = false;

  /** The scanner fills `attributes` before each `startTag`. */
  constructor(
    private readonly stack: ElementStack,
    private readonly attributes: Attributes,
    private readonly handler: TreeHandler,
  ) {
    this.elements = new OpenElements(stack, handler);
    this.body = new BodyTags(stack, this.elements);
    this.tables = new TableTags(stack, this.elements);
    this.foreign = new ForeignTags(stack, this.elements);
  }

  begin(isXhtml: boolean): void {
    this.elements.clear();
    this.rawText.begin(Content.Markup, 0);
    this.care = Care.BeforeBody;
    this.isXhtml = isXhtml;
    this.hasDoctype = false;
    this.hasOpenForm = false;
  }

  end(): void {
    this.elements.closeInside(0);
  }

  startTag(tag: number, isSelfClosing: boolean): boolean {
    const categories = categoriesOf(tag);
    // Most tags close nothing. One test says so, where a test for each category would often be mispredicted.
    const closers =
      Category.OwnStart |
      ((-this.stack.find(tag) >> 31) & Category.ClosesItsLike) |
      ((-this.stack.find(P) >> 31) & Category.ClosesParagraph);
    if ((this.care | this.elements.interrupted.length | (categories & closers)) !== 0) {
      if (this.takesStart(tag, categories, isSelfClosing)) return false;
    }
    if (categories & Category.Void || (isSelfClosing === true && this.isXhtml && tag !== TABLE)) {
      this.elements.openAndClose(tag, categories, this.attributes);
      return false;
    }
    this.elements.open(tag, categories, this.attributes);
    return (categories & (Category.ContentBits | Category.SkipsNewline)) !== 0 && this.startContent(tag, categories);
  }

  endTag(tag: number): void {
    const stack = this.stack;
    this.care &= ~(Care.RawText | Care.SkipNewline);
    if (stack.endsSimply(tag) && this.elements.interrupted.length === 0) {
      const depth = stack.depth;
      this.handler.close(stack.pop(), depth, false);
    } else {
      this.endOutOfTurn(tag);
    }
  }

  text(view: DataView, start: number, end: number): void {
    if ((this.care | this.elements.interrupted.length) === 0) this.handler.text(view, start, end);
    else this.unusualText(view, start, end);
  }

  ignoresBlanks(): boolean {
    return ((this.care & Care.Foreign) | this.elements.interrupted.length) === 0 && this.handler.ignoresBlanks();
  }

  comment(view: DataView, start: number, end: number): void {
    this.care &= ~Care.SkipNewline;
    if (this.stack.depth > 0) return;
    const declaration = stringOf(view, start, Math.min(end, start + 128), "latin1");
    this.isXhtml ||= XHTML_DECLARATION.test(declaration);
    this.hasDoctype ||= /^<!doctype/i.test(declaration);
  }

  /** Whether `<![CDATA[` starts a section of text here, and not a comment. */
  allowsCData(): boolean {
    return this.stack.isIn(Category.Foreign);
  }

  /** Returns whether the element holds raw text. */
  private startContent(tag: number, categories: number): boolean {
    if (categories & Category.SkipsNewline) this.care |= Care.SkipNewline;
    if (!(categories & Category.ContentBits)) return false;
    this.care |= Care.RawText;
    this.rawText.begin(categories & Category.ContentBits, tag);
    return true;
  }

  /** Returns whether the tag is dealt with. If not, the way is clear to open it. */
  private takesStart(tag: number, categories: number, isSelfClosing: boolean): boolean {
    this.care &= ~Care.SkipNewline;
    if (this.care & Care.Foreign) {
      if (!this.foreign.isInside()) this.noteIfForeignEnded();
      else if (this.foreign.start(tag, categories, this.attributes, isSelfClosing)) return true;
    }
    if (this.care & Care.BeforeBody && this.takesStartBeforeBody(tag, categories)) return true;
    const mayClose = categories & (Category.OwnStart | Category.ClosesItsLike | Category.ClosesParagraph);
    if (mayClose && this.takesOwnStart(tag, categories, isSelfClosing)) return true;
    if (this.elements.interrupted.length > 0 && !(categories & Category.Special)) this.elements.reopenFormatting();
    return false;
  }

  private takesStartBeforeBody(tag: number, categories: number): boolean {
    const { stack, elements, attributes } = this;
    if (stack.find(TEMPLATE) > 0) return false;
    if (tag === HTML) {
      this.isXhtml ||= attributes.get("xmlns") === "http://www.w3.org/1999/xhtml";
      if (stack.depth === 0) elements.open(HTML, categories, attributes);
      return true;
    }
    if (stack.depth === 0) elements.openImplied(HTML);
    if (tag === HEAD || categories & Category.Metadata) {
      if (stack.depth === 1) elements.open(HEAD, categoriesOf(HEAD), tag === HEAD ? attributes : NO_ATTRIBUTES);
      return tag === HEAD;
    }
    this.startBody(tag === BODY ? attributes : NO_ATTRIBUTES);
    return tag === BODY;
  }

  private startBody(attributes: Attributes): void {
    if (this.stack.depth === 0) this.elements.openImplied(HTML);
    this.elements.closeInside(1);
    this.elements.open(BODY, categoriesOf(BODY), attributes);
    this.care &= ~Care.BeforeBody;
  }

  private takesOwnStart(tag: number, categories: number, isSelfClosing: boolean): boolean {
    const { stack, elements, attributes, body, tables } = this;
    if (categories & Category.TablePart) {
      if (!tables.start(tag, categories, attributes)) this.handler.strayTableTag(tag);
      return true;
    }
    switch (tag) {
      case SVG:
      case MATH:
        if (elements.interrupted.length > 0) elements.reopenFormatting();
        this.care |= Care.Foreign;
        this.foreign.open(tag, tag === SVG ? Category.Svg : Category.MathMl, attributes, isSelfClosing);
        return true;
      case TABLE:
        if (tables.isBetweenCells()) tables.end(TABLE);
        if (this.hasDoctype) body.closeParagraph();
        return false;
      case FORM:
        return this.takesForm(categories);
      case SELECT:
        return body.closeWithin(stack.find(SELECT), Boundary.Scope);
      case BODY:
        // A browser adds a late body tag's attributes to the body. An inner body lets selectors see them.
        if (stack.depth === 2) elements.open(BODY, categories, attributes);
        return true;
      case HTML:
      case HEAD:
      case FRAMESET:
        return true;
      default:
        body.makeWayFor(tag, categories);
        return false;
    }
  }

  private takesForm(categories: number): boolean {
    if (this.stack.find(TEMPLATE) === 0) {
      if (this.hasOpenForm) return true;
      this.hasOpenForm = true;
    }
    if (!this.tables.isBetweenCells()) {
      this.body.closeParagraph();
      return false;
    }
    this.elements.openAndClose(FORM, categories, this.attributes);
    return true;
  }

  /** An end tag that does not simply name the current element. */
  private endOutOfTurn(tag: number): void {
    if (this.stack.isIn(Category.Foreign) && this.foreign.end(tag)) return;
    const categories = categoriesOf(tag);
    if (tag === BR) {
      this.attributes.clear();
      this.startTag(BR, false);
    } else if (categories & Category.TablePart || tag === TABLE) {
      if (!this.tables.end(tag)) this.handler.strayTableTag(tag);
    } else if (tag === FORM) {
      this.endForm();
    } else if (tag !== BODY && tag !== HTML && (tag !== P || !(this.care & Care.BeforeBody))) {
      this.body.end(tag, categories);
    }
  }

  /** Unlike other end tags, this one leaves the elements inside the form open. */
  private endForm(): void {
    const stack = this.stack;
    const depth = stack.find(FORM);
    if (stack.find(TEMPLATE) === 0) this.hasOpenForm = false;
    if (!stack.reaches(depth, Boundary.Scope)) return;
    this.body.closeImplied(0);
    if (depth === stack.depth) this.elements.closeFrom(depth);
    else if (depth < stack.depth) stack.retire(depth);
  }

  private unusualText(view: DataView, textStart: number, end: number): void {
    let start = this.care & Care.SkipNewline ? this.skipNewline(view, textStart, end) : textStart;
    if (this.care & Care.Foreign) this.noteIfForeignEnded();
    const keepsNul = this.care & Care.RawText || this.foreign.isInside();
    if (keepsNul) {
      if (!this.handler.ignoresText()) this.textWithVisibleNul(view, start, end);
      return;
    }
    if (this.care & Care.BeforeBody && this.stack.find(TEMPLATE) === 0) {
      start = skipBlanks(view, start, end);
      if (start < end) this.startBody(NO_ATTRIBUTES);
    }
    if (start === end) return;
    if (this.elements.interrupted.length > 0) this.elements.reopenFormatting();
    this.handler.text(view, start, end);
  }

  private skipNewline(view: DataView, textStart: number, end: number): number {
    let start = textStart;
    if (this.care & Care.SkipCarriageReturn && view.getUint8(start) === Byte.CarriageReturn) start++;
    this.care &= ~Care.SkipCarriageReturn;
    if (start === end) return start;
    this.care &= ~Care.SkipLineFeed;
    return view.getUint8(start) === Byte.LineFeed ? start + 1 : start;
  }

  /** Raw text and foreign content show NUL as U+FFFD. Elsewhere it is left for the handler to drop. */
  private textWithVisibleNul(view: DataView, textStart: number, end: number): void {
    for (let start = textStart; start < end; start++) {
      const nul = findEither(view, Byte.Nul, Byte.Nul, start, end);
      if (nul > start) this.handler.text(view, start, nul);
      if (nul < end) this.handler.text(REPLACEMENT_CHARACTER, 0, REPLACEMENT_CHARACTER.byteLength);
      start = nul;
    }
  }

  private noteIfForeignEnded(): void {
    if (this.stack.findForeign(SVG) === 0 && this.stack.findForeign(MATH) === 0) this.care &= ~Care.Foreign;
  }
}
