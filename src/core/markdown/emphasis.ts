/**
 * Finds the places where emphasis delimiters will parse as meant. CommonMark takes `**` for a delimiter only beside the
 * right characters, so a range gives up the spaces and punctuation at its edges until it fits: `「**重要**」です`.
 */

import { Byte } from "../bytes/ascii.js";
import { max, min } from "../bytes/numbers.js";
import { Bracket, CharacterClass } from "./character-class.js";
import { isBracketAt } from "./characters.js";
import { DRAFT_START, Draft, Note, Style } from "./draft.js";

const STARS = Style.Emphasis | Style.Strong;

class StyledRange {
  style: i32 = 0;
  start: i32 = 0;
  end: i32 = 0;
  /** The index after the last range inside it. */
  next: i32 = 0;
  parent: StyledRange | null = null;
}

/** Emphasis goes around a link only if it lasts from before to after. Otherwise it goes inside, where it has room. */
function styleLinkBrackets(styles: i32[], count: i32): void {
  for (let start = 1; start < count; start++) {
    if (styles[start] !== Style.LinkStart) continue;
    let shared = styles[start - 1];
    let end = start + 1;
    while (styles[end] !== Style.LinkEnd) shared &= styles[end++];
    styles[start] = end + 1 < count ? shared & styles[end + 1] : 0;
    styles[end] = styles[start];
  }
}

/** Of some styles that start together at a change, the one that lasts longest. */
function longestLasting(draft: Draft, change: i32, starting: i32): i32 {
  let styles = starting;
  for (let next = change + 1; next < draft.changes && (styles & (styles - 1)) !== 0; next++) {
    if ((styles & draft.changeStyles[next]) === 0) break;
    styles &= draft.changeStyles[next];
  }
  return styles & -styles;
}

function fits(inside: CharacterClass, outside: CharacterClass, facesOtherDelimiter: boolean): boolean {
  if (inside & CharacterClass.MayBeSpace) return false;
  return (outside & CharacterClass.GivesRoom) !== 0 || (inside === CharacterClass.Word && !facesOtherDelimiter);
}

/** Tildes and stars side by side are punctuation to each other. */
function differ(one: i32, other: i32): boolean {
  return one === Style.Struck || other === Style.Struck;
}

function hasStars(styles: i32): boolean {
  return (styles & STARS) !== 0;
}

export class Emphasis {
  /** The delimiters, in order. */
  readonly positions: i32[] = [];
  readonly styles: i32[] = [];
  count: i32 = 0;
  /** All the styles that have a delimiter. */
  usedStyles: i32 = 0;
  private isLastOpening: boolean = false;
  /** The open range of stars began in a run of three. A later star that could close would close that run. */
  private isInLongRun: boolean = false;
  /** In the order of their starts, and used again for each draft. */
  private readonly ranges: StyledRange[] = [];

  constructor(private readonly draft: Draft) {}

  /** A draft that `isCut` has more after it, so no delimiter may stand at that edge. */
  place(isCut: boolean): void {
    const draft = this.draft;
    this.count = this.usedStyles = 0;
    if (draft.changes === 0) return;
    const start = draft.isContinuation ? draft.nextUnit(DRAFT_START) : DRAFT_START;
    const end = isCut ? draft.previousUnit(draft.text.length) : draft.text.length;
    styleLinkBrackets(draft.changeStyles, draft.changes);
    this.placeRanges(0, this.nestStyles(), start, end, null, 0);
  }

  /** Turns the draft's changes of style into nested ranges, and returns their count. */
  private nestStyles(): i32 {
    const draft = this.draft;
    let count = 0;
    let open: StyledRange | null = null;
    let openStyles = 0;
    for (let change = 0; change <= draft.changes; change++) {
      const wanted = change < draft.changes ? draft.changeStyles[change] : 0;
      const position = change < draft.changes ? draft.changePositions[change] : draft.text.length;
      while (open !== null && (openStyles & ~wanted) !== 0) {
        open.end = position;
        open.next = count;
        openStyles ^= open.style;
        open = open.parent;
      }
      while (openStyles !== wanted) {
        if (count === this.ranges.length) this.ranges.push(new StyledRange());
        const range = this.ranges[count++];
        range.style = longestLasting(draft, change, wanted & ~openStyles);
        range.start = position;
        range.parent = open;
        open = range;
        openStyles |= range.style;
      }
    }
    return count;
  }

