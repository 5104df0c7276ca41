/** Compares our text of one page with the reference's, and names the kind of each difference. */

import { diffArrays } from "diff";
import { DEPARTURES, type Departure, parseTree } from "./reference-parser.js";
import { MARKS, referenceLines } from "./reference-text.js";
import { wordF1 } from "./word-f1.js";

export interface Comparison {
  /** Against a browser's tree, with no departure allowed for. */
  f1: number;
  /** Empty if the texts are the same. */
  kinds: string[];
  /** The differences that no kind explains, as lines of a diff. */
  unexplained: string[];
}

const linesFor = (html: string, departures: readonly Departure[]) => referenceLines(parseTree(html, departures));
const joined = (lines: { text: string }[]) => lines.map(({ text }) => text).join("\n");

export function compare(html: string, ours: string): Comparison {
  const strict = joined(linesFor(html, []));
  if (strict === ours) return { f1: 1, kinds: [], unexplained: [] };
  const lines = linesFor(html, DEPARTURES);
  const without = (departure: Departure) => DEPARTURES.filter((other) => other !== departure);
  const isDeparted = joined(lines) !== strict;
  const kinds = new Set<string>(
    DEPARTURES.filter((departure) => isDeparted && joined(linesFor(html, without(departure))) !== joined(lines)),
  );
  const unexplained: string[] = [];
  for (const { start, removed, added } of hunks(
    lines.map(({ text }) => text),
    ours === "" ? [] : ours.split("\n"),
  )) {
    const touched = removed.length > 0 ? lines.slice(start, start + removed.length) : [lines[start] ?? lines.at(-1)];
    const kind = Object.keys(MARKS).find((name) => touched.every((line) => line?.marks.includes(MARKS[name])));
    if (kind !== undefined) kinds.add(kind);
    else
      unexplained.push(
        ...removed.map((line) => `- ${JSON.stringify(line)}`),
        ...added.map((line) => `+ ${JSON.stringify(line)}`),
      );
  }
  return { f1: wordF1(ours, strict), kinds: [...kinds], unexplained };
}

function hunks(expected: string[], actual: string[]) {
  const found: { start: number; removed: string[]; added: string[] }[] = [];
  let position = 0;
  let isInHunk = false;
  for (const { added, removed, value } of diffArrays(expected, actual)) {
    if ((added || removed) && !isInHunk) found.push({ start: position, removed: [], added: [] });
    isInHunk = added || removed;
    if (isInHunk) found[found.length - 1][added ? "added" : "removed"] = value;
    if (!added) position += value.length;
  }
  return found;
}
