/**
 * Finds the places where emphasis delimiters will parse as meant. CommonMark takes `**` for a delimiter only beside the
 * right characters, so a span gives up the spaces and punctuation at its edges until it fits: `「**重要**」です`.
 */

import { DRAFT_START, type Draft, Note, Style } from "./draft.js";
import { characterAt, previousCharacter, Sign, Trait, traitsAt, traitsBefore } from "./syntax.js";

const OPENING_MARK = /[\p{Ps}\p{Pi}"']/u;
const CLOSING_MARK = /[\p{Pe}\p{Pf}"']/u;
const STARS = Style.Emphasis | Style.Strong;

interface Span {
  style: Style;
  start: number;
  end: number;
  inner: Span[];
}

/** Emphasis goes around a link only if it lasts from before to after. Otherwise it goes inside, where it has room. */
function styleBrackets({ changes, changeStyles }: Draft): void {
  for (let start = 1; start < changes; start++) {
    if (changeStyles[start] !== Style.LinkStart) continue;
    let shared = changeStyles[start - 1];
    let end = start + 1;
    while (changeStyles[end] !== Style.LinkEnd) shared &= changeStyles[end++];
    changeStyles[start] = changeStyles[end] = end + 1 < changes ? shared & changeStyles[end + 1] : 0;
  }
}

/** Nests the draft's styles. Of those that start together, the one that lasts longest goes outside. */
function spansOf({ changes, changePositions, changeStyles, text }: Draft): Span[] {
  const outermost: Span[] = [];
  const open: Span[] = [];
  let openStyles = 0;
  for (let change = 0; change < changes; change++) {
    const wanted = changeStyles[change];
    while (openStyles & ~wanted) {
      const span = open.pop() as Span;
      span.end = changePositions[change];
      openStyles ^= span.style;
    }
    while (openStyles !== wanted) {
      let lasting = wanted & ~openStyles;
      for (let next = change + 1; lasting & (lasting - 1) && next < changes && lasting & changeStyles[next]; next++) {
        lasting &= changeStyles[next];
      }
      const span: Span = { style: lasting & -lasting, start: changePositions[change], end: text.length, inner: [] };
      (open.length > 0 ? open[open.length - 1].inner : outermost).push(span);
      open.push(span);
      openStyles |= span.style;
    }
  }
  return outermost;
}

function fits(inside: Trait, outside: Trait, facesOtherDelimiter: boolean): boolean {
  if (inside & Trait.MayBeSpace) return false;
  return (outside & Trait.GivesRoom) !== 0 || (inside === Trait.Word && !facesOtherDelimiter);
}

/** Tildes and stars side by side are punctuation to each other. */
function differ(one: Style, other: Style): boolean {
  return one === Style.Struck || other === Style.Struck;
}

export class Emphasis {
  /** The delimiters, in order. */
  readonly positions: number[] = [];
  readonly styles: Style[] = [];
  count = 0;
  /** All the styles that have a delimiter. */
  usedStyles = 0;
  private readonly opens: boolean[] = [];
  /** The open span of stars began in a run of three. A later star that could close would close that run. */
  private isInLongRun = false;

  constructor(private readonly draft: Draft) {}

  /** A draft that `isCut` has more after it, so no delimiter may stand at that edge. */
  place(isCut: boolean): void {
    const { draft } = this;
    this.count = this.usedStyles = 0;
    if (draft.changes === 0) return;
    const start = draft.isContinuation ? draft.nextUnit(DRAFT_START) : DRAFT_START;
    const end = isCut ? draft.previousUnit(draft.text.length) : draft.text.length;
    styleBrackets(draft);
    for (const span of spansOf(draft)) this.placeSpan(span, start, end, undefined, 0);
  }

  private placeSpan(span: Span, low: number, high: number, parent: Span | undefined, outerStyles: number): void {
    this.narrow(span, Math.max(span.start, low), Math.min(span.end, high), parent, outerStyles);
    const { style, start, end } = span;
    if (start >= end) {
      for (const inner of span.inner) this.placeSpan(inner, low, high, parent, outerStyles);
      return;
    }
    if (style & STARS) this.isInLongRun = this.starsAt(start) > 0 || ((outerStyles & STARS) !== 0 && this.isInLongRun);
    this.add(start, style, true);
    for (const inner of span.inner) this.placeSpan(inner, start, end, span, outerStyles | style);
    this.add(end, style, false);
  }

  private narrow(span: Span, low: number, high: number, parent: Span | undefined, outerStyles: number): void {
    const { draft } = this;
    const { view } = draft.text;
    let start = low;
    let end = high;
    while (start < end && !this.canOpen(span.style, start, outerStyles)) start = draft.nextUnit(start);
    while (start < end && !this.canClose(span.style, end, parent)) end = draft.previousUnit(end);
    // If one of a pair of quotes or brackets had to stay outside, so does the other.
    if (start < end && start > low && this.isMark(OPENING_MARK, previousCharacter(view, start))) {
      const last = previousCharacter(view, end);
      if (last > start && this.isMark(CLOSING_MARK, last) && this.canClose(span.style, last, parent)) end = last;
    } else if (start < end && end < high && this.isMark(CLOSING_MARK, end) && this.isMark(OPENING_MARK, start)) {
      const second = draft.nextUnit(start);
      if (second < end && this.canOpen(span.style, second, outerStyles)) start = second;
    }
    span.start = start;
    span.end = end;
  }

  private isMark(marks: RegExp, position: number): boolean {
    const { view } = this.draft.text;
    if (traitsAt(view, position) !== Trait.Punctuation || this.draft.noteAt(position) & Note.Verbatim) return false;
    return marks.test(characterAt(view, position));
  }

  private canOpen(style: Style, position: number, outerStyles: number): boolean {
    const { view } = this.draft.text;
    const before = traitsBefore(view, position);
    const after = traitsAt(view, position);
    const mayCloseOuter = style & STARS && outerStyles & STARS && this.isInLongRun;
    const last = this.count - 1;
    if (last >= 0 && this.positions[last] === position) {
      const lastStyle = this.styles[last];
      if (!differ(style, lastStyle))
        return style !== lastStyle && this.starsAt(position) === 1 && fits(after, before, false);
      if (style === lastStyle || mayCloseOuter) return false;
      return fits(after, before, this.opens[last]);
    }
    if (mayCloseOuter && before !== Trait.Space) {
      const byte = view.getUint8(position - 1);
      const isDelimiter = byte === Sign.Star || byte === Sign.Underscore || byte === Sign.Tilde;
      return before === Trait.Punctuation && !isDelimiter && after === Trait.Word;
    }
    return fits(after, before, false);
  }

  private canClose(style: Style, position: number, parent: Span | undefined): boolean {
    const { view } = this.draft.text;
    const facesOtherDelimiter = parent?.end === position && differ(style, parent.style);
    return fits(traitsBefore(view, position), traitsAt(view, position), facesOtherDelimiter);
  }

  /** How many delimiters of stars a new one at this position would join. */
  private starsAt(position: number): number {
    let index = this.count - 1;
    while (index >= 0 && this.positions[index] === position && this.styles[index] & STARS) index--;
    return this.count - 1 - index;
  }

  private add(position: number, style: Style, opens: boolean): void {
    this.positions[this.count] = position;
    this.styles[this.count] = style;
    this.opens[this.count++] = opens;
    this.usedStyles |= style;
    this.draft.note(position, Note.Delimited);
  }
}
