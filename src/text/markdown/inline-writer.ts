/** Fills a draft with text, code spans, formulas and links, and has it written when its block ends. */

import { Byte, viewOfString } from "../../html/bytes.js";
import { trimmedStart } from "../unicode-space.js";
import type { Containers } from "./containers.js";
import { Draft, Note, Setting, Style } from "./draft.js";
import { Finisher } from "./finisher.js";
import { endOfSlice, longestBacktickRun, Sign } from "./syntax.js";
import { delimitedTex } from "./tex.js";

/** A draft is written out when it reaches this size, and its paragraph goes on in a new one. */
const LONGEST_DRAFT = 1 << 20;
/** A link around many blocks repeats its target in each. One that was never closed must not do so for ever. */
const MOST_BLOCKS_LINKED = 8;
const BACKTICK = viewOfString("`");
const IMAGE_OPENING = viewOfString("![");
const LEFT_BRACKET = viewOfString("[");

class Label {
  isStarted = false;
  blocksLeft = MOST_BLOCKS_LINKED;
  /** It started after emphasis, which may go on around it. */
  followsStyle = false;

  constructor(readonly destination: string) {}
}

export class InlineWriter {
  readonly draft = new Draft();
  setting = Setting.Paragraph;
  private readonly finisher: Finisher;
  private link: Label | undefined;

  /** `startBlock` writes what comes before the first byte of a draft. */
  constructor(
    containers: Containers,
    private readonly startBlock: () => void,
  ) {
    this.finisher = new Finisher(this.draft, containers);
  }

  begin(): void {
    this.draft.begin();
    this.setting = Setting.Paragraph;
    this.link = undefined;
  }

  get isInLink(): boolean {
    return this.link !== undefined;
  }

  text(view: DataView, start: number, end: number, style: number): void {
    const { draft } = this;
    if (this.link !== undefined || draft.text.length + (end - start) >= LONGEST_DRAFT) {
      this.textWithCare(view, start, end, style);
      return;
    }
    draft.setStyle(style);
    draft.canvas.text(view, start, end);
  }

  space(): void {
    this.draft.canvas.space();
  }

  /** Two in a row end the paragraph. */
  breakLine(): void {
    const { draft } = this;
    if (draft.isEmpty) return;
    if (this.setting !== Setting.Paragraph) {
      this.space();
    } else if (draft.owesBreak || draft.text.length >= LONGEST_DRAFT / 2 || draft.isContinuation) {
      this.endBlock();
    } else {
      draft.trim();
      draft.canvas.breakLine();
    }
  }

  /** One line of code. */
  codeSpan(view: DataView, start: number, end: number, style: number): void {
    const { draft } = this;
    if (trimmedStart(view, start, end) === end || this.endsCodeEarly(view, start, end)) {
      this.text(view, start, end, style);
      return;
    }
    // Two spans side by side would share a run of backticks, unless the bracket of a link comes between.
    const followsSpan = draft.lastByte === Sign.Backtick && draft.noteAt(draft.text.length - 1) & Note.Closes;
    if (followsSpan && this.link?.isStarted !== false) this.space();
    this.startUnit(style);
    const first = view.getUint8(start);
    const last = view.getUint8(end - 1);
    const isPadded = first === Sign.Backtick || last === Sign.Backtick || (first === Byte.Space && last === Byte.Space);
    const longest = longestBacktickRun(view, start, end);
    if (longest === 0 && !isPadded) {
      draft.addVerbatim(BACKTICK, 0, 1, Note.Opens, 0);
      draft.addVerbatim(view, start, end, 0, 0);
      draft.addVerbatim(BACKTICK, 0, 1, 0, Note.Closes);
      return;
    }
    const delimiter = "`".repeat(longest + 1);
    draft.addMarkup(isPadded ? `${delimiter} ` : delimiter, Note.Opens, 0);
    draft.addVerbatim(view, start, end, 0, 0);
    draft.addMarkup(isPadded ? ` ${delimiter}` : delimiter, 0, Note.Closes);
  }

