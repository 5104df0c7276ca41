/** Takes a few hundred bytes that stand for a whole text, so that detection costs the same for any length. */

import { Byte } from "../../extractor/bytes.js";

const PIECES = 5;
const PROBES_PER_PIECE = 3;
const PROBES = PIECES * PROBES_PER_PIECE;
const PIECE_BYTES = 64;
const SHORT_PIECE_BYTES = 48;
/** A line with this much on one side of a probe is as likely to be prose as any longer one. */
const REACH = 120;
const WEIGHTS = new Int8Array(256).fill(1);
for (const sign of Buffer.from("/<=>\\_{}")) WEIGHTS[sign] = -24;

/** A text of this size is its own sample. */
export const SAMPLE_BYTES = PIECES * PIECE_BYTES;

interface Line {
  start: number;
  /** Its length, less a few words for each sign of code. */
  weight: number;
}

function lineAround(text: Buffer, probe: number): Line {
  const [first, last] = [Math.max(0, probe - REACH), Math.min(text.length, probe + REACH)];
  let [start, end] = [probe, probe];
  let weight = 0;
  while (start > first && text[start - 1] !== Byte.LineFeed) weight += WEIGHTS[text[--start]];
  while (end < last && text[end] !== Byte.LineFeed) weight += WEIGHTS[text[end++]];
  return { start, weight };
}

/** Starts at a word, in a script that has spaces. A broken character at either end is no letter, and so is ignored. */
function pieceAt(text: Buffer, start: number, length: number): string {
  let from = start;
  while (from > 0 && from < start + 16 && text[from - 1] > Byte.Space) from++;
  return text.toString("utf8", from, from + length);
}

/** Pieces of the longest lines, which are prose and not menus or code. Each `phase` from 0 up to 1 looks in other places. */
export function sampleText(text: Buffer, phase: number, pieces = PIECES): string {
  const pieceBytes = pieces < PIECES ? SHORT_PIECE_BYTES : PIECE_BYTES;
  if (text.length <= pieces * PIECE_BYTES) return text.toString().normalize();
  const lines: Line[] = [];
  // Steps of four reach every probe, in an order that spreads equally long lines over the text.
  for (let index = 0; index < pieces * PROBES_PER_PIECE; index++) {
    lines.push(lineAround(text, Math.floor(((((index * 4) % PROBES) + phase) * text.length) / PROBES)));
  }
  lines.sort((one, other) => other.weight - one.weight);
  const starts: number[] = [];
  for (const { start } of lines) {
    if (starts.length < pieces && starts.every((taken) => Math.abs(taken - start) >= PIECE_BYTES)) starts.push(start);
  }
  return starts
    .map((start) => pieceAt(text, start, pieceBytes))
    .join(" ")
    .normalize();
}
