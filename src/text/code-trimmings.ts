/**
 * Takes line numbers and copy buttons off code. Markup only makes an element a suspect: its events are held until its
 * content and its place have confirmed it, so a class that merely sounds like a gutter never costs any text.
 */

import { stringOf, viewOfString } from "../html/bytes.js";
import type { CodeLines } from "./code-lines.js";
import { trimmedStart } from "./unicode-space.js";
import { type Detail, isCodeBlock, isInline, Kind, type Writer } from "./writer.js";

export const enum Suspect {
  Gutter,
  GutterCell,
  Button,
}

const COPY_LABELS = ["copy", "copied", "copier", "copia", "kopieren", "копировать", "复制", "複製", "コピー", "복사"];
const LABEL_INITIALS = new Set(
  COPY_LABELS.flatMap((label) => [label, label.toUpperCase()].map((form) => Buffer.from(form)[0])),
);
const LONGEST_LABEL = 48;
const LINE_NUMBERS = /^[\d\s.:|│]*$/;
/** In bytes and events: the numbers of a listing of 100,000 lines fit. */
const MOST_HELD = 2_000_000;

interface HeldEvent {
  /** Whether it goes if the suspect is confirmed. */
  isSuspect: boolean;
  send(): void;
}

export function mayStartCopyLabel(byte: number): boolean {
  return LABEL_INITIALS.has(byte);
}

function isCopyLabel(text: string): boolean {
  return !text.startsWith("copyright") && COPY_LABELS.some((label) => text.startsWith(label));
}

export class CodeTrimmings implements Writer {
  private held: HeldEvent[] = [];
  private heldSize = 0;
  private openCodeBlocks = 0;
  /** The last text was in a block of code. */
  private followsCode = false;
  /** The one that is open. */
  private suspect: Suspect | undefined;
  private suspectStart = 0;
  private suspectText = "";
  /** A suspect has ended, and goes if the next text is code. Inline code will do after a cell. */
  private waiting: Suspect | undefined;

  constructor(private readonly next: CodeLines) {}

  begin(): void {
    this.next.begin();
    this.held = [];
    this.heldSize = this.openCodeBlocks = 0;
    this.followsCode = false;
    this.suspect = this.waiting = undefined;
  }

  /** Whether events may go straight to the writer, as long as they are outside code. */
  get isIdle(): boolean {
    return !this.followsCode && !this.isHolding && this.openCodeBlocks === 0;
  }

  /** Whether `code` would only send its text on. */
  get passesCode(): boolean {
    return !this.isHolding && this.followsCode === this.isInCodeBlock;
  }

  get isInCodeBlock(): boolean {
    return this.openCodeBlocks > 0;
  }

  /** Returns false if another suspect is open, which this one is then a part of. */
  beginSuspect(suspect: Suspect): boolean {
    if (this.suspect !== undefined) return false;
    this.suspect = suspect;
    this.suspectStart = this.held.length;
    this.suspectText = "";
    return true;
  }

  endSuspect(): void {
    const suspect = this.suspect;
    if (suspect === undefined) return;
    this.suspect = undefined;
    const text = this.suspectText.trim().toLowerCase();
    const fits = suspect === Suspect.Button ? isCopyLabel(text) : /\d/.test(text);
    const isAtCode = this.isInCodeBlock || (this.followsCode && suspect !== Suspect.GutterCell);
    if (isAtCode && (fits || (text === "" && suspect !== Suspect.Button))) {
      for (const event of this.held.splice(this.suspectStart)) if (!event.isSuspect) this.held.push(event);
    } else if (fits) {
      this.waiting = suspect;
    } else {
      this.acquit();
      if (text !== "") this.waiting = undefined;
    }
    if (this.waiting === undefined) this.release(false);
  }

  end(): void {
    this.release(false);
  }

  open(kind: Kind, detail: Detail): void {
    if (isCodeBlock(kind)) this.openCodeBlocks++;
    if (this.isHolding) this.hold(this.goesWithSuspect(kind), 1, () => this.next.open(kind, detail));
    else this.next.open(kind, detail);
  }

  close(kind: Kind): void {
    if (isCodeBlock(kind)) this.openCodeBlocks--;
    if (this.isHolding) this.hold(this.goesWithSuspect(kind), 1, () => this.next.close(kind));
    else this.next.close(kind);
  }

  text(view: DataView, start: number, end: number): void {
    const isBlank = trimmedStart(view, start, end) === end;
    if (this.isHolding && this.holdsText(view, start, end, false, isBlank)) return;
    if (!isBlank) this.leaveCode();
    this.next.text(view, start, end);
  }

  code(view: DataView, start: number, end: number): void {
    if (this.isHolding && this.holdsText(view, start, end, true, false)) return;
    this.followsCode = this.isInCodeBlock;
    this.next.code(view, start, end);
  }

  formula(tex: string, isDisplayed: boolean): void {
    this.release(false);
    if (!this.isInCodeBlock) this.leaveCode();
    this.next.formula(tex, isDisplayed);
  }

  exponent(): void {
    this.release(false);
    this.next.exponent();
  }

  private get isHolding(): boolean {
    return this.suspect !== undefined || this.waiting !== undefined;
  }

  /** Inline elements may end out of turn, so they stay, to keep each start with its end. */
  private goesWithSuspect(kind: Kind): boolean {
    const endsInTurn = !isInline(kind) || kind === Kind.InlineLine;
    return this.suspect !== undefined && this.suspect !== Suspect.Button && endsInTurn;
  }

  private leaveCode(): void {
    this.followsCode = false;
    this.next.endListing();
  }

  /** Holds the text, or else settles what is held, because this text decides it. */
  private holdsText(view: DataView, start: number, end: number, isCode: boolean, isBlank: boolean): boolean {
    const suspect = this.suspect;
    if (suspect !== undefined || isBlank) {
      const text = stringOf(view, start, end);
      const isButton = suspect === Suspect.Button;
      const fits = isButton
        ? (this.suspectText + text).trimEnd().length <= LONGEST_LABEL
        : isBlank || LINE_NUMBERS.test(text);
      if (fits) {
        if (suspect !== undefined) this.suspectText = (this.suspectText + text).trimStart().slice(0, LONGEST_LABEL + 1);
        this.hold(suspect !== undefined, end - start, () => this.send(text, isCode));
        return true;
      }
      this.acquit();
    }
    this.release(isCode && (this.isInCodeBlock || this.waiting === Suspect.GutterCell));
    return false;
  }

  private send(text: string, isCode: boolean): void {
    const view = viewOfString(text);
    if (isCode) this.next.code(view, 0, view.byteLength);
    else this.text(view, 0, view.byteLength);
  }

  private hold(isSuspect: boolean, size: number, send: () => void): void {
    this.held.push({ isSuspect, send });
    this.heldSize += size;
    if (this.heldSize > MOST_HELD) this.release(false);
  }

  /** The latest suspect is no gutter and no copy button. */
  private acquit(): void {
    for (let index = this.suspectStart; index < this.held.length; index++) this.held[index].isSuspect = false;
  }

  private release(dropsSuspects: boolean): void {
    if (!this.isHolding && this.held.length === 0) return;
    const held = this.held;
    this.held = [];
    this.heldSize = 0;
    this.suspect = this.waiting = undefined;
    for (const { isSuspect, send } of held) if (!(isSuspect && dropsSuspects)) send();
  }
}
