/** One way in which a highlighter, a formula renderer or a framework marks an element up, and the role that this gives it. */

import { includes, isWord, spells, startsWith, words } from "../bytes/ascii.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";

export const enum Role {
  /** Wraps a listing that is not a `pre`, or a `pre` and its toolbar. */
  Highlighter,
  /** Has a name that other pages use too, so it vouches only for its own children. */
  Frame,
  /** A line of code, shown as a block. */
  Line,
  /** A line of code that may be followed by its own newline. */
  InlineLine,
  /** Line numbers. They go only if they are just numbers and stand in or beside code. */
  Gutter,
  /** The same, but only at the start of a line. */
  LeadingGutter,
  /** A listing laid out as a table, with a gutter in the first cell of each row. */
  Numbered,
  /** Each of its children is a line of code. */
  Lines,
  /** A listing, if its code follows as bare text. */
  BareListing,
  /** Has the `white-space` of this name. */
  Pre,
  PreWrap,
  PreLine,
  /** The bar above a listing. It goes only if it has no more than a name and a copy label. */
  Toolbar,
  /** A link to its own heading. Its text goes only if it is a sign, or says what the link is. */
  Permalink,
  /** Its font draws a word as an icon. It goes only if it holds just such a word. */
  Icon,
  /** The same, if the word has an underscore too. */
  MayBeIcon,
  /** An image of an emoji. */
  Emoji,
  /** Shown, although its tag is not. */
  Shown,
  /** A control, a tooltip, a measuring aid or a second copy of the code. */
  Tool,
  /** Works as a button. It goes only if it says "copy" and stands beside code. */
  Button,
  /** All of the code, and a second form that may follow it and then goes. */
  Original,
  Duplicate,
  /** A whole formula, which may hold several of its forms. */
  Formula,
  /** Holds one formula as TeX between delimiters, or else ordinary text and other formulas. */
  FormulaWrapper,
  /** A form that the next two may follow, and improve on. */
  FormulaPreview,
  FormulaRendering,
  FormulaSource,
}

/** Where an element stands. Each counts as the ones before it too. */
export const enum Context {
  Prose,
  Frame,
  Code,
  Highlighter,
}

/** A lower-case class, with a `*` at either end for any text. */
class ClassName {
  readonly stem: string;
  private readonly isOpenAtStart: boolean;
  readonly isOpenAtEnd: boolean;

  constructor(name: string) {
    const isOpenAtStart = name.startsWith("*");
    const isOpenAtEnd = name.endsWith("*");
    this.stem = name.substring(isOpenAtStart ? 1 : 0, isOpenAtEnd ? name.length - 1 : name.length);
    this.isOpenAtStart = isOpenAtStart;
    this.isOpenAtEnd = isOpenAtEnd;
  }

  matches(start: i32, end: i32): boolean {
    const stem = this.stem;
    if (end - start < stem.length) return false;
    if (this.isOpenAtStart) return this.isOpenAtEnd ? includes(start, end, stem) : spells(end - stem.length, stem);
    return this.isOpenAtEnd ? startsWith(start, end, stem) : isWord(start, end, stem);
  }
}

export class Pattern {
  readonly classes: ClassName[] = [];
  attribute: AttributeName | null = null;
  context: Context = Context.Prose;
  isDisplayed: boolean = false;
  source: AttributeName | null = null;
  private attributeWords: string[] = [];

  constructor(
    readonly rank: i32,
    readonly role: Role,
    readonly tags: i32[],
  ) {}

  /** It has any one of these classes, in any letter case. Only inside code can a `*` come first. */
  withClass(list: string): Pattern {
    const names = words(list);
    for (let index = 0; index < names.length; index++) this.classes.push(new ClassName(names[index]));
    return this;
  }

  /** It has this attribute, whose value holds each of these lower-case words. */
  withAttribute(name: string, attributeWords: string[]): Pattern {
    this.attribute = new AttributeName(name);
    this.attributeWords = attributeWords;
    return this;
  }

  /** Its name says nothing except in this context, or a later one. */
  within(context: Context): Pattern {
    this.context = context;
    return this;
  }

  /** It is a formula on a line of its own. */
  displayed(): Pattern {
    this.isDisplayed = true;
    return this;
  }

  /** This attribute has the formula's TeX. */
  sourceIn(name: string): Pattern {
    this.source = new AttributeName(name);
    return this;
  }

  hasClass(start: i32, end: i32): boolean {
    for (let index = 0; index < this.classes.length; index++) if (this.classes[index].matches(start, end)) return true;
    return false;
  }

  /** Whether all but its classes fit an element. */
  fits(tag: i32, attributes: Attributes, context: Context): boolean {
    if (context < this.context || !this.tags.includes(tag)) return false;
    const attribute = this.attribute;
    if (attribute === null) return true;
    if (this.attributeWords.length === 0) return attributes.has(attribute);
    const entry = attributes.find(attribute);
    for (let index = 0; index < this.attributeWords.length; index++) {
      if (entry === ABSENT || !attributes.mentions(entry, this.attributeWords[index])) return false;
    }
    return true;
  }
}

export function isFormula(pattern: Pattern | null): boolean {
  return pattern !== null && pattern.role >= Role.Formula;
}
