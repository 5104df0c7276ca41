/** Spells a formula that has MathML but no source on one line, so that its parts do not run together as 10 and 3 would. */

import { Byte, isDigit, isLetter } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { tagOf, tagsOf } from "../html/tag-names.js";
import { setByte, skipWhitespace } from "../target.js";

const MROW = tagOf("mrow");
const MSUP = tagOf("msup");
const MSUB = tagOf("msub");
const MSUBSUP = tagOf("msubsup");
const MFRAC = tagOf("mfrac");
const MSQRT = tagOf("msqrt");
const MROOT = tagOf("mroot");
const MUNDER = tagOf("munder");
const MOVER = tagOf("mover");
const MUNDEROVER = tagOf("munderover");
const MFENCED = tagOf("mfenced");
const MTEXT = tagOf("mtext");
const APART = tagsOf("mtr mlabeledtr mtd mspace");

/** Keeps the place of an opening bracket that may not be needed. UTF-8 never has this byte. */
const NO_BRACKET = 0xff;
/** Nor this one, which follows a script, a fraction or a root. It becomes a space if a letter or digit would continue that. */
const AFTER_OPERAND = 0xfe;

/** What stands before each child but the first, a character each. */
function jointsOf(tag: i32): string {
  if (tag === MSUP || tag === MOVER || tag === MROOT) return "^";
  if (tag === MSUB || tag === MUNDER) return "_";
  if (tag === MSUBSUP || tag === MUNDEROVER) return "_^";
  return tag === MFRAC ? "/" : "";
}

/** By any byte of a character. Of those beyond ASCII, only the last bytes and the first of Greek letters count. */
function isAlphanumeric(byte: i32): boolean {
  return isLetter(byte) || isDigit(byte) || (byte > Byte.LastAscii && byte < 0xd0);
}

class MathElement {
  children: i32 = 0;

  constructor(
    readonly tag: i32,
    readonly bracketOffset: i32,
  ) {}
}

export class MathMlText {
  private readonly bytes: ByteBuffer = new ByteBuffer();
  private readonly elements: MathElement[] = [];
  /** Where the text since the last tag starts. */
  private textOffset: i32 = 0;

  clear(): void {
    this.bytes.clear();
    this.elements.length = 0;
    this.textOffset = 0;
  }

  open(tag: i32): void {
    const bytes = this.bytes;
    if (this.elements.length > 0) {
      const parent = this.elements[this.elements.length - 1];
      const joints = jointsOf(parent.tag);
      this.dropLayout(parent);
      if (parent.children > 0 && parent.children <= joints.length) bytes.push(joints.charCodeAt(parent.children - 1));
      if (parent.children === 1 && parent.tag === MROOT) bytes.appendString("(1/");
      if (parent.children > 0 && parent.tag === MFENCED) bytes.appendString(",");
      parent.children++;
    }
    if (tag === MSQRT) bytes.appendString("√");
    else if (APART.includes(tag)) bytes.push(Byte.Space);
    this.elements.push(new MathElement(tag, bytes.length));
    bytes.push(NO_BRACKET);
    this.textOffset = bytes.length;
  }

  close(): void {
    const element = this.elements.pop() as MathElement;
    this.dropLayout(element);
    const isGroup = element.tag === MSQRT || (element.tag === MROW && this.hasClosedOperand());
    if (element.tag === MFENCED || (isGroup && element.children > 1)) {
      setByte(this.bytes.start + element.bracketOffset, Byte.LeftParenthesis);
      this.bytes.push(Byte.RightParenthesis);
    }
    if (element.tag === MROOT && element.children > 1) this.bytes.push(Byte.RightParenthesis);
    if (element.tag === MSQRT || jointsOf(element.tag).length > 0) this.bytes.push(AFTER_OPERAND);
    this.textOffset = this.bytes.length;
  }

  text(start: i32, end: i32): void {
    this.bytes.append(start, end);
  }

  /** The text. Only `clear` may follow. */
  finish(): ByteBuffer {
    const bytes = this.bytes;
    let length = 0;
    let last = 0;
    let mark = 0;
    for (let offset = 0; offset < bytes.length; offset++) {
      const byte = bytes.at(offset);
      if (byte >= AFTER_OPERAND) {
        if (mark !== AFTER_OPERAND) mark = byte;
        continue;
      }
      // Numbers in two elements are two numbers, as in a mixed fraction.
      const runsOn =
        mark === AFTER_OPERAND ? isAlphanumeric(last) && isAlphanumeric(byte) : isDigit(last) && isDigit(byte);
      if (mark !== 0 && runsOn) setByte(bytes.start + length++, Byte.Space);
      setByte(bytes.start + length++, byte);
      last = byte;
      mark = 0;
    }
    bytes.length = length;
    return bytes;
  }

  /** Whether the element that has just closed is a part of a fraction or a root, or a script. */
  private hasClosedOperand(): boolean {
    if (this.elements.length === 0) return false;
    const parent = this.elements[this.elements.length - 1];
    return parent.tag === MFRAC || parent.tag === MROOT || (jointsOf(parent.tag).length > 0 && parent.children > 1);
  }

  /** Except in words, whitespace alone is only the layout of the source. */
  private dropLayout(element: MathElement): void {
    const bytes = this.bytes;
    const isBlank = skipWhitespace(bytes.start + this.textOffset, bytes.end) === bytes.end;
    if (isBlank && element.tag !== MTEXT) bytes.length = this.textOffset;
  }
}
