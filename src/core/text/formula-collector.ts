/** Gathers the forms in which a page carries one formula, and gives out the best: TeX, else MathML, else what is drawn. */

import { Byte, isDigit, startsWith, words } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { literal, Span } from "../bytes/span.js";
import { trimmedEnd, trimmedStart } from "../bytes/unicode-space.js";
import { AttributeName } from "../html/attribute-name.js";
import { Attributes } from "../html/attributes.js";
import { Category } from "../html/categories.js";
import { FIXED_TAGS, tagOf } from "../html/tag-names.js";
import * as Tag from "../html/tags.js";
import { reply } from "../reply.js";
import { byteAt } from "../target.js";
import * as host from "./host.js";
import { MathMlText } from "./mathml-text.js";
import { Pattern, Role } from "./pattern.js";
import { TextFlow } from "./text-flow.js";

const ANNOTATION = tagOf("annotation");
const MPHANTOM = tagOf("mphantom");
const MJX_MATH = tagOf("mjx-math");
const SUP = tagOf("sup");
const DATA_MML_NODE = new AttributeName("data-mml-node");
const DATA_LATEX = new AttributeName("data-latex");
const ENCODING = new AttributeName("encoding");
const MATH_NODE = literal("math");
const SPACE = literal(" ");

/** Pages made from XML keep MathML's prefix, so that a parser takes its elements for unknown HTML. */
const UNPREFIXED = new Int32Array(FIXED_TAGS);
const NAMES = words(
  "math annotation annotation-xml mphantom mspace mrow msup msub msubsup mfrac msqrt mroot munder mover munderover mfenced mtext mtr mtd",
);
for (let index = 0; index < NAMES.length; index++) {
  UNPREFIXED[tagOf(`m:${NAMES[index]}`)] = tagOf(NAMES[index]);
  UNPREFIXED[tagOf(`mml:${NAMES[index]}`)] = tagOf(NAMES[index]);
}

/** Where an element's text goes. */
const enum Form {
  Source,
  Drawing,
  Preview,
  MathMl,
  None,
}

/** The host's reply, kept while the writers make calls of their own. */
const tex = new ByteBuffer();

function isBlank(text: ByteBuffer): boolean {
  return trimmedStart(text.start, text.end) === text.end;
}

/** `application/x-tex` and `LaTeX` do, and `text/plain` does not. */
function namesTex(encoding: Span): boolean {
  for (let at = encoding.start; at < encoding.end; at++) {
    if (startsWith(at, encoding.end, "tex") && !startsWith(at, encoding.end, "text")) return true;
  }
  return false;
}

export class FormulaCollector {
  /** A formula is open, or has ended and may be followed by a better form of itself. */
  isActive: boolean = false;
  /** Of each open element. */
  private readonly forms: Form[] = [];
  private readonly tags: i32[] = [];
  private readonly source: ByteBuffer = new ByteBuffer();
  private readonly drawing: ByteBuffer = new ByteBuffer();
  private readonly preview: ByteBuffer = new ByteBuffer();
  private readonly mathMl: MathMlText = new MathMlText();
  /** The drawing ends with a digit. */
  private followsDigit: boolean = false;
  private role: Role = Role.Formula;
  private isDisplayed: boolean = false;
  private isFollowedBySpace: boolean = false;

  constructor(private readonly flow: TextFlow) {}

  get isOpen(): boolean {
    return this.forms.length > 0;
  }

  clear(): void {
    this.forms.length = 0;
    this.tags.length = 0;
    this.source.clear();
    this.drawing.clear();
    this.preview.clear();
    this.mathMl.clear();
    this.isActive = this.isDisplayed = this.isFollowedBySpace = this.followsDigit = false;
  }

  /** Call for an element with a formula's role, and for every element inside it. */
  open(writtenTag: i32, categories: i32, attributes: Attributes, pattern: Pattern | null): void {
    const tag = writtenTag < FIXED_TAGS && UNPREFIXED[writtenTag] !== 0 ? UNPREFIXED[writtenTag] : writtenTag;
    if (pattern !== null && this.role === Role.FormulaWrapper) this.flush();
    let form = this.isOpen ? this.forms[this.forms.length - 1] : this.start((pattern as Pattern).role);
    if (form !== Form.None) {
      if (pattern !== null && pattern.isDisplayed) this.isDisplayed = true;
      if (this.source.length === 0) this.readSourceAttribute(tag, attributes, pattern);
      if (pattern !== null && pattern.role === Role.FormulaSource) {
        form = this.restartSource();
      } else if (categories & Category.MathMl || tag === Tag.MATH || form === Form.MathMl) {
        form = this.formInMathMl(tag, attributes);
      } else if (tag === SUP && form === Form.Drawing && this.followsDigit) {
        this.drawing.push(Byte.Caret);
      } else if (this.isOpen && (tag === Tag.BR || categories & Category.ClosesParagraph)) {
        this.textOf(form).push(Byte.LineFeed);
      }
    }
    if (form === Form.MathMl) this.mathMl.open(tag);
    this.forms.push(form);
    this.tags.push(tag);
  }

