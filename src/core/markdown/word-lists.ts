/** Makes lists of the paragraphs that Word writes for items, each with its level and with its marker as text. */

import { Byte, isDigit, isLetter } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { ByteSet } from "../bytes/byte-set.js";
import { bit } from "../bytes/numbers.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { nextCharacter } from "../bytes/utf8.js";
import { byteAt } from "../target.js";
import { isInline, Kind, Writer } from "../text/writer.js";

const LONGEST_MARKER = 8;
const ROMAN_DIGITS = new ByteSet("ivxlIVXL");
/** Word's second bullet is an `o`. */
const NO_BULLETS = new ByteSet("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwxyz");
const DIGITS = new ByteSet("0123456789");

const enum State {
  Outside,
  BetweenItems,
  InMarker,
  InItem,
}

/** Whether it is a marker such as `7.`, `(b)` or `iv)`. */
function isOrdinal(start: i32, end: i32): boolean {
  const first = byteAt(start) === Byte.LeftParenthesis ? start + 1 : start;
  let at = isDigit(byteAt(first)) ? DIGITS.skip(first, end) : ROMAN_DIGITS.skip(first, end);
  if (at === first && isLetter(byteAt(at))) at++;
  return at > first && at + 1 === end && (byteAt(at) === Byte.Period || byteAt(at) === Byte.RightParenthesis);
}

/** The number in such a marker, or 0 if it counts in letters. */
function numberIn(start: i32, end: i32): i32 {
  let number = 0;
  for (let at = start; at < end; at++) if (isDigit(byteAt(at))) number = number * 10 + byteAt(at) - Byte.Zero;
  return number;
}

export class WordLists {
  private state: State = State.Outside;
  /** Word's level for each list that is open, doubled, and 1 more if the list is numbered. */
  private readonly lists: i32[] = [];
  private level: i32 = 0;
  /** The first word of the paragraph so far. */
  private readonly marker: ByteBuffer = new ByteBuffer();

  constructor(private readonly next: Writer) {}

  begin(): void {
    this.state = State.Outside;
    this.lists.length = 0;
  }

  get isActive(): boolean {
    return this.state !== State.Outside;
  }

  private get isInMarker(): boolean {
    return this.state === State.InMarker;
  }

  /** Call in place of opening a paragraph that has a level. */
  openItem(level: i32): void {
    if (this.isInMarker) this.end();
    this.next.open(Kind.Paragraph, 0);
    this.state = State.InMarker;
    this.level = level;
    this.marker.clear();
  }

  /** Call before any other element starts or ends. */
  passElement(kind: Kind, isClosing: boolean): void {
    const isInParagraph = this.state !== State.BetweenItems;
    if (isClosing && kind === Kind.Paragraph && isInParagraph) {
      this.passContent(false);
      if (this.isActive) this.state = State.BetweenItems;
    } else if (isInline(kind) || (kind === Kind.Break && isInParagraph)) {
      // The marker may be in several spans, but an image or a line break ends it.
      if (kind === Kind.Image || kind === Kind.Break) this.passContent(false);
    } else {
      this.end();
    }
  }

  /** Takes what belongs to a marker, and returns the start of the rest. */
  text(textStart: i32, end: i32): i32 {
    const marker = this.marker;
    if (this.state === State.BetweenItems && trimmedStart(textStart, end) < end) this.end();
    if (!this.isInMarker) return textStart;
    let at = marker.length === 0 ? trimmedStart(textStart, end) : textStart;
    while (at < end && marker.length <= LONGEST_MARKER && trimmedStart(at, end) === at) {
      const stop = nextCharacter(at);
      marker.append(at, stop);
      at = stop;
    }
    if (at < end) this.passContent(byteAt(at) > Byte.LastAscii);
    return at;
  }

  /** Call before anything that is not ordinary text. Word pads a marker with no-break spaces. */
  passContent(isPadded: boolean): void {
    if (this.state === State.BetweenItems) this.end();
    if (!this.isInMarker) return;
    const start = this.marker.start;
    const end = this.marker.end;
    const isNumbered = start < end && isOrdinal(start, end);
    // In a symbol font, any letter may be a bullet.
    const isBullet = start < end && nextCharacter(start) === end && (isPadded || !NO_BULLETS.has(byteAt(start)));
    this.state = State.InItem;
    if (isNumbered || isBullet) {
      this.startItem(isNumbered, numberIn(start, end));
    } else if (start < end) {
      // A paragraph with no marker goes on in the item before it.
      this.next.text(start, end);
    }
  }

  end(): void {
    if (this.isInMarker) this.passContent(false);
    while (this.lists.length > 0) this.closeList();
    this.state = State.Outside;
  }

  private startItem(isNumbered: boolean, number: i32): void {
    const lists = this.lists;
    const list = this.level * 2 + bit(isNumbered);
    while (lists.length > 0 && lists[lists.length - 1] !== list && lists[lists.length - 1] >> 1 >= this.level)
      this.closeList();
    if (lists.length > 0 && lists[lists.length - 1] === list) {
      this.next.close(Kind.Item);
    } else {
      this.next.open(isNumbered ? Kind.NumberedList : Kind.List, 1);
      lists.push(list);
    }
    this.next.open(Kind.Item, isNumbered && number > 0 ? number + 1 : 0);
  }

  private closeList(): void {
    this.lists.pop();
    this.next.close(Kind.Item);
    this.next.close(Kind.List);
  }
}
