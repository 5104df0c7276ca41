/**
 * Takes line numbers, buttons and toolbars off code, permalinks off headings, and the names of icons out of text. Markup
 * only makes an element a candidate: its events are held until its content and its place have confirmed it, so a class
 * that merely sounds like one of these never costs any text.
 */

import { ByteBuffer } from "../bytes/byte-buffer.js";
import { trimmedStart } from "../bytes/unicode-space.js";
import { Candidate, CandidateText } from "./candidate-text.js";
import { CodeLines } from "./code-lines.js";
import { isCodeBlock, isInline, Kind, Writer } from "./writer.js";

/** In bytes and events: the numbers of a listing of 100,000 lines fit. */
const MOST_HELD = 2_000_000;

const enum Action {
  Open,
  OpenWith,
  Close,
  Text,
  Code,
}

class HeldEvent {
  /** Where its bytes stand among the held ones. */
  offset: i32 = 0;
  length: i32 = 0;

  /** An event that `isRemovable` goes if the candidate is confirmed. */
  constructor(
    readonly action: Action,
    readonly kind: Kind,
    readonly detail: i32,
    public isRemovable: boolean,
  ) {}
}

export class CandidateFilter implements Writer {
  private readonly held: HeldEvent[] = [];
  private readonly heldBytes: ByteBuffer = new ByteBuffer();
  private heldSize: i32 = 0;
  private openCodeBlocks: i32 = 0;
  /** The last text was in a block of code. */
  private followsCode: boolean = false;
  /** The one that is open. */
  private candidate: Candidate = Candidate.None;
  private candidateStart: i32 = 0;
  private readonly candidateText: CandidateText = new CandidateText();
  /** A candidate has ended, and goes if the next text is code. Inline code will do after a cell. */
  private waiting: Candidate = Candidate.None;

  constructor(private readonly next: CodeLines) {}

