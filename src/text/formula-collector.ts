/** Gathers the forms in which a page carries one formula, and gives out the best: TeX, else MathML, else what is drawn. */

import type { Attributes } from "../html/attributes.js";
import { isDigit, stringOf } from "../html/bytes.js";
import { Category } from "../html/categories.js";
import { tagOf, tagsOf } from "../html/tag-names.js";
import { MathMlText } from "./mathml-text.js";
import { type Markup, Role } from "./published-markup.js";

const [MATH, ANNOTATION, ANNOTATION_XML, MPHANTOM] = tagsOf("math annotation annotation-xml mphantom");
const [MJX_MATH, SUP, BR] = tagsOf("mjx-math sup br");
/** Pages made from XML keep MathML's prefix, so that a parser takes its elements for unknown HTML. */
const UNPREFIXED = new Map(
  "math annotation annotation-xml mphantom mspace mrow msup msub msubsup mfrac msqrt mtext mtr mtd"
    .split(" ")
    .flatMap((name) => tagsOf(`m:${name} mml:${name}`).map((tag) => [tag, tagOf(name)])),
);
const DELIMITERS = [
  { opening: "$$", closing: "$$", isDisplayed: true },
  { opening: "\\[", closing: "\\]", isDisplayed: true },
  { opening: "\\(", closing: "\\)", isDisplayed: false },
  { opening: "$", closing: "$", isDisplayed: false },
];
/** Publishers fill in `alttext` so, to pass a validator. */
const PLACEHOLDER = /^no alternative text/i;
const TEX_ENCODING = /tex(?!t)/i;
/** MediaWiki wraps every formula so. It says how to draw it, and is no part of it. */
const STYLE_WRAPPER = /^\{\\(?:display|text)style (.*)\}$/;

/** Jekyll and others wrap a script's source so, for XML parsers. */
const CDATA_MARKS = /%? ?<!\[CDATA\[|%? ?\]\]>/g;

/** Where an element's text goes. */
const enum Form {
  Source,
  Drawing,
  Preview,
  MathMl,
  None,
}

interface Part {
  form: Form;
  tag: number;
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
  private forms = ["", "", ""];
  private readonly mathMl = new MathMlText();
  /** The drawing ends with a digit. */
  private followsDigit = false;
  private role = Role.Formula;
  private isDisplayed = false;
  private isFollowedBySpace = false;

  constructor(private readonly target: FormulaTarget) {}

  get isOpen(): boolean {
    return this.parts.length > 0;
  }

  clear(): void {
    this.parts.length = 0;
    this.forms = ["", "", ""];
    this.mathMl.clear();
    this.isActive = this.isDisplayed = this.isFollowedBySpace = this.followsDigit = false;
  }

  /** Call for an element with a formula's role, and for every element inside it. */
  open(writtenTag: number, categories: number, attributes: Attributes, markup: Markup | undefined): void {
    const tag = UNPREFIXED.get(writtenTag) ?? writtenTag;
    if (markup !== undefined && this.role === Role.FormulaWrapper) this.flush();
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
      const isRoot = tag === MATH || tag === MJX_MATH || attributes.get("data-mml-node") === "math";
      const source = (markup?.source && attributes.get(markup.source)) || (isRoot && attributes.get("data-latex"));
      if (source && this.forms[Form.Source] === "" && !PLACEHOLDER.test(source)) this.forms[Form.Source] = source;
      if (markup?.role === Role.FormulaSource) form = this.restart(Form.Source);
      else if (categories & Category.MathMl || tag === MATH || form === Form.MathMl)
        form = this.formInMathMl(tag, attributes);
      else if (tag === SUP && form === Form.Drawing && this.followsDigit) this.forms[form] += "^";
      else if (parent !== undefined && (tag === BR || categories & Category.ClosesParagraph)) this.forms[form] += "\n";
    }
    if (form === Form.MathMl) this.mathMl.open(tag);
    this.parts.push({ form, tag });
  }

  close(): void {
    if (this.parts.pop()?.form === Form.MathMl) this.mathMl.close();
    if (!this.isOpen && this.role !== Role.FormulaPreview && this.role !== Role.FormulaRendering) this.flush();
  }

  text(view: DataView, start: number, end: number): void {
    const { form } = this.parts[this.parts.length - 1];
    if (form === Form.MathMl) this.mathMl.text(stringOf(view, start, end));
    else if (form !== Form.None) this.forms[form] += stringOf(view, start, end);
    if (form === Form.Drawing) this.followsDigit = isDigit(view.getUint8(end - 1));
  }

  /** Whitespace after a formula that has ended. It does not part the formula from a better form. */
  space(): void {
    this.isFollowedBySpace = true;
  }

  /** Gives out the formula, if there is one. */
  flush(): void {
    if (!this.isActive) return;
    const { isDisplayed, isFollowedBySpace } = this;
    const [source, drawing, preview] = this.forms;
    const mathMl = this.mathMl.toString();
    this.clear();
    const delimited = withoutDelimiters(source.trim() || drawing.trim());
    const tex = oneLine(delimited?.tex ?? source);
    if (tex !== "") {
      const wrapping = source.trim() === "" ? drawing : "";
      this.target.plainFormula(wrapping.slice(0, wrapping.length - wrapping.trimStart().length), false);
      this.target.formula(tex, isDisplayed || delimited?.isDisplayed === true);
      this.target.plainFormula(wrapping.slice(wrapping.trimEnd().length), false);
    } else {
      const text = [mathMl, drawing, preview].find((form) => form.trim() !== "") ?? mathMl + drawing;
      this.target.plainFormula(text, isDisplayed);
    }
    if (isFollowedBySpace) this.target.plainFormula(" ", false);
  }

  private restart(form: Form): Form {
    this.forms[form] = "";
    return form;
  }

  private formInMathMl(tag: number, attributes: Attributes): Form {
    if (tag === ANNOTATION) {
      // One inside the formula describes only a part of it.
      const isWhole = this.parts.at(-2)?.tag === MATH || this.parts.at(-1)?.tag === MATH;
      return isWhole && TEX_ENCODING.test(attributes.get("encoding") ?? "") ? this.restart(Form.Source) : Form.None;
    }
    return tag === ANNOTATION_XML || tag === MPHANTOM ? Form.None : Form.MathMl;
  }
}

/** The TeX of a text that is one formula between delimiters, and nothing else. */
function withoutDelimiters(text: string): { tex: string; isDisplayed: boolean } | undefined {
  const pair = DELIMITERS.find(({ opening }) => text.startsWith(opening));
  if (pair === undefined || text.indexOf(pair.closing, pair.opening.length) !== text.length - pair.closing.length)
    return undefined;
  return { tex: text.slice(pair.opening.length, -pair.closing.length), isDisplayed: pair.isDisplayed };
}

/** A TeX comment would swallow the rest of the formula once the lines are joined. */
function oneLine(tex: string): string {
  const joined = tex
    .replace(CDATA_MARKS, "")
    .replace(/\\[\s\S]|%[^\n]*\n?/g, (match) => (match[0] === "%" && match.endsWith("\n") ? " " : match));
  const line = joined.replace(/[\0 \t\n\f\r]+/g, " ").trim();
  return STYLE_WRAPPER.exec(line)?.[1].trim() ?? line;
}
