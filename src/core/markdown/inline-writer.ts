/** Fills a draft with text, code spans, formulas and links, and has it written when its block ends. */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { bit } from "../bytes/numbers.js";
import { literal } from "../bytes/span.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { reply } from "../reply.js";
import { byteAt } from "../target.js";
import { endOfSlice, longestBacktickRun } from "./characters.js";
import { ContainerBlocks } from "./container-blocks.js";
import { BlockType, Draft, Note, Style } from "./draft.js";
import { DraftWriter } from "./draft-writer.js";
import * as host from "./host.js";
import { LinkTargets } from "./link-targets.js";
import { PipeTable } from "./pipe-table.js";
import { RawTex } from "./raw-tex.js";

/** A draft is written out when it reaches this size, and its paragraph goes on in a new one. */
const LONGEST_DRAFT = 1 << 20;
/** A link around many blocks repeats its target in each. One that was never closed must not do so for ever. */
const MOST_BLOCKS_LINKED = 8;
const IMAGE_OPENING = literal("![");
const LINK_OPENING = literal("[");
const scratch = new ByteBuffer();

const enum Link {
  None,
  /** Its bracket waits for text. */
  Pending,
  Started,
}

export class InlineWriter {
  readonly draft: Draft;
  type: BlockType = BlockType.Paragraph;
  headingLevel: i32 = 1;
  private readonly draftWriter: DraftWriter;
  private link: Link = Link.None;
  /** From the closing bracket on. */
  private readonly linkEnding: ByteBuffer = new ByteBuffer();
  private linkBlocksLeft: i32 = 0;
  /** The link started after emphasis, which may go on around it. */
  private linkFollowsStyle: boolean = false;

  constructor(
    private readonly containers: ContainerBlocks,
    private readonly table: PipeTable,
    private readonly targets: LinkTargets,
    rawTex: RawTex,
  ) {
    const draft = new Draft();
    this.draft = draft;
    this.draftWriter = new DraftWriter(draft, containers, rawTex);
  }

  begin(): void {
    this.draft.begin();
    this.type = BlockType.Paragraph;
    this.link = Link.None;
  }

  get isInLink(): boolean {
    return this.link !== Link.None;
  }

  text(textStart: i32, end: i32, style: i32): void {
    const draft = this.draft;
    for (let start = textStart; start < end; ) {
      if (this.link === Link.Pending) {
        const labelStart = trimmedStart(start, end);
        if (labelStart > start) draft.canvas.text(start, labelStart);
        if (labelStart === end) return;
        this.startUnit(style);
        start = labelStart;
      }
      const stop = endOfSlice(start, LONGEST_DRAFT - draft.text.length, end);
      draft.setStyle(style);
      draft.canvas.text(start, stop);
      if (draft.text.length >= LONGEST_DRAFT && draft.noteAt(draft.text.length - 1) === 0) this.cut();
      start = stop;
    }
  }

  space(): void {
    this.draft.canvas.space();
  }

  /** Two in a row end the paragraph. */
  breakLine(): void {
    const draft = this.draft;
    if (draft.isEmpty) return;
    if (this.type !== BlockType.Paragraph) {
      this.space();
    } else if (draft.owesBreak || draft.text.length * 2 >= LONGEST_DRAFT || draft.isContinuation) {
      this.endBlock();
    } else {
      draft.trim();
      draft.canvas.breakLine();
    }
  }

  /** One line of code. */
  codeSpan(start: i32, end: i32, style: i32): void {
    const draft = this.draft;
    if (trimmedStart(start, end) === end || this.endsCodeEarly(start, end)) {
      this.text(start, end, style);
      return;
    }
    // Two spans side by side would share a run of backticks, unless the bracket of a link comes between.
    const followsSpan = draft.text.last === Byte.Backtick && draft.hasNote(draft.text.length - 1, Note.Closes);
    if (followsSpan && this.link !== Link.Pending) this.space();
    this.startUnit(style);
    const first = byteAt(start);
    const last = byteAt(end - 1);
    const padding = bit(first === Byte.Backtick || last === Byte.Backtick || (first === Byte.Space && last === first));
    const backticks = longestBacktickRun(start, end) + 1;
    const span = scratch;
    span.clear();
    span.appendRepeated(Byte.Backtick, backticks);
    span.appendRepeated(Byte.Space, padding);
    span.append(start, end);
    span.appendRepeated(Byte.Space, padding);
    span.appendRepeated(Byte.Backtick, backticks);
    draft.addVerbatim(span.start, span.end, Note.Opens, Note.Closes);
  }