  formula(tex: string, isDisplayed: boolean, style: number): void {
    const markup = delimitedTex(tex, isDisplayed, this.setting === Setting.Cell);
    if (markup === "") return;
    if (this.draft.lastByte === Sign.Dollar) this.space();
    this.startUnit(style);
    this.draft.addMarkup(markup, Note.Opens, Note.Closes);
    this.draft.hasFormula = true;
  }

  /** Its description follows, straight into the draft. */
  openImage(style: number): void {
    this.startUnit(style);
    this.draft.addVerbatim(IMAGE_OPENING, 0, 2, Note.Opens, Note.Label);
  }

  closeImage(destination: string): void {
    this.draft.trim();
    this.draft.addDestination(destination);
  }

  /** Ends any link that is open, because links do not nest. With "" it starts none. */
  setLink(destination: string): void {
    this.endLabel();
    this.link = destination === "" ? undefined : new Label(destination);
  }

  endBlock(): void {
    if (this.draft.isEmpty) return;
    this.endLabel();
    this.draft.trim();
    this.write(false);
  }

  private textWithCare(view: DataView, textStart: number, end: number, style: number): void {
    const { draft } = this;
    for (let start = textStart; start < end; ) {
      if (this.link?.isStarted === false) {
        const ink = trimmedStart(view, start, end);
        draft.canvas.text(view, start, ink);
        if (ink === end) return;
        this.startUnit(style);
        start = ink;
      }
      const stop = endOfSlice(view, start, LONGEST_DRAFT - draft.text.length, end);
      draft.setStyle(style);
      draft.canvas.text(view, start, stop);
      if (draft.text.length >= LONGEST_DRAFT && draft.noteAt(draft.text.length - 1) === 0) this.cut();
      start = stop;
    }
  }

  /** A backslash before a pipe ends a cell, and `]:` makes a definition of a link. Code has no way to escape either. */
  private endsCodeEarly(view: DataView, start: number, end: number): boolean {
    if (this.setting !== Setting.Cell && this.link === undefined) return false;
    for (let position = start + 1; position < end; position++) {
      const before = view.getUint8(position - 1);
      const byte = view.getUint8(position);
      if (byte === Sign.Pipe && before === Sign.Backslash && this.setting === Setting.Cell) return true;
      if (byte === Sign.Colon && before === Byte.RightBracket && this.link !== undefined) return true;
    }
    return false;
  }

  /** Call before anything that is more than whitespace. */
  private startUnit(style: number): void {
    const { draft } = this;
    if (draft.text.length >= LONGEST_DRAFT) this.cut();
    const { link } = this;
    if (link?.isStarted === false) {
      link.isStarted = true;
      link.followsStyle = draft.settleStyle() !== 0;
      draft.setStyle(link.followsStyle ? Style.LinkStart : 0);
      draft.addVerbatim(LEFT_BRACKET, 0, 1, Note.Opens, Note.Label);
    }
    draft.setStyle(style);
  }

  /** Closes the link's brackets ahead of any trailing whitespace. */
  private endLabel(): void {
    const { draft, link } = this;
    if (!link?.isStarted) return;
    const { canvas } = draft;
    const { gap } = canvas;
    const hadSpace = draft.trim();
    draft.setStyle(link.followsStyle ? Style.LinkEnd : 0);
    canvas.gap = 0;
    draft.addDestination(link.destination);
    canvas.gap = gap;
    if (hadSpace) this.space();
    link.isStarted = false;
    if (--link.blocksLeft === 0) this.link = undefined;
  }

  private cut(): void {
    const { draft } = this;
    if (draft.owesBreak) {
      this.endBlock();
      return;
    }
    this.endLabel();
    const hadSpace = draft.trim();
    this.write(true);
    draft.isContinuation = true;
    draft.canvas.gap = 0;
    if (hadSpace) this.space();
  }

  private write(isCut: boolean): void {
    if (!this.draft.isContinuation) this.startBlock();
    this.finisher.write(this.setting, isCut);
    this.draft.begin();
  }
}
