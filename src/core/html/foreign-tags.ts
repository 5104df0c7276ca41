/** What tags open and close inside SVG and MathML, as in the standard's rules for foreign content. */

import { isAnyWord, words } from "../bytes/ascii.js";
import { AttributeName } from "./attribute-name.js";
import { Attributes } from "./attributes.js";
import { Category } from "./categories.js";
import { Boundary, ElementStack } from "./element-stack.js";
import { OpenElements } from "./open-elements.js";
import { tagsOf } from "./tag-names.js";
import * as Tag from "./tags.js";

const MATHML_TEXT = tagsOf("mi mo mn ms mtext");
const COLOR = new AttributeName("color");
const FACE = new AttributeName("face");
const SIZE = new AttributeName("size");
const ENCODING = new AttributeName("encoding");
const HTML_ENCODINGS = words("text/html application/xhtml+xml");
const ENDS_SCOPE = Category.Special | Category.Scope;

export class ForeignTags {
  constructor(
    private readonly stack: ElementStack,
    private readonly elements: OpenElements,
  ) {}

  /** Whether the current element is foreign and takes no HTML children. */
  isInside(): boolean {
    const categories = this.stack.categoriesAt(this.stack.depth);
    return (categories & Category.Foreign) !== 0 && (categories & Category.IntegrationPoint) === 0;
  }

  /** Takes a start tag inside foreign content. Returns false if it is HTML, after closing what it ends. */
  start(tag: i32, categories: i32, attributes: Attributes, isSelfClosing: boolean): boolean {
    const isHtmlFont = tag === Tag.FONT && (attributes.has(COLOR) || attributes.has(FACE) || attributes.has(SIZE));
    if (categories & Category.LeavesForeignContent || isHtmlFont) {
      this.leave();
      return false;
    }
    const depth = this.stack.depth;
    const startsSvg = tag === Tag.SVG && this.stack.tagAt(depth) === Tag.ANNOTATION_XML;
    const space = startsSvg ? Category.Svg : this.stack.categoriesAt(depth) & Category.Foreign;
    this.open(tag, space, attributes, isSelfClosing);
    return true;
  }

  open(tag: i32, namespace: Category, attributes: Attributes, isSelfClosing: boolean): void {
    if (isSelfClosing) this.elements.openAndClose(tag, namespace, attributes);
    else this.elements.open(tag, namespace | foreignCategories(tag, namespace, attributes), attributes);
  }

  /** Takes an end tag while the current element is foreign. Returns false if the rules for HTML should have it. */
  end(tag: i32): boolean {
    if (tag === Tag.BR || tag === Tag.P) {
      this.leave();
      return false;
    }
    const depth = this.stack.findForeign(tag);
    if (!this.stack.reaches(depth, Boundary.Html)) return false;
    this.elements.closeFrom(depth);
    return true;
  }

  private leave(): void {
    while (this.isInside()) this.elements.closeFrom(this.stack.depth);
  }
}

function foreignCategories(tag: i32, namespace: Category, attributes: Attributes): i32 {
  if (namespace === Category.Svg) {
    return tag === Tag.FOREIGN_OBJECT || tag === Tag.DESC || tag === Tag.TITLE
      ? ENDS_SCOPE | Category.IntegrationPoint
      : 0;
  }
  if (tag !== Tag.ANNOTATION_XML) return MATHML_TEXT.includes(tag) ? ENDS_SCOPE | Category.IntegrationPoint : 0;
  const encoding = attributes.get(ENCODING);
  return isAnyWord(encoding.start, encoding.end, HTML_ENCODINGS) ? ENDS_SCOPE | Category.IntegrationPoint : ENDS_SCOPE;
}
