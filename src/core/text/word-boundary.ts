/**
 * Follows the tags since the last text, to say whether a browser shows the next text apart from it. Few texts touch, so
 * an element's classes are read only if the question comes up, or when the chunk that holds them ends.
 */

import { Byte, isDigit, isLetter, isSmallLetter, startsWith } from "../bytes/ascii.js";
import { max, min } from "../bytes/numbers.js";
import { isOneOf } from "../bytes/utf8.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import * as Tag from "../html/tags.js";
import { ChunkBorrower } from "../html/tree-handler.js";
import { allocate, equalBytes, moveBytes, setWord, wordAt } from "../target.js";
import { Layout, layoutOfClasses, layoutOfTag } from "./layout-classes.js";

const HREF = new AttributeName("href");

/** No space follows the first of these, and none goes before the second. */
const OPENING = "([{<“‘«‹„¿¡$€£¥#@/\\-‐–_'’（「『【《";
const CLOSING = ".,;:!?)]}>”’»›…%/\\-‐–_'°®™、。，．：；！？）」』】》";

/** The innermost elements each have a slot, which an element `SLOTS` deeper takes over. These are offsets in one. */
const enum Slot {
  Depth = 0,
  Tag = 4,
  Layout = 8,
  /** The classes that have not been read. */
  ClassStart = 12,
  ClassEnd = 16,
  Size = 32,
}

const SLOTS = 16;
const TARGET_BYTES = 64;

const enum Links {
  None,
  SameTarget,
  OtherTarget,
}

export class WordBoundary implements ChunkBorrower {
  /** The last text ended in the middle of a line, and not with whitespace. Whoever ends a line clears it. */
  isTouching: boolean = false;
  /** Whether any element has started since the last text. */
  hasStart: boolean = false;
  /** The tag of the element that ended straight before the last one started, or 0. */
  previousSibling: i32 = 0;
  private readonly slots: i32 = allocate(SLOTS * Slot.Size);
  private depth: i32 = 0;
  /** The elements from below `depth` down to here have ended, and have not been read. */
  private deepest: i32 = 0;
  /** The elements below here have started since the last text. */
  private shallowest: i32 = 0;
  /** `Layout` bits of the elements that have ended, where `Box` stands for a child of one. */
  private ended: i32 = 0;
  private linkDepth: i32 = 0;
  private followsLink: boolean = false;
  private links: Links = Links.None;
  /** Targets are compared by their length and their last bytes. These are the last link's. */
  private target: i32 = 0;
  private targetLength: i32 = 0;
  private readonly targetCopy: i32 = allocate(TARGET_BYTES);

  /** @inline */
  get hasTag(): boolean {
    return this.hasStart || this.depth < this.deepest;
  }

  begin(): void {
    for (let offset = 0; offset < SLOTS * Slot.Size; offset += 4) setWord(this.slots + offset, -1);
    this.depth = this.linkDepth = this.targetLength = 0;
    this.isTouching = false;
    this.passText();
  }

  /** @inline */
  open(tag: i32, attributes: Attributes, depth: i32, endsLine: boolean): void {
    if (tag === Tag.A) this.openLink(attributes, depth);
    // Between two links, nothing else is needed.
    if (this.isTouching && this.depth < this.deepest && !endsLine && this.links !== Links.OtherTarget) this.readEnded();
    const slot = this.slotAt(depth);
    this.previousSibling = depth <= this.deepest ? wordAt(slot + Slot.Tag) : 0;
    this.depth = this.deepest = depth;
    this.hasStart = true;
    setWord(slot + Slot.Depth, depth);
    setWord(slot + Slot.Tag, tag);
    setWord(slot + Slot.Layout, 0);
    setWord(slot + Slot.ClassStart, attributes.classStart);
    setWord(slot + Slot.ClassEnd, attributes.classEnd);
  }

  endChunk(): void {
    for (let slot = 0; slot < SLOTS; slot++) this.readClasses(this.slotAt(slot));
    moveBytes(this.targetCopy, this.target, min(this.targetLength, TARGET_BYTES));
    this.target = this.targetCopy;
  }

  /** Adds `Layout` bits to the element that has just started. */
  addLayout(layout: i32): void {
    const at = this.slotAt(this.depth) + Slot.Layout;
    setWord(at, wordAt(at) | layout);
  }

