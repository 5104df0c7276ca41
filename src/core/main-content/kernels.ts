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

/** Adds a tree's leaf to the sum of each block, for `count` groups of `LANES` blocks that start at the rows in `groups`. */
export function addTree(
  forest: Forest,
  tree: i32,
  features: Uint8Array,
  stride: i32,
  groups: Int32Array,
  count: i32,
  sums: Int16Array,
): void {
  const { splits, leaves } = forest;
  for (let group = 0; group < count; group++) {
    for (let row = groups[group]; row < groups[group] + LANES; row++) {
      let leaf = 0;
      for (let level = 0, at = tree * DEPTH * 2; level < DEPTH; level++, at += 2) {
        leaf |= Number(features[splits[at] * stride + row] >= splits[at + 1]) << level;
      }
      sums[row] += leaves[tree * LEAVES + leaf];
    }
  }
}
