/**
 * Stands in front of the text rules and keeps what the host chooses metadata from: the page's text around its
 * headings, whatever the options leave out, and the elements that may hold a headline, an author or a date. Menus and
 * the body of an article are only skimmed for a few tags, since reading the names of every element doubles the cost.
 */

import { Byte } from "../bytes/ascii.js";
import { ByteBuffer } from "../bytes/byte-buffer.js";
import { max, min } from "../bytes/numbers.js";
import { AttributeName } from "../html/attribute-name.js";
import { ABSENT, Attributes } from "../html/attributes.js";
import { Category } from "../html/categories.js";
import { tagOf } from "../html/tag-names.js";
import { TreeHandler } from "../html/tree-handler.js";
import { copyProse, ctz, setWord, skipBlanks } from "../target.js";
import { ElementRoles } from "./element-roles.js";
import { Role, Slot } from "./roles.js";

const MOST_TEXT: i32 = 64 << 10;
const TEXT_BEFORE_TOP_HEADING: i32 = 24 << 10;
const TEXT_AFTER_TOP_HEADING: i32 = 2000;
const TEXT_AFTER_HEADING: i32 = 300;
const TEXT_AFTER_TIME: i32 = 60;
const MOST_LINKED_DATA: i32 = 512 << 10;
const LONGEST_VALUE: i32 = 2048;
/** For each role that makes a candidate. */
const QUOTA: i32 = 96;
const MOST_DEPTH: i32 = 256;
const BR = tagOf("br");
const VALUES: AttributeName[] = [
  new AttributeName("content"),
  new AttributeName("datetime"),
  new AttributeName("href"),
  new AttributeName("title"),
];

/** What is to be done when an element ends. The bits above these hold its offset among the candidates. */
const enum Ending {
  Line = 1,
  Aside = 2,
  IsCandidate = 4,
  Inline = 8,
}

const OFFSET_SHIFT: i32 = 4;

let sharedRoles: ElementRoles | null = null;

function elementRoles(): ElementRoles {
  if (sharedRoles === null) sharedRoles = new ElementRoles();
  return sharedRoles as ElementRoles;
}

export class CandidateCollector implements TreeHandler {
  /** Blanks are collapsed. A line feed stands for the edge of a block, and a tab for that of any other element. */
  readonly pageText: ByteBuffer = new ByteBuffer();
  /** `Slot.Count` words each, in the order of their start tags. */
  readonly candidates: ByteBuffer = new ByteBuffer();
  readonly strings: ByteBuffer = new ByteBuffer();
  private readonly roles: ElementRoles = elementRoles();
  private readonly counts: Int32Array = new Int32Array(8);
  /** By depth: the `Ending` of the open element, and for an aside, the one around it. */
  private readonly endings: Int32Array = new Int32Array(MOST_DEPTH);
  private readonly outerAsides: Int32Array = new Int32Array(MOST_DEPTH * 2);
  private asideCount: i32 = 0;
  private aside: i32 = 0;
  private asideStart: i32 = 0;
  private unreadDepth: i32 = 0;
  private menuDepth: i32 = 0;
  /** The length that the text may reach before skimming begins. */
  private readUntil: i32 = 0;
  private isReading: boolean = true;
  private isInLinkedData: boolean = false;
  private linkedDataRoom: i32 = 0;
  private followsBlank: boolean = true;

  constructor(private readonly next: TreeHandler) {}

  begin(): void {
    this.pageText.clear();
    this.pageText.push(Byte.LineFeed);
    this.candidates.clear();
    this.strings.clear();
    this.counts.fill(0);
    this.endings.fill(0);
    this.asideCount = this.aside = this.asideStart = this.unreadDepth = this.menuDepth = 0;
    this.readUntil = TEXT_BEFORE_TOP_HEADING;
    this.isReading = true;
    this.isInLinkedData = false;
    this.linkedDataRoom = MOST_LINKED_DATA;
    this.followsBlank = true;
  }

  open(tag: i32, categories: i32, attributes: Attributes, depth: i32): i32 {
    if (this.unreadDepth === 0) {
      const roles = this.roles.ofTag(tag);
      if (this.isReading || roles & Role.Always) this.start(tag, roles, categories, attributes, depth);
    }
    return this.next.open(tag, categories, attributes, depth);
  }

  reopen(tag: i32, token: i32, depth: i32): i32 {
    return this.next.reopen(tag, token, depth);
  }

  close(token: i32, depth: i32, isCrossed: boolean): void {
    if (depth <= this.unreadDepth) this.unreadDepth = 0;
    if (depth < MOST_DEPTH && this.endings[depth] !== 0) this.finish(depth);
    this.next.close(token, depth, isCrossed);
  }

  text(start: i32, end: i32): void {
    if (this.isInLinkedData) {
      const count = min(end - start, this.linkedDataRoom);
      this.strings.append(start, start + count);
      this.linkedDataRoom -= count;
    } else if (this.isReading && this.unreadDepth === 0) {
      this.addText(start, end);
    }
    this.next.text(start, end);
  }

  ignoresBlanks(): boolean {
    return (this.followsBlank || !this.isReading) && !this.isInLinkedData && this.next.ignoresBlanks();
  }

  ignoresText(): boolean {
    return (this.unreadDepth > 0 || !this.isReading) && !this.isInLinkedData && this.next.ignoresText();
  }

  strayTableTag(tag: i32): void {
    this.next.strayTableTag(tag);
  }

