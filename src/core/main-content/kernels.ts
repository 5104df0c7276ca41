/** The loops that `kernels.wasm.ts` does sixteen bytes at a time, as plain loops. Both give the same numbers. */

import { byteAt } from "../target.js";
import { magnitude, share } from "./scales.js";
import { DEPTH, type Forest, LANES, LEAVES } from "./trees.js";

/** How many letters some text is worth, without its blanks: three for Han, and two for kana and Hangul. */
export function sizeOfText(start: i32, end: i32): i32 {
  let size = 0;
  for (let position = start; position < end; position++) {
    const byte = byteAt(position);
    if (byte <= 0x20 || (byte & 0xc0) === 0x80) continue;
    size += byte < 0xe3 || byte > 0xed ? 1 : byte === 0xe3 || byte >= 0xea ? 2 : 3;
  }
  return size;
}

/** How many bytes are from `lowest` to `highest`. */
export function countInRange(lowest: i32, highest: i32, start: i32, end: i32): i32 {
  let count = 0;
  for (let position = start; position < end; position++) {
    if (byteAt(position) >= lowest && byteAt(position) <= highest) count++;
  }
  return count;
}

export function fillBytes(bytes: Uint8Array, start: i32, end: i32, value: i32): void {
  for (let at = start; at < end; at++) bytes[at] = value;
}

// Each of these writes a feature column at `at`, and may read and write on to the next multiple of `LANES` rows.

export function writeValues(bytes: Uint8Array, at: i32, rows: i32, values: Int32Array): void {
  for (let row = 0; row < rows; row++) bytes[at + row] = values[row];
}

export function writeMagnitudes(bytes: Uint8Array, at: i32, rows: i32, counts: Int32Array): void {
  for (let row = 0; row < rows; row++) bytes[at + row] = magnitude(counts[row]);
}

export function writeShares(
  bytes: Uint8Array,
  at: i32,
  rows: i32,
  parts: Int32Array,
  scale: f64,
  wholes: Int32Array,
): void {
  for (let row = 0; row < rows; row++) bytes[at + row] = share(parts[row] * scale, wholes[row]);
}

export function writeSharesOf(bytes: Uint8Array, at: i32, rows: i32, parts: Int32Array, whole: i32): void {
  for (let row = 0; row < rows; row++) bytes[at + row] = share(parts[row], whole);
}

export function writeLookedUp(bytes: Uint8Array, at: i32, rows: i32, values: Int32Array, indexes: Int32Array): void {
  for (let row = 0; row < rows; row++) bytes[at + row] = values[indexes[row]];
}

/** A bit for each of the `LANES` values from `row` on that is no further from 0 than `limit`. */
export function markWithin(limit: i32, values: Int32Array, row: i32): i32 {
  let marks = 0;
  for (let lane = 0; lane < LANES; lane++) marks |= Number(Math.abs(values[row + lane]) <= limit) << lane;
  return marks;
}

/** Adds the leaves of up to 256 trees to the odds of those blocks from `row` on that have a bit in `lanes`. */
export function addTrees(
  forest: Forest,
  first: i32,
  end: i32,
  features: Uint8Array,
  stride: i32,
  row: i32,
  lanes: i32,
  odds: Int32Array,
): void {
  const { splits, leaves } = forest;
  for (let lane = 0; lane < LANES; lane++) {
    if (!(lanes & (1 << lane))) continue;
    for (let tree = first, at = first * DEPTH * 2; tree < end; tree++) {
      let leaf = 0;
      for (let level = 0; level < DEPTH; level++, at += 2) {
        leaf |= Number(features[splits[at] * stride + row + lane] >= splits[at + 1]) << level;
      }
      odds[row + lane] += leaves[tree * LEAVES + leaf];
    }
  }
}