  begin(): void {
    this.next.begin();
    this.clearHeld();
    this.openCodeBlocks = 0;
    this.followsCode = false;
    this.candidate = this.waiting = Candidate.None;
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

  /** Returns false if another candidate is open, which this one is then a part of. */
  beginCandidate(candidate: Candidate): boolean {
    if (this.candidate !== Candidate.None) return false;
    this.candidate = candidate;
    this.candidateStart = this.held.length;
    this.candidateText.clear();
    return true;
  }

  /** Returns whether the candidate has gone. */
  endCandidate(): boolean {
    const candidate = this.candidate;
    if (candidate === Candidate.None) return false;
    this.candidate = Candidate.None;
    const text = this.candidateText;
    const fits = text.confirms(candidate);
    const isInPlace =
      candidate >= Candidate.Sign || this.isInCodeBlock || (this.followsCode && candidate !== Candidate.GutterCell);
    const goes = isInPlace && (fits || (text.isEmpty && candidate < Candidate.Button));
    if (goes) {
      this.removeCandidate();
    } else if (fits) {
      this.waiting = candidate;
    } else {
      this.keepCandidate();
      if (!text.isEmpty) this.waiting = Candidate.None;
    }
    if (this.waiting === Candidate.None) this.release(false);
    return goes;
  }

  /** Sends on all that is held. */
  flush(): void {
    this.release(false);
  }

  open(kind: Kind, detail: i32): void {
    if (isCodeBlock(kind)) this.openCodeBlocks++;
    if (this.isHolding) this.holdElement(Action.Open, kind, detail, 0, 0);
    else this.next.open(kind, detail);
  }

  openWith(kind: Kind, start: i32, end: i32): void {
    if (isCodeBlock(kind)) this.openCodeBlocks++;
    if (this.isHolding) this.holdElement(Action.OpenWith, kind, 0, start, end);
    else this.next.openWith(kind, start, end);
  }

  close(kind: Kind): void {
    if (isCodeBlock(kind)) this.openCodeBlocks--;
    if (this.isHolding) this.holdElement(Action.Close, kind, 0, 0, 0);
    else this.next.close(kind);
  }

  text(start: i32, end: i32): void {
    const isBlank = trimmedStart(start, end) === end;
    if (this.isHolding && this.holdsText(start, end, false, isBlank)) return;
    if (!isBlank) this.leaveCode();
    this.next.text(start, end);
  }

  code(start: i32, end: i32): void {
    if (this.isHolding && this.holdsText(start, end, true, false)) return;
    this.followsCode = this.isInCodeBlock;
    this.next.code(start, end);
  }

  formula(start: i32, end: i32, isDisplayed: boolean): void {
    this.release(false);
    if (!this.isInCodeBlock) this.leaveCode();
    this.next.formula(start, end, isDisplayed);
  }

  private get isHolding(): boolean {
    return this.candidate !== Candidate.None || this.waiting !== Candidate.None;
  }

  private leaveCode(): void {
    this.followsCode = false;
    this.next.endListing();
  }

  /** Holds the text, or else settles what is held, because this text decides it. */
  private holdsText(start: i32, end: i32, isCode: boolean, isBlank: boolean): boolean {
    const candidate = this.candidate;
    if (candidate !== Candidate.None || isBlank) {
      if (candidate === Candidate.None || this.candidateText.admits(candidate, start, end)) {
        if (candidate !== Candidate.None) this.candidateText.add(start, end);
        const event = new HeldEvent(isCode ? Action.Code : Action.Text, Kind.Inline, 0, candidate !== Candidate.None);
        this.hold(event, start, end, end - start);
        return true;
      }
      this.keepCandidate();
    }
    this.release(isCode && (this.isInCodeBlock || this.waiting === Candidate.GutterCell));
    return false;
  }

  private holdElement(action: Action, kind: Kind, detail: i32, start: i32, end: i32): void {
    // Inline elements may end out of turn, so they stay, to keep each start with its end.
    const endsInTurn = !isInline(kind) || kind === Kind.InlineLine;
    const isRemovable = this.candidate !== Candidate.None && this.candidate < Candidate.Button && endsInTurn;
    this.hold(new HeldEvent(action, kind, detail, isRemovable), start, end, 1);
  }

  private hold(event: HeldEvent, start: i32, end: i32, size: i32): void {
    event.offset = this.heldBytes.length;
    event.length = end - start;
    this.heldBytes.append(start, end);
    this.held.push(event);
    this.heldSize += size;
    if (this.heldSize > MOST_HELD) this.release(false);
  }

  /** The latest candidate is not what it seemed. */
  private keepCandidate(): void {
    for (let index = this.candidateStart; index < this.held.length; index++) this.held[index].isRemovable = false;
  }

  private removeCandidate(): void {
    const held = this.held;
    let kept = this.candidateStart;
    for (let index = kept; index < held.length; index++) if (!held[index].isRemovable) held[kept++] = held[index];
    held.length = kept;
  }

  private release(removesCandidates: boolean): void {
    if (!this.isHolding && this.held.length === 0) return;
    this.candidate = this.waiting = Candidate.None;
    for (let index = 0; index < this.held.length; index++) {
      if (!(removesCandidates && this.held[index].isRemovable)) this.send(this.held[index]);
    }
    this.clearHeld();
  }

  private send(event: HeldEvent): void {
    const start = this.heldBytes.start + event.offset;
    const end = start + event.length;
    if (event.action === Action.Open) this.next.open(event.kind, event.detail);
    else if (event.action === Action.OpenWith) this.next.openWith(event.kind, start, end);
    else if (event.action === Action.Close) this.next.close(event.kind);
    else if (event.action === Action.Code) this.next.code(start, end);
    else this.text(start, end);
  }

  private clearHeld(): void {
    this.held.length = 0;
    this.heldBytes.clear();
    this.heldSize = 0;
  }
}
