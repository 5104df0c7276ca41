/** Gathers the forms in which a page carries one formula, and gives out the best: TeX, else MathML, else what is drawn. */

import type { Attributes } from "../html/attributes.js";
import { stringOf } from "../html/bytes.js";
import { Category } from "../html/categories.js";
import { tagsOf } from "../html/tag-names.js";
import { type Markup, Role } from "./published-markup.js";

const [MATH, ANNOTATION, ANNOTATION_XML, MPHANTOM, MSPACE] = tagsOf("math annotation annotation-xml mphantom mspace");
const [MSUP, MSUBSUP, MFRAC, MTR, MTD, MJX_MATH] = tagsOf("msup msubsup mfrac mtr mtd mjx-math");
const TEX_ENCODING = /tex(?!t)/i;
/** MediaWiki wraps every formula so. It says how to draw it, and is no part of it. */
const STYLE_WRAPPER = /^\{\\(?:display|text)style (.*)\}$/;

/** Jekyll and others wrap a script's source so, for XML parsers. */
const CDATA_MARKS = /%? ?<!\[CDATA\[|%? ?\]\]>/g;

/** Where an element's text goes. */
const enum Form {
  Source,
  MathMl,
  Drawing,
  Preview,
  None,
}

interface Part {
  form: Form;
  tag: number;
  children: number;
}

export interface FormulaTarget {
  formula(tex: string, isDisplayed: boolean): void;
  /** Text with no source. */
  plainFormula(text: string, isDisplayed: boolean): void;
}

export class FormulaCollector {
  /** A formula is open, or has ended and may be followed by a better form of itself. */
  isActive = false;
  private readonly parts: Part[] = [];
  private forms = ["", "", "", "", ""];
  private role = Role.Formula;
  private isDisplayed = false;
  private isFollowedBySpace = false;

  constructor(private readonly target: FormulaTarget) {}

  get isOpen(): boolean {
    return this.parts.length > 0;
  }

  clear(): void {
    this.parts.length = 0;
    this.forms = ["", "", "", "", ""];
    this.isActive = this.isDisplayed = this.isFollowedBySpace = false;
  }

  /** Call for an element with a formula's role, and for every element inside it. */
  open(tag: number, categories: number, attributes: Attributes, markup: Markup | undefined): void {
    const parent = this.parts.at(-1);
    if (parent === undefined && markup !== undefined) {
      const isBetterForm = this.role >= Role.FormulaPreview && markup.role > this.role;
      if (!isBetterForm) this.flush();
      this.role = markup.role;
      this.isActive = true;
      this.isFollowedBySpace = false;
    }
    let form = parent?.form ?? (markup?.role === Role.FormulaPreview ? Form.Preview : Form.Drawing);
    if (form !== Form.None) {
      this.isDisplayed ||= markup?.isDisplayed === true;
      const isRoot = tag === MATH || tag === MJX_MATH;
      const source = (markup?.source && attributes.get(markup.source)) || (isRoot && attributes.get("data-latex"));
      if (source && this.forms[Form.Source] === "") this.forms[Form.Source] = source;
      if (markup?.role === Role.FormulaSource) form = this.restart(Form.Source);
      else if (categories & Category.MathMl) form = this.openMathMl(tag, attributes, parent);
    }
    this.parts.push({ form, tag, children: 0 });
  }

  close(): void {
    this.parts.pop();
    if (!this.isOpen && this.role !== Role.FormulaPreview && this.role !== Role.FormulaRendering) this.flush();
  }

  text(view: DataView, start: number, end: number): void {
    const { form } = this.parts[this.parts.length - 1];
    if (form !== Form.None) this.forms[form] += stringOf(view, start, end);
  }

  /** Whitespace after a formula that has ended. It does not part the formula from a better form. */
  space(): void {
    this.isFollowedBySpace = true;
  }

  /** Gives out the formula, if there is one. */
  flush(): void {
    if (!this.isActive) return;
    const { isDisplayed, isFollowedBySpace, forms } = this;
    this.clear();
    const tex = oneLine(forms[Form.Source]);
    if (tex !== "") {
      this.target.formula(tex, isDisplayed);
    } else {
      const text =
        forms.slice(Form.MathMl).find((form) => form.trim() !== "") ?? forms[Form.MathMl] + forms[Form.Drawing];
      this.target.plainFormula(text, isDisplayed);
    }
    if (isFollowedBySpace) this.target.plainFormula(" ", false);
  }

  private restart(form: Form): Form {
    this.forms[form] = "";
    return form;
  }

  private openMathMl(tag: number, attributes: Attributes, parent: Part | undefined): Form {
    if (tag === ANNOTATION) {
      // One inside the formula describes only a part of it.
      const isWhole = this.parts.at(-2)?.tag === MATH || parent?.tag === MATH;
      return isWhole && TEX_ENCODING.test(attributes.get("encoding") ?? "") ? this.restart(Form.Source) : Form.None;
    }
    if (tag === ANNOTATION_XML || tag === MPHANTOM) return Form.None;
    if (parent !== undefined) this.forms[Form.MathMl] += separator(parent.tag, parent.children++, tag);
    return Form.MathMl;
  }
}

/** What keeps the parts of a formula with no source from running together, as 10 and 3 would into 103. */
function separator(parent: number, index: number, tag: number): string {
  if ((parent === MSUP && index === 1) || (parent === MSUBSUP && index === 2)) return "^";
  if (parent === MFRAC && index === 1) return "/";
  return tag === MTR || tag === MTD || tag === MSPACE ? " " : "";
}

/** A TeX comment would swallow the rest of the formula once the lines are joined. */
function oneLine(tex: string): string {
  const joined = tex
    .replace(CDATA_MARKS, "")
    .replace(/\\[\s\S]|%[^\n]*\n?/g, (match) => (match[0] === "%" && match.endsWith("\n") ? " " : match));
  const line = joined.replace(/[\0 \t\n\f\r]+/g, " ").trim();
  return STYLE_WRAPPER.exec(line)?.[1].trim() ?? line;
}
