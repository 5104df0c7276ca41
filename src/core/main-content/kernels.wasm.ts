/** The loops of `kernels.ts` in SIMD. Each checks its bounds once, before it starts. */

import { TOP } from "./scales.js";
import { DEPTH, Forest, LANES, LEAVES, wholeLanes } from "./trees.js";

function splat(byte: i32): v128 {
  return i8x16.splat(byte as i8);
}

/** All ones in the first `count` lanes. */
function firstLanes(count: i32): v128 {
  return i8x16.gt_s(splat(min(count, LANES)), i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

function isInRange(bytes: v128, lowest: i32, highest: i32): v128 {
  return i8x16.le_u(i8x16.sub(bytes, splat(lowest)), splat(highest - lowest));
}

/** How many of the first `count` lanes are set. */
function countLanes(marks: v128, count: i32): i32 {
  return popcnt(i8x16.bitmask(marks) & ((1 << min(count, LANES)) - 1));
}

export function sizeOfText(start: i32, end: i32): i32 {
  let size = 0;
  for (let position = start; position < end; position += LANES) {
    const bytes = v128.load(position);
    const left = end - position;
    size += countLanes(i8x16.gt_s(bytes, splat(0x20)), left);
    if (i8x16.bitmask(bytes) === 0) continue;
    size += countLanes(isInRange(bytes, 0xc0, 0xff), left);
    size += countLanes(isInRange(bytes, 0xe3, 0xed), left) + countLanes(isInRange(bytes, 0xe4, 0xe9), left);
  }
  return size;
}

export function countInRange(lowest: i32, highest: i32, start: i32, end: i32): i32 {
  let count = 0;
  for (let position = start; position < end; position += LANES) {
    count += countLanes(isInRange(v128.load(position), lowest, highest), end - position);
  }
  return count;
}

/** Most runs are too short for `memory.fill` to pay. */
export function fillBytes(bytes: Uint8Array, start: i32, end: i32, value: i32): void {
  assert(start >= 0 && end + LANES <= bytes.length);
  for (let at = start; at < end; at += LANES) {
    const address = bytes.dataStart + at;
    v128.store(address, v128.bitselect(splat(value), v128.load(address), firstLanes(end - at)));
  }
}

function assertColumnFits(bytes: Uint8Array, at: i32, rows: i32, source: Int32Array): void {
  const reach = wholeLanes(rows);
  assert(at >= 0 && at + reach <= bytes.length && reach <= source.length);
}

function loadFour(values: Int32Array, row: i32): v128 {
  return v128.load(values.dataStart + (row << 2));
}

/** Stores four values as bytes, none above `TOP`. */
function storeFour(bytes: Uint8Array, at: i32, values: v128): void {
  const halves = i16x8.narrow_i32x4_s(values, values);
  v128.store32_lane(bytes.dataStart + at, i8x16.min_u(i8x16.narrow_i16x8_u(halves, halves), splat(TOP)), 0);
}

export function writeValues(bytes: Uint8Array, at: i32, rows: i32, values: Int32Array): void {
  assertColumnFits(bytes, at, rows, values);
  for (let row = 0; row < rows; row += 4) storeFour(bytes, at + row, loadFour(values, row));
}

/** A magnitude is a float's exponent and the first two bits of its fraction, counted from 4. */
export function writeMagnitudes(bytes: Uint8Array, at: i32, rows: i32, counts: Int32Array): void {
  assertColumnFits(bytes, at, rows, counts);
  const ofFour = i32x4.splat(reinterpret<i32>(4 as f32) >> 21);
  for (let row = 0; row < rows; row += 4) {
    const floats = f32x4.convert_i32x4_s(i32x4.add(loadFour(counts, row), i32x4.splat(4)));
    storeFour(bytes, at + row, i32x4.sub(i32x4.shr_u(floats, 21), ofFour));
  }
}

/** `share` for the two low lanes, in the same steps, so that it rounds alike. */
function twoShares(parts: v128, scale: f64, wholes: v128): v128 {
  const scaled = f64x2.mul(f64x2.splat(62), f64x2.mul(f64x2.convert_low_i32x4_s(parts), f64x2.splat(scale)));
  const quotients = f64x2.div(scaled, f64x2.add(f64x2.convert_low_i32x4_s(wholes), f64x2.splat(1e-3)));
  return i32x4.trunc_sat_f64x2_s_zero(f64x2.add(quotients, f64x2.splat(0.99999)));
}

function highHalf(values: v128): v128 {
  return i64x2.shuffle(values, values, 1, 1);
}

/** @inline */
function fourShares(parts: v128, scale: f64, wholes: v128): v128 {
  return i64x2.shuffle(twoShares(parts, scale, wholes), twoShares(highHalf(parts), scale, highHalf(wholes)), 0, 2);
}

export function writeShares(
  bytes: Uint8Array,
  at: i32,
  rows: i32,
  parts: Int32Array,
  scale: f64,
  wholes: Int32Array,
): void {
  assertColumnFits(bytes, at, rows, parts);
  assertColumnFits(bytes, at, rows, wholes);
  for (let row = 0; row < rows; row += 4) {
    storeFour(bytes, at + row, fourShares(loadFour(parts, row), scale, loadFour(wholes, row)));
  }
}

export function writeSharesOf(bytes: Uint8Array, at: i32, rows: i32, parts: Int32Array, whole: i32): void {
  assertColumnFits(bytes, at, rows, parts);
  for (let row = 0; row < rows; row += 4)
    storeFour(bytes, at + row, fourShares(loadFour(parts, row), 1, i32x4.splat(whole)));
}

export function writeLookedUp(bytes: Uint8Array, at: i32, rows: i32, values: Int32Array, indexes: Int32Array): void {
  assertColumnFits(bytes, at, rows, indexes);
  const to = bytes.dataStart + at;
  const from = indexes.dataStart;
  const table = values.dataStart;
  const length = values.length as u32;
  for (let row = 0; row < rows; row++) {
    const index = load<u32>(from + (row << 2));
    assert(index < length);
    store<u8>(to + row, load<i32>(table + (index << 2)));
  }
}

/** Where the column that a level asks about starts. */
function columnOf(forest: Forest, tree: i32, level: i32, features: Uint8Array, stride: i32): usize {
  const start = (forest.splits[(tree * DEPTH + level) * 2] as i32) * stride;
  assert(start + stride <= features.length);
  return features.dataStart + start;
}

/** The greatest value that answers no. */
function limitOf(forest: Forest, tree: i32, level: i32): v128 {
  return splat((forest.splits[(tree * DEPTH + level) * 2 + 1] as i32) - 1);
}

function answers(address: usize, limit: v128): v128 {
  return i8x16.gt_s(v128.load(address), limit);
}

/** Doubles each index and adds its answer, which is -1 for yes. */
function withAnswers(indexes: v128, yes: v128): v128 {
  return i8x16.sub(i8x16.add(indexes, indexes), yes);
}

/** Four levels pick a leaf in each of four vectors, and the other two pick the vector. The levels are written out to stay in registers. */
export function addTree(
  forest: Forest,
  tree: i32,
  features: Uint8Array,
  stride: i32,
  groups: Int32Array,
  count: i32,
  sums: Int16Array,
): void {
  assert((tree + 1) * LEAVES <= forest.leaves.length && stride <= sums.length);
  const leaves = forest.leaves.dataStart + tree * LEAVES;
  const column0 = columnOf(forest, tree, 0, features, stride);
  const column1 = columnOf(forest, tree, 1, features, stride);
  const column2 = columnOf(forest, tree, 2, features, stride);
  const column3 = columnOf(forest, tree, 3, features, stride);
  const column4 = columnOf(forest, tree, 4, features, stride);
  const column5 = columnOf(forest, tree, 5, features, stride);
  const limit0 = limitOf(forest, tree, 0);
  const limit1 = limitOf(forest, tree, 1);
  const limit2 = limitOf(forest, tree, 2);
  const limit3 = limitOf(forest, tree, 3);
  const limit4 = limitOf(forest, tree, 4);
  const limit5 = limitOf(forest, tree, 5);
  for (let group = 0; group < count; group++) {
    const row = groups[group];
    assert(row >= 0 && row + LANES <= stride);
    let indexes = i8x16.neg(answers(column3 + row, limit3));
    indexes = withAnswers(indexes, answers(column2 + row, limit2));
    indexes = withAnswers(indexes, answers(column1 + row, limit1));
    indexes = withAnswers(indexes, answers(column0 + row, limit0));
    const fifth = answers(column4 + row, limit4);
    const low = v128.bitselect(
      i8x16.swizzle(v128.load(leaves, 16), indexes),
      i8x16.swizzle(v128.load(leaves), indexes),
      fifth,
    );
    const high = v128.bitselect(
      i8x16.swizzle(v128.load(leaves, 48), indexes),
      i8x16.swizzle(v128.load(leaves, 32), indexes),
      fifth,
    );
    const values = v128.bitselect(high, low, answers(column5 + row, limit5));
    const at = sums.dataStart + (row << 1);
    v128.store(at, i16x8.add(v128.load(at), i16x8.extend_low_i8x16_s(values)));
    v128.store(at, i16x8.add(v128.load(at, 16), i16x8.extend_high_i8x16_s(values)), 16);
  }
}