  formula(start: i32, end: i32, isDisplayed: boolean, style: i32): void {
    host.delimitTex(start, end, isDisplayed, this.type === BlockType.Cell);
    if (reply.length === 0) return;
    // Starting a unit may write a draft, which may call the host.
    const formula = scratch;
    formula.assign(reply.start, reply.end);
    if (this.draft.text.last === Byte.Dollar) this.space();
    this.startUnit(style);
    this.draft.addVerbatim(formula.start, formula.end, Note.Opens, Note.Closes);
    this.draft.hasFormula = true;
  }

  /** Its ending is from the closing bracket on. */
  image(description: ByteBuffer, ending: ByteBuffer, style: i32): void {
    const draft = this.draft;
    this.startUnit(style);
    draft.addVerbatim(IMAGE_OPENING.start, IMAGE_OPENING.end, Note.Opens, Note.Label);
    draft.canvas.text(description.start, description.end);
    draft.addVerbatim(ending.start, ending.end, Note.Label, Note.Closes);
  }

  /** Ends any link that is open, because links do not nest. */
  openLink(start: i32, end: i32): void {
    this.closeLink();
    this.targets.writeEnding(this.linkEnding, start, end);
    if (this.linkEnding.length > 0) this.link = Link.Pending;
    this.linkBlocksLeft = MOST_BLOCKS_LINKED;
  }

  /** @inline */
  closeLink(): void {
    this.endLabel();
    this.link = Link.None;
  }

  /** @inline */
  endBlock(): void {
    if (!this.draft.isEmpty) this.writeBlock();
  }

  /** A backslash before a pipe ends a cell, and `]:` makes a definition of a link. Code has no way to escape either. */
  private endsCodeEarly(start: i32, end: i32): boolean {
    const isInCell = this.type === BlockType.Cell;
    if (!isInCell && !this.isInLink) return false;
    for (let at = start + 1; at < end; at++) {
      if (byteAt(at) === Byte.Bar && byteAt(at - 1) === Byte.Backslash && isInCell) return true;
      if (byteAt(at) === Byte.Colon && byteAt(at - 1) === Byte.RightBracket && this.isInLink) return true;
    }
    return false;
  }

  /** Call before anything that is more than whitespace. */
  private startUnit(style: i32): void {
    const draft = this.draft;
    if (draft.text.length >= LONGEST_DRAFT) this.cut();
    if (this.link === Link.Pending) {
      this.link = Link.Started;
      this.linkFollowsStyle = draft.settleStyle() !== 0;
      draft.setStyle(this.linkFollowsStyle ? Style.LinkStart : 0);
      draft.addVerbatim(LINK_OPENING.start, LINK_OPENING.end, Note.Opens, Note.Label);
    }
    draft.setStyle(style);
  }

  /** @inline */
  private endLabel(): void {
    if (this.link === Link.Started) this.closeBrackets();
  }

  /** They go ahead of any trailing whitespace. */
  private closeBrackets(): void {
    const draft = this.draft;
    const gap = draft.canvas.gap;
    const hadSpace = draft.trim();
    draft.setStyle(this.linkFollowsStyle ? Style.LinkEnd : 0);
    draft.canvas.gap = 0;
    draft.addVerbatim(this.linkEnding.start, this.linkEnding.end, Note.Label, Note.Closes);
    draft.canvas.gap = gap;
    if (hadSpace) this.space();
    this.link = --this.linkBlocksLeft === 0 ? Link.None : Link.Pending;
  }

  private cut(): void {
    const draft = this.draft;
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

  private writeBlock(): void {
    this.endLabel();
    this.draft.trim();
    this.write(false);
  }

  /** @inline */
  private write(isCut: boolean): void {
    if (!this.draft.isContinuation) this.startBlock();
    this.draftWriter.write(this.type, isCut);
    this.draft.begin();
  }

  /** Writes what comes before the first byte of a draft. */
  private startBlock(): void {
    if (this.type === BlockType.Cell) {
      this.table.startCell();
      return;
    }
    this.containers.startBlock(this.type === BlockType.Paragraph);
    if (this.type !== BlockType.Heading) return;
    this.containers.out.appendRepeated(Byte.Hash, this.headingLevel);
    this.containers.out.push(Byte.Space);
  }
}
