/** Lays the text that was kept over the page's whole text, line by line and then word by word. */

import { diffArrays } from "diff";
import type { Passage } from "../report/html-preview.js";

/** Each unit takes the whitespace that follows it. */
const UNITS = [/\s*\S[^\n]*\n*|\s+/g, /(?:[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\p{N}]+|\S)\s*|\s+/gu];
/** A diff takes the square of this. Past it, a stretch is shown as dropped whole, and then as what was kept. */
const MOST_EDITS = 1500;

type Match = [whole: number, kept: number];

/** Nearly always the kept units are simply some of the others, in order. */
function asSubsequence(whole: string[], kept: string[]): Match[] | undefined {
  const matches: Match[] = [];
  for (const [index, unit] of whole.entries()) if (unit === kept[matches.length]) matches.push([index, matches.length]);
  return matches.length === kept.length ? matches : undefined;
}

function byDiff(whole: string[], kept: string[]): Match[] {
  const matches: Match[] = [];
  let [inWhole, inKept] = [0, 0];
  for (const { added, removed, count } of diffArrays(whole, kept, { maxEditLength: MOST_EDITS }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++) matches.push([inWhole + step, inKept + step]);
    if (!added) inWhole += count;
    if (!removed) inKept += count;
  }
  return matches;
}

/** The places of the units that the other text has too. The rest cannot match, and would only slow the search. */
function sharedPlaces(units: string[], other: string[]): number[] {
  const known = new Set(other);
  return [...units.keys()].filter((index) => known.has(units[index]));
}

function matchUnits(whole: string[], kept: string[]): Match[] {
  const [inWhole, inKept] = [sharedPlaces(whole, kept), sharedPlaces(kept, whole)];
  const shared = [inWhole.map((index) => whole[index]), inKept.map((index) => kept[index])] as const;
  const found = asSubsequence(...shared) ?? byDiff(...shared);
  const matches = found.map(([one, other]): Match => [inWhole[one], inKept[other]]);
  // A line may also stand in a menu further up. Of its copies, take the one nearest to what is kept after it.
  for (let index = matches.length - 2; index >= 0; index--) {
    const [[place], [next]] = [matches[index], matches[index + 1]];
    const nearest = whole.lastIndexOf(whole[place], next - 1);
    if (nearest === next - 1 || matches[index - 1]?.[0] !== place - 1) matches[index][0] = nearest;
  }
  return matches;
}

function overlay(wholeText: string, keptText: string, depth: number, add: (passage: Passage) => void): void {
  if (depth === UNITS.length || keptText === "" || wholeText === "") {
    add({ text: wholeText, isKept: false });
    add({ text: keptText, isKept: true });
    return;
  }
  const [whole, kept] = [wholeText, keptText].map((text): string[] => text.match(UNITS[depth]) ?? []);
  const trimmed = (units: string[]): string[] => units.map((unit) => unit.trim());
  let [nextWhole, nextKept] = [0, 0];
  for (const [inWhole, inKept] of [...matchUnits(trimmed(whole), trimmed(kept)), [whole.length, kept.length]]) {
    overlay(whole.slice(nextWhole, inWhole).join(""), kept.slice(nextKept, inKept).join(""), depth + 1, add);
    add({ text: kept[inKept] ?? "", isKept: true });
    [nextWhole, nextKept] = [inWhole + 1, inKept + 1];
  }
}

/** The kept passages, joined, are the kept text with a final newline. */
export function passagesOf(wholeText: string, keptText: string): Passage[] {
  const passages: Passage[] = [];
  overlay(wholeText && `${wholeText}\n`, keptText && `${keptText}\n`, 0, (passage) => {
    const last = passages.at(-1);
    if (last?.isKept === passage.isKept) last.text += passage.text;
    else if (passage.text !== "") passages.push(passage);
  });
  return passages;
}