  /** `outer` is the nearest range around these that got its delimiters. There are at most three levels. */
  private placeRanges(from: i32, to: i32, low: i32, high: i32, outer: StyledRange | null, outerStyles: i32): void {
    for (let index = from; index < to; index = this.ranges[index].next) {
      const range = this.ranges[index];
      this.narrow(range, max(range.start, low), min(range.end, high), outer, outerStyles);
      if (range.start >= range.end) {
        this.placeRanges(index + 1, range.next, low, high, outer, outerStyles);
        continue;
      }
      if (hasStars(range.style)) {
        this.isInLongRun = this.starsAt(range.start) > 0 || (hasStars(outerStyles) && this.isInLongRun);
      }
      this.add(range.start, range.style, true);
      this.placeRanges(index + 1, range.next, range.start, range.end, range, outerStyles | range.style);
      this.add(range.end, range.style, false);
    }
  }

  private narrow(range: StyledRange, low: i32, high: i32, outer: StyledRange | null, outerStyles: i32): void {
    const draft = this.draft;
    const style = range.style;
    let start = low;
    let end = high;
    while (start < end && !this.canOpen(style, start, outerStyles)) start = draft.nextUnit(start);
    while (start < end && !this.canClose(style, end, outer)) end = draft.previousUnit(end);
    range.start = start;
    range.end = end;
    if (start >= end) return;
    // If one of a pair of quotes or brackets had to stay outside, so does the other.
    if (start > low && this.isBracket(Bracket.Opening, draft.previousCharacter(start))) {
      const last = draft.previousCharacter(end);
      if (last > start && this.isBracket(Bracket.Closing, last) && this.canClose(style, last, outer)) range.end = last;
    } else if (end < high && this.isBracket(Bracket.Closing, end) && this.isBracket(Bracket.Opening, start)) {
      const second = draft.nextUnit(start);
      if (second < end && this.canOpen(style, second, outerStyles)) range.start = second;
    }
  }

  private isBracket(bracket: Bracket, position: i32): boolean {
    return isBracketAt(bracket, this.draft.text.start + position) && !this.draft.hasNote(position, Note.Verbatim);
  }

  private canOpen(style: i32, position: i32, outerStyles: i32): boolean {
    const before = this.draft.classBefore(position);
    const after = this.draft.classAt(position);
    const mayCloseOuter = hasStars(style) && hasStars(outerStyles) && this.isInLongRun;
    if (this.count > 0 && this.positions[this.count - 1] === position) {
      const lastStyle = this.styles[this.count - 1];
      if (style === lastStyle) return false;
      if (!differ(style, lastStyle)) return this.starsAt(position) === 1 && fits(after, before, false);
      return !mayCloseOuter && fits(after, before, this.isLastOpening);
    }
    if (mayCloseOuter && before !== CharacterClass.Space) {
      const byte = this.draft.text.at(position - 1);
      const isDelimiter = byte === Byte.Star || byte === Byte.Underscore || byte === Byte.Tilde;
      return before === CharacterClass.Punctuation && !isDelimiter && after === CharacterClass.Word;
    }
    return fits(after, before, false);
  }

  private canClose(style: i32, position: i32, outer: StyledRange | null): boolean {
    const facesOtherDelimiter = outer !== null && outer.end === position && differ(style, outer.style);
    return fits(this.draft.classBefore(position), this.draft.classAt(position), facesOtherDelimiter);
  }

  /** How many delimiters of stars a new one at this position would join. */
  private starsAt(position: i32): i32 {
    let index = this.count - 1;
    while (index >= 0 && this.positions[index] === position && hasStars(this.styles[index])) index--;
    return this.count - 1 - index;
  }

  private add(position: i32, style: i32, isOpening: boolean): void {
    this.positions[this.count] = position;
    this.styles[this.count++] = style;
    this.isLastOpening = isOpening;
    this.usedStyles |= style;
    this.draft.addNote(position, Note.Delimited);
  }
}