  private start(tag: i32, tagRoles: i32, categories: i32, attributes: Attributes, depth: i32): void {
    // The classes of `html` and `body` tell of the whole page: `single-author has-sidebar`.
    if (depth <= 2) return;
    const roles = this.roles.of(tag, tagRoles, attributes);
    if (roles & Role.Unread) this.unreadDepth = depth;
    if (depth >= MOST_DEPTH) return;
    if (roles & (Role.Heading | Role.Time)) this.readOn(roles);
    let ending: i32 =
      categories & (Category.ClosesParagraph | Category.TablePart) || tag === BR ? Ending.Line : Ending.Inline;
    this.markEdge(ending);
    if (roles & Role.Aside) {
      ending |= Ending.Aside;
      this.outerAsides[depth * 2] = this.aside;
      this.outerAsides[depth * 2 + 1] = this.asideStart;
      this.aside = ++this.asideCount;
      this.asideStart = this.pageText.length;
    }
    if (roles & Role.Menu && this.menuDepth === 0) this.menuDepth = depth;
    if (roles & Role.Candidate && this.takesQuota(roles)) {
      ending |= Ending.IsCandidate | (this.candidates.length << OFFSET_SHIFT);
      this.addCandidate(roles, attributes);
    }
    this.endings[depth] = ending;
    this.decideReading();
  }

  private finish(depth: i32): void {
    const ending = this.endings[depth];
    this.endings[depth] = 0;
    if (ending & Ending.IsCandidate) {
      const candidate = this.candidates.start + (ending >> OFFSET_SHIFT);
      setWord(candidate + Slot.TextEnd * 4, this.pageText.length);
      if (this.isInLinkedData) setWord(candidate + Slot.ValueEnd * 4, this.strings.length);
      this.isInLinkedData = false;
    }
    if (ending & Ending.Aside) {
      this.aside = this.outerAsides[depth * 2];
      this.asideStart = this.outerAsides[depth * 2 + 1];
    }
    if (depth <= this.menuDepth) this.menuDepth = 0;
    this.markEdge(ending);
    this.decideReading();
  }

  /** Bylines follow headings. Until the first `h1`, any text may be the headline. */
  private readOn(roles: i32): void {
    const length = this.pageText.length;
    if (!this.isReading) this.markEdge(Ending.Line);
    if (roles & Role.TopHeading) {
      this.readUntil = length + TEXT_AFTER_TOP_HEADING;
      this.menuDepth = 0;
    } else {
      this.readUntil = max(this.readUntil, length + (roles & Role.Heading ? TEXT_AFTER_HEADING : TEXT_AFTER_TIME));
    }
  }

  /** Only at an element's edge, so that it does not depend on how the text is cut into chunks. */
  private decideReading(): void {
    this.isReading = this.menuDepth === 0 && this.pageText.length < min(this.readUntil, MOST_TEXT);
  }

  private takesQuota(roles: i32): boolean {
    const kind = ctz(roles & Role.Meta ? Role.Meta : roles & Role.TopHeading ? Role.Title : roles);
    this.counts[kind]++;
    return this.counts[kind] <= QUOTA;
  }

  private addCandidate(roles: i32, attributes: Attributes): void {
    const strings = this.strings;
    this.candidates.reserve(Slot.Count * 4);
    const candidate = this.candidates.end;
    this.candidates.length += Slot.Count * 4;
    this.isInLinkedData = (roles & Role.LinkedData) !== 0;
    setWord(candidate + Slot.Roles * 4, roles);
    setWord(candidate + Slot.TextStart * 4, this.pageText.length);
    setWord(candidate + Slot.TextEnd * 4, this.pageText.length);
    setWord(candidate + Slot.Aside * 4, this.aside);
    setWord(candidate + Slot.AsideStart * 4, this.asideStart);
    setWord(candidate + Slot.NamesStart * 4, strings.length);
    this.roles.copyNames(attributes, strings);
    setWord(candidate + Slot.ValueStart * 4, strings.length);
    if (!this.isInLinkedData) this.addValue(attributes);
    setWord(candidate + Slot.ValueEnd * 4, strings.length);
  }

  private addValue(attributes: Attributes): void {
    for (let index = 0; index < VALUES.length; index++) {
      const entry = attributes.find(VALUES[index]);
      if (entry === ABSENT) continue;
      const value = attributes.value(entry);
      this.strings.append(value.start, min(value.end, value.start + LONGEST_VALUE));
      return;
    }
  }

  private markEdge(ending: i32): void {
    const text = this.pageText;
    const last = text.last;
    if (last === Byte.LineFeed || text.length >= MOST_TEXT) return;
    if (ending & Ending.Line) {
      text.push(Byte.LineFeed);
      this.followsBlank = true;
    } else if (last !== Byte.Tab) {
      text.push(Byte.Tab);
    }
  }

  private addText(start: i32, end: i32): void {
    const text = this.pageText;
    let at = this.followsBlank ? skipBlanks(start, end) : start;
    while (at < end && text.length < MOST_TEXT) {
      const stop = min(end, at + MOST_TEXT - text.length);
      text.reserve(stop - at + 1);
      const count = copyProse(text.end, at, stop, false);
      text.length += count;
      if (count > 0) this.followsBlank = text.last === Byte.Space;
      if (at + count === stop) return;
      if (!this.followsBlank) text.push(Byte.Space);
      this.followsBlank = true;
      at = skipBlanks(at + count, end);
    }
  }
}
