/** Spells a formula that has MathML but no source on one line, so that its parts do not run together as 10 and 3 would. */

import { tagsOf } from "../html/tag-names.js";

const [MROW, MSUP, MSUB, MSUBSUP, MFRAC, MSQRT, MTEXT] = tagsOf("mrow msup msub msubsup mfrac msqrt mtext");
const APART = tagsOf("mtr mtd mspace");

/** What stands before each child but the first. */
const JOINTS = new Map([
  [MSUP, ["^"]],
  [MSUB, ["_"]],
  [MSUBSUP, ["_", "^"]],
  [MFRAC, ["/"]],
]);

interface Element {
  tag: number;
  children: number;
  /** The piece that becomes its opening bracket, if it turns out to need one. */
  opening: number;
}

export class MathMlText {
  private pieces: string[] = [];
  private elements: Element[] = [];

  clear(): void {
    this.pieces = [];
    this.elements = [];
  }

  open(tag: number): void {
    const { pieces } = this;
    const parent = this.elements.at(-1);
    if (parent !== undefined) {
      this.dropLayout(parent);
      pieces.push(JOINTS.get(parent.tag)?.[parent.children - 1] ?? "");
      parent.children++;
    }
    pieces.push(tag === MSQRT ? "√" : APART.includes(tag) ? " " : "");
    // The second piece takes its text.
    this.elements.push({ tag, children: 0, opening: pieces.push("", "") - 2 });
  }

  close(): void {
    const { pieces, elements } = this;
    const element = elements.pop() as Element;
    this.dropLayout(element);
    const parent = elements.at(-1);
    const isOperand = parent !== undefined && (parent.tag === MFRAC || (JOINTS.has(parent.tag) && parent.children > 1));
    if (element.children > 1 && (element.tag === MSQRT || (element.tag === MROW && isOperand))) {
      pieces[element.opening] = "(";
      pieces.push(")");
    }
    pieces.push("");
  }

  text(text: string): void {
    this.pieces[this.pieces.length - 1] += text;
  }

  toString(): string {
    return this.pieces.join("");
  }

  /** Except in words, whitespace alone is only the layout of the source. */
  private dropLayout({ tag }: Element): void {
    const last = this.pieces.length - 1;
    if (tag !== MTEXT && !/[^ \t\n\f\r]/.test(this.pieces[last])) this.pieces[last] = "";
  }
}