  /** Something that took room is left out here. */
  leaveGap(): void {
    this.ended |= Layout.Apart;
    this.hasStart = true;
  }

  /** @inline */
  close(depth: i32, isCrossed: boolean): void {
    this.linkDepth = depth === this.linkDepth ? 0 : this.linkDepth;
    if (!isCrossed) this.depth = min(this.depth, depth - 1);
  }

  /** Call after each text. @inline */
  passText(): void {
    this.deepest = this.shallowest = this.depth;
    this.hasStart = false;
    this.ended = 0;
    this.followsLink = this.linkDepth > 0;
    this.links = Links.None;
  }

  /** Whether a space belongs between two characters that touch. The first `isAlone` if it is all of its text. */
  parts(before: i32, after: i32, isAlone: boolean): boolean {
    if (!isLetter(after) && isOneOf(after, CLOSING)) return false;
    if (!isLetter(before) && isOneOf(before, OPENING)) return false;
    // Marks of footnotes, as in `[1][2]`.
    if (before === Byte.RightBracket && after === Byte.LeftBracket) return false;
    if (this.linkDepth > 0 && this.links !== Links.None) {
      // Editors cut one link into several, anywhere in a word. Cards link their title and their "More" alike.
      const startsAfresh = isLetter(after) && !isSmallLetter(after) && (isSmallLetter(before) || isDigit(before));
      if (this.links === Links.OtherTarget || startsAfresh) return true;
    }
    const ended = this.ended | this.layoutBelow(this.depth, this.deepest);
    const started = this.layoutBelow(this.shallowest, this.depth);
    if ((ended | started) & Layout.Apart || ended & started & Layout.Time) return true;
    if ((ended | started) & Layout.Likely && !(isLetter(before) && isSmallLetter(after))) return true;
    // Animations put each letter of a word in an element of its own.
    return ((ended | started) & Layout.Box) !== 0 && !(isAlone && !isDigit(before) && !isDigit(after));
  }

  /** The next element is about to take the slot of one that has ended. */
  private readEnded(): void {
    this.ended |= this.layoutBelow(this.depth, this.deepest);
    this.shallowest = min(this.shallowest, this.depth);
  }

  /** @inline */
  private slotAt(depth: i32): i32 {
    return this.slots + (depth & (SLOTS - 1)) * Slot.Size;
  }

  private layoutAt(depth: i32): i32 {
    const slot = this.slotAt(depth);
    if (wordAt(slot + Slot.Depth) !== depth) return 0;
    this.readClasses(slot);
    return wordAt(slot + Slot.Layout) | layoutOfTag(wordAt(slot + Slot.Tag));
  }

  private readClasses(slot: i32): void {
    const start = wordAt(slot + Slot.ClassStart);
    const end = wordAt(slot + Slot.ClassEnd);
    if (start === end) return;
    setWord(slot + Slot.Layout, wordAt(slot + Slot.Layout) | layoutOfClasses(start, end));
    setWord(slot + Slot.ClassStart, end);
  }

  /** Of the elements below `outer`, down to `inner`. */
  private layoutBelow(outer: i32, inner: i32): i32 {
    let layout = 0;
    for (let depth = max(outer, inner - SLOTS) + 1; depth <= inner; depth++) {
      const own = this.layoutAt(depth);
      if (!(own & Layout.Attached)) layout |= (own & ~Layout.Box) | (this.layoutAt(depth - 1) & Layout.Box);
    }
    return layout;
  }

  private openLink(attributes: Attributes, depth: i32): void {
    const entry = attributes.find(HREF);
    if (entry === ABSENT) return;
    const start = attributes.valueStart(entry);
    const end = attributes.valueEnd(entry);
    const kept = max(start, end - TARGET_BYTES);
    if (this.followsLink && this.isTouching) {
      // Scripts give links their meaning where the target is only a stand-in.
      const isReal = end - start > 1 && !startsWith(start, end, "javascript:");
      const isSame = isReal && end - start === this.targetLength && equalBytes(kept, this.target, end - kept);
      this.links = isSame ? Links.SameTarget : Links.OtherTarget;
    }
    this.linkDepth = depth;
    this.targetLength = end - start;
    this.target = kept;
  }
}