  close(): void {
    if (this.isOpen) {
      this.tags.pop();
      if (this.forms.pop() === Form.MathMl) this.mathMl.close();
    }
    if (!this.isOpen && this.role !== Role.FormulaPreview && this.role !== Role.FormulaRendering) this.flush();
  }

  text(start: i32, end: i32): void {
    const form = this.forms[this.forms.length - 1];
    if (form === Form.MathMl) this.mathMl.text(start, end);
    else if (form !== Form.None) this.textOf(form).append(start, end);
    if (form === Form.Drawing) this.followsDigit = isDigit(byteAt(end - 1));
  }

  /** Whitespace after a formula that has ended. It does not part the formula from a better form. */
  space(): void {
    this.isFollowedBySpace = true;
  }

  /** Gives out the formula, if there is one. */
  flush(): void {
    if (!this.isActive) return;
    if (!this.writeTex()) this.writeWithoutTex();
    if (this.isFollowedBySpace) this.flow.plainFormula(SPACE.start, SPACE.end, false);
    this.clear();
  }

  /** Starts a formula, or a better form of the last one. */
  private start(role: Role): Form {
    const isBetterForm = this.role >= Role.FormulaPreview && role > this.role;
    if (!isBetterForm) this.flush();
    this.role = role;
    this.isActive = true;
    this.isFollowedBySpace = false;
    return role === Role.FormulaPreview ? Form.Preview : Form.Drawing;
  }

  private textOf(form: Form): ByteBuffer {
    return form === Form.Source ? this.source : form === Form.Drawing ? this.drawing : this.preview;
  }

  private readSourceAttribute(tag: i32, attributes: Attributes, pattern: Pattern | null): void {
    let name: AttributeName | null = pattern === null ? null : pattern.source;
    if (name === null || attributes.get(name).length === 0) {
      if (tag !== Tag.MATH && tag !== MJX_MATH && !attributes.get(DATA_MML_NODE).equals(MATH_NODE)) return;
      name = DATA_LATEX;
    }
    const source = attributes.get(name as AttributeName);
    // Publishers fill in `alttext` so, to pass a validator.
    if (!startsWith(source.start, source.end, "no alternative text")) this.source.appendSpan(source);
  }

  private restartSource(): Form {
    this.source.clear();
    return Form.Source;
  }

  private formInMathMl(tag: i32, attributes: Attributes): Form {
    if (tag !== ANNOTATION) return tag === Tag.ANNOTATION_XML || tag === MPHANTOM ? Form.None : Form.MathMl;
    // One inside the formula describes only a part of it.
    const depth = this.tags.length;
    const isWhole =
      (depth > 0 && this.tags[depth - 1] === Tag.MATH) || (depth > 1 && this.tags[depth - 2] === Tag.MATH);
    return isWhole && namesTex(attributes.get(ENCODING)) ? this.restartSource() : Form.None;
  }

  /** Returns false if the formula has no TeX. */
  private writeTex(): boolean {
    const hasSource = !isBlank(this.source);
    const text = hasSource ? this.source : this.drawing;
    if (text.length === 0) return false;
    const hasDisplayDelimiters = host.readTex(text.start, text.end, hasSource);
    if (reply.length === 0) return false;
    tex.assign(reply.start, reply.end);
    // The whitespace around delimiters belongs to the sentence.
    if (!hasSource) this.flow.plainFormula(text.start, trimmedStart(text.start, text.end), false);
    this.flow.formula(tex.start, tex.end, this.isDisplayed || hasDisplayDelimiters);
    if (!hasSource) this.flow.plainFormula(trimmedEnd(text.start, text.end), text.end, false);
    return true;
  }

  private writeWithoutTex(): void {
    let text = this.mathMl.finish();
    if (isBlank(text)) {
      if (!isBlank(this.drawing)) text = this.drawing;
      else if (!isBlank(this.preview)) text = this.preview;
      else text.append(this.drawing.start, this.drawing.end);
    }
    this.flow.plainFormula(text.start, text.end, this.isDisplayed);
  }
}
