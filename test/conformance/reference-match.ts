/** Matches our text against all that the reference allows, by following every offset that the two can have reached. */

import * as Mark from "./marks.js";
import type { Reference } from "./reference-text.js";

const SPECIAL = `${Mark.BLANK}${Mark.INVISIBLE}${Mark.LEEWAY}${Mark.SHIELDED}${Mark.CODE_NEWLINE}${Mark.TAB}`;
const TOKEN = new RegExp(`[^${SPECIAL}]+| +|[\\n\\r]+|[^]`, "gu");
const UNREAD = new RegExp(`^[${Mark.BLANK}${Mark.INVISIBLE}]`, "u");
const SHIELDED = new RegExp(`^[${Mark.SHIELDED}]`, "u");
const BLANK_LINE = new RegExp(`^[${Mark.SHIELDED}${Mark.LEEWAY}]*[\\n${Mark.CODE_NEWLINE}]`, "u");
const LONGEST_INDENT = 400;
const CONTEXT = 60;

/** For each offset in our text, the kinds of leeway that it took to get there. */
type Reached = Map<number, string[]>;

export type Match = { kinds: string[] } | { expected: string; actual: string };

function reach(reached: Reached, offset: number, kinds: string[], kind?: string): void {
  const all = kind === undefined || kinds.includes(kind) ? kinds : [...kinds, kind];
  if (!(reached.get(offset)?.length <= all.length)) reached.set(offset, all);
}

/** The offsets after a run of none or more characters. */
function runEnds(pattern: RegExp, ours: string, start: number): number[] {
  const ends = [start];
  while (pattern.test(ours[ends.at(-1)] ?? "")) ends.push(ends.at(-1) + 1);
  return ends;
}

/** Where a token may end by the plain rules. Ordinary whitespace merges, and goes at the edge of a line or cell. */
function plainEnds(token: string, ours: string, at: number): number[] {
  const [before, next] = [ours[at - 1] ?? "\n", ours[at] ?? "\n"];
  const isAtEdge = /[\n\t]/.test(before + next);
  const one = (character: string, mayBeNone: boolean) => [
    ...(ours[at] === character ? [at + 1] : []),
    ...(mayBeNone ? [at] : []),
  ];
  if (token === Mark.MAY_SPACE || token === Mark.MAY_BREAK) return [at];
  if (token === Mark.CODE_NEWLINE) return one("\n", at === ours.length);
  if (token === Mark.TAB) return one("\t", false);
  if (/^[\n\r]/.test(token)) return before === "\n" ? [at] : one("\n", next === "\n");
  if (token[0] === " ") return before === "\n" ? [at] : one(" ", isAtEdge || before === " ");
  if (UNREAD.test(token)) return one(token, isAtEdge);
  const text = Mark.unshielded(token);
  return ours.startsWith(text, at) ? [at + text.length] : [];
}

/** Where else it may end in published code and the like. Words stay apart, and the spaces in a line of code stay. */
function laidOutEnds(token: string, ours: string, at: number, endsLine: () => boolean): number[] {
  const [before, next] = [ours[at - 1] ?? "\n", ours[at] ?? "\n"];
  if (token === Mark.MAY_BREAK) return runEnds(/[\n\t]/, ours, at);
  if (token === Mark.CODE_NEWLINE) return before === "\n" ? [at] : [];
  if (token === Mark.TAB || /^[\n\r]/.test(token))
    return /[\n\t]/.test(before + next) ? runEnds(/[\n\t]/, ours, at) : [];
  if (token[0] === " ") return /\s/.test(before + next) ? runEnds(/\s/, ours, at) : [];
  if (UNREAD.test(token)) return token === "\u00a0" && next === " " ? [at + 1] : [];
  // No-break spaces indent some code, and lines of only whitespace lie between the elements of others.
  if (Mark.unshielded(token) === "\u00a0" && next === " ") return [at + 1];
  return SHIELDED.test(token) && before === "\n" && endsLine() ? [at] : [];
}

export function matchReference({ marked, choices }: Reference, ours: string): Match {
  let reached: Reached = new Map([[0, []]]);
  /** For each choice that is open: where its other forms end. */
  const open: { others: Reached; isRequired: boolean }[] = [];
  let layoutDepth = 0;
  let last = { offset: 0, index: 0 };
  for (const { 0: token, index } of marked.matchAll(TOKEN)) {
    const next: Reached = new Map();
    const endsLine = () => BLANK_LINE.test(marked.slice(index, index + LONGEST_INDENT));
    const choice = choices[token.codePointAt(0) - Mark.FIRST_CHOICE];
    if (token === Mark.LAYOUT_START || token === Mark.LAYOUT_END) {
      layoutDepth += token === Mark.LAYOUT_START ? 1 : -1;
    } else if (choice !== undefined) {
      for (const [at, kinds] of reached) for (const end of choice.ends(ours, at)) reach(next, end, kinds, choice.kind);
      open.push({ others: next, isRequired: choice.isRequired });
    } else if (token === Mark.CHOICE_END) {
      const { others, isRequired } = open.pop();
      if (!isRequired) for (const [at, kinds] of reached) reach(others, at, kinds);
      reached = others;
    } else {
      for (const [at, kinds] of reached) {
        if (at >= last.offset) last = { offset: at, index };
        for (const end of plainEnds(token, ours, at)) reach(next, end, kinds);
        if (token === Mark.MAY_SPACE && ours[at] === " " && /\S/.test(ours[at - 1]))
          reach(next, at + 1, kinds, "set apart");
        if (layoutDepth > 0)
          for (const end of laidOutEnds(token, ours, at, endsLine)) reach(next, end, kinds, "laid out");
      }
      reached = next;
    }
  }
  if (reached.has(ours.length)) return { kinds: reached.get(ours.length) };
  const around = (text: string, at: number) =>
    `${text.slice(Math.max(0, at - CONTEXT), at)}▸${text.slice(at, at + CONTEXT)}`;
  const expected = Mark.unshielded(around(marked, last.index).replace(new RegExp(`[${Mark.LEEWAY}]`, "gu"), ""));
  return {
    expected: expected.replaceAll(Mark.CODE_NEWLINE, "\n").replaceAll(Mark.TAB, "\t"),
    actual: around(ours, last.offset),
  };
}
