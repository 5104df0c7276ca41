/** What tags open and close inside SVG and MathML, as in the standard's rules for foreign content. */

import type { Attributes } from "./attributes.js";
import { Category } from "./categories.js";
import { Boundary, type ElementStack } from "./element-stack.js";
import type { OpenElements } from "./open-elements.js";
import { tagsOf } from "./tag-names.js";

const [SVG, FONT, BR, P, ANNOTATION_XML] = tagsOf("svg font br p annotation-xml");
const [FOREIGN_OBJECT, DESC, TITLE] = tagsOf("foreignobject desc title");
const MATHML_TEXT = tagsOf("mi mo mn ms mtext");
const WALL = Category.Special | Category.Scope;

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
  start(tag: number, categories: number, attributes: Attributes, isSelfClosing: boolean): boolean {
    const isHtmlFont = tag === FONT && ["color", "face", "size"].some((name) => attributes.has(name));
    if (categories & Category.LeavesForeignContent || isHtmlFont) {
      this.leave();
      return false;
    }
    const { depth } = this.stack;
    const startsSvg = tag === SVG && this.stack.tagAt(depth) === ANNOTATION_XML;
    const namespace = startsSvg ? Category.Svg : this.stack.categoriesAt(depth) & Category.Foreign;
    this.open(tag, namespace, attributes, isSelfClosing);
    return true;
  }

  open(tag: number, namespace: Category, attributes: Attributes, isSelfClosing: boolean): void {
    if (isSelfClosing) this.elements.openAndClose(tag, namespace, attributes);
    else this.elements.open(tag, namespace | foreignCategories(tag, namespace, attributes), attributes);
  }

  /** Takes an end tag while the current element is foreign. Returns false if the rules for HTML should have it. */
  end(tag: number): boolean {
    if (tag === BR || tag === P) {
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

function foreignCategories(tag: number, namespace: Category, attributes: Attributes): number {
  if (namespace === Category.Svg) {
    return tag === FOREIGN_OBJECT || tag === DESC || tag === TITLE ? WALL | Category.IntegrationPoint : 0;
  }
  if (tag !== ANNOTATION_XML) return MATHML_TEXT.includes(tag) ? WALL | Category.IntegrationPoint : 0;
  const holdsHtml = /^(text\/html|application\/xhtml\+xml)$/i.test(attributes.get("encoding") ?? "");
  return holdsHtml ? WALL | Category.IntegrationPoint : WALL;
}
